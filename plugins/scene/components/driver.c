/* The one player whose keys an entity hears. A shared world's host sets it during a run. */
#include "section/components.h"

#include <cairn/command.h>

#define OWNER driver_component

static const property *const properties[] = {
    ROW(INTEGER, player, .high = CAIRN_HIGHEST_PLAYER, .help = "The player's number."), NULL};

const component_type driver_type = {
    COMPONENT(driver, properties, "The one player whose keys it hears."),
    .key.flags = CAIRN_PROPERTY_INTERNAL, .flag = CAIRN_COMPONENT_DRIVER};
