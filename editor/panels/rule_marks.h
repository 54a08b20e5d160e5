/* Which rules cannot work, and why. The scene plugin judges them on the simulation's thread, since
 * that needs the world. */
#ifndef EDITOR_PANELS_RULE_MARKS_H
#define EDITOR_PANELS_RULE_MARKS_H

#include "shell/request.h"

#include <formats/buffer.h>

/* Zero is none yet. It must stay where it is while the document is polled. */
typedef struct rule_marks {
    uint64_t revision; /* of the world, when they were last asked for */
    byte_buffer marks;
} rule_marks;

/* Asks for them again if the world has changed. They arrive with a later poll. */
void rule_marks_update(rule_marks *known, shell *self);
/* NULL for a rule that is sound. */
const char *rule_marks_find(const rule_marks *known, cairn_id entity);
size_t rule_marks_count(const rule_marks *known);
void rule_marks_release(rule_marks *known);

#endif
