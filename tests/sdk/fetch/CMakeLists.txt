# A stranger's project, which installed.sh builds.
cmake_minimum_required(VERSION 3.25)
project(Stranger LANGUAGES C)

include(FetchContent)
FetchContent_Declare(Cairn SOURCE_DIR ${CAIRN_SOURCE})
FetchContent_MakeAvailable(Cairn)

add_executable(embed ${cairn_SOURCE_DIR}/sdk/examples/embed/embed.c)
target_link_libraries(embed PRIVATE Cairn::sdk ${CMAKE_DL_LIBS})

if(CAIRN_LIBRARY)
    add_executable(game ${cairn_SOURCE_DIR}/sdk/examples/game/game.c)
    target_link_libraries(game PRIVATE Cairn::static)
endif()
