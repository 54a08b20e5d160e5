#include "raster.h"

#include <formats/list.h>
#include <formats/vector.h>
#include <math.h>

#include FT_OUTLINE_H

#define MOST_OVERHANG 2.0f  /* ems past the block, beyond which strokes are cut off */
#define MOST_REACH 8.0f     /* ems from its origin; a glyph that is larger is damaged */
#define INK_MARGIN 0.15f    /* ems kept clear round the strokes, for filtering and the shadow */
#define CORNER_RADIUS 0.3f  /* ems, of a plate */
#define SHADOW_OFFSET 0.05f /* ems, down and to the right */
#define SHADOW_OPACITY 0.6f
/* Pixels of outline that are traced for each pixel of a picture. The densest scripts need about
 * one, so this stops only a font that is made to be slow. */
#define MOST_TRACING 8.0
enum { SUBPIXELS = 64 /* FreeType's units in a pixel */, CHANNELS = 4, ALPHA = 3 };

typedef struct glyph_box {
    float left, top, right, bottom; /* ems, in the block */
} glyph_box;

/* NULL for a glyph that draws nothing. */
static const FT_Outline *outline_of(const placed_glyph *glyph, glyph_box *box) {
    const glyph_shape *shape = font_glyph(glyph->face, glyph->index);
    if (!shape)
        return NULL;
    FT_BBox units = shape->bounds;
    float scale = glyph->face->ems_per_unit;
    glyph_box own = {(float)units.xMin * scale, -(float)units.yMax * scale,
                     (float)units.xMax * scale, -(float)units.yMin * scale};
    *box = (glyph_box){glyph->x + own.left, glyph->y + own.top, glyph->x + own.right,
                       glyph->y + own.bottom};
    float reach = maximum(maximum(-own.left, own.right), maximum(-own.top, own.bottom));
    return reach <= MOST_REACH ? &shape->outline : NULL;
}

text_extent ink_extent(const text_block *block) {
    float across = 0, down = 0;
    glyph_box box;
    FOR_EACH_IN (placed_glyph, glyph, &block->glyphs) {
        if (!outline_of(glyph, &box))
            continue;
        across = maximum(across, maximum(-box.left, box.right - block->width));
        down = maximum(down, maximum(-box.top, box.bottom - block->height));
    }
    return (text_extent){
        block->width + 2 * clamp(across + INK_MARGIN, PLATE_PADDING_X, MOST_OVERHANG),
        block->height + 2 * clamp(down + INK_MARGIN, PLATE_PADDING_Y, MOST_OVERHANG)};
}

/* Coverage adds up, so that letters that join leave no seam. */
static void add_spans(int y, int count, const FT_Span *spans, void *context) {
    const raster *picture = context;
    uint8_t *row = picture->pixels + (size_t)y * picture->width * CHANNELS + ALPHA;
    FOR_EACH_OF (span, spans, count)
        for (size_t x = (size_t)span->x; x < (size_t)span->x + span->len; x++) {
            unsigned sum = row[x * CHANNELS] + span->coverage;
            row[x * CHANNELS] = (uint8_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
        }
}

/* Moves an outline's points to pixels. Returns their path's length, with a pixel for each point. */
static double place_points(FT_Outline *outline, FT_Vector *points, float scale, float x, float y) {
    double length = outline->n_points;
    for (int i = 0; i < outline->n_points; i++) {
        points[i] = (FT_Vector){lroundf(SUBPIXELS * (x + (float)outline->points[i].x * scale)),
                                lroundf(SUBPIXELS * (y - (float)outline->points[i].y * scale))};
        if (i)
            length += (double)(labs(points[i].x - points[i - 1].x) +
                               labs(points[i].y - points[i - 1].y)) /
                      SUBPIXELS;
    }
    outline->points = points;
    return length;
}

void raster_letters(const text_block *block, const raster *picture) {
    static const uint8_t clear[CHANNELS] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, 0};
    const double least_tracing = 1e6; /* so that a picture of a few pixels is drawn whole too */
    size_t pixel_count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < pixel_count; i++)
        memcpy(picture->pixels + i * CHANNELS, clear, CHANNELS);

    float resolution = picture->resolution;
    float left = ((float)picture->width - block->width * resolution) / 2;
    float top = ((float)picture->height - block->height * resolution) / 2;
    FT_Raster_Params settings = {.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT |
                                          FT_RASTER_FLAG_CLIP,
                                 .gray_spans = add_spans,
                                 .user = (void *)picture,
                                 .clip_box = {0, 0, picture->width, picture->height}};
    double allowance = least_tracing + MOST_TRACING * (double)pixel_count;
    byte_buffer points = {0};
    FOR_EACH_IN (placed_glyph, glyph, &block->glyphs) {
        glyph_box box;
        const FT_Outline *source = outline_of(glyph, &box);
        if (!source || box.right < -MOST_OVERHANG || box.left > block->width + MOST_OVERHANG ||
            box.bottom < -MOST_OVERHANG || box.top > block->height + MOST_OVERHANG)
            continue;
        FT_Outline outline = *source;
        buffer_clear(&points);
        FT_Vector *room = buffer_extend(&points, (size_t)outline.n_points * sizeof *room);
        if (!room)
            break;
        /* A baseline on a pixel's edge keeps the feet of the letters sharp. */
        allowance -=
            place_points(&outline, room, glyph->face->ems_per_unit * resolution,
                         left + glyph->x * resolution, roundf(top + glyph->y * resolution));
        if (allowance < 0)
            break;
        FT_Outline_Render(glyph->face->library, &outline, &settings);
    }
    buffer_release(&points);
}

