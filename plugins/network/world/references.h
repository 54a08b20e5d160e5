/* Where commands refer to objects, as the plugins describe their properties. */
#ifndef NETWORK_WORLD_REFERENCES_H
#define NETWORK_WORLD_REFERENCES_H

#include "world/shared_world.h"

#include <formats/command.h>

/* The keys whose values are the names or ids of objects. Zero is none. */
typedef struct reference_keys {
    arena memory;
    cairn_value
        subjects; /* a record: for each key, a bit for each cairn_subject that it may name */
} reference_keys;

bool reference_keys_read(reference_keys *keys, const shared_world *world, cairn_error *error);

/* Whether the subject's objects have ids and names. */
static inline bool subject_has_ids(cairn_subject subject) {
    return subject <= CAIRN_SUBJECT_FORCE || subject == CAIRN_SUBJECT_ENTITY ||
           subject == CAIRN_SUBJECT_RESOURCE;
}

/* Parts, constraints and forces share their ids. */
typedef enum id_space { SPACE_PHYSICS, SPACE_ENTITIES, SPACE_RESOURCES, SPACE_COUNT } id_space;

static inline id_space space_of(cairn_subject subject) {
    return subject == CAIRN_SUBJECT_ENTITY     ? SPACE_ENTITIES
           : subject == CAIRN_SUBJECT_RESOURCE ? SPACE_RESOURCES
                                               : SPACE_PHYSICS;
}

static inline bool command_has_values(const cairn_command *command) {
    return (command->op == CAIRN_OP_ADD || command->op == CAIRN_OP_SET) &&
           command->subject != CAIRN_SUBJECT_SECTION;
}

/* Both walks let a caller who owns the memory change what they visit. */

/* Each command that is not a group, in order. */
typedef void command_visitor(void *context, cairn_command *command);
void commands_visit(const cairn_command *command, command_visitor *visit, void *context);

/* Each reference within `values`, once for each subject that it may name. */
typedef void reference_visitor(void *context, cairn_subject subject, cairn_value *reference);
void references_visit(const reference_keys *keys, const cairn_value *values,
                      reference_visitor *visit, void *context);

#endif
