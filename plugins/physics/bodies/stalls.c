/* Blocks the drives that push against a jam. See solver/jams.c. */
#include "bodies/bodies.h"
#include "dynamics/workers.h"

/* A drive is blocked if the jam's pulls on it sum to this share of their sizes. The two ends of a
 * jam that it only carries about cancel. */
#define OPPOSED_SHARE 0.1f

/* A jam is found a step late. The drive backs out, by least squares, until this much is left to
 * show that it lasts. */
#define KEPT_ERROR (3 * JAMMED_ERROR)

static void add_jam(const dynamics *dynamics, const jam *jam) {
    const body *body = body_at(dynamics, jam->held.body);
    const compound *compound = body->compound;
    vec3 at = vec3_add(quat_unrotate(body->rotation, dvec3_between(body->position, jam->at)),
                       compound->centre);
    vec3 force = quat_unrotate(body->rotation, jam->force);
    vec3 torque = quat_unrotate(body->rotation, jam->torque);
    float error = vec3_length(force) + vec3_length(torque);
    for (uint32_t index = compound->members.items[jam->held.member].segment; index != 0;) {
        segment *each = &compound->segments.items[index];
        transform place = compound->segments.items[index = each->parent].place;
        vec3 lever = vec3_sub(at, transform_point(place, each->pivot));
        vec3 pull = each->slides ? force : vec3_add(torque, vec3_cross(lever, force));
        float along = vec3_dot(pull, quat_rotate(place.rotation, each->axis)),
              reach = along / error;
        each->jam_pull += along;
        each->jam_excess += reach * maximum(error - KEPT_ERROR, 0);
        each->jam_reach += reach * reach;
        each->jam_size += vec3_length(pull);
    }
}

static void add_jams(dynamics *dynamics) {
    dynamics->ranking.count = 0;
    for (uint32_t index = 0; index < dynamics->worker_count; index++)
        for (uint32_t i = 0; i < dynamics->workers[index].jams.count; i++)
            *ARRAY_ADD(dynamics->heap, dynamics->ranking) =
                (rank){dynamics->workers[index].jams.items[i].island, i, index, i};
    ranking_sort(&dynamics->ranking);
    FOR_EACH (entry, dynamics->ranking) {
        add_jam(dynamics, &dynamics->workers[entry->slot].jams.items[entry->other]);
    }
    FOR_EACH_WORKER(worker, dynamics) {
        worker->jams.count = 0;
    }
}

void drives_find_blocked(dynamics *dynamics) {
    add_jams(dynamics);
    FOR_EACH (slot, dynamics->prescribed) {
        const body *body = body_at(dynamics, *slot);
        if (!body_has_drives(body))
            continue;
        FOR_EACH (each, body->compound->segments) {
            bool is_opposed = fabsf(each->jam_pull) > OPPOSED_SHARE * each->jam_size;
            each->blocked = (int8_t)(!is_opposed ? 0 : each->jam_pull < 0 ? 1 : -1);
            each->retreat = is_opposed ? 0.5f * each->jam_excess / each->jam_reach : 0;
            each->jam_pull = each->jam_size = each->jam_excess = each->jam_reach = 0;
        }
    }
}

bool drive_is_stalled(const dynamics *dynamics, uint32_t constraint) {
    for (int side = 0; side < 2; side++) {
        const struct constraint *hard = constraint_at(dynamics, constraint);
        membership held = membership_of(dynamics, side ? hard->b : hard->a);
        const compound *compound =
            held.body == NONE ? NULL : body_at(dynamics, held.body)->compound;
        const segment *moved =
            compound ? &compound->segments.items[compound->members.items[held.member].segment]
                     : NULL;
        if (moved && moved->constraint == constraint)
            return moved->is_stalled;
    }
    return false;
}
