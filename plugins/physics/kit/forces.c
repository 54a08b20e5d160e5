/* The kinds of force are written for Cairn's own solver, so the kit has none. */
#include "model/schema.h"

static const force blank_force = {.part = NONE};

const family force_family = {.noun = "force",
                             .plural = "forces",
                             .size = sizeof(force),
                             .type_offset = offsetof(force, type),
                             .blank = &blank_force};
