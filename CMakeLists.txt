cmake_minimum_required(VERSION 3.25)
project(Cairn VERSION 0.1.0 DESCRIPTION "Physics engine and sandbox editor" LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)
enable_testing()

foreach(folder sdk formats host plugins/physics plugins/renderer plugins/scene plugins/script editor
               tests/support tests/formats tests/host tests/geometry tests/physics tests/renderer
               tests/scene tests/script tests/editor tests/samples tests/sdk tests/fuzz
               tests/benchmarks)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
