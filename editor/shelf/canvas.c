#include "shelf/canvas.h"

#include <formats/array.h>
#include <formats/dvector.h>
#include <stdlib.h>

enum { SAMPLES = 2, SIDE = SAMPLES * THUMBNAIL_SIDE };

static const double PITCH = 0.45, YAW = -0.6; /* rad */
static const double FILLED_SHARE = 0.9;       /* of the picture's side */

typedef struct sample {
    float color[3]; /* linear, and multiplied by `cover` */
    float cover, depth;
} sample;

typedef struct canvas {
    dquat view;
    dvec3 middle;
    double scale; /* samples to a metre */
    sample samples[SIDE][SIDE];
} canvas;

/* `seen` is in samples, with y up and z towards the viewer. */
typedef struct corner {
    dvec3 seen, local, normal;
    double uv[2];
} corner;

static dvec3 scale_of(const canvas_figure *figure) {
    dvec3 scale = dvec3_load_floats(figure->instance->scale);
    return dvec3_length(scale) > 0 ? scale : DVEC3_ONE;
}

static corner corner_at(const canvas *sheet, const canvas_figure *figure, uint32_t index) {
    const cairn_vertex *vertex = &figure->mesh.vertices[index];
    dvec3 scale = scale_of(figure), normal = dvec3_load_floats(vertex->normal);
    dtransform place = {dvec3_load(figure->instance->position),
                        dquat_unit(dquat_load_floats(figure->instance->rotation))};
    dvec3 local = dvec3_multiply(dvec3_load_floats(vertex->position), scale);
    dvec3 seen =
        dvec3_sub(dquat_rotate(sheet->view, dtransform_point(place, local)), sheet->middle);
    dvec3 cofactors = {scale.y * scale.z, scale.z * scale.x, scale.x * scale.y};
    return (corner){dvec3_add_scaled(DVEC3(SIDE / 2.0, SIDE / 2.0, 0), seen, sheet->scale),
                    local,
                    dvec3_normalize(dvec3_multiply(normal, cofactors)),
                    {vertex->uv[0], vertex->uv[1]}};
}

/* As the renderer lays a map on a box, but for mirroring. */
static void box_uv(const canvas_figure *figure, const corner *at, double uv[2]) {
    int facing = dvec3_longest_axis(at->normal), along = facing == 0 ? 2 : 0;
    int longest = dvec3_longest_axis(scale_of(figure));
    if (figure->material->flags & CAIRN_MATERIAL_LENGTHWISE && longest != facing)
        along = longest;
    uv[0] = dvec3_at(at->local, along);
    uv[1] = dvec3_at(at->local, 3 - facing - along);
}

/* Linear red, green, blue and alpha. */
static void base_color(const canvas_figure *figure, const corner *at, double color[4]) {
    const canvas_texture *map = &figure->color_map;
    for (int channel = 0; channel < 4; channel++)
        color[channel] = figure->instance->color[channel];
    double uv[2] = {at->uv[0], at->uv[1]};
    if (figure->material->flags & CAIRN_MATERIAL_BOX_MAPPED)
        box_uv(figure, at, uv);
    if (!map->pixels || !isfinite(uv[0] + uv[1]))
        return;
    size_t place[2], sizes[2] = {map->width, map->height};
    for (int axis = 0; axis < 2; axis++) {
        float repeats = figure->material->uv_scale[axis];
        double turn = uv[axis] * (repeats ? repeats : 1);
        place[axis] = (size_t)((turn - floor(turn)) * (double)sizes[axis]) % sizes[axis];
    }
    const uint8_t *texel = map->pixels + 4 * (place[1] * map->width + place[0]);
    for (int channel = 0; channel < 3; channel++)
        color[channel] *= texel[channel] * texel[channel] / (255.0 * 255); /* near enough sRGB */
    if (figure->material->flags & CAIRN_MATERIAL_BLENDED || figure->material->alpha_cutoff > 0)
        color[3] *= texel[3] / 255.0;
}

/* One light with a Blinn-Phong highlight, and for metal a bright sky over a dark ground. */
static void shade(const canvas *sheet, const canvas_figure *figure, const corner *at,
                  double color[4]) {
    const dvec3 light = {-0.35, 0.72, 0.6}, halfway = {-0.196, 0.402, 0.894};
    dquat turn = dquat_unit(dquat_load_floats(figure->instance->rotation));
    dvec3 normal = dquat_rotate(sheet->view, dquat_rotate(turn, dvec3_normalize(at->normal)));
    double roughness = figure->material->roughness > 0 ? figure->material->roughness : 0.6;
    double metalness = figure->material->metalness, gloss = 1 - roughness;
    double matt = 0.35 + 0.85 * fmax(dvec3_dot(normal, light), 0);
    double mirrored = 0.6 + 0.45 * dclamp(2 * normal.z * normal.y / (roughness + 0.1), -1, 1);
    double highlight = gloss * pow(fmax(dvec3_dot(normal, halfway), 0), 6 + 200 * pow(gloss, 4));
    base_color(figure, at, color);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = color[channel] * (matt + (mirrored - matt) * metalness) + 0.7 * highlight +
                         figure->material->emission[channel];
    if (color[3] > 0)
        color[3] = fmin(color[3] + highlight, 1);
}

