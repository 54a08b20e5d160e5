/* What is wrong with each script: found when it is typed, or when it was stopped in a run. */
#ifndef EDITOR_PANELS_SCRIPT_FAULTS_H
#define EDITOR_PANELS_SCRIPT_FAULTS_H

#include "shell/request.h"

#include <cairn/scene.h>
#include <formats/value.h>

typedef struct script_faults {
    /* By the script's text, so that a fault stays after the run and goes once the text changes:
     * {"line", "cause"}, or null for a text that compiles. */
    cairn_value by_text;
    arena memory;
    uint32_t stopped_seen;
} script_faults;

typedef struct script_problem {
    const char *cause; /* NULL for none; lasts until the next call */
    size_t line;       /* from one; zero when no line is to blame */
} script_problem;

/* Asks the simulation about scripts that it has stopped since the last call. */
void script_faults_update(script_faults *self, shell *owner);
script_problem script_faults_find(script_faults *self, const shell *owner, cairn_bytes text);
void script_faults_release(script_faults *self);

#endif
