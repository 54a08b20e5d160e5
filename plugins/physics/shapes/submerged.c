/* The volume of a shape below a plane, and its centroid. */
#include "shapes/polyhedron.h"

#include <cairn/exact_math.h>

typedef struct moments {
    double volume;
    dvec3 first; /* the volume times its centroid */
} moments;

/* Tetrahedra with their apex in the water's plane: the cut face adds nothing to them. */
static moments polyhedron_moments(const shape *shape, dvec3 up, double level) {
    const triangle_list *surface = &shape->polyhedron->surface;
    dvec3 centre = vec3_widen(shape->centre);
    dvec3 apex = dvec3_add_scaled(centre, up, level - dvec3_dot(up, centre));
    moments sum = {0};
    for (uint32_t index = 0; index < surface->triangle_count; index++) {
        triangle side = triangle_from(surface, index, apex);
        dvec3 wet[4];
        int count = 0;
        for (int i = 0; i < 3; i++) {
            dvec3 from = side.corners[i], to = side.corners[(i + 1) % 3];
            double start = dvec3_dot(from, up), end = dvec3_dot(to, up);
            if (start <= 0)
                wet[count++] = from;
            if ((start <= 0) != (end <= 0))
                wet[count++] = dvec3_add_scaled(from, dvec3_sub(to, from), start / (start - end));
        }
        for (int i = 2; i < count; i++) {
            triangle base = {{wet[0], wet[i - 1], wet[i]}};
            double volume = triangle_volume(&base) / 6;
            sum.volume += volume;
            sum.first = dvec3_add_scaled(sum.first, triangle_sum(&base), volume / 4);
        }
    }
    sum.first = dvec3_add_scaled(sum.first, apex, sum.volume);
    return sum;
}

static moments sphere_moments(double radius, dvec3 up, double level) {
    double depth = level + radius, rim = radius * radius - level * level;
    return (moments){PI * depth * depth * (radius - depth / 3),
                     dvec3_scale(up, -PI / 4 * rim * rim)};
}

/* A solid of revolution about y, and the water's plane. */
typedef struct revolution {
    double radius, half_length, level;
    double rise, lean; /* the parts of `up` along the axis and across it */
    dvec3 across;      /* the direction of the second */
} revolution;

/* Adds the slice at `y`, of which a circular segment is wet. */
static void add_slice(const revolution *solid, double y, double thickness, moments *sum) {
    double beyond = dmaximum(fabs(y) - solid->half_length, 0);
    double squared = dmaximum(solid->radius * solid->radius - beyond * beyond, 0);
    double radius = sqrt(squared), depth = solid->level - solid->rise * y;
    if (depth <= -radius * solid->lean)
        return;
    double area = PI * squared, moment = 0;
    if (depth < radius * solid->lean) {
        double line = depth / solid->lean, chord = sqrt(dmaximum(squared - line * line, 0));
        area = squared * cairn_atan2(chord, -line) + line * chord;
        moment = -2 * chord * chord * chord / 3;
    }
    sum->volume += area * thickness;
    sum->first = dvec3_add_scaled(sum->first, solid->across, moment * thickness);
    sum->first.y += y * area * thickness;
}

/* Eight-point Gauss-Legendre quadrature, after a cubic change of variable that smooths the ends,
 * where the water is tangent to a slice. */
static void add_span(const revolution *solid, double low, double high, moments *sum) {
    static const double nodes[4] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                    0.9602898564975363};
    static const double weights[4] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                      0.1012285362903763};
    double middle = (low + high) / 2, half = (high - low) / 2;
    for (int i = 0; i < 4 && half > 0; i++) {
        double t = nodes[i], offset = half * t * (3 - t * t) / 2;
        double thickness = half * weights[i] * 1.5 * (1 - t * t);
        add_slice(solid, middle - offset, thickness, sum);
        add_slice(solid, middle + offset, thickness, sum);
    }
}

/* From `low` to `high`, where the water cuts only the slices within `spread` of `middle`. */
static void add_section(const revolution *solid, double low, double high, double middle,
                        double spread, moments *sum) {
    double first = dclamp(middle - spread, low, high), second = dclamp(middle + spread, low, high);
    add_span(solid, low, first, sum);
    add_span(solid, first, second, sum);
    add_span(solid, second, high, sum);
}

static moments revolution_moments(const shape *shape, dvec3 up, double level) {
    double radius = shape->definition.radius, half = shape->definition.length / 2;
    double lean = sqrt(up.x * up.x + up.z * up.z);
    revolution solid = {radius, half, level,
                        up.y,   lean, dvec3_scale((dvec3){up.x, 0, up.z}, lean > 0 ? 1 / lean : 0)};
    moments sum = {0};
    if (fabs(up.y) * half > 1e-9 * radius)
        add_section(&solid, -half, half, level / up.y, radius * lean / fabs(up.y), &sum);
    else
        add_span(&solid, -half, half, &sum);
    for (int side = -1; side <= 1 && shape->traits->core == CORE_SEGMENT; side += 2) {
        double centre = side * half, tip = side * (half + radius), depth = level - up.y * centre;
        add_section(&solid, dminimum(centre, tip), dmaximum(centre, tip), centre + depth * up.y,
                    lean * sqrt(dmaximum(radius * radius - depth * depth, 0)), &sum);
    }
    return sum;
}

submerged shape_submerged(const shape *shape, vec3 up, float level) {
    float depth = level - vec3_dot(up, shape->centre);
    if (shape->volume == 0 || depth <= -shape->outer_radius)
        return (submerged){0, shape->centre};
    if (depth >= shape->outer_radius)
        return (submerged){shape->volume, shape->centre};

    moments wet;
    if (shape->polyhedron)
        wet = polyhedron_moments(shape, vec3_widen(up), level);
    else if (shape->traits->core == CORE_POINT)
        wet = sphere_moments(shape->definition.radius, vec3_widen(up), level);
    else
        wet = revolution_moments(shape, vec3_widen(up), level);
    if (!((float)wet.volume > 0))
        return (submerged){0, shape->centre};
    return (submerged){minimum((float)wet.volume, shape->volume),
                       dvec3_narrow(dvec3_scale(wet.first, 1 / wet.volume))};
}
