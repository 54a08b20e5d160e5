/* How a world is played. The editor reads it, and nothing is drawn for it. */
#include "section/components.h"

typedef struct play_component {
    bool on_open;
} play_component;

#define OWNER play_component

static const property *const properties[] = {
    ROW(BOOLEAN, on_open, .standard = {1},
        .help = "The world opens straight into play, with no panels."),
    NULL};

const component_type play_type = {
    COMPONENT(play, properties, "How the world is played. The first one counts."),
    .flag = CAIRN_COMPONENT_PLAY};
