add_library(inventor STATIC inventor.c)
target_include_directories(inventor PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(inventor PUBLIC cairn_formats PkgConfig::jansson)

foreach(subject chunks commands mistakes properties)
    cairn_add_test(model_${subject} SOURCES ${subject}.c LIBRARIES test_support inventor)
endforeach()
target_compile_definitions(test_model_chunks PRIVATE
                           GOLDEN_WORLD="${PROJECT_SOURCE_DIR}/tests/golden/1/everything.json")
