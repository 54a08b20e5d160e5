#include "world/provisional.h"

#include <ctype.h>
#include <formats/error.h>
#include <formats/list.h>
#include <inttypes.h>
#include <stdio.h>

/* An edit can refer only to the additions that were on their way when it was planned. So a player's
 * ids are remembered through this many later edits that add, and up to this count. */
enum { EDITS_REMEMBERED = 256, MOST_KNOWN_IDS = 1 << 17 };

typedef struct id_pair {
    cairn_id provisional, real;
    uint32_t age; /* in edits that add */
} id_pair;

typedef struct added_name {
    cairn_subject subject;
    const char *planned;
    const char *given; /* NULL if it keeps the planned one */
    bool is_provisional;
} added_name;

typedef struct settlement {
    const shared_world *world;
    const reference_keys *keys;
    arena *memory;
    cairn_id next_ids[SPACE_COUNT];
    byte_buffer pairs, names; /* of this edit, sorted once they are all there */
    const byte_buffer *known;
} settlement;

static bool is_provisional(cairn_id id) {
    return id >= CAIRN_PROVISIONAL_OBJECT &&
           id < CAIRN_PROVISIONAL_RESOURCE + CAIRN_PROVISIONAL_OBJECT;
}

void id_source_follow(id_source *source, const shared_world *world) {
    cairn_scene_status scene = {.size = sizeof scene, .next_entity = 1, .next_resource = 1};
    if (world->view->scene)
        world->scenes->status(world->view->scene, &scene);
    const cairn_id next_ids[] = {world_status(world).next_id, scene.next_entity,
                                 scene.next_resource};
    for (id_space space = 0; space < SPACE_COUNT; space++)
        if (source->floors[space] < next_ids[space])
            source->floors[space] = next_ids[space];
}

/* It counts the additions that have no provisional id too, so that it gives out none of theirs. */
static void note_addition(void *context, cairn_command *command) {
    settlement *self = context;
    if (command->op != CAIRN_OP_ADD)
        return;
    cairn_id id = value_id(value_get(&command->values, "id"));
    cairn_id *next = &self->next_ids[space_of(command->subject)];
    added_name name = {command->subject, value_text(value_get(&command->values, "name")),
                       .is_provisional = is_provisional(id)};
    id_pair pair = {id, *next, 0};
    if (name.planned)
        LIST_ADD(&self->names, name);
    if (is_provisional(id))
        LIST_ADD(&self->pairs, pair);
    if (!id || is_provisional(id))
        ++*next;
    else if (id >= *next)
        *next = id + 1;
}

/* Names */

static int compare_names(const void *first, const void *second) {
    const added_name *a = first, *b = second;
    return a->subject != b->subject ? (int)a->subject - (int)b->subject
                                    : strcmp(a->planned, b->planned);
}

static const added_name *find_name(const settlement *self, cairn_subject subject,
                                   const char *name) {
    size_t count = LIST_COUNT(&self->names, added_name);
    return count ? bsearch(&(added_name){subject, .planned = name}, self->names.data, count,
                           sizeof(added_name), compare_names)
                 : NULL;
}

/* How much of a name is left without a space and a number at its end. */
static int stem_length(const char *name) {
    size_t length = strlen(name), end = length;
    while (end && isdigit((unsigned char)name[end - 1]))
        end--;
    return (int)(end > 1 && end < length && name[end - 1] == ' ' ? end - 1 : length);
}

/* Names that start with one stem sort together, and share a count. */
static void number_taken_names(settlement *self) {
    const added_name *previous = NULL;
    uint64_t number = 1;
    FOR_EACH_IN (added_name, name, &self->names) {
        if (!name->is_provisional || !world_find(self->world, name->subject, name->planned))
            continue;
        int stem = stem_length(name->planned);
        if (previous && (previous->subject != name->subject ||
                         strncmp(previous->planned, name->planned, (size_t)stem) != 0))
            number = 1;
        size_t capacity = (size_t)stem + sizeof " 18446744073709551615";
        char *given = arena_allocate(self->memory, capacity);
        if (!given)
            return;
        do
            snprintf(given, capacity, "%.*s %" PRIu64, stem, name->planned, ++number);
        while (world_find(self->world, name->subject, given) ||
               find_name(self, name->subject, given));
        name->given = given;
        previous = name;
    }
}

static const char *settled_name(const settlement *self, cairn_subject subject, const char *name) {
    const added_name *found = find_name(self, subject, name);
    return found && found->given ? found->given : name;
}

static void settle_reference(void *context, cairn_subject subject, cairn_value *reference) {
    if (reference->type == CAIRN_VALUE_TEXT)
        reference->text = settled_name(context, subject, reference->text);
}

/* Ids, which need no description to be found: nothing else has such a value. */

static cairn_id settled_id(const settlement *self, cairn_id id) {
    const byte_buffer *lists[] = {&self->pairs, self->known};
    for (size_t i = 0; is_provisional(id) && i < COUNT_OF(lists); i++) {
        const id_pair *pair =
            find_id(lists[i]->data, LIST_COUNT(lists[i], id_pair), sizeof *pair, id);
        if (pair)
            return pair->real;
    }
    return id;
}

static void settle_ids(const settlement *self, cairn_value *value) {
    if (value->type == CAIRN_VALUE_INTEGER)
        value->integer = (int64_t)settled_id(self, value_id(value));
    FOR_EACH_VALUE (item, value)
        settle_ids(self, (cairn_value *)item);
}

static void settle_command(void *context, cairn_command *command) {
    const settlement *self = context;
    command->id = settled_id(self, command->id);
    if (command->name)
        command->name = settled_name(self, command->subject, command->name);
    if (!command_has_values(command))
        return;
    settle_ids(self, &command->values);
    references_visit(self->keys, &command->values, settle_reference, context);
    cairn_value *name = (cairn_value *)value_get(&command->values, "name");
    if (name && command->op == CAIRN_OP_ADD)
        settle_reference(context, command->subject, name);
}

void provisional_remember(byte_buffer *known, byte_buffer *given) {
    size_t count = LIST_COUNT(given, id_pair);
    if (!count)
        return;
    FOR_EACH_IN (id_pair, old, known)
        if (++old->age < EDITS_REMEMBERED && LIST_COUNT(given, id_pair) < MOST_KNOWN_IDS &&
            !find_id(given->data, count, sizeof *old, old->provisional))
            LIST_ADD(given, *old);
    LIST_SORT(given, id_pair, compare_ids);
    buffer_clear(known);
    buffer_append(known, given->data, given->size);
}

bool provisional_settle(const shared_world *world, const reference_keys *keys, id_source *source,
                        const byte_buffer *known, arena *memory, cairn_command *command,
                        byte_buffer *given, cairn_error *error) {
    settlement self = {world,         keys, memory, .pairs.memory = memory, .names.memory = memory,
                       .known = known};
    id_source_follow(source, world);
    memcpy(self.next_ids, source->floors, sizeof self.next_ids);
    commands_visit(command, note_addition, &self);
    LIST_SORT(&self.pairs, id_pair, compare_ids);
    LIST_SORT(&self.names, added_name, compare_names);
    number_taken_names(&self);
    commands_visit(command, settle_command, &self);
    *given = self.pairs;
    return !memory->failed || error_out_of_memory(error);
}
