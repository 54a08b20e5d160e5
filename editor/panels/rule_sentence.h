/* A trigger or an action, drawn as words with a control in place of each of its properties. */
#ifndef EDITOR_PANELS_RULE_SENTENCE_H
#define EDITOR_PANELS_RULE_SENTENCE_H

#include "panels/items.h"
#include "widgets/controls.h"

/* Where the words go: from left to right, and on to the next line. */
typedef struct sentence {
    float left, right;
    gui_point pen;
    bool dragging; /* a change is part of a drag that goes on */
} sentence;

/* The word that leads a clause, such as "then", which drops a list down as control_begin_choice
 * does. It starts a new line if the clause, of this `kind`, is unlikely to fit on the last. */
bool sentence_begin_lead(sentence *line, const char *id, const char *word, const cairn_value *kind);

/* `kind` is as cairn_rule_engine.describe gives it. True if the user has changed `clause`. */
bool sentence_draw_clause(shell *self, sentence *line, const cairn_value *kind,
                          cairn_value *clause);

#endif
