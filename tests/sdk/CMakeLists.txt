cairn_add_test(exact_math SOURCES exact_math.c LIBRARIES Cairn::sdk)

# The rest try the product as it ships, which a sanitizer's build is not.
if(CAIRN_SANITIZE)
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME abi COMMAND ${here}/abi/abi.sh check)
add_test(NAME abi_checker COMMAND ${here}/abi/test_checker.sh)
