#include "formats/tessellate.h"

#include "formats/array.h"
#include "formats/vector_drawing.h"

#include <stdlib.h>
#include <string.h>

/* A vertex is smooth while its faces lean less than 26 degrees from their mean: a 12-sided
 * barrel is round, and an icosahedron is not. */
#define SMOOTH_COSINE 0.9f

#define COIL_TURNS 9
#define COIL_WIRE_RADIUS 0.07f /* of the coil's diameter */
#define COIL_WIRE_SIDES 5

static uint32_t vertex_count(const mesh_builder *mesh) {
    return (uint32_t)(mesh->vertices.size / sizeof(cairn_vertex));
}

static uint32_t add_vertex(mesh_builder *mesh, vec3 at, vec3 normal, float u, float v) {
    uint32_t index = vertex_count(mesh);
    cairn_vertex vertex = {{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}, {u, v}};
    buffer_append(&mesh->vertices, &vertex, sizeof vertex);
    return index;
}

static void add_triangle(mesh_builder *mesh, uint32_t a, uint32_t b, uint32_t c) {
    buffer_append(&mesh->indices, (uint32_t[]){a, b, c}, 3 * sizeof(uint32_t));
}

/* As long as twice the triangle's area. */
static vec3 area_normal(vec3 a, vec3 b, vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

/* A face between corners of the unit cube. A corner is a digit whose bits are x, y and z; the
 * first is at the top left of the face's picture. */
static void add_cube_face(mesh_builder *mesh, const char *corners) {
    static const float uvs[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    vec3 points[4] = {0};
    uint32_t count = (uint32_t)strlen(corners), first = vertex_count(mesh);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            *vec3_element(&points[i], axis) = (corners[i] - '0') >> axis & 1 ? 0.5f : -0.5f;
    vec3 normal = vec3_normalize(area_normal(points[0], points[1], points[2]));
    for (uint32_t i = 0; i < count; i++)
        add_vertex(mesh, points[i], normal, uvs[i][0], uvs[i][1]);
    for (uint32_t i = 2; i < count; i++)
        add_triangle(mesh, first, first + i - 1, first + i);
}

void tessellate_box(mesh_builder *mesh) {
    static const char *const faces[] = {"6457", "3102", "7513", "2046", "2673", "4015"};
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        add_cube_face(mesh, faces[i]);
}

/* High at -z, and sloping down to +z. */
void tessellate_wedge(mesh_builder *mesh) {
    static const char *const faces[] = {"2453", "3102", "4015", "351", "204"};
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        add_cube_face(mesh, faces[i]);
}

/* Joins the last two rings of `sides` + 1 vertices. A ring that is only a point gives a fan. */
static void join_rings(mesh_builder *mesh, int sides, bool upper_is_point, bool lower_is_point) {
    uint32_t lower = vertex_count(mesh) - (uint32_t)sides - 1, upper = lower - (uint32_t)sides - 1;
    for (uint32_t i = 0; i < (uint32_t)sides; i++) {
        if (!lower_is_point)
            add_triangle(mesh, upper + i, lower + i, lower + i + 1);
        if (!upper_is_point)
            add_triangle(mesh, upper + i, lower + i + 1, upper + i + 1);
    }
}

typedef struct profile_point {
    float radius, y;
    float normal_out, normal_up;
    float v;
} profile_point;

/* Turns a profile, given from the top, about y. Two points in one place make a crease. */
static void lathe(mesh_builder *mesh, int sides, const profile_point *profile, int count) {
    for (const profile_point *point = profile; point < profile + count; point++) {
        for (int side = 0; side <= sides; side++) {
            float angle = side < sides ? 2 * (float)PI * (float)side / (float)sides : 0;
            float x = sinf(angle), z = cosf(angle);
            add_vertex(mesh, (vec3){x * point->radius, point->y, z * point->radius},
                       (vec3){x * point->normal_out, point->normal_up, z * point->normal_out},
                       (float)side / (float)sides, point->v);
        }
        if (point > profile && (point->radius != point[-1].radius || point->y != point[-1].y))
            join_rings(mesh, sides, point[-1].radius == 0, point->radius == 0);
    }
}

void tessellate_cylinder(mesh_builder *mesh, int sides) {
    static const profile_point profile[] = {{0, 0.5f, 0, 1, 0.25f},  {0.5f, 0.5f, 0, 1, 0},
                                            {0.5f, 0.5f, 1, 0, 0},   {0.5f, -0.5f, 1, 0, 1},
                                            {0.5f, -0.5f, 0, -1, 1}, {0, -0.5f, 0, -1, 0.75f}};
    lathe(mesh, sides, profile, COUNT_OF(profile));
}

void tessellate_cone(mesh_builder *mesh, int sides) {
    float up = 1 / sqrtf(5), out = 2 * up;
    profile_point profile[] = {{0, 0.5f, out, up, 0},
                               {0.5f, -0.5f, out, up, 1},
                               {0.5f, -0.5f, 0, -1, 1},
                               {0, -0.5f, 0, -1, 0.75f}};
    lathe(mesh, sides, profile, COUNT_OF(profile));
}

void tessellate_capsule(mesh_builder *mesh, int sides, float length) {
    enum { MAX_BANDS = 16 }; /* from a pole to the equator */
    profile_point profile[2 * MAX_BANDS + 2] = {0};
    int bands = sides / 4 < MAX_BANDS ? sides / 4 : MAX_BANDS, count = 2 * bands + 2;
    for (int band = 0; band <= bands; band++) {
        float angle = (float)(PI / 2) * (float)band / (float)bands;
        float out = sinf(angle), up = band < bands ? cosf(angle) : 0;
        float y = (up + length) / 2, v = angle / ((float)PI + 2 * length);
        profile[band] = (profile_point){out / 2, y, out, up, v};
        profile[count - 1 - band] = (profile_point){out / 2, -y, out, -up, 1 - v};
    }
    lathe(mesh, sides, profile, count);
}

/* The wire starts and ends on the axis, where the spring is anchored. */
static vec3 coil_point(float along, float length) {
    float turns = along * COIL_TURNS, angle = 2 * (float)PI * turns;
    float radius = (0.5f - COIL_WIRE_RADIUS) * fminf(1, 2 * fminf(turns, COIL_TURNS - turns));
    return (vec3){radius * sinf(angle), (along - 0.5f) * length, radius * cosf(angle)};
}

void tessellate_coil(mesh_builder *mesh, int sides, float length) {
    int steps = COIL_TURNS * sides / 2;
    float stride = 1 / (float)steps;
    for (int step = 0; step <= steps; step++) {
        float along = (float)step * stride, angle = 2 * (float)PI * COIL_TURNS * along;
        vec3 centre = coil_point(along, length);
        vec3 tangent = vec3_normalize(vec3_sub(coil_point(along + stride / 2, length),
                                               coil_point(along - stride / 2, length)));
        vec3 radial = {sinf(angle), 0, cosf(angle)};
        vec3 across = vec3_normalize(vec3_cross(radial, tangent));
        vec3 outward = vec3_cross(tangent, across);
        for (int side = 0; side <= COIL_WIRE_SIDES; side++) {
            float turn = 2 * (float)PI * (float)(side % COIL_WIRE_SIDES) / COIL_WIRE_SIDES;
            vec3 normal = vec3_add(vec3_scale(outward, cosf(turn)), vec3_scale(across, sinf(turn)));
            add_vertex(mesh, vec3_add_scaled(centre, normal, COIL_WIRE_RADIUS), normal, 0, 0);
        }
        if (step)
            join_rings(mesh, COIL_WIRE_SIDES, false, false);
    }
}

typedef struct corner {
    vec3 normal; /* the mean of its faces', by area */
    bool is_sharp;
    uint32_t index; /* one more than its place in the mesh; zero before it has one */
} corner;

static vec3 shape_vertex(const cairn_shape_view *shape, uint32_t index) {
    return vec3_load(&shape->vertices[3 * (size_t)index]);
}

static vec3 shape_face(const cairn_shape_view *shape, const uint32_t *triangle) {
    return area_normal(shape_vertex(shape, triangle[0]), shape_vertex(shape, triangle[1]),
                       shape_vertex(shape, triangle[2]));
}

static void find_creases(const cairn_shape_view *shape, corner *corners) {
    const uint32_t *end = shape->triangles + 3 * (size_t)shape->triangle_count;
    for (const uint32_t *triangle = shape->triangles; triangle < end; triangle += 3) {
        vec3 face = shape_face(shape, triangle);
        for (int i = 0; i < 3; i++)
            corners[triangle[i]].normal = vec3_add(corners[triangle[i]].normal, face);
    }
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        corners[i].normal = vec3_normalize(corners[i].normal);
    if (shape->type == CAIRN_SHAPE_HEIGHTFIELD)
        return;
    for (const uint32_t *triangle = shape->triangles; triangle < end; triangle += 3) {
        vec3 face = shape_face(shape, triangle);
        float least = SMOOTH_COSINE * vec3_length(face);
        for (int i = 0; i < 3; i++)
            corners[triangle[i]].is_sharp |= vec3_dot(corners[triangle[i]].normal, face) < least;
    }
}

static uint32_t add_draped_vertex(mesh_builder *mesh, const cairn_shape_view *shape, uint32_t index,
                                  vec3 normal) {
    vec3 at = shape_vertex(shape, index);
    return add_vertex(mesh, at, normal,
                      (at.x - shape->low[0]) / fmaxf(shape->high[0] - shape->low[0], FLT_MIN),
                      (at.z - shape->low[2]) / fmaxf(shape->high[2] - shape->low[2], FLT_MIN));
}

void tessellate_triangles(mesh_builder *mesh, const cairn_shape_view *shape) {
    corner *corners = calloc((size_t)shape->vertex_count + 1, sizeof *corners);
    if (!corners) {
        mesh->vertices.failed = true;
        return;
    }
    find_creases(shape, corners);
    for (size_t t = 0; t < shape->triangle_count; t++) {
        const uint32_t *triangle = &shape->triangles[3 * t];
        uint32_t indices[3];
        for (int i = 0; i < 3; i++) {
            corner *point = &corners[triangle[i]];
            if (point->is_sharp)
                point->normal = vec3_normalize(shape_face(shape, triangle));
            if (point->is_sharp || !point->index)
                point->index = 1 + add_draped_vertex(mesh, shape, triangle[i], point->normal);
            indices[i] = point->index - 1;
        }
        add_triangle(mesh, indices[0], indices[1], indices[2]);
    }
    free(corners);
}
