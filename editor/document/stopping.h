/* The ways to end a run. [the window's thread] */
#ifndef EDITOR_DOCUMENT_STOPPING_H
#define EDITOR_DOCUMENT_STOPPING_H

#include "document/document.h"

typedef enum stop_choice {
    STOP_DISCARDING,      /* returns to the world as built */
    STOP_KEEPING_RESULT,  /* this moment becomes the world as built */
    STOP_KEEPING_CHANGES, /* returns to it, and makes the run's edits again there: see tuning.h */
} stop_choice;

void document_stop(document *self, stop_choice choice);

#endif
