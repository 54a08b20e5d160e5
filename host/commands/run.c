/* `cairn run` and `cairn bench`. */
#include "commands/commands.h"
#include "commands/report.h"
#include "host.h"
#include "simulation/simulation.h"
#include "swap/swap.h"

#include <inttypes.h>

typedef struct swap_plan {
    const planned_swap *swaps;
    size_t count, next;
    bool was_refused;
} swap_plan;

static void make_due_swaps(const session *run, swap_plan *plan, bool is_timed) {
    for (; plan->next < plan->count && plan->swaps[plan->next].step == run->steps; plan->next++) {
        cairn_swap_news news;
        swap_offer(run->simulation, plan->swaps[plan->next].path);
        swap_poll(run->simulation, true, &news);
        if (news.state != CAIRN_SWAP_DONE) {
            plan->was_refused = true;
            host_log(run->host, CAIRN_LOG_ERROR, "the swap at step %" PRIu64 " is refused: %s",
                     run->steps, news.reason.message);
            continue;
        }
        if (news.reason.message[0])
            host_log(run->host, CAIRN_LOG_WARNING, "the swap at step %" PRIu64 ": %s", run->steps,
                     news.reason.message);
        if (is_timed)
            host_log(run->host, CAIRN_LOG_INFO, "the swap at step %" PRIu64 " paused for %.1f ms",
                     run->steps, 1e3 * news.pause);
    }
}

static bool simulate(session *run, const request *asked, swap_plan *plan, bool is_timed,
                     cairn_error *error) {
    /* Where nothing can add a part, a name that is not there now is a mistake. */
    if (!run->stream.count && !run->simulation->app.scripts)
        report_warn_of_unknown_parts(run, &asked->only);
    for (make_due_swaps(run, plan, is_timed); run->steps < asked->steps;
         make_due_swaps(run, plan, is_timed)) {
        if (!session_step(run, error))
            return false;
        bool is_reported = asked->every && run->steps % asked->every == 0;
        if (is_reported && run->steps < asked->steps &&
            !report_print(run, &asked->only, is_timed, error))
            return false;
    }
    if (plan->next < plan->count)
        host_log(run->host, CAIRN_LOG_WARNING, "the run ends before the swap at step %" PRIu64,
                 plan->swaps[plan->next].step);
    return session_apply_commands(run, error);
}

/* A world that the physics has left unfit to save is saved as it was at its last good step. */
static bool save(const session *run, const char *path, cairn_error *error) {
    if (simulation_save(run->simulation, path, error))
        return true;
    byte_buffer world = {0};
    cairn_error cause;
    bool is_unfit =
        run->view->failure && !simulation_make_checkpoint(run->simulation, &world, &cause);
    buffer_release(&world);
    if (!is_unfit || !simulation_return_to_good(run->simulation, &cause) ||
        !simulation_save(run->simulation, path, error))
        return false;
    host_log(run->host, CAIRN_LOG_WARNING, "%s holds the last good step, %" PRIu64, path,
             simulation_status(run->simulation).step);
    return true;
}

/* Either the report or the file is worth having even if the other fails. */
static bool deliver(const session *run, const request *asked, bool is_timed, cairn_error *error) {
    simulation_find_failure(run->simulation);
    bool is_reported = report_print(run, &asked->only, is_timed, error);
    return (!asked->save || save(run, asked->save, error)) && is_reported;
}

static exit_status run_world(const request *asked, bool is_timed, cairn_error *error) {
    session run;
    swap_plan plan = {.swaps = (const planned_swap *)asked->swaps.data,
                      .count = asked->swaps.size / sizeof(planned_swap)};
    bool done = session_open(&run, asked, asked->operands[0], error) &&
                simulate(&run, asked, &plan, is_timed, error);
    cairn_error second;
    if (done)
        done = deliver(&run, asked, is_timed, error);
    else if (run.was_stopped && !deliver(&run, asked, is_timed, &second))
        host_log(run.host, CAIRN_LOG_ERROR, "%s", second.message);
    exit_status status = done && plan.was_refused ? STATUS_BLEMISHED : session_status(&run, done);
    session_close(&run);
    return status;
}

exit_status command_run(const request *asked, cairn_error *error) {
    return run_world(asked, false, error);
}

exit_status command_bench(const request *asked, cairn_error *error) {
    return run_world(asked, true, error);
}
