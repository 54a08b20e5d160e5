/* The calls that read a world, each handed to its plugin. */
#include "sim.h"

#include "formats/plugin.h"

/* Calls a member of one of the engine's tables, with the world before the arguments. Without the
 * table, nothing is found. */
#define ASK(sim, table, function, ...) \
    ((sim)->engine.table ? (sim)->engine.table->function((sim)->engine.world, ##__VA_ARGS__) : 0)

cairn_world_status cairn_status(cairn_sim *sim) {
    return physics_status(sim->engine.physics, sim->engine.world);
}

uint64_t cairn_hash(cairn_sim *sim) {
    return ASK(sim, physics, hash);
}

const cairn_event *cairn_events(cairn_sim *sim, size_t *count) {
    return ASK(sim, physics, events, count);
}

size_t cairn_list(cairn_sim *sim, cairn_kind kind, cairn_id *ids, size_t capacity) {
    return ASK(sim, physics, list, kind, ids, capacity);
}

cairn_id cairn_find(cairn_sim *sim, cairn_kind kind, const char *name) {
    return ASK(sim, physics, find, kind, name);
}

bool cairn_read_part(const cairn_sim *sim, cairn_id part, cairn_part_state *state) {
    return ASK(sim, physics, read_part, part, state);
}

size_t cairn_read_parts(cairn_sim *sim, uint32_t motions, cairn_part_state *states,
                        size_t capacity) {
    return ASK(sim, physics, read_parts, motions, states, capacity);
}

bool cairn_read_shape(cairn_sim *sim, uint64_t shape, cairn_shape_view *view) {
    return ASK(sim, physics, read_shape, shape, view);
}

bool cairn_read_constraint(cairn_sim *sim, cairn_id constraint, cairn_constraint_state *state) {
    return ASK(sim, physics, read_constraint, constraint, state);
}

uint64_t cairn_user_data(const cairn_sim *sim, cairn_id id) {
    return ASK(sim, calls, user_data, id);
}

size_t cairn_moved_parts(const cairn_sim *sim, cairn_moved_part *parts, size_t capacity) {
    return ASK(sim, contacts, moved_parts, parts, capacity);
}

size_t cairn_contacts(const cairn_sim *sim, cairn_id part, cairn_contact *contacts,
                      size_t capacity) {
    return ASK(sim, contacts, contacts, part, contacts, capacity);
}

bool cairn_cast_ray(const cairn_sim *sim, const cairn_ray *ray, const cairn_query_filter *filter,
                    cairn_hit *nearest) {
    return ASK(sim, queries, cast_ray, ray, filter, nearest);
}

bool cairn_cast_shape(const cairn_sim *sim, const cairn_query_shape *shape, const cairn_ray *path,
                      const cairn_query_filter *filter, cairn_hit *first) {
    return ASK(sim, queries, cast_shape, shape, path, filter, first);
}

size_t cairn_overlap(const cairn_sim *sim, const cairn_query_shape *shape, const double position[3],
                     const cairn_query_filter *filter, cairn_id *parts, size_t capacity) {
    return ASK(sim, queries, overlap, shape, position, filter, parts, capacity);
}

bool cairn_nearest(const cairn_sim *sim, const cairn_query_shape *shape, const double position[3],
                   double reach, const cairn_query_filter *filter, cairn_closest *closest) {
    return ASK(sim, closest, nearest, shape, position, reach, filter, closest);
}

bool cairn_closest_between(const cairn_sim *sim, cairn_id part, cairn_id other,
                           cairn_closest *closest) {
    return ASK(sim, closest, between, part, other, closest);
}
