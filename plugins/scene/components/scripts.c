/* Lua source, which the script plugin runs. */
#include "section/components.h"

#define OWNER script_component

static const property *const properties[] = {
    ROW(TEXT, name, .help = "Tells it from the entity's other scripts."),
    ROW(TEXT, source, .shown_as = "code", .flags = CAIRN_PROPERTY_REQUIRED, .help = "Lua."), NULL};

const component_type scripts_type = {
    COMPONENTS_LISTED(scripts, properties, "Run before each step."),
    .flag = CAIRN_COMPONENT_SCRIPTS};
