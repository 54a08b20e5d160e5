#include "runner/ghost.h"

#include <formats/shared.h>
#include <stdio.h>

/* s that a snapshot waits for the ghost's step. A slower ghost is not drawn until it catches up. */
static const double PATIENCE = 0.1;
/* s without a word from the ghost, after which the run goes on without it. */
static const double LONGEST_HOLD = 1;

bool ghost_follow(simulation_context *sim) {
    if (!sim->ghost)
        return false;
    const cairn_ghost_status *now = sim->ghost_status;
    uint64_t changes = now ? now->changes : 0, refused = now ? now->refused_commands : 0;
    bool was_halted = now && now->state == CAIRN_GHOST_HALTED;
    now = sim->ghost_status = sim->tables.ghosts->follow(sim->ghost, PATIENCE);
    if (now->state == CAIRN_GHOST_HALTED && !was_halted)
        host_log(sim->tables.host, CAIRN_LOG_WARNING, "The ghost has stopped. %s",
                 now->cause.message);
    else if (now->state != CAIRN_GHOST_HALTED && now->refused_commands && !refused)
        host_log(sim->tables.host, CAIRN_LOG_WARNING, "The ghost runs on without a command: %s",
                 now->cause.message);
    if (now->changes != changes)
        sim->ghost_changed_at = services_clock(&sim->tables);
    return now->changes != changes;
}

bool ghost_holds_run(const simulation_context *sim) {
    return ghost_is_behind(sim) &&
           services_clock(&sim->tables) - sim->ghost_changed_at < LONGEST_HOLD;
}

void ghost_capture(snapshot *next, const simulation_context *sim, bool has_moved) {
    static const cairn_ghost_status none = {.path = "", .name = "", .version = ""};
    const cairn_ghost_status *now = sim->ghost_status ? sim->ghost_status : &none;
    ghost_snapshot *ghost = &next->ghost;
    if (has_moved) {
        shared_release(ghost->previous);
        ghost->previous = next->previous ? shared_hold(ghost->parts) : NULL;
        ghost->previous_count = ghost->previous ? ghost->part_count : 0;
    } else if (now->changes == ghost->changes && sim->ghosts_opened == ghost->opened) {
        return;
    }
    size_t size = now->part_count * sizeof *now->parts;
    cairn_part_state *parts = size ? shared_create(size, NULL) : NULL;
    shared_release(ghost->parts);
    ghost->parts = parts ? memcpy(parts, now->parts, size) : NULL;
    ghost->part_count = parts ? now->part_count : 0;

    ghost->exists = sim->ghost != NULL;
    ghost->opened = sim->ghosts_opened;
    ghost->changes = now->changes;
    ghost->state = now->state;
    ghost->cause = now->cause;
    ghost->start = now->start;
    ghost->now = now->now;
    ghost->refused_commands = now->refused_commands;
    ghost->difference = now->difference;
    ghost->step_seconds = now->step_seconds;
    snprintf(ghost->path, sizeof ghost->path, "%s", now->path);
    snprintf(ghost->name, sizeof ghost->name, "%s %s", now->name, now->version);
}
