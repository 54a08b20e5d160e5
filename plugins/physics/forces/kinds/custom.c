/* A force that a program supplies as code. forces/schedule.c asks for its wrench once a step. */
#include "forces/kind.h"

static const property function = {STORED_NAME("function", force, function),
                                  .flags = CAIRN_PROPERTY_REQUIRED,
                                  .help = "The name that a program registers its code under."};

static const property parameters = {.name = "parameters",
                                    .type = CAIRN_PROPERTY_LIST,
                                    .scalar = CAIRN_SCALAR_DOUBLE,
                                    .offset = offsetof(force, parameters),
                                    .width = 1,
                                    .count_offset = offsetof(force, parameter_count),
                                    .most_items = MOST_FORCE_PARAMETERS,
                                    .flags = CAIRN_PROPERTY_IN_PLACE,
                                    EITHER_WAY(LARGEST_COORDINATE),
                                    .help = "Passed to the function."};

const force_kind custom_kind = {FORCE_SCHEMA("custom", FORCE_PART, &function, &parameters)};
