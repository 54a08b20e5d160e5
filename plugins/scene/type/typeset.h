/* Turns text into glyphs at their places. Lengths are in ems, with y down. */
#ifndef SCENE_TYPE_TYPESET_H
#define SCENE_TYPE_TYPESET_H

#include "paragraph.h"

#include <formats/buffer.h>

typedef struct placed_glyph {
    font *face;
    uint32_t index;
    float x, y; /* of its origin on the baseline, from the block's top left */
} placed_glyph;

typedef struct text_block {
    byte_buffer glyphs;  /* placed_glyph: line by line, each from left to right */
    float width, height; /* of its longest line, and of all its lines */
} text_block;

typedef struct text_layout {
    font_stack stack;
    float width;     /* at which lines wrap; may be infinite */
    float alignment; /* from 0, flush left, to 1, flush right */
} text_layout;

/* Replaces what `block` holds. Bytes that are not UTF-8 become U+FFFD. False if memory runs out. */
bool typeset(const char *text, const text_layout *layout, text_block *block);

#endif
