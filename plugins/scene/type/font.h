/* One TrueType or OpenType font: HarfBuzz shapes with it, and FreeType gives its outlines. */
#ifndef SCENE_TYPE_FONT_H
#define SCENE_TYPE_FONT_H

#include <cairn/base.h>
#include <ft2build.h>
#include <hb.h>

#include FT_FREETYPE_H

/* In the font's units, with y up. */
typedef struct glyph_shape {
    FT_Outline outline;
    FT_BBox
        bounds; /* kept, since an outline may have 32,767 points and be set thousands of times */
} glyph_shape;

typedef struct font {
    FT_Library library;
    FT_Face face;
    hb_font_t *shaper;
    float ems_per_unit;
    float ascent, line_height; /* ems: from the top of a line to its baseline, and to the next */
    struct kept_glyph *glyphs; /* by index */
} font;

/* `file` outlives the font. */
font *font_open(cairn_bytes file, cairn_error *error);
/* Accepts NULL. */
void font_close(font *self);

bool font_covers(const font *self, uint32_t character);
/* NULL for a glyph that is blank or damaged. Each is read from the file once, so all calls together
 * cost no more than font_read_everything. */
const glyph_shape *font_glyph(font *self, uint32_t glyph);

/* Reads every table and outline that drawing could, as a trial of a file that is not trusted. */
void font_read_everything(font *self);

#endif
