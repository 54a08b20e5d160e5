/* Snapshots, for rollback. A snapshot copies what steps and blows change. Every other command is
 * undone by its inverse, which leaves the model as it was; and since bodies and joints lie in the
 * slots of their parts and constraints, the copy then fits again. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "commands/commands.h"
#include "dynamics/life.h"
#include "joints/joints.h"
#include "snapshots/tape.h"
#include "tables.h"

#include <formats/error.h>
#include <inttypes.h>

/* Zero is none. */
typedef struct snapshot {
    bool is_taken;
    uint64_t position; /* in the undo log */
    tape_bytes bytes;
} snapshot;

/* Steps move a constraint's coordinate and length, and undoing a command may derive its frames or
 * its drive's offset from the wrong time. Its links and pointers lie outside this range. */
static void tape_constraints(tape *tape) {
    enum { FIRST = offsetof(constraint, collide), END = offsetof(constraint, drive.curve) };
    dynamics *dynamics = tape->dynamics;
    for (uint32_t slot = 0; slot < dynamics->model->constraints.count; slot++) {
        if (!constraint_at(dynamics, slot)->id)
            continue;
        tape_copy(tape, (char *)constraint_at(dynamics, slot) + FIRST, END - FIRST);
        TAPE(tape, *joint_at(dynamics, slot));
        TAPE(tape, dynamics->health.gaps.items[slot]);
    }
    TAPE_ARRAY(tape, dynamics->gears);
}

static void tape_broadphase(tape *tape) {
    broadphase *broadphase = &tape->dynamics->broadphase;
    for (body_home home = HOME_ASLEEP; home <= HOME_AWAKE; home++) {
        tape_tree(tape, &broadphase->trees[home]);
        TAPE(tape, broadphase->origins[home]);
    }
    TAPE_ARRAY(tape, broadphase->moves);
    TAPE(tape, broadphase->overfull);
    TAPE(tape, broadphase->crowded_part);
}

/* The two lists trade places in each step, so each needs the room of both. */
static void tape_events(tape *tape) {
    dynamics *dynamics = tape->dynamics;
    TAPE_ARRAY(tape, dynamics->events);
    TAPE_ARRAY(tape, dynamics->early_events);
    TAPE(tape, dynamics->events_sorted);
    ARRAY_RESERVE(dynamics->heap, dynamics->early_events, dynamics->events.count);
    ARRAY_RESERVE(dynamics->heap, dynamics->events, dynamics->early_events.count);
}

static void tape_dynamics(tape *tape) {
    dynamics *dynamics = tape->dynamics;
    TAPE(tape, dynamics->model->step);
    TAPE(tape, dynamics->model->next_id);
    TAPE(tape, dynamics->model->settings);
    TAPE(tape, dynamics->live);
    TAPE(tape, dynamics->edited);
    TAPE(tape, dynamics->has_grown);
    TAPE(tape, dynamics->health.speeds);
    TAPE(tape, dynamics->health.speeds_known);
    tape_bodies(tape);
    TAPE_ARRAY(tape, dynamics->awake);
    TAPE_ARRAY(tape, dynamics->unchecked);
    TAPE_ARRAY(tape, dynamics->slept);
    TAPE_ARRAY(tape, dynamics->pushes);
    tape_pairs(tape);
    tape_broadphase(tape);
    tape_constraints(tape);
    tape_events(tape);
}

/* The log is kept from the oldest snapshot on, and not at all without one. */
static void trim_log(dynamics *dynamics) {
    undo_log *log = &dynamics->world->undo_log;
    uint64_t oldest = undo_log_end(log);
    log->is_kept = false;
    FOR_EACH (each, dynamics->snapshots) {
        log->is_kept |= each->is_taken;
        oldest = each->is_taken && each->position < oldest ? each->position : oldest;
    }
    undo_log_drop_before(log, oldest);
}

typedef struct call {
    cairn_world *world;
    uint32_t number;
    bool had_memory;
} call;

static void write_tape(void *tape) {
    tape_anchored_parts(tape);
    tape_dynamics(tape);
}