static double edge(dvec3 from, dvec3 to, double x, double y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

/* False outside the triangle. */
static bool interpolate(const corner corners[3], double area, double x, double y, corner *at) {
    double weights[3];
    for (int i = 0; i < 3; i++)
        if ((weights[i] = edge(corners[(i + 1) % 3].seen, corners[(i + 2) % 3].seen, x, y) / area) <
            0)
            return false;
    *at = (corner){0};
    for (int i = 0; i < 3; i++) {
        at->seen = dvec3_add_scaled(at->seen, corners[i].seen, weights[i]);
        at->local = dvec3_add_scaled(at->local, corners[i].local, weights[i]);
        at->normal = dvec3_add_scaled(at->normal, corners[i].normal, weights[i]);
        at->uv[0] += weights[i] * corners[i].uv[0];
        at->uv[1] += weights[i] * corners[i].uv[1];
    }
    return true;
}

static void blend(sample *under, const double color[4], double depth) {
    for (int channel = 0; channel < 3; channel++)
        under->color[channel] += (float)((color[channel] - under->color[channel]) * color[3]);
    under->cover += (float)((1 - under->cover) * color[3]);
    if (color[3] >= 1)
        under->depth = (float)depth;
}

static int sample_at(double place) {
    return (int)dclamp(place, 0, SIDE - 1);
}

static void fill_triangle(canvas *sheet, const canvas_figure *figure, const corner corners[3]) {
    double area = edge(corners[0].seen, corners[1].seen, corners[2].seen.x, corners[2].seen.y);
    bool shows_back = figure->material->flags & CAIRN_MATERIAL_DOUBLE_SIDED;
    if (!isnormal(area) || (area < 0 && !shows_back))
        return;
    dbox3 box = DBOX3_EMPTY;
    for (int i = 0; i < 3; i++)
        dbox3_add(&box, corners[i].seen);
    for (int y = sample_at(box.low.y); y <= sample_at(box.high.y); y++) {
        for (int x = sample_at(box.low.x); x <= sample_at(box.high.x); x++) {
            sample *under = &sheet->samples[SIDE - 1 - y][x];
            corner at;
            double color[4];
            if (!interpolate(corners, area, x + 0.5, y + 0.5, &at) || at.seen.z <= under->depth)
                continue;
            shade(sheet, figure, &at, color);
            blend(under, color, at.seen.z);
        }
    }
}

static void fill_figure(canvas *sheet, const canvas_figure *figure) {
    for (uint32_t index = 0; index + 2 < figure->mesh.index_count; index += 3) {
        corner corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = corner_at(sheet, figure, figure->mesh.indices[index + i]);
        fill_triangle(sheet, figure, corners);
    }
}

static void fit(canvas *sheet, const canvas_figure *figures, size_t count) {
    dbox3 box = DBOX3_EMPTY;
    sheet->view = dquat_multiply(dquat_about(dvec3_axis(0), PITCH), dquat_about(DVEC3_UP, YAW));
    sheet->scale = 1;
    FOR_EACH_OF (figure, figures, count)
        for (uint32_t index = 0; index < figure->mesh.vertex_count; index++)
            dbox3_add(&box, corner_at(sheet, figure, index).seen);
    sheet->middle = dvec3_sub(dbox3_centre(box), DVEC3(SIDE / 2.0, SIDE / 2.0, 0));
    sheet->scale = FILLED_SHARE * SIDE / fmax(dbox3_size(box).x, dbox3_size(box).y);
}

static void resolve(const canvas *sheet, int x, int y, uint8_t pixel[4]) {
    double sum[3] = {0}, cover = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const sample *each = &sheet->samples[SAMPLES * y + i / SAMPLES][SAMPLES * x + i % SAMPLES];
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += each->color[channel];
        cover += each->cover;
    }
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = cover > 0 ? (uint8_t)(255 * sqrt(dclamp(sum[channel] / cover, 0, 1))) : 0;
    pixel[3] = (uint8_t)(255 * dclamp(cover / (SAMPLES * SAMPLES), 0, 1));
}

bool canvas_draw(const canvas_figure *figures, size_t count, thumbnail *picture) {
    canvas *sheet = calloc(1, sizeof *sheet);
    if (!sheet)
        return false;
    for (int i = 0; i < SIDE * SIDE; i++)
        sheet->samples[i / SIDE][i % SIDE].depth = -INFINITY;
    fit(sheet, figures, count);
    for (int transparent = 0; transparent < 2; transparent++)
        FOR_EACH_OF (figure, figures, count)
            if (transparent == (figure->instance->color[3] < 1))
                fill_figure(sheet, figure);
    for (int y = 0; y < THUMBNAIL_SIDE; y++)
        for (int x = 0; x < THUMBNAIL_SIDE; x++)
            resolve(sheet, x, y, picture->pixels[y][x]);
    free(sheet);
    return true;
}
