# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_CAIRN_IS_INSTALLED && cmake --build build
# cairn --plugin build/dominoes.so
cmake_minimum_required(VERSION 3.25)
project(Dominoes LANGUAGES C)

find_package(Cairn REQUIRED)

add_library(dominoes MODULE dominoes.c)
target_link_libraries(dominoes PRIVATE Cairn::sdk)
set_target_properties(dominoes PROPERTIES PREFIX "" C_STANDARD 17 C_VISIBILITY_PRESET hidden)
