/* Steps to undo and redo. Each holds the one thing that carries the world across it, from whichever
 * side the world is on. Zero is an empty history. */
#ifndef EDITOR_RUNNER_HISTORY_H
#define EDITOR_RUNNER_HISTORY_H

#include "runner/snapshot.h"

#include <formats/buffer.h>

typedef struct history_step {
    char label[LABEL_SIZE];
    uint64_t gesture;
    uint64_t version;     /* of the world after it */
    bool is_checkpoint;   /* `crossing` is a whole world, and not a command */
    byte_buffer crossing; /* owned */
} history_step;

typedef struct history {
    byte_buffer steps;
    size_t done;
    uint64_t first_version, last_version;
} history;

/* Takes the step's crossing, and forgets what could be redone. The oldest steps make room. */
void history_push(history *past, history_step *step);
/* The step that undo, or else redo, would cross; or NULL. */
history_step *history_next(const history *past, bool undo);
/* Forgets that step and all beyond it. */
void history_cut(history *past, bool undo);
/* Equal for equal states of the world, whatever was undone and redone in between. */
uint64_t history_version(const history *past);
void history_release(history *past);

#endif
