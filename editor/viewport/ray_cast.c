#include "viewport/ray_cast.h"

#include "runner/list.h"
#include "viewport/lens.h"

/* The nearest place so far where a ray enters a shape, in the shape's frame. The ray's direction is
 * a unit vector. */
typedef struct entry {
    ray sight;
    double distance;
    vector normal;
} entry;

static vector point_at(const entry *found, double distance) {
    return along(found->sight.origin, found->sight.direction, distance);
}

static void consider(entry *found, double distance, vector normal) {
    if (distance >= 0 && distance < found->distance) {
        found->distance = distance;
        found->normal = unit(normal);
    }
}

/* The distance at which the ray enters the plane at `offset` along its normal; NaN if it points out
 * of it. */
static double distance_to_plane(const entry *found, vector normal, double offset) {
    double approach = dot(found->sight.direction, normal);
    return approach < 0 ? (offset - dot(found->sight.origin, normal)) / approach : NAN;
}

/* The lesser root of |origin + t direction| = radius; not a number if there is none. */
static double distance_to_round(vector origin, vector direction, double radius) {
    double a = dot(direction, direction), b = dot(origin, direction);
    return (-b - sqrt(b * b - a * (dot(origin, origin) - radius * radius))) / a;
}

static void enter_sphere(entry *found, vector centre, double radius) {
    double distance =
        distance_to_round(minus(found->sight.origin, centre), found->sight.direction, radius);
    consider(found, distance, minus(point_at(found, distance), centre));
}

static void enter_tube(entry *found, double radius, double half_length) {
    double distance = distance_to_round(flatten(found->sight.origin, UP),
                                        flatten(found->sight.direction, UP), radius);
    if (fabs(point_at(found, distance).y) <= half_length)
        consider(found, distance, flatten(point_at(found, distance), UP));
}

/* Its ends are whole spheres here, which a ray from inside would otherwise meet. */
static void enter_capsule(entry *found, double radius, double half_length) {
    vector origin = found->sight.origin;
    if (separation(origin, times(UP, clamp(origin.y, -half_length, half_length))) < radius)
        return;
    enter_tube(found, radius, half_length);
    enter_sphere(found, times(UP, half_length), radius);
    enter_sphere(found, times(UP, -half_length), radius);
}

static void enter_cylinder(entry *found, double radius, double half_length) {
    enter_tube(found, radius, half_length);
    vector normal = times(UP, -copysign(1, found->sight.direction.y));
    double distance = distance_to_plane(found, normal, half_length);
    if (magnitude(flatten(point_at(found, distance), UP)) <= radius)
        consider(found, distance, normal);
}

static void enter_box(entry *found, vector half_size) {
    for (int axis = 0; axis < 3; axis++) {
        vector normal = times(unit_axis(axis), -copysign(1, found->sight.direction.at[axis]));
        double distance = distance_to_plane(found, normal, half_size.at[axis]);
        vector place = flatten(point_at(found, distance), normal);
        if (fabs(place.x) <= half_size.x && fabs(place.y) <= half_size.y &&
            fabs(place.z) <= half_size.z)
            consider(found, distance, normal);
    }
}

/* A triangle is seen from outside only, as it is drawn. */
static void enter_triangles(entry *found, const cairn_shape_view *shape) {
    for (size_t index = 0; index < shape->triangle_count; index++) {
        vector corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = vector_of_floats(shape->vertices + 3 * shape->triangles[3 * index + i]);
        vector normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
        double distance = distance_to_plane(found, normal, dot(normal, corners[0]));
        bool inside = distance < found->distance;
        for (size_t i = 0; i < 3 && inside; i++)
            inside = dot(cross(minus(corners[(i + 1) % 3], corners[i]),
                               minus(point_at(found, distance), corners[i])),
                         normal) >= 0;
        if (inside)
            consider(found, distance, normal);
    }
}

static void enter_shape(entry *found, const cairn_shape_view *shape) {
    switch (shape->type) {
    case CAIRN_SHAPE_POINT:
        break;
    case CAIRN_SHAPE_SPHERE:
        enter_sphere(found, ZERO, shape->radius);
        break;
    case CAIRN_SHAPE_CAPSULE:
        enter_capsule(found, shape->radius, shape->length / 2.0);
        break;
    case CAIRN_SHAPE_CYLINDER:
        enter_cylinder(found, shape->radius, shape->length / 2.0);
        break;
    case CAIRN_SHAPE_BOX:
        enter_box(found, times(vector_of_floats(shape->size), 0.5));
        break;
    case CAIRN_SHAPE_PLANE:
        consider(found, distance_to_plane(found, UP, 0), UP);
        break;
    default:
        enter_triangles(found, shape);
    }
}

static bool is_seen(const cairn_part_state *part, const cairn_query_filter *filter) {
    for (size_t index = 0; index < filter->ignored_count; index++)
        if (filter->ignored[index] == part->id)
            return false;
    return filter->sensors || !(part->flags & CAIRN_PART_SENSOR);
}

static void try_part(ray sight, const cairn_part_state *part, const cairn_shape_view *shape,
                     cairn_hit *nearest) {
    pose frame = {vector_of(part->position), turn_of_floats(part->rotation)};
    entry found = {.sight = {pose_local_point(frame, sight.origin),
                             turned(turn_inverse(frame.rotation), sight.direction)},
                   .distance = nearest->distance};
    enter_shape(&found, shape);
    if (found.distance == nearest->distance)
        return;
    vector point = along(sight.origin, sight.direction, found.distance);
    vector normal = turned(frame.rotation, found.normal);
    *nearest = (cairn_hit){part->id,
                           found.distance,
                           {point.x, point.y, point.z},
                           {(float)normal.x, (float)normal.y, (float)normal.z}};
}

bool cast_ray_at_shapes(const cairn_physics *physics, cairn_world *world, const cairn_ray *path,
                        const cairn_query_filter *filter, cairn_hit *nearest) {
    ray sight = {vector_of(path->origin), unit(vector_of(path->direction))};
    size_t count = physics->read_parts(world, CAIRN_PART_ANY_MOTION, NULL, 0);
    byte_buffer parts = {0};
    if (count && buffer_extend(&parts, count * sizeof(cairn_part_state)))
        physics->read_parts(world, CAIRN_PART_ANY_MOTION, LIST_ITEMS(&parts, cairn_part_state),
                            count);
    *nearest = (cairn_hit){.distance = INFINITY};
    FOR_EACH (cairn_part_state, part, &parts) {
        cairn_shape_view shape;
        if (is_seen(part, filter) && physics->read_shape(world, part->shape, &shape))
            try_part(sight, part, &shape, nearest);
    }
    buffer_release(&parts);
    return nearest->part != 0;
}
