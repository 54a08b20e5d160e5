/* The table of the kinds of force. Files store a kind by its name, so the order is free. */
#include "forces/kind.h"

#define FORCE_KINDS(X) \
    X(water_kind)      \
    X(drag_kind)       \
    X(aero_kind)       \
    X(thrust_kind)     \
    X(custom_kind)

#define DECLARE_KIND(kind) extern const force_kind kind;
#define LIST_SCHEMA(kind) &(kind).schema,

FORCE_KINDS(DECLARE_KIND)

static const schema *const schemas[] = {FORCE_KINDS(LIST_SCHEMA)};
static const force blank_force = {.part = NONE};

const family force_family = {.noun = "force",
                             .plural = "forces",
                             .schemas = schemas,
                             .schema_count = COUNT_OF(schemas),
                             .size = sizeof(force),
                             .type_offset = offsetof(force, type),
                             .blank = &blank_force};
