/* The types of force. */
#include "model/ranges.h"
#include "model/schema.h"

#define FORCE(key, kind, member) STORED(key, kind, force, member)
#define TENSOR(key, member) FORCE(key, TENSOR, member), .unit = "N·s/m", EITHER_WAY(STRONGEST_FORCE)

static const property target = {FORCE("part", PART, part), .flags = PROPERTY_REQUIRED,
                                .standard = {NONE}, .help = "What it acts on."};

static const property at = {FORCE("at", VECTOR, at), .unit = "m", EITHER_WAY(LONGEST_OFFSET),
                            .help = "Where it acts, in the part's own frame."};

static const property level = {FORCE("level", NUMBER, level), .unit = "m",
                               EITHER_WAY(FARTHEST_POSITION), .help = "The height of the surface."};

static const property density = {FORCE("density", NUMBER, density), .unit = "kg/m³", .high = 1e12f,
                                 .standard = {STANDARD_DENSITY}, .help = "Of the water."};

static const property drag = {
    FORCE("drag", NUMBER, drag), .unit = "1/s", .high = LARGEST_RATE,
    .help = "Damps velocity and spin, times the submerged share of a part's volume."};

static const property linear = {FORCE("linear", NUMBER, linear), .unit = "N·s/m",
                                .high = STRONGEST_FORCE,
                                .help = "Times the speed through the air."};

static const property quadratic = {FORCE("quadratic", NUMBER, quadratic), .unit = "N·s²/m²",
                                   .high = STRONGEST_FORCE,
                                   .help = "Times the square of the speed through the air."};

static const property tensor = {
    TENSOR("tensor", tensor),
    .help =
        "Turns the point's velocity through the air into a force. By rows, in the part's axes."};

static const property tensor_low = {TENSOR("tensor_low", tensor_low),
                                    .presence = offsetof(force, has_tensor_low),
                                    .help = "The tensor at a control of -1."};

static const property tensor_high = {TENSOR("tensor_high", tensor_high),
                                     .presence = offsetof(force, has_tensor_high),
                                     .help = "The tensor at a control of 1."};

static const property control = {FORCE("control", NUMBER, control), EITHER_WAY(1),
                                 .help = "Blends toward tensor_low or tensor_high."};

static const property fluid_property = {
    FORCE("fluid", CHOICE, fluid), .high = FLUID_WATER,
    .choices = (const char *const[]){"air", "water", NULL},
    .help =
        "With \"water\" it is a keel or a rudder: it feels no wind, and acts only under water."};

static const property thrust = {FORCE("force", VECTOR, force), .unit = "N",
                                EITHER_WAY(STRONGEST_FORCE), .help = "In the part's own axes."};

static const property throttle = {FORCE("throttle", NUMBER, throttle), EITHER_WAY(1000),
                                  .standard = {1}, .help = "Scales the force."};

static const property function = {.name = "function",
                                  .type = PROPERTY_TEXT,
                                  .offset = offsetof(force, function),
                                  .flags = PROPERTY_REQUIRED,
                                  .help = "The name that a program registers its code under."};

static const property parameters = {.name = "parameters",
                                    .type = PROPERTY_LIST,
                                    .scalar = SCALAR_DOUBLE,
                                    .offset = offsetof(force, parameters),
                                    .width = 1,
                                    .count_offset = offsetof(force, parameter_count),
                                    .most_items = MOST_FORCE_PARAMETERS,
                                    .flags = PROPERTY_IN_PLACE,
                                    EITHER_WAY(LARGEST_COORDINATE),
                                    .help = "Passed to the function."};

#define FORCE_PROPERTIES(...) .properties = PROPERTIES(&id_property, &name_property, __VA_ARGS__)

static const schema force_schemas[FORCE_TYPE_COUNT] = {
    [FORCE_WATER] = {"water", FORCE_PROPERTIES(&level, &density, &drag)},
    [FORCE_DRAG] = {"drag", FORCE_PROPERTIES(&target, &linear, &quadratic)},
    [FORCE_AERO] = {"aero", FORCE_PROPERTIES(&target, &at, &tensor, &tensor_low, &tensor_high,
                                             &control, &fluid_property)},
    [FORCE_THRUST] = {"thrust", FORCE_PROPERTIES(&target, &thrust, &at, &throttle)},
    [FORCE_CUSTOM] = {"custom", FORCE_PROPERTIES(&target, &function, &parameters)},
};

static const force blank_force = {.part = NONE};

const family force_family = {.noun = "force",
                             .plural = "forces",
                             .schemas = force_schemas,
                             .schema_count = FORCE_TYPE_COUNT,
                             .size = sizeof(force),
                             .type_offset = offsetof(force, type),
                             .blank = &blank_force};
