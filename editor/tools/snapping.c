#include "tools/snapping.h"

#include "tools/features.h"

#include <formats/list.h>

/* The sine of the shallowest angle at which a move may close on a face. At less, the selection
 * would have to go far out of sight to touch it. */
static const double SHALLOWEST = 0.1;
static const double MARK_RADIUS = 9; /* points */

static bool nearest_of(const byte_buffer *points, dvec3 place, dvec3 *nearest) {
    double least = INFINITY;
    FOR_EACH_IN (dvec3, point, points) {
        if (dvec3_distance(*point, place) < least) {
            least = dvec3_distance(*point, place);
            *nearest = *point;
        }
    }
    return points->size;
}

static bool find_target(const tool_context *context, surface *target) {
    const pointer *event = &context->pointer;
    byte_buffer corners = {.memory = &context->document->scratch};
    solid part;
    *target = event->beyond;
    /* An event may have been probed before the press that selected the part was acted on. */
    if (!target->part || event->modifiers & CAIRN_MODIFIER_CONTROL ||
        selection_has(&context->document->selection, (item){ITEM_PART, target->part}) ||
        !features_solid(context->document, target->part, &part))
        return false;
    switch ((snap_target)context->snap_to) {
    case SNAP_TO_FACES:
        return true;
    case SNAP_TO_FACE_CENTRES:
        return features_face_centre(&part, event->beyond, target);
    case SNAP_TO_CENTRES:
        target->point = features_centre(&part);
        return part.shape.type != CAIRN_SHAPE_PLANE;
    case SNAP_TO_CORNERS:
        features_add_corners(&part, &corners);
        return nearest_of(&corners, event->beyond.point, &target->point);
    default:
        return false;
    }
}

/* The selected parts as they would be with the move's frame at `place`. */
static byte_buffer solids_at(document *shown, const selection_move *move, dtransform place) {
    byte_buffer parts = selection_parts(shown), solids = {.memory = &shown->scratch};
    FOR_EACH_IN (cairn_id, id, &parts) {
        solid part;
        if (!features_solid(shown, *id, &part))
            continue;
        part.frame = dtransform_carried(part.frame, move->now, place);
        LIST_ADD(&solids, part);
    }
    return solids;
}

/* The least turn that lays one of a part's axes along a normal. */
static dquat turn_to_lie_flat(dquat rotation, dvec3 normal) {
    dvec3 local = dquat_unrotate(rotation, normal);
    int axis = dvec3_longest_axis(local);
    dvec3 side = dvec3_scale(dvec3_axis(axis), copysign(1, dvec3_at(local, axis)));
    return dquat_between(dquat_rotate(rotation, side), normal);
}

/* What is left of a shift along the free axes, each to the nearest step. */
static dvec3 allowed(const selection_move *move, dvec3 shift, double step) {
    dvec3 local = dquat_unrotate(move->start.rotation, shift);
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(&local, axis) =
            move->free_axes >> axis & 1 ? snap(dvec3_at(local, axis), step) : 0;
    return dquat_rotate(move->start.rotation, local);
}

/* Goes on from `shift`, by the shortest way that is allowed, until the selection rests on the
 * face. */
static void rest_on(const selection_move *move, const byte_buffer *solids, surface face,
                    dvec3 *shift) {
    dvec3 way = allowed(move, face.normal, 0), inward = dvec3_scale(face.normal, -1);
    double reach = dvec3_dot(move->start.position, inward);
    if (dvec3_length(way) < SHALLOWEST)
        return;
    FOR_EACH_IN (solid, part, solids)
        reach = fmax(reach, features_reach(part, inward));
    double sunk = reach + dvec3_dot(dvec3_sub(*shift, face.point), inward);
    *shift = dvec3_add_scaled(*shift, way, sunk / dvec3_dot(way, face.normal));
}

static dvec3 leading_corner(const tool_context *context, const selection_move *move,
                            const byte_buffer *solids, dvec3 target) {
    byte_buffer corners = {.memory = &context->document->scratch};
    dvec3 corner = move->start.position;
    FOR_EACH_IN (solid, part, solids)
        features_add_corners(part, &corners);
    nearest_of(&corners, move->is_held ? move->held_place : target, &corner);
    return corner;
}

bool snapping_adjust(const tool_context *context, const selection_move *move, dtransform *end) {
    snap_target kind = (snap_target)context->snap_to;
    bool rests = kind == SNAP_TO_FACES || kind == SNAP_TO_FACE_CENTRES;
    dtransform turned = move->start;
    surface target;
    if (!find_target(context, &target))
        return false;
    if (rests && move->is_held)
        turned.rotation =
            dquat_multiply(turn_to_lie_flat(move->held_rotation, target.normal), turned.rotation);
    byte_buffer solids = solids_at(context->document, move, turned);
    dvec3 source = kind == SNAP_TO_CORNERS ? leading_corner(context, move, &solids, target.point)
                                           : turned.position;
    /* A handle slides along a face as the pointer has it. */
    dvec3 shift = kind == SNAP_TO_FACES && !move->is_held
                      ? dvec3_sub(end->position, turned.position)
                      : allowed(move, dvec3_sub(target.point, source),
                                kind == SNAP_TO_FACES ? move->step : 0);
    if (rests)
        rest_on(move, &solids, target, &shift);
    *end = (dtransform){dvec3_add(turned.position, shift), turned.rotation};
    return true;
}

void snapping_draw(const tool_context *context, overlay *out) {
    surface target;
    if (!find_target(context, &target))
        return;
    overlay_pen(out, LINE_HOT, 2);
    overlay_dot(out, target.point, 3);
    if (context->snap_to == SNAP_TO_FACES || context->snap_to == SNAP_TO_FACE_CENTRES)
        overlay_circle(out, target.point, target.normal,
                       2 * MARK_RADIUS * lens_point_size(out->lens, target.point));
    else
        overlay_ring(out, target.point, MARK_RADIUS);
}
