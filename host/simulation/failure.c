/* Noticing that the physics has failed, and finding the last good world. A plugin should report its
 * own failure. One that does not is caught by a search of the parts for a number that is not
 * finite, and a replay of the trail then finds the step that made it. */
#include "formats/error.h"
#include "host.h"
#include "recovery/journal.h"
#include "simulation/finite.h"
#include "simulation/simulation.h"
#include "system/clock.h"

#include <inttypes.h>
#include <stdlib.h>

/* The interval between two searches, as a multiple of the shortest time that a search has taken.
 * Searching then costs under 1% of a run, and a world of several hundred parts is still searched
 * after every step in real time. */
#define SEARCH_INTERVAL_RATIO 400.0
/* The fixed cost of a search, in parts. */
enum { SEARCH_OVERHEAD = 10 };

#define NOT_FINITE "has a position or a motion that is not finite"

/* The first part whose state is not finite, or zero. With no memory to search in, it finds none. */
static cairn_id find_broken_part(const cairn_simulation *simulation) {
    const cairn_simulation_view *view = &simulation->view;
    size_t capacity = simulation_status(simulation).part_count, count = 0;
    cairn_part_state *parts = capacity ? malloc(capacity * sizeof *parts) : NULL;
    if (parts)
        count = view->physics->read_parts(view->world, CAIRN_PART_KINEMATIC | CAIRN_PART_DYNAMIC,
                                          parts, capacity);
    cairn_id broken = 0;
    for (size_t i = 0; i < count && i < capacity && !broken; i++)
        broken = part_is_finite(&parts[i]) ? 0 : parts[i].id;
    free(parts);
    return broken;
}

static bool blame_part(const cairn_simulation *simulation, cairn_id part, const char *complaint,
                       cairn_error *text) {
    const char *name = simulation->view.physics->name(simulation->view.world, part);
    return name ? error_set(text, "part \"%s\" %s", name, complaint)
                : error_set(text, "part %" PRIu64 " %s", part, complaint);
}

static void set_failure(cairn_simulation *simulation, uint64_t good_actions, uint64_t step,
                        cairn_id part, const char *cause) {
    cairn_simulation_failure *failure = &simulation->failure;
    *failure = (cairn_simulation_failure){.size = sizeof *failure, .step = step, .part = part};
    error_set(&failure->message, "the physics failed at step %" PRIu64 ": %s", step, cause);
    simulation->good_actions = good_actions;
    simulation->view.failure = failure;
    simulation->view.failures++;
}

static cairn_simulation *open_start(cairn_simulation *simulation, cairn_error *error) {
    const trail *path = &simulation->trail;
    if (trail_is_whole(path))
        return simulation_open_scratch(simulation, buffer_bytes(&path->start), path->library,
                                       error);
    error_out_of_memory(error);
    return NULL;
}

/* A command that is refused this time is passed over, as in any replay. */
static bool replay_action(cairn_simulation *simulation, cairn_simulation *scratch,
                          uint64_t position, cairn_error *error) {
    const cairn_command *command = trail_action(&simulation->trail, position);
    cairn_error refusal;
    journal_enter_plugin(simulation);
    if (command)
        simulation_route(scratch, command, NULL, &refusal);
    bool done = command || simulation_advance(scratch, error);
    journal_leave_plugin(simulation);
    return done;
}

/* If the replay stays finite, the plugin does not repeat itself, and the failure is put at the step
 * where it was seen. */
static void trace_failure(cairn_simulation *simulation, cairn_id part) {
    cairn_error cause;
    cairn_simulation *scratch = open_start(simulation, &cause);
    uint64_t taken = 0;
    cairn_id first = 0;
    while (scratch && !first && taken < simulation->trail.length &&
           replay_action(simulation, scratch, taken++, &cause))
        first = find_broken_part(scratch);

    const cairn_simulation *witness = first ? scratch : simulation;
    part = first ? first : part;
    blame_part(witness, part, NOT_FINITE, &cause);
    set_failure(simulation, taken - (taken > 0), simulation_status(witness).step, part,
                cause.message);
    host_log(simulation->host, CAIRN_LOG_ERROR, "%s", simulation->failure.message.message);
    simulation_release(scratch);
}

/* The quickest search so far sets the pace, since any one of them may have been interrupted. */
static void plan_next_search(cairn_simulation *simulation, double start) {
    double now = clock_seconds();
    double parts = (double)(simulation_status(simulation).part_count + SEARCH_OVERHEAD);
    double *quickest = &simulation->search_seconds_per_part;
    if (*quickest == 0 || (now - start) / parts < *quickest)
        *quickest = (now - start) / parts;
    simulation->next_search = now + SEARCH_INTERVAL_RATIO * *quickest * parts;
}

static cairn_id search(cairn_simulation *simulation) {
    if (simulation->is_known_finite)
        return 0;
    double start = clock_seconds();
    cairn_id part = find_broken_part(simulation);
    plan_next_search(simulation, start);
    simulation->is_known_finite = !part;
    if (part && !simulation->view.failure && !simulation->owner)
        trace_failure(simulation, part);
    return part;
}

static const char *describe_failure(cairn_failure failure) {
    switch (failure) {
    case CAIRN_FAILURE_NOT_FINITE:
        return NOT_FINITE;
    case CAIRN_FAILURE_RUNAWAY:
        return "has a runaway speed";
    case CAIRN_FAILURE_OPEN_JOINT:
        return "has a joint that is far from closed";
    default:
        return "has gone wrong";
    }
}

/* The plugin has logged what it reports. */
void simulation_watch_for_failure(cairn_simulation *simulation) {
    if (simulation->view.failure)
        return;
    cairn_world_status status = simulation_status(simulation);
    if (status.failed_steps) {
        cairn_error cause;
        blame_part(simulation, status.failed_part, describe_failure(status.failure), &cause);
        set_failure(simulation, simulation->trail.length - 1, status.failed_step,
                    status.failed_part, cause.message);
    } else if (clock_seconds() >= simulation->next_search) {
        search(simulation);
    }
}

const cairn_simulation_failure *simulation_find_failure(cairn_simulation *simulation) {
    if (!simulation->view.failure && !simulation->view.is_lost)
        search(simulation);
    return simulation->view.failure;
}

bool simulation_check_finite(cairn_simulation *simulation, cairn_error *error) {
    cairn_id part = search(simulation);
    return !part || blame_part(simulation, part, NOT_FINITE, error);
}

void simulation_note_failure(cairn_simulation *simulation, const char *cause) {
    set_failure(simulation, 0, simulation_status(simulation).step, 0, cause);
    host_log(simulation->host, CAIRN_LOG_ERROR, "%s", simulation->failure.message.message);
}

cairn_simulation *simulation_open_last_good(cairn_simulation *simulation, cairn_error *error) {
    cairn_simulation *scratch = open_start(simulation, error);
    bool done = scratch != NULL;
    for (uint64_t i = 0; done && i < simulation_good_length(simulation); i++)
        done = replay_action(simulation, scratch, i, error);
    if (done)
        return scratch;
    simulation_release(scratch);
    return NULL;
}
