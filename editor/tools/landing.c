#include "tools/landing.h"

#include "tools/fitting.h"

/* A face is a side if the upward component of its normal is below this. */
static const double SIDE = 0.5;

/* Over empty sky, things go on the level of the origin. */
static bool find_surface(const tool_context *context, surface *on, dtransform *grid) {
    solid host;
    *on = context->pointer.under;
    *grid = DTRANSFORM_IDENTITY;
    if (!solid_under_pointer(context, &host)) {
        *on = (surface){.normal = DVEC3_UP};
        return context->pointer.action != CAIRN_POINTER_LEAVE &&
               ray_meets_plane(context->pointer.sight, DVEC3_ZERO, DVEC3_UP, &on->point);
    }
    *grid = host.frame;
    return true;
}

/* Snaps the point to the grid if the face is aligned with it, and returns the grid's axis nearest
 * the face's normal. */
static dvec3 snap_to_grid(surface *on, dtransform grid, double step) {
    static const double SQUARE = 0.9999;
    dvec3 normal = dquat_rotate(dquat_conjugate(grid.rotation), on->normal);
    dvec3 local = dtransform_local_point(grid, on->point);
    int facing = dvec3_longest_axis(normal);
    for (int axis = 0; axis < 3 && fabs(dvec3_at(normal, facing)) > SQUARE; axis++)
        *dvec3_element(&local, axis) =
            axis == facing ? dvec3_at(local, axis) : snap(dvec3_at(local, axis), step);
    on->point = dtransform_point(grid, local);
    return dvec3_scale(dvec3_axis(facing), copysign(1, dvec3_at(normal, facing)));
}

bool landing_find(const tool_context *context, double grid, landing *found) {
    dtransform host;
    if (!find_surface(context, &found->on, &host))
        return false;
    found->outward = snap_to_grid(&found->on, host, snap_step(context, grid));
    found->rotation =
        dquat_multiply(dquat_between(dquat_rotate(host.rotation, found->outward), found->on.normal),
                       host.rotation);
    found->on_side = fabs(found->on.normal.y) < SIDE;
    return true;
}

double landing_clear_the_ground(draft *plan, const landing *where, dtransform frame, dbox3 local) {
    dbox3 box = DBOX3_EMPTY;
    dbox3_add_box(&box, frame, local);
    double rise = where->on_side ? fitting_clearance(plan, where->on.part, dbox3_centre(box),
                                                     dbox3_size(box).y / 2)
                                 : 0;
    fitting_lift(plan, where->on.part, rise);
    return rise;
}
