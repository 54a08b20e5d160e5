#include "formats/pattern.h"

#include "formats/vector_drawing.h"

#include <string.h>

/* Noise. Every lattice has a whole number of cells to the metre and wraps round, so that it tiles.
 */

/* From 0 to 1. */
static float lattice_value(int column, int row, uint32_t seed) {
    uint32_t bits =
        (uint32_t)column * 0x9e3779b1u + (uint32_t)row * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / (1 << 24);
}

static int wrap(int index, int count) {
    return (index % count + count) % count;
}

static float fraction(float value) {
    return value - floorf(value);
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static float smoothstep(float from, float to, float value) {
    float share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* Value noise, from 0 to 1. */
static float noise(float u, float v, int columns, int rows, uint32_t seed) {
    float x = u * (float)columns, y = v * (float)rows;
    int left = wrap((int)floorf(x), columns), right = (left + 1) % columns;
    int top = wrap((int)floorf(y), rows), bottom = (top + 1) % rows;
    float across = smoothstep(0, 1, fraction(x)), down = smoothstep(0, 1, fraction(y));
    return mix(mix(lattice_value(left, top, seed), lattice_value(right, top, seed), across),
               mix(lattice_value(left, bottom, seed), lattice_value(right, bottom, seed), across),
               down);
}

/* Three octaves of it. */
static float clouds(float u, float v, int cells, uint32_t seed) {
    return (4 * noise(u, v, cells, cells, seed) + 2 * noise(u, v, 2 * cells, 2 * cells, seed + 1) +
            noise(u, v, 5 * cells, 5 * cells, seed + 2)) /
           7;
}

/* Roughly how far the nearest edge of a Voronoi diagram is, in cells. */
static float distance_to_crack(float u, float v, int cells, uint32_t seed) {
    float x = u * (float)cells, y = v * (float)cells, nearest = INFINITY, second = INFINITY;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        int column = (int)floorf(x) + neighbour % 3 - 1, row = (int)floorf(y) + neighbour / 3 - 1;
        float dx = (float)column + lattice_value(wrap(column, cells), wrap(row, cells), seed) - x;
        float dy = (float)row + lattice_value(wrap(column, cells), wrap(row, cells), seed + 1) - y;
        float distance = sqrtf(dx * dx + dy * dy);
        second = minimum(second, maximum(nearest, distance));
        nearest = minimum(nearest, distance);
    }
    return second - nearest;
}

/* From a coordinate to the nearest of `count` evenly spaced lines, in metres. */
static float distance_to_seam(float coordinate, int count) {
    return fabsf(fraction(coordinate * (float)count + 0.5f) - 0.5f) / (float)count;
}

/* The patterns. Their numbers were chosen by eye. */

static vec3 plain(float u, float v) {
    (void)u, (void)v;
    return vec3_all(1);
}

/* A year's ring darkens slowly and ends sharply. Bending the rings gives the arches of a sawn face.
 */
static vec3 grain(float u, float v) {
    const vec3 late_wood = {0.50f, 0.38f, 0.28f};
    float ring = fraction(19 * v + 3.6f * noise(u, v, 2, 6, 1) + 0.5f * noise(u, v, 7, 23, 2));
    float late = smoothstep(0.25f, 0.9f, ring) * smoothstep(1, 0.9f, ring);
    float fibres = noise(u, v, 9, 230, 3), streaks = noise(u, v, 2, 13, 4);
    return vec3_lerp(vec3_all(1), late_wood, 0.5f * late + 0.25f * fibres + 0.25f * streaks);
}

static vec3 planks(float u, float v) {
    enum { BOARDS = 6 };
    int board = (int)(fraction(v) * BOARDS);
    float start = lattice_value(board, 0, 5), shade = mix(0.72f, 1, lattice_value(board, 0, 6));
    float seam = smoothstep(0.001f, 0.005f, distance_to_seam(v, BOARDS));
    return vec3_scale(grain(u + start, v + 3 * start), shade * mix(0.2f, 1, seam));
}

static vec3 brushed(float u, float v) {
    return vec3_all(1 - 0.20f * noise(u, v, 5, 250, 7) - 0.12f * noise(u, v, 2, 61, 8) -
                    0.14f * clouds(u, v, 3, 9));
}

/* Rows of studs, as on a tyre or a mat. */
static vec3 tread(float u, float v) {
    enum { STUDS = 14 };
    float groove = minimum(distance_to_seam(u + v, STUDS), distance_to_seam(u - v, STUDS));
    return vec3_all(mix(0.4f, 1, smoothstep(0.005f, 0.010f, groove)) -
                    0.15f * noise(u, v, 120, 120, 12));
}

static vec3 cracks(float u, float v) {
    const vec3 deep = {0.52f, 0.72f, 0.86f};
    float jag = 0.03f * clouds(u, v, 9, 13);
    float crack = smoothstep(0.035f, 0, distance_to_crack(u + jag, v - jag, 3, 16));
    float frost = smoothstep(0.35f, 0.9f, clouds(u, v, 4, 18));
    return vec3_lerp(deep, vec3_all(1),
                     maximum(0.7f * frost, crack * smoothstep(0.2f, 0.6f, noise(u, v, 4, 4, 21))));
}

static vec3 speckle(float u, float v) {
    float flecks = smoothstep(0.68f, 0.9f, noise(u, v, 110, 110, 22));
    return vec3_all((1 - 0.42f * clouds(u, v, 5, 23) - 0.16f * noise(u, v, 60, 60, 26)) *
                    (1 - 0.4f * flecks));
}

/* A running bond. */
static vec3 bricks(float u, float v) {
    enum { COURSES = 10, BRICKS = 4 };
    const vec3 mortar = {0.22f, 0.42f, 0.52f}; /* greys a red brick */
    int course = (int)(fraction(v) * COURSES);
    float along = u + 0.5f * (float)(course % 2) / BRICKS;
    float shade = mix(0.65f, 1, lattice_value((int)(fraction(along) * BRICKS), course, 27));
    float joint = minimum(distance_to_seam(v, COURSES), distance_to_seam(along, BRICKS));
    return vec3_lerp(mortar, vec3_scale(vec3_lerp(vec3_all(1), speckle(u, v), 0.6f), shade),
                     smoothstep(0.004f, 0.008f, joint));
}

/* The lay of a rope. */
static vec3 strands(float u, float v) {
    enum { STRANDS = 20 };
    return vec3_all(mix(0.25f, 1, smoothstep(0, 0.016f, distance_to_seam(u + v, STRANDS))));
}

static vec3 (*const painters[PATTERN_COUNT])(float u, float v) = {
    [PATTERN_NONE] = plain,      [PATTERN_GRAIN] = grain,   [PATTERN_PLANKS] = planks,
    [PATTERN_BRUSHED] = brushed, [PATTERN_TREAD] = tread,   [PATTERN_CRACKS] = cracks,
    [PATTERN_SPECKLE] = speckle, [PATTERN_BRICKS] = bricks, [PATTERN_STRANDS] = strands};

const char *const pattern_names[PATTERN_COUNT + 1] = {
    [PATTERN_NONE] = "none",       [PATTERN_GRAIN] = "grain",   [PATTERN_PLANKS] = "planks",
    [PATTERN_BRUSHED] = "brushed", [PATTERN_TREAD] = "tread",   [PATTERN_CRACKS] = "cracks",
    [PATTERN_SPECKLE] = "speckle", [PATTERN_BRICKS] = "bricks", [PATTERN_STRANDS] = "strands"};

surface_pattern pattern_named(const char *name) {
    for (surface_pattern which = 0; which < PATTERN_COUNT; which++)
        if (!strcmp(name, pattern_names[which]))
            return which;
    return PATTERN_NONE;
}

void pattern_tint(surface_pattern which, float u, float v, float tint[3]) {
    vec3 color = painters[which](fraction(u), fraction(v));
    for (int channel = 0; channel < 3; channel++)
        tint[channel] = vec3_at(color, channel);
}

void pattern_draw(surface_pattern which, uint32_t side, uint8_t *pixels) {
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++, pixels += 4) {
            vec3 color = painters[which](((float)column + 0.5f) / (float)side,
                                         ((float)row + 0.5f) / (float)side);
            /* A square root is near enough to sRGB's curve for a tint, and far quicker. */
            for (int channel = 0; channel < 3; channel++)
                pixels[channel] = (uint8_t)(255 * sqrtf(clamp(vec3_at(color, channel), 0, 1)));
            pixels[3] = 255;
        }
    }
}
