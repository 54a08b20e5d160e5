# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_CAIRN_IS_INSTALLED && cmake --build build
# cairn run fountain.json --steps 120 --swap 60:build/particles.so
cmake_minimum_required(VERSION 3.25)
project(Particles LANGUAGES C)

find_package(Cairn REQUIRED)

add_library(particles MODULE particles.c)
target_link_libraries(particles PRIVATE Cairn::kit)
set_target_properties(particles PROPERTIES PREFIX "" C_STANDARD 17 C_VISIBILITY_PRESET hidden)
