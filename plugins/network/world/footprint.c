#include "world/footprint.h"

#include <formats/list.h>
#include <xxhash.h>

/* Any other aspect is the hash of a property's key. */
enum { ASPECT_EXISTENCE, ASPECT_REFERRED_TO };

typedef struct mark {
    uint64_t object, aspect;
} mark;

typedef struct tracing {
    const shared_world *world;
    const reference_keys *keys;
    byte_buffer marks;
} tracing;

static uint64_t hash_text(const char *text, uint64_t seed) {
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

/* Zero for a name that nothing has any more. The inverse then gives the id. */
static uint64_t identify(const tracing *trace, cairn_subject subject, const char *name,
                         cairn_id id) {
    if (!subject_has_ids(subject))
        return hash_text(name ? name : "", subject);
    id = name ? world_find(trace->world, subject, name) : id;
    return id ? id * SPACE_COUNT + space_of(subject) : 0;
}

static void add_mark(tracing *trace, mark added) {
    if (added.object)
        LIST_ADD(&trace->marks, added);
}

static void trace_reference(void *context, cairn_subject subject, cairn_value *reference) {
    uint64_t object = identify(context, subject, value_text(reference), value_id(reference));
    add_mark(context, (mark){object, ASPECT_REFERRED_TO});
}

static void trace_command(void *context, cairn_command *command) {
    tracing *trace = context;
    if (command->op != CAIRN_OP_ADD && command->op != CAIRN_OP_SET &&
        command->op != CAIRN_OP_REMOVE)
        return;
    const cairn_value *values = command_has_values(command) ? &command->values : NULL;
    cairn_id id = command->op == CAIRN_OP_ADD ? value_id(value_get(values, "id")) : command->id;
    uint64_t object = identify(trace, command->subject, command->name, id);
    references_visit(trace->keys, values, trace_reference, trace);
    if (command->op != CAIRN_OP_SET || !value_is(values, CAIRN_VALUE_RECORD)) {
        add_mark(trace, (mark){object, ASPECT_EXISTENCE});
        return;
    }
    FOR_EACH_VALUE (property, values)
        add_mark(trace, (mark){object, hash_text(property->key, 0)});
}

static int compare_marks(const void *first, const void *second) {
    const mark *a = first, *b = second;
    return a->object != b->object ? compare_ids(a, b) : compare_ids(&a->aspect, &b->aspect);
}

byte_buffer footprint_of(const shared_world *world, const reference_keys *keys,
                         const cairn_command *command, const cairn_command *inverse) {
    tracing trace = {world, keys, .marks = {0}};
    commands_visit(command, trace_command, &trace);
    if (inverse)
        commands_visit(inverse, trace_command, &trace);
    LIST_SORT_UNIQUE(&trace.marks, mark, compare_marks);
    return trace.marks;
}

/* An object's existence sorts first among its marks, so the merge meets it at once. */
bool footprints_overlap(const byte_buffer *first, const byte_buffer *second) {
    const mark *a = LIST_ITEMS(first, mark), *b = LIST_ITEMS(second, mark);
    while (list_holds(first, a) && list_holds(second, b)) {
        int order = compare_marks(a, b);
        if (a->object == b->object &&
            (a->aspect == ASPECT_EXISTENCE || b->aspect == ASPECT_EXISTENCE ||
             (!order && a->aspect != ASPECT_REFERRED_TO)))
            return true;
        if (order <= 0)
            a++;
        else
            b++;
    }
    return false;
}
