#include "event_index.h"

#include "copies.h"

static int compare_entries(const void *first, const void *second) {
    const event_entry *a = first, *b = second;
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;
    if (a->subject != b->subject)
        return a->subject < b->subject ? -1 : 1;
    return (a->event > b->event) - (a->event < b->event);
}

static void enter_type(event_index *index, const rule_run *run, cairn_event_type type) {
    size_t count;
    const cairn_event *events = run->world->physics->events(run->world->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type != type)
            continue;
        const original *of_a = copies_original_of(run, events[i].a),
                       *of_b = copies_original_of(run, events[i].b);
        const cairn_id subjects[] = {0, events[i].a, events[i].b, of_a ? of_a->id : 0,
                                     of_b ? of_b->id : 0};
        for (size_t j = 0; j < COUNT_OF(subjects); j++) {
            event_entry entry = {type, subjects[j], i};
            if (subjects[j] || j == 0)
                LIST_ADD(&index->entries, entry);
        }
    }
    LIST_SORT_UNIQUE(&index->entries, event_entry, compare_entries);
    index->types |= 1u << type;
}

/* The place of the first entry that is not below `wanted`. */
static size_t lower_bound(const event_index *index, event_entry wanted) {
    size_t low = 0, high = LIST_COUNT(&index->entries, event_entry);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_entries(&LIST_ITEMS(&index->entries, event_entry)[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A target that has been removed may still have copies. */
static cairn_id target_of(const rule_run *run, const clause *trigger) {
    if (is_given(trigger->constraint))
        return run_find(run, CAIRN_CONSTRAINT, trigger->constraint);
    const original *source = copies_find_original(run, trigger->other_part);
    return source ? source->id : run_find(run, CAIRN_PART, trigger->other_part);
}

const event_entry *event_index_find(event_index *index, const rule_run *run, const clause *trigger,
                                    size_t *count) {
    cairn_event_type type = trigger->kind->event;
    if (!(index->types >> type & 1))
        enter_type(index, run, type);
    *count = 0;
    if (!index->entries.size)
        return NULL;
    cairn_id target = target_of(run, trigger);
    if (!target && (is_given(trigger->constraint) || is_given(trigger->other_part)))
        return NULL;
    size_t first = lower_bound(index, (event_entry){type, target, 0});
    *count = lower_bound(index, (event_entry){type, target, SIZE_MAX}) - first;
    return LIST_ITEMS(&index->entries, event_entry) + first;
}
