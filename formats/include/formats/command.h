/* Keeping a cairn_command, and its encoding as JSON: for files, and for plugins that take no other.
 */
#ifndef FORMATS_COMMAND_H
#define FORMATS_COMMAND_H

#include "buffer.h"
#include "value.h"

#include <cairn/command.h>

/* Who applies the commands of a subject. */
typedef enum subject_owner { OWNER_PHYSICS, OWNER_SCENE, OWNER_HOST } subject_owner;

static inline subject_owner command_owner(cairn_subject subject) {
    if (subject == CAIRN_SUBJECT_SECTION)
        return OWNER_HOST;
    return subject >= CAIRN_SUBJECT_ENTITY && subject <= CAIRN_SUBJECT_KEY ? OWNER_SCENE
                                                                           : OWNER_PHYSICS;
}

static inline cairn_command command_group(const cairn_command *members, size_t count) {
    return (cairn_command){.op = CAIRN_OP_GROUP, .group = {members, count}};
}

/* `amount` is from 0, which lets the key up, to 1. */
static inline cairn_command command_key(const char *name, uint32_t player, double amount) {
    return (cairn_command){CAIRN_OP_KEY, CAIRN_SUBJECT_KEY, .name = name,
                           .flags = amount != 0 ? CAIRN_COMMAND_DOWN : 0, .key = {amount, player}};
}

static inline double command_key_amount(const cairn_command *key) {
    if (!(key->flags & CAIRN_COMMAND_DOWN))
        return 0;
    return key->key.amount != 0 ? key->key.amount : 1;
}

/* Reads the "amount" and "player" of a record. One that is absent leaves its member as it is. */
bool command_read_key_press(const cairn_value *record, cairn_key_press *press, cairn_error *error);
bool command_check_key_press(cairn_key_press press, cairn_error *error);

/* The one command that undoes a series, from the inverse of each in the order in which they were
 * applied. It reverses `inverses` in place, and borrows them. */
cairn_command command_undo_all(cairn_command *inverses, size_t count);

/* Refuses a command that has no form in JSON, and so could not be journaled or replayed: one whose
 * op does not go with its subject, or that has text which is not UTF-8. */
bool command_check(const cairn_command *command, cairn_error *error);

/* A copy that borrows nothing. If memory runs out, the arena says so. */
cairn_command command_copy(arena *memory, const cairn_command *command);

/* A command and the memory that it points to. Zero is an empty group. Release its arena. */
typedef struct kept_command {
    arena memory;
    cairn_command command;
} kept_command;

/* Copies what it is given into `kept`. */
cairn_command_sink command_keeper(kept_command *kept);

/* Commands and the memory that they point to. Zero is an empty list. Release its arena. */
typedef struct command_list {
    arena memory;
    cairn_command *commands;
    size_t count;
} command_list;

/* Appends a copy that borrows nothing. False if memory has run out, now or before. */
bool command_list_add(command_list *list, const cairn_command *command);
/* Appends what it is given. */
cairn_command_sink command_list_sink(command_list *list);

/* Reading. JSON that is not a well-formed command becomes CAIRN_OP_UNKNOWN, so that it is refused
 * in its turn, and by whoever owns its subject. */

/* Borrows from `json`. */
cairn_command command_from_value(arena *memory, const cairn_value *json);
/* The result lies in `memory`. Fails only if the text is not JSON, or memory runs out. */
bool command_parse(arena *memory, cairn_bytes text, cairn_command *command, cairn_error *error);
/* The same for a line of a command stream, which must have a step. */
bool command_parse_line(arena *memory, cairn_bytes text, cairn_command *command, uint64_t *step,
                        cairn_error *error);
/* Takes the text of one command in each write, and gives it to `commands`, which it borrows. */
cairn_sink command_decoder(const cairn_command_sink *commands);

/* Writing, on one line and with no newline. */

bool command_write(const cairn_command *command, const cairn_sink *json);
bool command_write_line(const cairn_command *command, uint64_t step, const cairn_sink *json);
/* Gives `json`, which it borrows, the text of each command in one write. */
cairn_command_sink command_encoder(const cairn_sink *json);

/* Applies a command through a function that takes and gives only JSON, such as that of a plugin
 * which is older than typed commands. */
typedef bool json_applier(void *context, cairn_bytes command, const cairn_sink *inverse,
                          cairn_error *error);
bool command_apply_as_json(json_applier *apply, void *context, const cairn_command *command,
                           const cairn_command_sink *inverse, cairn_error *error);

/* Its key in JSON, such as "part". */
const char *command_subject_name(cairn_subject subject);

#endif
