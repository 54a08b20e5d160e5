#include "copies.h"

#include <formats/error.h>
#include <formats/plugin.h>

/* Originals */

static bool inspect_part(const rule_run *run, cairn_id id, cairn_value *part) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error ignored;
    bool done = run->world->physics->inspect(run->world->world, CAIRN_PART, id, &sink, &ignored) &&
                json_read(&run->rules->memory, buffer_bytes(&text), part, &ignored);
    buffer_release(&text);
    return done;
}

/* A copy has no parent, so it takes the material that its original has from an ancestor. */
static cairn_value looks_of(rule_run *run, const entity *painter) {
    static const char *const components[] = {"visible", "transform", "model", "light", "emitter"};
    cairn_value looks = EMPTY_RECORD;
    for (size_t i = 0; painter && i < COUNT_OF(components); i++)
        if (value_find(&painter->given, components[i]))
            value_add(&run->scratch, &looks, components[i],
                      *value_get(&painter->given, components[i]));
    while (painter && !painter->values.material)
        painter = catalog_entity(run->version, painter->parent);
    if (painter)
        value_add(&run->scratch, &looks, "material", *value_get(&painter->given, "material"));
    return value_copy(&run->rules->memory, &looks);
}

void copies_remember(rule_run *run, reference part) {
    byte_buffer *originals = &run->rules->originals;
    original added = {.id = run_find(run, CAIRN_PART, part)};
    if (!added.id || FIND_BY_ID(originals, original, added.id) ||
        !inspect_part(run, added.id, &added.part))
        return;
    added.looks = looks_of(run, run_entity_of_part(run, added.id));
    size_t count = LIST_COUNT(originals, original);
    if (LIST_ADD(originals, added) && count &&
        LIST_ITEMS(originals, original)[count - 1].id > added.id)
        LIST_SORT(originals, original, compare_ids);
}

static bool had_name(const original *source, const char *name) {
    return value_equal(value_get(&source->part, "name"), &VALUE_TEXT(name));
}

const original *copies_find_original(const rule_run *run, reference part) {
    cairn_id id = part.name ? run_find(run, CAIRN_PART, part) : part.id;
    if (id || !part.name)
        return FIND_BY_ID(&run->rules->originals, original, id);
    FOR_EACH_IN (original, each, &run->rules->originals)
        if (had_name(each, part.name))
            return each;
    return NULL;
}

const original *copies_original_of(const rule_run *run, cairn_id part) {
    const spawned_copy *copy = FIND_BY_ID(&run->rules->copies, spawned_copy, part);
    return FIND_BY_ID(&run->rules->originals, original, copy ? copy->original : part);
}

bool copies_match(const rule_run *run, reference target, cairn_id part) {
    cairn_id id = target.name ? run_find(run, CAIRN_PART, target) : target.id;
    if (id == part)
        return id != 0;
    const original *source = copies_original_of(run, part);
    return source && (id ? source->id == id : target.name && had_name(source, target.name));
}

/* Copies */

static void remove_entity_of(const rule_run *run, cairn_id part) {
    const entity *painter = catalog_entity_of_part(run->version, part, NULL);
    if (painter)
        run_apply(run, &(cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_ENTITY, .id = painter->id},
                  &(cairn_error){""});
}

void copies_sweep(rule_run *run) {
    byte_buffer *copies = &run->rules->copies;
    size_t kept = 0;
    FOR_EACH_IN (spawned_copy, copy, copies) {
        if (run_find(run, CAIRN_PART, (reference){.id = copy->id}))
            LIST_ITEMS(copies, spawned_copy)[kept++] = *copy;
        else
            remove_entity_of(run, copy->id);
    }
    copies->size = kept * sizeof(spawned_copy);
}

/* Leaves only the newest `keep` copies of an original. */
static void retire_oldest(rule_run *run, cairn_id source, size_t keep) {
    byte_buffer *copies = &run->rules->copies;
    size_t newer = 0;
    for (size_t i = LIST_COUNT(copies, spawned_copy); i--;) {
        spawned_copy copy = LIST_ITEMS(copies, spawned_copy)[i];
        if (copy.original != source || newer++ < keep)
            continue;
        run_apply(run, &(cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_PART, .id = copy.id},
                  &(cairn_error){""});
        remove_entity_of(run, copy.id);
        LIST_ERASE(copies, spawned_copy, i, 1);
    }
}

bool copies_spawn(rule_run *run, const original *source, cairn_value changes, size_t keep,
                  cairn_error *error) {
    byte_buffer *copies = &run->rules->copies;
    retire_oldest(run, source->id, keep - 1);
    size_t count = LIST_COUNT(copies, spawned_copy);
    if (count == MOST_COPIES)
        return error_set(error, "the world is at its limit of %d spawned parts", MOST_COPIES);

    cairn_world_status status = physics_status(run->world->physics, run->world->world);
    const spawned_copy copy = {status.next_id, source->id};
    cairn_value part = source->part, looks = source->looks;
    value_remove(&run->scratch, &part, "id");
    value_remove(&run->scratch, &part, "name");
    value_merge(&run->scratch, &part, changes);
    value_set(&run->scratch, &looks, "part", VALUE_INTEGER(copy.id));
    if (!run_apply(run, &(cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_PART, .values = part}, error))
        return false;
    if (!LIST_ADD(copies, copy))
        return error_out_of_memory(error);
    /* Undo gives ids back, so a new part's may not be the highest that the list has known. */
    if (count && LIST_ITEMS(copies, spawned_copy)[count - 1].id >= copy.id)
        LIST_SORT_UNIQUE(copies, spawned_copy, compare_ids);
    return !source->looks.count ||
           run_apply(run, &(cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = looks},
                     error);
}
