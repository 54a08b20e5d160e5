/* Rays, in doubles and in the shape's frame. */
#include "narrowphase/collide.h"
#include "shapes/polyhedron.h"
#include "shapes/terrain.h"

typedef struct ray {
    dvec3 origin, direction;
} ray;

/* The stretch of a ray that is inside a convex solid, and the normal where it enters. */
typedef struct passage {
    double enter, leave;
    dvec3 normal;
} passage;

static bool is_empty(const passage *inside) {
    return !(inside->enter <= inside->leave);
}

static void clip_to_plane(passage *inside, const ray *ray, dvec3 normal, double offset) {
    double height = dvec3_dot(normal, ray->origin) - offset;
    double closing = -dvec3_dot(normal, ray->direction);
    if (closing < 0)
        inside->leave = dminimum(inside->leave, height / closing);
    else if (closing == 0 && height > 0)
        inside->leave = -1;
    else if (closing > 0 && height / closing >= inside->enter)
        inside->enter = height / closing, inside->normal = normal;
}

static void clip_to_planes(passage *inside, const ray *ray, dvec3 normal, double offset) {
    clip_to_plane(inside, ray, normal, offset);
    clip_to_plane(inside, ray, dvec3_negate(normal), offset);
}

/* To where |origin + t direction| <= radius; the direction may have any length. Measuring from the
 * closest approach keeps a far origin from cancelling the radius away. */
static void clip_to_round(passage *inside, dvec3 origin, dvec3 direction, double radius) {
    double squared = dvec3_dot(direction, direction);
    double middle = squared > 0 ? -dvec3_dot(origin, direction) / squared : 0;
    dvec3 closest = dvec3_add_scaled(origin, direction, middle);
    double room = radius * radius - dvec3_dot(closest, closest);
    if (room < 0 || radius == 0) {
        inside->leave = -1;
    } else if (squared > 0) {
        double half = sqrt(room / squared);
        inside->leave = dminimum(inside->leave, middle + half);
        if (middle - half >= inside->enter) {
            inside->enter = middle - half;
            inside->normal = dvec3_scale(dvec3_sub_scaled(closest, direction, half), 1 / radius);
        }
    }
}

static void clip_to_cylinder(passage *inside, const ray *ray, const shape_definition *cylinder) {
    clip_to_planes(inside, ray, (dvec3){0, 1, 0}, cylinder->length / 2);
    clip_to_round(inside, (dvec3){ray->origin.x, 0, ray->origin.z},
                  (dvec3){ray->direction.x, 0, ray->direction.z}, cylinder->radius);
}

/* The earliest of its tube and its two balls. */
static void clip_to_capsule(passage *inside, const ray *ray, const shape_definition *capsule) {
    const passage whole = *inside;
    clip_to_cylinder(inside, ray, capsule);
    for (int side = -1; side <= 1; side += 2) {
        passage ball = whole;
        clip_to_round(&ball, dvec3_sub(ray->origin, (dvec3){0, side * 0.5 * capsule->length, 0}),
                      ray->direction, capsule->radius);
        if (!is_empty(&ball) && (is_empty(inside) || ball.enter < inside->enter))
            *inside = ball;
    }
}

static void clip_to_polyhedron(passage *inside, const ray *ray, const polyhedron *polyhedron) {
    for (uint32_t i = 0; i < polyhedron->face_count && !is_empty(inside); i++)
        clip_to_plane(inside, ray, vec3_widen(polyhedron->faces[i].normal),
                      polyhedron->faces[i].offset);
}

typedef struct terrain_ray {
    terrain_query query;
    dvec3 across, up; /* with the direction, a right-handed frame */
    dvec3 normal;
    bool found;
} terrain_ray;

/* Seen down the ray, the origin must be inside all three edges. Triangles that share an edge work
 * out the same number for it with opposite signs, so no ray passes between them: Woop, Benthin and
 * Wald, "Watertight Ray/Triangle Intersection". */
static void meet_triangle(terrain_query *query, const triangle *triangle, uint32_t index) {
    (void)index;
    terrain_ray *ray = (terrain_ray *)query;
    double x[3], y[3], sum = 0, distance = 0;
    for (int i = 0; i < 3; i++) {
        x[i] = dvec3_dot(triangle->corners[i], ray->across);
        y[i] = dvec3_dot(triangle->corners[i], ray->up);
    }
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3, to = (i + 2) % 3;
        double weight = x[to] * y[from] - x[from] * y[to];
        if (weight < 0)
            return;
        sum += weight;
        distance += weight * dvec3_dot(triangle->corners[i], query->travel);
    }
    dvec3 area = triangle_area(triangle);
    if (sum > 0 && distance >= 0 && distance / sum <= query->reach && dvec3_dot(area, area) > 0) {
        query->reach = distance / sum;
        ray->normal = dvec3_unit(area);
        ray->found = true;
    }
}

static void clip_to_terrain(passage *inside, const ray *ray, const shape *terrain) {
    vec3 rough = vec3_perpendicular(dvec3_narrow(ray->direction));
    terrain_ray search = {
        .query = {ray->origin, {0}, ray->direction, inside->leave, .visit = meet_triangle}};
    search.up = dvec3_cross(ray->direction, vec3_widen(rough));
    search.across = dvec3_cross(search.up, ray->direction);
    terrain_search(terrain, &search.query);
    *inside = (passage){search.query.reach, search.found ? INFINITY : -1, search.normal};
}

static void clip_to_convex(passage *inside, const ray *ray, const shape *shape) {
    switch (shape->traits->core) {
    case CORE_POINT:
        clip_to_round(inside, ray->origin, ray->direction, shape->definition.radius);
        break;
    case CORE_SEGMENT:
        clip_to_capsule(inside, ray, &shape->definition);
        break;
    case CORE_CYLINDER:
        clip_to_cylinder(inside, ray, &shape->definition);
        break;
    default:
        clip_to_polyhedron(inside, ray, shape->polyhedron);
    }
}

bool cast_ray(const placed_shape *a, dvec3 origin, dvec3 direction, double reach, ray_hit *hit) {
    const shape *shape = a->shape;
    ray ray = {pose_locate(&a->pose, origin),
               quat_rotate_precisely(quat_conjugate(a->pose.rotation), direction)};
    passage inside = {0, reach, dvec3_negate(ray.direction)};
    if (shape_is_terrain(shape))
        clip_to_terrain(&inside, &ray, shape);
    else if (shape_is_half_space(shape))
        clip_to_plane(&inside, &ray, (dvec3){0, 1, 0}, 0);
    else
        clip_to_convex(&inside, &ray, shape);
    if (is_empty(&inside))
        return false;
    /* Adding zero turns a negative zero into the plain one. */
    *hit = (ray_hit){inside.enter + 0.0,
                     dvec3_narrow(quat_rotate_precisely(a->pose.rotation, inside.normal))};
    return true;
}
