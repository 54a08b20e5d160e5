#include "panels/thumbnail.h"

#include "forms/angles.h"

#include <string.h>

enum { FLOATS_IN_A_VERTEX = 8, SAMPLES_ACROSS = 4 };

static void sample_texture(const cairn_resource_view *texture, double left, double top, double side,
                           uint8_t pixel[4]) {
    unsigned sums[4] = {0};
    for (int sample = 0; sample < SAMPLES_ACROSS * SAMPLES_ACROSS; sample++) {
        int column = sample % SAMPLES_ACROSS, row = sample / SAMPLES_ACROSS;
        double x = left + side * (column + 0.5) / SAMPLES_ACROSS;
        double y = top + side * (row + 0.5) / SAMPLES_ACROSS;
        if (x < 0 || y < 0 || x >= texture->width || y >= texture->height)
            continue;
        const uint8_t *texel =
            (const uint8_t *)texture->data.data + 4 * ((size_t)y * texture->width + (size_t)x);
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += texel[channel];
    }
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)(sums[channel] / (SAMPLES_ACROSS * SAMPLES_ACROSS));
}

void thumbnail_of_texture(const cairn_resource_view *texture, thumbnail *picture) {
    double longest = fmax(texture->width, texture->height), side = longest / THUMBNAIL_SIDE;
    for (int y = 0; y < THUMBNAIL_SIDE; y++)
        for (int x = 0; x < THUMBNAIL_SIDE; x++)
            sample_texture(texture, (texture->width - longest) / 2 + x * side,
                           (texture->height - longest) / 2 + y * side, side, picture->pixels[y][x]);
}

static double edge(dvec3 from, dvec3 to, double x, double y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

static int pixel_at(double place) {
    return (int)dclamp(place, 0, THUMBNAIL_SIDE - 1);
}

/* Corners are in pixels, with y up and z towards the viewer. */
static void fill_triangle(const dvec3 corners[3], float depths[][THUMBNAIL_SIDE],
                          thumbnail *picture) {
    dvec3 normal =
        dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
    if (!(fabs(normal.z) > 0))
        return;
    double light = 0.35 + 0.65 * fabs(dvec3_dot(dvec3_normalize(normal),
                                                dvec3_normalize(DVEC3(-0.4, 0.7, 0.6))));
    const uint8_t color[4] = {(uint8_t)(205 * light), (uint8_t)(215 * light),
                              (uint8_t)(230 * light), 255};
    dbox3 box = DBOX3_EMPTY;
    for (int i = 0; i < 3; i++)
        dbox3_add(&box, corners[i]);
    for (int y = pixel_at(box.low.y); y <= pixel_at(box.high.y); y++)
        for (int x = pixel_at(box.low.x); x <= pixel_at(box.high.x); x++) {
            double depth = 0, least = 0;
            for (int i = 0; i < 3; i++) {
                double weight =
                    edge(corners[(i + 1) % 3], corners[(i + 2) % 3], x + 0.5, y + 0.5) / normal.z;
                depth += weight * corners[i].z;
                least = fmin(least, weight);
            }
            uint8_t *pixel = picture->pixels[THUMBNAIL_SIDE - 1 - y][x];
            if (least < 0 || (pixel[3] && depth < depths[y][x]))
                continue;
            depths[y][x] = (float)depth;
            memcpy(pixel, color, sizeof color);
        }
}

static dvec3 seen_vertex(const cairn_resource_view *mesh, dquat view, uint32_t index) {
    return dquat_rotate(view, dvec3_load_floats((const float *)mesh->data.data +
                                                (size_t)FLOATS_IN_A_VERTEX * index));
}

void thumbnail_of_mesh(const cairn_resource_view *mesh, thumbnail *picture) {
    dquat view = dquat_multiply(rotation_from_degrees(DVEC3(25, 0, 0)),
                                rotation_from_degrees(DVEC3(0, -35, 0)));
    dbox3 box = DBOX3_EMPTY;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        dbox3_add(&box, seen_vertex(mesh, view, i));
    double scale = 0.9 * THUMBNAIL_SIDE / fmax(dbox3_size(box).x, dbox3_size(box).y);
    dvec3 middle = DVEC3(THUMBNAIL_SIDE / 2.0, THUMBNAIL_SIDE / 2.0, 0);

    float depths[THUMBNAIL_SIDE][THUMBNAIL_SIDE] = {0};
    memset(picture, 0, sizeof *picture);
    const uint32_t *indices =
        (const uint32_t *)mesh->data.data + (size_t)FLOATS_IN_A_VERTEX * mesh->vertex_count;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        dvec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = dvec3_add_scaled(
                middle, dvec3_sub(seen_vertex(mesh, view, *indices++), dbox3_centre(box)), scale);
        fill_triangle(corners, depths, picture);
    }
}
