/* One script: compiled when it is made, started or resumed at its first step, perhaps stopped. */
#ifndef SCRIPT_SCRIPT_H
#define SCRIPT_SCRIPT_H

#include "sandbox/time_share.h"
#include "world/link.h"

typedef struct script {
    sandbox box;
    world_link *link;
    uint64_t identity; /* a hash of the entity, the index and the text */
    uint32_t index;
    char *entity, *part;
    cairn_id part_id;

    cairn_value *saved; /* its record in the file, until it resumes */
    arena saved_memory;
    uint32_t event_types; /* a bit for each cairn_event_type that it has a handler for */
    /* Neither of these is saved, so they change only the wording of a report. */
    name_miss miss;
    cairn_error explanation; /* of why it was stopped, or empty */
    bool started, stop_reported, loss_reported;
} script;

uint64_t script_identity(const cairn_script_source *source);
/* Zero unless `saved` is a record that script_save wrote. */
uint64_t script_saved_identity(const cairn_value *saved);

/* NULL only when memory runs out: text that does not compile gives a stopped script. `saved` is its
 * record, or NULL. */
script *script_create(const cairn_host *host, world_link *link, const cairn_script_source *source,
                      const cairn_value *saved, sandbox_limits limits);
/* Accepts NULL. */
void script_destroy(script *self);

/* Follows the entity to another part. False when memory runs out. */
bool script_set_part(script *self, const cairn_script_source *source);

/* What the scripts have for one step. */
typedef struct script_budget {
    sandbox_limits limits; /* of each, but for the seconds */
    time_share running;
    double resuming_seconds; /* that are left */
} script_budget;

void script_step(script *self, script_budget *budget);

/* Whether there is anything to save that the text alone would not give again. */
bool script_has_history(const script *self);
bool script_save(script *self, json_writer *writer, cairn_error *error);

#endif
