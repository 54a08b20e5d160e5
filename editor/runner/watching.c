#include "runner/context.h"

#include <formats/error.h>

static bool is_watching(const simulation_context *sim) {
    return sim->watching.state == REPLAY_WATCHED;
}

static const cairn_replay_status *status_of(const simulation_context *sim) {
    return sim->tables.replays->status(sim->watching.replay);
}

/* To a reader of the view, that is as if another world were loaded. */
static void set_state(simulation_context *sim, replay_state state) {
    watching *self = &sim->watching;
    self->state = state;
    self->loads++;
    self->revision++;
    self->changes++;
    sim->view = is_watching(sim) ? status_of(sim)->view : sim->truth;
}

void watching_replace(simulation_context *sim, cairn_replay *replay) {
    if (sim->watching.replay || replay)
        set_state(sim, replay ? REPLAY_LEFT : REPLAY_NONE);
    sim->tables.replays->close(sim->watching.replay);
    sim->watching.replay = replay;
}

void watching_end(simulation_context *sim) {
    if (is_watching(sim))
        set_state(sim, REPLAY_LEFT);
}

bool watching_take_over(simulation_context *sim, cairn_error *error) {
    if (is_watching(sim) &&
        !sim->tables.replays->take_over(sim->watching.replay, sim->recorder, error))
        return false;
    watching_end(sim);
    return true;
}

void watching_adjust(const simulation_context *sim, cairn_recorder_status *run) {
    run->loads += sim->watching.loads;
    run->revision += sim->watching.revision;
    run->changes += sim->watching.changes;
    if (!is_watching(sim))
        return;
    run->first = 0;
    run->now = status_of(sim)->now;
    run->last = status_of(sim)->last;
    run->is_live = false;
    run->halt.reason = CAIRN_HALT_NONE;
    run->step_seconds = 0;
}

static bool move_to(simulation_context *sim, uint64_t moment, cairn_error *error) {
    uint64_t revision = status_of(sim)->revision;
    bool moved = sim->tables.replays->seek(sim->watching.replay, moment, error);
    sim->watching.revision += status_of(sim)->revision != revision;
    sim->watching.changes++;
    return moved;
}

bool watching_play(simulation_context *sim, bool playing, cairn_error *error) {
    bool rewinds = is_watching(sim) && playing && status_of(sim)->now == status_of(sim)->last;
    sim->watching.loads += rewinds; /* so that nothing is drawn on its way back */
    return (!rewinds || move_to(sim, 0, error)) &&
           sim->tables.timeline->play(sim->recorder, playing, error);
}

bool watching_begin(simulation_context *sim, cairn_error *error) {
    if (!sim->watching.replay)
        return error_set(error, "no replay is open");
    if (!sim->tables.timeline->play(sim->recorder, false, error))
        return false;
    set_state(sim, REPLAY_WATCHED);
    return watching_play(sim, true, error);
}

bool watching_stop(simulation_context *sim, bool keep, cairn_error *error) {
    if ((keep && !watching_take_over(sim, error)) ||
        !sim->tables.timeline->stop(sim->recorder, keep, error))
        return false;
    watching_end(sim);
    return true;
}

bool watching_step(simulation_context *sim, cairn_error *error) {
    if (!is_watching(sim))
        return sim->tables.timeline->step(sim->recorder, error);
    bool moved = move_to(sim, status_of(sim)->now + 1, error);
    cairn_error second;
    if (!moved || status_of(sim)->now == status_of(sim)->last)
        sim->tables.timeline->play(sim->recorder, false, &second);
    return moved;
}

bool watching_seek(simulation_context *sim, uint64_t moment, cairn_error *error) {
    if (!is_watching(sim))
        return sim->tables.timeline->seek(sim->recorder, moment, error);
    return sim->tables.timeline->play(sim->recorder, false, error) && move_to(sim, moment, error);
}
