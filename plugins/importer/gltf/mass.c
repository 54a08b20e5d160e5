#include "gltf/mass.h"

#include "gltf/extras.h"

static mass_data about_y(double volume, double across, double along) {
    return (mass_data){volume, .inertia = {across, along, across, 0, 0, 0}};
}

/* A sphere is a capsule with no length. Each cap's centroid is 3r/8 beyond the cylinder's end. */
static mass_data of_round(double r, double length, bool has_caps) {
    double tube = PI * r * r * length, caps = has_caps ? 4 * PI * r * r * r / 3 : 0;
    return about_y(tube + caps,
                   tube * (3 * r * r + length * length) / 12 +
                       caps * (0.4 * r * r + length * length / 4 + 3 * length * r / 8),
                   (tube / 2 + 0.4 * caps) * r * r);
}

static mass_data of_box(dvec3 size) {
    double volume = size.x * size.y * size.z;
    dvec3 squares = dvec3_scale(dvec3_multiply(size, size), volume / 12);
    return (mass_data){volume, .inertia = {squares.y + squares.z, squares.x + squares.z,
                                           squares.x + squares.y, 0, 0, 0}};
}

/* A sum of tetrahedra that share the first vertex. One with that corner at the origin has the
 * inertia of a twentieth of its mass at each other corner, and at the sum of those three. */
static mass_data of_polyhedron(const cairn_shape_view *shape) {
    mass_data sum = {0};
    dvec3 apex = dvec3_load_floats(shape->vertices), moment = DVEC3_ZERO;
    for (size_t t = 0; t < shape->triangle_count; t++) {
        dvec3 p[4] = {0};
        for (int i = 0; i < 3; i++) {
            p[i] = dvec3_sub(
                dvec3_load_floats(&shape->vertices[3 * (size_t)shape->triangles[3 * t + i]]), apex);
            p[3] = dvec3_add(p[3], p[i]);
        }
        double volume = dvec3_dot(p[0], dvec3_cross(p[1], p[2])) / 6;
        sum.mass += volume;
        moment = dvec3_add_scaled(moment, p[3], volume / 4);
        for (int i = 0; i < 4; i++)
            sum.inertia = dsymmetric3_add(
                sum.inertia, dsymmetric3_scale(dsymmetric3_of_point(p[i]), volume / 20));
    }
    dvec3 centre = dvec3_scale(moment, 1 / sum.mass);
    sum.inertia =
        dsymmetric3_add(sum.inertia, dsymmetric3_scale(dsymmetric3_of_point(centre), -sum.mass));
    sum.centre = dvec3_add(apex, centre);
    return sum;
}

mass_data mass_of_shape(const cairn_shape_view *shape) {
    switch (shape->type) {
    case CAIRN_SHAPE_SPHERE:
        return of_round(shape->radius, 0, true);
    case CAIRN_SHAPE_CAPSULE:
    case CAIRN_SHAPE_CYLINDER:
        return of_round(shape->radius, shape->length, shape->type == CAIRN_SHAPE_CAPSULE);
    case CAIRN_SHAPE_BOX:
        return of_box(dvec3_load_floats(shape->size));
    case CAIRN_SHAPE_WEDGE:
    case CAIRN_SHAPE_HULL:
        return of_polyhedron(shape);
    default:
        return (mass_data){0};
    }
}

mass_data mass_of_part(const cairn_value *part, mass_data shape) {
    double by_volume = shape.mass * number_or(part, "density", STANDARD_DENSITY);
    mass_data made = {.mass = number_or(part, "mass", shape.mass > 0 ? by_volume : 1)};
    const cairn_value *centre = value_find(part, "centre_of_mass");
    const cairn_value *inertia = value_find(part, "inertia");
    made.centre = centre ? vector_of(centre) : shape.centre;
    if (inertia)
        made.inertia = dsymmetric3_from_principal(rotation_of(value_get(part, "inertia_rotation")),
                                                  vector_of(inertia));
    else if (shape.mass > 0)
        made.inertia = dsymmetric3_scale(shape.inertia, made.mass / shape.mass);
    return made;
}

static dsymmetric3 rotated(dsymmetric3 tensor, dquat rotation) {
    dmat3 rows = dquat_matrix(dquat_conjugate(rotation));
    dvec3 x = dsymmetric3_apply(tensor, rows.x), y = dsymmetric3_apply(tensor, rows.y);
    dvec3 z = dsymmetric3_apply(tensor, rows.z);
    return (dsymmetric3){dvec3_dot(rows.x, x), dvec3_dot(rows.y, y), dvec3_dot(rows.z, z),
                         dvec3_dot(rows.x, y), dvec3_dot(rows.x, z), dvec3_dot(rows.y, z)};
}

mass_data mass_placed(mass_data local, dtransform place) {
    return (mass_data){local.mass, dtransform_point(place, local.centre),
                       rotated(local.inertia, place.rotation)};
}

/* The parallel axis theorem. */
static dsymmetric3 inertia_about(mass_data body, dvec3 point) {
    dsymmetric3 shift = dsymmetric3_of_point(dvec3_sub(body.centre, point));
    return dsymmetric3_add(body.inertia, dsymmetric3_scale(shift, body.mass));
}

mass_data mass_sum(mass_data a, mass_data b) {
    if (!(a.mass > 0))
        return b;
    dvec3 centre = dvec3_lerp(a.centre, b.centre, b.mass / (a.mass + b.mass));
    return (mass_data){a.mass + b.mass, centre,
                       dsymmetric3_add(inertia_about(a, centre), inertia_about(b, centre))};
}

double mass_moment_about(mass_data body, dvec3 point, dvec3 axis) {
    return dvec3_dot(axis, dsymmetric3_apply(inertia_about(body, point), axis));
}
