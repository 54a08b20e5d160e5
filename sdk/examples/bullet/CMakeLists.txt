# It needs Bullet in double precision: Debian's libbullet-dev.
# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_CAIRN_IS_INSTALLED && cmake --build build
# cairn run ../../samples/stack.json --steps 240 --swap 20:build/bullet.so
cmake_minimum_required(VERSION 3.25)
project(Bullet LANGUAGES CXX)

find_package(Cairn REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)

add_library(bullet MODULE bullet.cpp)
target_link_libraries(bullet PRIVATE Cairn::kit PkgConfig::bullet)
set_target_properties(bullet PROPERTIES PREFIX "" CXX_STANDARD 20 CXX_VISIBILITY_PRESET hidden)
