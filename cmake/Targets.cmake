# The shapes that Cairn's targets take. The build tree mirrors the installed one.
set(CAIRN_PROGRAM_DIR ${PROJECT_BINARY_DIR}/bin)
set(CAIRN_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/cairn)
set(CAIRN_DATA_DIR ${PROJECT_BINARY_DIR}/share/cairn)

# cairn_add_plugin(NAME SOURCES ... LIBRARIES ...)
# Makes lib/cairn/NAME.so, and NAME_objects for tests of its insides. Its include path is its own
# folder and its libraries', so it cannot include another plugin or the host.
function(cairn_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_library(${name}_objects OBJECT ${arg_SOURCES})
    target_include_directories(${name}_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${name}_objects PRIVATE CAIRN_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${name}_objects PUBLIC Cairn::sdk ${arg_LIBRARIES})

    add_library(${name} MODULE)
    target_link_libraries(${name} PRIVATE ${name}_objects)
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CAIRN_PLUGIN_DIR})
    target_link_options(${name} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/sdk/plugin.map)
    if(NOT CAIRN_SANITIZE) # a sanitizer's runtime comes from the program
        target_link_options(${name} PRIVATE LINKER:-z,defs)
    endif()
endfunction()

# cairn_add_test(NAME SOURCES ... LIBRARIES ...): one cmocka program, run by CTest.
function(cairn_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE PkgConfig::cmocka PkgConfig::jansson m ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# cairn_check_threads(NAME...): the threads preset builds and runs these tests, and no others.
add_custom_target(thread_tests)
function(cairn_check_threads)
    set_tests_properties(${ARGN} PROPERTIES LABELS threads)
    list(TRANSFORM ARGN PREPEND test_ OUTPUT_VARIABLE programs)
    add_dependencies(thread_tests ${programs})
endfunction()
