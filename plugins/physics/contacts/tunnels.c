/* Contacts are found for the velocities with which a step begins, by sweeps that do not turn. A
 * body that is struck in mid-step, that glances off one wall into another or that is thin and turns
 * fast goes somewhere that they did not foresee. So its centre's real path is traced afterwards,
 * and it is held back from any wall that this crossed. */
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "contacts/hooks.h"
#include "dynamics/workers.h"

typedef struct trace {
    const dynamics *dynamics;
    const body *body;
    tree_path path;
    double stop; /* how far along the path the body may go */
} trace;

/* The hooks see the path's hit as a contact. */
static bool hooks_let_stop(const trace *trace, const part *wall, const ray_hit *hit) {
    const dynamics *dynamics = trace->dynamics;
    const part *part = part_at(dynamics, trace->body->part);
    if (!are_hooked(wall, part))
        return true;
    const tree_path *path = &trace->path;
    hooked_contact hooked = {wall, part,
                             dvec3_add_scaled(path->origin, path->direction, hit->distance),
                             .velocity = trace->body->velocity};
    contact met = {.normal = hit->normal,
                   .friction = parts_friction(wall, part),
                   .restitution = parts_restitution(wall, part)};
    return hooks_let_collide(dynamics, wall, part) && hooks_let_touch(dynamics, &hooked, &met);
}

static double meet_wall(void *context, uint32_t slot, double reach) {
    trace *trace = context;
    const dynamics *dynamics = trace->dynamics;
    const body *wall = body_at(dynamics, slot);
    for (uint32_t i = 0; !body_is_dynamic(wall) && i < body_member_count(wall); i++) {
        const part *part = member_part(dynamics, wall, i);
        placed_shape placed = {part->shape, body_member_pose(wall, i, part)};
        ray_hit hit;
        if (!part->sensor && parts_collide(dynamics, body_part(wall, i), trace->body->part) &&
            cast_ray(&placed, trace->path.origin, trace->path.direction, reach, &hit) &&
            hit.distance > 0 && hit.distance < trace->stop && hooks_let_stop(trace, part, &hit))
            trace->stop = hit.distance;
    }
    return reach;
}

static void hold_back(dynamics *dynamics, const tunnel_suspect *tunnel_suspect) {
    body *body = body_at(dynamics, tunnel_suspect->body);
    const part *part = part_at(dynamics, body->part);
    vec3 travel = dvec3_between(tunnel_suspect->start, body->position);
    vec3 way = vec3_direction(travel, (vec3){0, 1, 0});
    /* A compound's centre may be in a hole, so its first part's stands in. */
    vec3 lever = quat_rotate(
        body->rotation, transform_point(body_member_local(body, 0, part), part->shape->centre));
    trace trace = {dynamics,
                   body,
                   {.origin = dvec3_offset(tunnel_suspect->start, lever),
                    .direction = {way.x, way.y, way.z},
                    .reach = vec3_length(travel)},
                   INFINITY};
    if (!part->sensor)
        broadphase_trace(dynamics, HOME_STATIC, trace.path, meet_wall, &trace);
    if (trace.stop == INFINITY)
        return;
    float allowed = maximum((float)trace.stop - maximum(body->inner_radius, TOUCHING_GAP), 0);
    body->position = dvec3_offset(tunnel_suspect->start, vec3_scale(way, allowed));
    FOR_EACH_PAIR(slot, dynamics, tunnel_suspect->body) {
        pair_outdate(pair_at(dynamics, slot));
    }
    broadphase_recheck(dynamics, tunnel_suspect->body);
}

void tunnels_undo(dynamics *dynamics) {
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (tunnel_suspect, worker->tunnel_suspects) {
            hold_back(dynamics, tunnel_suspect);
        }
        worker->tunnel_suspects.count = 0;
    }
}
