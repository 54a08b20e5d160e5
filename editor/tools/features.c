#include "tools/features.h"

#include <formats/list.h>

/* A shape with more vertices than this is terrain: too slow to search at each move of the pointer,
 * and with no corner that anyone would aim at. */
enum { MOST_SEARCHED = 50000 };

/* Two triangles are of one face if the cosine between them is over the first, and they lie within
 * the second, in m, of one plane. Both allow for normals and points that were floats. */
static const double SAME_DIRECTION = 0.9999, SAME_PLANE = 1e-3;

bool features_solid(document *shown, cairn_id part, solid *found) {
    const snapshot *moment = document_snapshot(shown);
    if (!snapshot_whole_solid(shown->tables.scenes, moment, part, found))
        return false;
    if (snapshot_pieces(shown->tables.scenes, moment, &shown->scratch, part).size)
        found->shape.type = CAIRN_SHAPE_BOX;
    return true;
}

static bool has_triangles(const cairn_shape_view *shape) {
    return shape->type == CAIRN_SHAPE_WEDGE || shape->type == CAIRN_SHAPE_HULL ||
           shape->type == CAIRN_SHAPE_MESH || shape->type == CAIRN_SHAPE_HEIGHTFIELD;
}

static dvec3 vertex_at(const cairn_shape_view *shape, size_t index) {
    return dvec3_load_floats(shape->vertices + 3 * index);
}

/* A point of the shape's box, whose coordinates each run from -1 to 1 across it. */
static dvec3 on_box(const solid *subject, dvec3 place) {
    dbox3 box = shape_bounds(&subject->shape);
    return dtransform_point(
        subject->frame,
        dvec3_add_scaled(dbox3_centre(box), dvec3_multiply(place, dbox3_size(box)), 0.5));
}

dvec3 features_centre(const solid *subject) {
    return on_box(subject, DVEC3_ZERO);
}

/* The centroid of all the triangles in the plane of the hit. */
static bool find_flat_face(const solid *subject, surface hit, surface *centre) {
    const cairn_shape_view *shape = &subject->shape;
    dvec3 point = dtransform_local_point(subject->frame, hit.point);
    dvec3 normal = dquat_unrotate(subject->frame.rotation, hit.normal);
    dvec3 moment = DVEC3_ZERO, facing = DVEC3_ZERO;
    double total = 0;
    for (size_t index = 0; index < shape->triangle_count; index++) {
        const uint32_t *corners = shape->triangles + 3 * index;
        dvec3 a = vertex_at(shape, corners[0]), b = vertex_at(shape, corners[1]),
              c = vertex_at(shape, corners[2]);
        dvec3 area = dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)), unit = dvec3_normalize(area);
        if (dvec3_dot(unit, normal) < SAME_DIRECTION ||
            fabs(dvec3_dot(dvec3_sub(point, a), unit)) > SAME_PLANE)
            continue;
        moment = dvec3_add_scaled(moment, dvec3_add(a, dvec3_add(b, c)), dvec3_length(area) / 3);
        facing = dvec3_add(facing, area);
        total += dvec3_length(area);
    }
    if (total == 0)
        return false;
    *centre = (surface){hit.part, dtransform_point(subject->frame, dvec3_scale(moment, 1 / total)),
                        dquat_rotate(subject->frame.rotation, dvec3_normalize(facing))};
    return true;
}

bool features_face_centre(const solid *subject, surface hit, surface *centre) {
    const cairn_shape_view *shape = &subject->shape;
    if (shape->type == CAIRN_SHAPE_PLANE || shape->type == CAIRN_SHAPE_HEIGHTFIELD)
        return false;
    if (has_triangles(shape))
        return shape->vertex_count <= MOST_SEARCHED && find_flat_face(subject, hit, centre);
    dvec3 normal = dquat_unrotate(subject->frame.rotation, hit.normal);
    int axis = dvec3_longest_axis(normal);
    dvec3 side = dvec3_scale(dvec3_axis(axis), copysign(1, dvec3_at(normal, axis)));
    *centre =
        (surface){hit.part, on_box(subject, side), dquat_rotate(subject->frame.rotation, side)};
    return true;
}

/* Of the 27 points of a box, those that lie off its middle along just `axes` axes; and along y,
 * if `off_along_y`. */
static void add_box_points(const solid *subject, int axes, bool off_along_y, byte_buffer *points) {
    for (int number = 0; number < 27; number++) {
        int x = number % 3 - 1, y = number / 3 % 3 - 1, z = number / 9 - 1;
        dvec3 point = on_box(subject, DVEC3(x, y, z));
        if (abs(x) + abs(y) + abs(z) == axes && (y || !off_along_y))
            LIST_ADD(points, point);
    }
}

void features_add_corners(const solid *subject, byte_buffer *points) {
    const cairn_shape_view *shape = &subject->shape;
    if (shape->type == CAIRN_SHAPE_BOX)
        add_box_points(subject, 3, false, points);
    else if (shape->type == CAIRN_SHAPE_CYLINDER)
        add_box_points(subject, 2, true, points);
    else if (!has_triangles(shape) && shape->type != CAIRN_SHAPE_PLANE)
        add_box_points(subject, 1, false, points);
    if (!has_triangles(shape) || shape->vertex_count > MOST_SEARCHED)
        return;
    for (size_t index = 0; index < shape->vertex_count; index++) {
        dvec3 point = dtransform_point(subject->frame, vertex_at(shape, index));
        LIST_ADD(points, point);
    }
}

void features_add_edge_middles(const solid *subject, byte_buffer *points) {
    if (subject->shape.type == CAIRN_SHAPE_BOX)
        add_box_points(subject, 2, false, points);
}

static double local_reach(const cairn_shape_view *shape, dvec3 along) {
    double reach = -INFINITY, axial = fabs(along.y) * shape->length / 2;
    if (shape->type == CAIRN_SHAPE_SPHERE)
        return shape->radius;
    if (shape->type == CAIRN_SHAPE_CAPSULE)
        return shape->radius + axial;
    if (shape->type == CAIRN_SHAPE_CYLINDER)
        return shape->radius * hypot(along.x, along.z) + axial;
    bool by_vertices = has_triangles(shape) && shape->vertex_count <= MOST_SEARCHED;
    for (size_t index = 0; index < (by_vertices ? shape->vertex_count : 8); index++) {
        dvec3 point =
            by_vertices ? vertex_at(shape, index) : dbox3_corner(shape_bounds(shape), (int)index);
        reach = fmax(reach, dvec3_dot(point, along));
    }
    return reach;
}

double features_reach(const solid *subject, dvec3 direction) {
    return dvec3_dot(subject->frame.position, direction) +
           local_reach(&subject->shape, dquat_unrotate(subject->frame.rotation, direction));
}