static void take_snapshot(void *context) {
    call *call = context;
    dynamics *dynamics = call->world->dynamics;
    while (dynamics->snapshots.count <= call->number)
        *ARRAY_ADD(dynamics->heap, dynamics->snapshots) = (snapshot){0};
    snapshot *snapshot = &dynamics->snapshots.items[call->number];
    dynamics_prepare_queries(call->world);
    bodies_tidy(dynamics);

    /* Writing changes nothing else, so the world outlives a lack of memory for it. */
    snapshot->position = undo_log_end(&call->world->undo_log);
    snapshot->bytes.count = 0;
    snapshot->is_taken = call->had_memory = heap_guard(
        dynamics->heap, write_tape, &(tape){dynamics, &snapshot->bytes, .restores = false});
    trim_log(dynamics);
}

/* Returns whether there were any. */
static bool undo_commands(dynamics *dynamics, uint64_t position) {
    undo_log *log = &dynamics->world->undo_log;
    if (undo_log_end(log) == position)
        return false;
    while (undo_log_end(log) > position) {
        commands_undo(dynamics->world, &log->entries.items[log->entries.count - 1].command);
        undo_log_drop_last(log);
    }
    FOR_EACH (later, dynamics->snapshots)
        later->is_taken &= later->position <= position;
    return true;
}

/* The snapshot has the trees of all that moves, and so a home for each of those. */
static void drop_pending_moves(dynamics *dynamics) {
    slot_list *homeless = &dynamics->broadphase.homeless;
    uint32_t kept = 0;
    FOR_EACH (slot, *homeless)
        if (body_at(dynamics, *slot)->motion_type == MOTION_STATIC)
            homeless->items[kept++] = *slot;
    homeless->count = kept;
    broadphase_forget_moves(dynamics);
}

static void derive_the_rest(dynamics *dynamics) {
    dynamics_read_settings(dynamics);
    for (uint32_t i = 0; i < dynamics->broadphase.moves.count; i++)
        if (dynamics->broadphase.moves.items[i].body != NONE)
            body_at(dynamics, dynamics->broadphase.moves.items[i].body)->move = i;
    dynamics->awake_changed = dynamics->joints_stale = dynamics->forces_stale = true;
    bodies_tidy(dynamics);
    dynamics->world->revision++;
}

/* A layer that was removed and made again may have another bit. */
static void survey_moving_bodies(dynamics *dynamics) {
    roster_list parts = roster_read(dynamics->heap, &dynamics->model->moving_parts);
    FOR_EACH (entry, parts)
        if (body_at(dynamics, entry->slot)->id)
            body_survey(dynamics, body_at(dynamics, entry->slot));
}

static void restore_snapshot(void *context) {
    const call *call = context;
    dynamics *dynamics = call->world->dynamics;
    snapshot *snapshot = &dynamics->snapshots.items[call->number];
    tape tape = {dynamics, &snapshot->bytes, .restores = true};
    bool has_undone = undo_commands(dynamics, snapshot->position);
    tape_anchored_parts(&tape);
    if (dynamics->loose_parts.count)
        dynamics_commit(call->world);

    drop_pending_moves(dynamics);
    pairs_unlink(dynamics);
    tape_dynamics(&tape);
    derive_the_rest(dynamics);
    if (has_undone)
        survey_moving_bodies(dynamics);
}

static bool take(cairn_world *world, uint32_t number, cairn_error *error) {
    if (number >= CAIRN_MOST_SNAPSHOTS)
        return error_set(error, "snapshot %" PRIu32 ": the number must be below %d", number,
                         CAIRN_MOST_SNAPSHOTS);
    call call = {world, number, false};
    return world_enter(world, take_snapshot, &call, error) &&
           (call.had_memory || error_out_of_memory(error));
}

static bool is_taken(const cairn_world *world, uint32_t number) {
    const dynamics *dynamics = world->dynamics;
    return number < dynamics->snapshots.count && dynamics->snapshots.items[number].is_taken;
}

static bool restore(cairn_world *world, uint32_t number, cairn_error *error) {
    if (!world->spent && !is_taken(world, number))
        return error_set(error,
                         "there is no snapshot %" PRIu32 ": it was never taken, or it had a "
                         "command that an earlier one has since undone",
                         number);
    return world_enter(world, restore_snapshot, &(call){world, number, true}, error);
}

static void forget(cairn_world *world, uint32_t number) {
    dynamics *dynamics = world->dynamics;
    if (world->spent || number >= dynamics->snapshots.count)
        return;
    ARRAY_RELEASE(dynamics->heap, dynamics->snapshots.items[number].bytes);
    dynamics->snapshots.items[number].is_taken = false;
    trim_log(dynamics);
}

const cairn_physics_snapshots physics_snapshots = {sizeof physics_snapshots, take, restore, forget};
