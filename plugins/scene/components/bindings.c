/* Keys that drive constraints and forces. section/keys.c carries them out. */
#include "section/components.h"

#include <string.h>

#define OWNER binding_component

static const property *const properties[] = {
    ROW(TEXT, key, .shown_as = "key", .flags = CAIRN_PROPERTY_REQUIRED,
        .help = "Such as w, space, left or pad-a."),
    REFERENCE_ROW(constraint, "constraint", .help = "What the key drives, unless it is a force."),
    REFERENCE_ROW(force, "force", .help = "What the key drives, unless it is a constraint."),
    ROW(TEXT, property, .flags = CAIRN_PROPERTY_REQUIRED,
        .help = "Such as motor.speed, steering.angle, winch, throttle or control."),
    ROW(NUMBER, value, .low = -FAR, .high = FAR, .standard = {1},
        .help = "While the key is fully down."),
    ROW(NUMBER, rest, .low = -FAR, .high = FAR, .help = "Once it is let go."),
    ROW(INTEGER, player, .high = CAIRN_HIGHEST_PLAYER,
        .help = "The one player whose key it hears. 0 hears every player."),
    NULL};

static const char *find_problem(const void *values) {
    const binding_component *binding = values;
    if (is_given(binding->constraint) == is_given(binding->force))
        return "needs either a \"constraint\" or a \"force\"";
    const char *path = binding->property, *dot = strchr(path, '.');
    if (!*path || dot == path || (dot && (!dot[1] || strchr(dot + 1, '.'))))
        return "needs a \"property\" such as \"throttle\" or \"motor.speed\"";
    return NULL;
}

const component_type bindings_type = {
    COMPONENTS_LISTED(bindings, properties, "Keys that drive constraints and forces."),
    .flag = CAIRN_COMPONENT_BINDINGS, .find_problem = find_problem};
