#include "runner/gauge_controls.h"

#include "runner/context.h"

#include <formats/error.h>

/* The job's data is whether they are wanted, and then ids up to a zero. */
static bool set_trails(job *work, simulation_context *sim, cairn_error *error) {
    const cairn_id *request = work->data;
    sim->watch_changes++;
    for (const cairn_id *id = request + 1; *id; id++) {
        if (!request[0])
            trails_end(sim, *id);
        else if (!trails_start(sim, *id, error))
            return false;
    }
    return !request[0] || sim->trails.list.size ||
           error_set(error, "Motion trail: select a part that can move");
}

void runner_set_trails(runner *self, const cairn_id *parts, size_t count, bool wanted) {
    job work = {.run = set_trails};
    cairn_id *request = arena_allocate(&work.memory, (count + 2) * sizeof *request);
    for (size_t index = 0; request && index < count + 2; index++)
        request[index] = index == 0 ? wanted : index <= count ? parts[index - 1] : 0;
    work.data = request;
    runner_post(self, &work);
}

static bool clear_trails(job *work, simulation_context *sim, cairn_error *error) {
    (void)work, (void)error;
    buffer_release(&sim->trails.list);
    sim->watch_changes++;
    return true;
}

void runner_clear_trails(runner *self) {
    runner_post(self, &(job){.run = clear_trails});
}

static bool set_measure(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    buffer_release(&sim->loads.strengths);
    sim->loads = (load_gauge){.measure = *(const load_measure *)work->data};
    sim->watch_changes++;
    return true;
}

void runner_set_load_measure(runner *self, load_measure measure) {
    runner_post_data(self, (job){.run = set_measure}, &measure, sizeof measure);
}
