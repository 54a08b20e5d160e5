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

/* The selected parts where they were before the drag, which has only shifted them since. */
static byte_buffer solids_at_start(document *shown, dtransform start) {
    byte_buffer parts = selection_parts(shown), solids = {.memory = &shown->scratch};
    dbox3 box = selection_bounds(shown, start);
    FOR_EACH_IN (cairn_id, id, &parts) {
        solid part;
        if (!features_solid(shown, *id, &part))
            continue;
        part.frame.position =
            dvec3_sub(part.frame.position, dquat_rotate(start.rotation, dbox3_centre(box)));
        LIST_ADD(&solids, part);
    }
    return solids;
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
static bool rest_on(const selection_move *move, const byte_buffer *solids, surface face,
                    dvec3 *shift) {
    dvec3 way = allowed(move, face.normal, 0), inward = dvec3_scale(face.normal, -1);
    double reach = dvec3_dot(move->start.position, inward);
    if (dvec3_length(way) < SHALLOWEST)
        return false;
    FOR_EACH_IN (solid, part, solids)
        reach = fmax(reach, features_reach(part, inward));
    double sunk = reach + dvec3_dot(dvec3_sub(*shift, face.point), inward);
    *shift = dvec3_add_scaled(*shift, way, sunk / dvec3_dot(way, face.normal));
    return true;
}

static dvec3 leading_corner(const tool_context *context, const selection_move *move,
                            const byte_buffer *solids, dvec3 target) {
    byte_buffer corners = {.memory = &context->document->scratch};
    dvec3 corner = move->start.position;
    FOR_EACH_IN (solid, part, solids)
        features_add_corners(part, &corners);
    nearest_of(&corners, move->held ? *move->held : target, &corner);
    return corner;
}

bool snapping_adjust(const tool_context *context, const selection_move *move, dvec3 *shift) {
    surface target;
    if (!find_target(context, &target))
        return false;
    byte_buffer solids = solids_at_start(context->document, move->start);
    dvec3 source = context->snap_to == SNAP_TO_CORNERS
                       ? leading_corner(context, move, &solids, target.point)
                       : move->start.position;
    dvec3 offset = dvec3_sub(target.point, source);
    if (context->snap_to == SNAP_TO_FACES) {
        if (move->free_axes == ALL_AXES)
            *shift = allowed(move, offset, move->step);
        return rest_on(move, &solids, target, shift);
    }
    *shift = allowed(move, offset, 0);
    if (context->snap_to == SNAP_TO_FACE_CENTRES)
        rest_on(move, &solids, target, shift);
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
