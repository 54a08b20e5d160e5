add_library(cairn_sdk INTERFACE)
add_library(Cairn::sdk ALIAS cairn_sdk)
target_include_directories(cairn_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