static float srgb_from_linear(float value) {
    return value <= 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

/* The share of a pixel that the plate covers, from the distance to a rounded rectangle. */
static float plate_coverage(text_extent plate, const raster *picture, uint32_t x, uint32_t y) {
    float radius = CORNER_RADIUS * picture->resolution;
    float across = fabsf((float)x + 0.5f - (float)picture->width / 2) + radius -
                   plate.width * picture->resolution / 2;
    float down = fabsf((float)y + 0.5f - (float)picture->height / 2) + radius -
                 plate.height * picture->resolution / 2;
    float beyond =
        across > 0 && down > 0 ? sqrtf(across * across + down * down) : maximum(across, down);
    return clamp(radius - beyond + 0.5f, 0, 1);
}

static float letter_coverage(const raster *picture, uint32_t x, uint32_t y) {
    return (float)picture->pixels[((size_t)y * picture->width + x) * CHANNELS + ALPHA] / UINT8_MAX;
}

/* From the last pixel to the first, since a shadow is read from the pixels before its own. */
void raster_finish(const text_block *block, const raster *picture, const float color[4],
                   const float background[4]) {
    bool has_plate = background[ALPHA] > 0;
    float ink[3], paper[3];
    for (int i = 0; i < 3; i++) {
        ink[i] = UINT8_MAX * srgb_from_linear(color[i]);
        paper[i] = has_plate ? UINT8_MAX * srgb_from_linear(background[i]) : 0;
    }
    /* Dark letters need no shadow, and would only look blurred by one. */
    float shadow = SHADOW_OPACITY * color[ALPHA] * maximum(color[0], maximum(color[1], color[2]));
    uint32_t offset = (uint32_t)ceilf(SHADOW_OFFSET * picture->resolution);
    text_extent plate = plate_extent(block);
    for (uint32_t y = picture->height; y--;)
        for (uint32_t x = picture->width; x--;) {
            float front = color[ALPHA] * letter_coverage(picture, x, y), back = 0;
            if (has_plate)
                back = background[ALPHA] * plate_coverage(plate, picture, x, y);
            else if (x >= offset && y >= offset)
                back = shadow * letter_coverage(picture, x - offset, y - offset);
            float alpha = front + back * (1 - front), share = alpha > 0 ? front / alpha : 1;
            uint8_t *pixel = picture->pixels + ((size_t)y * picture->width + x) * CHANNELS;
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(paper[i] + (ink[i] - paper[i]) * share + 0.5f);
            pixel[ALPHA] = (uint8_t)(UINT8_MAX * alpha + 0.5f);
        }
}
