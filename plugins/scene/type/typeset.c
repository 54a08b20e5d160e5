#include "typeset.h"

#include <formats/list.h>
#include <formats/vector.h>

/* A font's substitutions may multiply glyphs. No script needs more than this for a character. */
enum { MOST_GLYPHS_OF_A_CHARACTER = 4 };
/* Ems by which a line may pass its width, so that rounding does not wrap one that just fits. */
#define WRAP_TOLERANCE 1e-3f

typedef struct set_line {
    size_t end; /* of its glyphs in the block */
    float width;
} set_line;

typedef struct compositor {
    const text_layout *layout;
    text_block *block;
    hb_buffer_t *buffer;
    arena memory;
    byte_buffer lines; /* set_line */
} compositor;

/* What a character adds to its line. A cluster, such as a ligature, is counted at its first. */
typedef struct measure {
    float advance;
    bool starts_cluster;
} measure;

static void measure_characters(compositor *self, const paragraph *text, measure *measures) {
    memset(measures, 0, (size_t)text->count * sizeof *measures);
    for (int first = 0, end = 0; first < text->count; first = end) {
        while (end < text->count && paragraph_is_one_run(text, first, end))
            end++;
        paragraph_shape(text, first, end, self->buffer);
        unsigned count;
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(self->buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(self->buffer, NULL);
        for (unsigned i = 0; i < count; i++) {
            measure *cluster = &measures[glyphs[i].cluster];
            cluster->advance += (float)places[i].x_advance * text->fonts[first]->ems_per_unit;
            cluster->starts_cluster = true;
        }
    }
}

/* Takes as many words as fit. A word that is longer than a line is cut between clusters. */
static int find_line_end(const paragraph *text, const measure *measures, int first, float width) {
    float used = measures[first].advance;
    int last_break = 0;
    for (int i = first + 1; i < text->count; i++) {
        if (!measures[i].starts_cluster)
            continue;
        if (paragraph_may_break(text, i))
            last_break = i;
        used += measures[i].advance;
        if (used > width + WRAP_TOLERANCE && text->characters[i] != ' ')
            return last_break ? last_break : i;
    }
    return text->count;
}

/* Returns where the pen is afterwards. */
static float set_run(compositor *self, const paragraph *text, int first, int end, float pen) {
    font *face = text->fonts[first];
    float baseline = self->block->height + self->layout->stack.fonts[0]->ascent;
    unsigned count, most = (unsigned)(end - first) * MOST_GLYPHS_OF_A_CHARACTER;
    paragraph_shape(text, first, end, self->buffer);
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(self->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(self->buffer, NULL);
    for (unsigned i = 0; i < count && i < most; i++) {
        placed_glyph glyph = {face, glyphs[i].codepoint,
                              pen + (float)places[i].x_offset * face->ems_per_unit,
                              baseline - (float)places[i].y_offset * face->ems_per_unit};
        LIST_ADD(&self->block->glyphs, glyph);
        pen += (float)places[i].x_advance * face->ems_per_unit;
    }
    return pen;
}

/* `order` is room for each character's index in the order in which they are seen. */
static void set_line_of(compositor *self, paragraph *text, int first, int end, int *order) {
    for (int i = first; i < end; i++)
        order[i] = i;
    if (!fribidi_reorder_line(0, text->bidi_types, end - first, first, text->direction,
                              text->levels, NULL, order))
        self->memory.failed = true;
    float pen = 0;
    for (int start = first, stop; start < end; start = stop) {
        for (stop = start + 1; stop < end && abs(order[stop] - order[stop - 1]) == 1 &&
                               paragraph_is_one_run(text, order[start], order[stop]);)
            stop++;
        int lowest = order[start] < order[stop - 1] ? order[start] : order[stop - 1];
        pen = set_run(self, text, lowest, lowest + stop - start, pen);
    }
    set_line line = {LIST_COUNT(&self->block->glyphs, placed_glyph), pen};
    LIST_ADD(&self->lines, line);
    self->block->width = maximum(self->block->width, pen);
    self->block->height += self->layout->stack.fonts[0]->line_height;
}

static void set_paragraph(compositor *self, const uint32_t *characters, int count) {
    if (!count) {
        self->block->height += self->layout->stack.fonts[0]->line_height;
        return;
    }
    paragraph text;
    measure *measures = arena_allocate(&self->memory, (size_t)count * sizeof *measures);
    int *order = arena_allocate(&self->memory, (size_t)count * sizeof *order);
    if (!paragraph_analyse(&text, characters, count, &self->layout->stack, &self->memory)) {
        self->memory.failed = true;
        return;
    }
    measure_characters(self, &text, measures);
    for (int first = 0, next; first < count; first = next) {
        int end = next = find_line_end(&text, measures, first, self->layout->width);
        while (next < count && end > first + 1 && characters[end - 1] == ' ')
            end--;
        set_line_of(self, &text, first, end, order);
    }
}

/* A tab becomes a space, and other control characters but the line feed are dropped. */
static byte_buffer decode(compositor *self, const char *text) {
    const uint32_t delete = 0x7F;
    byte_buffer characters = {.memory = &self->memory};
    unsigned count;
    hb_buffer_add_utf8(self->buffer, text, -1, 0, -1);
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(self->buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = decoded[i].codepoint == '\t' ? ' ' : decoded[i].codepoint;
        if (character == '\n' || (character >= ' ' && character != delete))
            LIST_ADD(&characters, character);
    }
    return characters;
}

static void align_lines(const compositor *self) {
    placed_glyph *glyphs = LIST_ITEMS(&self->block->glyphs, placed_glyph);
    size_t index = 0;
    FOR_EACH_IN (set_line, line, &self->lines)
        for (; index < line->end; index++)
            glyphs[index].x += self->layout->alignment * (self->block->width - line->width);
}

bool typeset(const char *text, const text_layout *layout, text_block *block) {
    buffer_clear(&block->glyphs);
    block->width = block->height = 0;
    compositor self = {.layout = layout, .block = block, .buffer = hb_buffer_create()};
    self.lines.memory = &self.memory;
    byte_buffer decoded = decode(&self, text);
    const uint32_t *characters = LIST_ITEMS(&decoded, uint32_t);
    int count = (int)LIST_COUNT(&decoded, uint32_t);
    for (int first = 0, end; first < count && !self.memory.failed; first = end + 1) {
        for (end = first; end < count && characters[end] != '\n';)
            end++;
        set_paragraph(&self, characters + first, end - first);
    }
    align_lines(&self);
    bool done = !self.memory.failed && !block->glyphs.failed;
    hb_buffer_destroy(self.buffer);
    arena_release(&self.memory);
    return done;
}
