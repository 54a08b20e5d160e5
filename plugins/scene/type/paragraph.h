/* The characters between two line feeds, each with its direction, script and font. */
#ifndef SCENE_TYPE_PARAGRAPH_H
#define SCENE_TYPE_PARAGRAPH_H

#include "font.h"

#include <formats/arena.h>
#include <fribidi.h>

enum { MOST_FONTS_OF_A_TEXT = 3 };

/* A character takes the first of these that covers it. The first is never NULL; others may be. */
typedef struct font_stack {
    font *fonts[MOST_FONTS_OF_A_TEXT];
} font_stack;

/* Each array has an entry for each character, in the order in which they are read. */
typedef struct paragraph {
    int count;
    const uint32_t *characters;
    FriBidiParType direction;
    FriBidiCharType *bidi_types;
    FriBidiLevel *levels; /* odd ones run from right to left */
    hb_script_t *scripts;
    font **fonts;
} paragraph;

/* Borrows `characters`, and takes the rest from `memory`. False if that runs out. */
bool paragraph_analyse(paragraph *self, const uint32_t *characters, int count,
                       const font_stack *stack, arena *memory);

/* Whether two characters can be shaped together. */
static inline bool paragraph_is_one_run(const paragraph *self, int a, int b) {
    return self->levels[a] == self->levels[b] && self->scripts[a] == self->scripts[b] &&
           self->fonts[a] == self->fonts[b];
}

/* Whether a line may end before this character, which is not the first. */
bool paragraph_may_break(const paragraph *self, int index);

/* Replaces what `buffer` holds with the glyphs of one run, from left to right. */
void paragraph_shape(const paragraph *self, int first, int end, hb_buffer_t *buffer);

#endif
