/* The events of one step, by the part or constraint that they concern. Without it, a wall whose
 * every brick has a rule would try each rule on each hit. */
#ifndef SCENE_RULES_EVENT_INDEX_H
#define SCENE_RULES_EVENT_INDEX_H

#include "run.h"

typedef struct event_entry {
    cairn_event_type type;
    cairn_id subject; /* zero in the entry that every event has */
    size_t event;     /* its place among the step's */
} event_entry;

/* Zero is empty. Release its buffer. */
typedef struct event_index {
    byte_buffer entries;
    uint32_t types; /* a bit for each that has been entered */
} event_index;

/* The events that may fire a trigger, in their order: those about its target or a copy of that, or
 * all of its type if it has none. `count` takes how many. They last until the next call. */
const event_entry *event_index_find(event_index *index, const rule_run *run, const clause *trigger,
                                    size_t *count);

#endif
