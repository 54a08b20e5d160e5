#include "runner/trails.h"

#include "runner/context.h"

#include <formats/dvector.h>
#include <formats/error.h>
#include <formats/list.h>
#include <formats/shared.h>

/* m: a part that has gone less far is at rest, and its trail is not used up. */
static const double LEAST_TRAVEL = 1e-4;

static byte_buffer *current_trails(simulation_context *sim) {
    if (sim->trails.opened != sim->opened)
        buffer_clear(&sim->trails.list);
    sim->trails.opened = sim->opened;
    return &sim->trails.list;
}

/* After a rewind or a new start, the steps that are taken replace those that were. */
static void extend(trail *path, uint64_t step, const double position[3]) {
    trail_point next = {.step = step, .follows_gap = step > path->last_step + 1};
    while (path->count && path->points[path->count - 1].step >= step)
        next.follows_gap = path->points[--path->count].follows_gap;
    memcpy(next.position, position, sizeof next.position);
    path->last_step = step;
    if (path->count && dvec3_distance(dvec3_load(path->points[path->count - 1].position),
                                      dvec3_load(position)) < LEAST_TRAVEL)
        return;
    if (path->count == TRAIL_POINTS)
        memmove(path->points, path->points + 1, --path->count * sizeof next);
    path->points[path->count++] = next;
}

static bool is_there(const simulation_context *sim, cairn_id id, cairn_part_state *part) {
    return sim->view->physics->read_part(sim->view->world, id, part);
}

void trails_record(simulation_context *sim) {
    byte_buffer *list = current_trails(sim);
    uint64_t step = list->size ? context_status(sim).step : 0;
    cairn_part_state part;
    FOR_EACH_IN (trail, path, list)
        if (is_there(sim, path->part, &part))
            extend(path, step, part.position);
}

const trail *trails_capture(simulation_context *sim, size_t *count) {
    const byte_buffer *list = current_trails(sim);
    trail *copy = list->size ? shared_create(list->size, NULL) : NULL;
    if (copy)
        memcpy(copy, list->data, list->size);
    *count = copy ? LIST_COUNT(list, trail) : 0;
    return copy;
}

void trails_end(simulation_context *sim, cairn_id id) {
    byte_buffer *list = current_trails(sim);
    for (size_t index = LIST_COUNT(list, trail); index-- > 0;) {
        cairn_id owner = LIST_ITEMS(list, trail)[index].part;
        cairn_part_state part;
        if (owner == id || !is_there(sim, owner, &part))
            LIST_ERASE(list, trail, index, 1);
    }
}

bool trails_start(simulation_context *sim, cairn_id id, cairn_error *error) {
    byte_buffer *list = current_trails(sim);
    cairn_part_state part;
    FOR_EACH_IN (trail, path, list)
        if (path->part == id)
            return true;
    if (!is_there(sim, id, &part) || part.flags & CAIRN_PART_STATIC)
        return true;
    trails_end(sim, 0);
    if (LIST_COUNT(list, trail) == MOST_TRAILS)
        return error_set(error, "Motion trail: the limit is %d parts at once", MOST_TRAILS);
    trail *added = buffer_extend(list, sizeof *added);
    if (!added)
        return error_out_of_memory(error);
    memset(added, 0, sizeof *added);
    added->part = id;
    return true;
}
