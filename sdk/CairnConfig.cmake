# find_package(Cairn) gives the target Cairn::sdk, and Cairn_PLUGIN_DIR, which holds physics.so.
include(${CMAKE_CURRENT_LIST_DIR}/CairnTargets.cmake)
get_filename_component(Cairn_PLUGIN_DIR ${CMAKE_CURRENT_LIST_DIR}/../../cairn ABSOLUTE)
