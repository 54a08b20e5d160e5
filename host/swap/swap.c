/* An offer goes through three stages. The simulation's thread saves the world; a thread of the
 * attempt's own copies the library, has a child try it on that world and loads it; and the
 * simulation's thread moves the world, as it is by then, over. A library that declines the world's
 * chunks gets a second attempt, with text. Where the physics has failed, the world that is tried
 * and moved is the last good one. */
#include "swap/swap.h"

#include "formats/error.h"
#include "formats/list.h"
#include "host.h"
#include "recovery/journal.h"
#include "recovery/supervision.h"
#include "simulation/simulation.h"
#include "swap/trial.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/threads.h"
#include "system/watch.h"

#include <stdlib.h>

/* Until `is_over`, it belongs to its thread. */
typedef struct attempt {
    cairn_thread *thread;
    _Atomic bool is_over, is_cancelled;
    bool was_asked_for;
    char path[CAIRN_PATH_CAPACITY];
    uint64_t hash_in_use;
    handover_form form;
    trial_world world;

    library_file file;
    bool is_stale; /* its content is already in use, was refused before, or has been replaced */
    trial_verdict verdict;
    cairn_library *library;
    cairn_error reason;
} attempt;

struct swapper {
    cairn_file_watch *watch;
    char watched[CAIRN_PATH_CAPACITY];
    _Atomic bool has_changed;
    void (*wake)(void *context);
    void *context;

    bool is_offered;
    char offered[CAIRN_PATH_CAPACITY];
    attempt attempt;
    byte_buffer refused; /* hashes */
};

static bool was_refused(const swapper *swap, uint64_t hash) {
    FOR_EACH_IN (uint64_t, refused, &swap->refused)
        if (*refused == hash)
            return true;
    return false;
}

static void forgive(swapper *swap, uint64_t hash) {
    FOR_EACH_IN (uint64_t, refused, &swap->refused)
        if (*refused == hash)
            *refused = 0;
}

static void wake_owner(const swapper *swap) {
    if (swap->wake)
        swap->wake(swap->context);
}

/* The watch will report the newer file, so the faults of this outdated one are not reported. */
static bool is_superseded(const attempt *try) {
    library_file newer;
    cairn_file_status status;
    return !file_status(try->path, &status) || file_is_being_written(try->path) ||
           (library_read(&newer, try->path, false, NULL) && newer.hash != try->file.hash);
}

static void try_offer(void *context) {
    swapper *swap = context;
    attempt *try = &swap->attempt;
    if (library_read(&try->file, try->path, true, &try->reason)) {
        try->is_stale = !try->was_asked_for &&
                        (try->file.hash == try->hash_in_use || was_refused(swap, try->file.hash));
        if (!try->is_stale)
            try->verdict = trial_run(&try->file, &try->world, &try->is_cancelled, &try->reason);
        if (try->verdict == TRIAL_PASSED)
            try->library = library_open(&try->file, &try->reason);
    }
    if (!try->library && !try->was_asked_for && !try->is_stale)
        try->is_stale = is_superseded(try);
    chunk_list_release(&try->world.chunks);
    try->is_over = true;
    wake_owner(swap);
}

static void clear_attempt(attempt *try) {
    try->is_cancelled = true;
    thread_join(try->thread);
    chunk_list_release(&try->world.chunks);
    library_drop(try->library);
    *try = (attempt){0};
}

/* A world in which the physics has failed proves nothing about a library, and may not open. */
static bool save_good_world(cairn_simulation *simulation, handover_form form, chunk_list *chunks,
                            cairn_error *error) {
    if (!simulation_find_failure(simulation))
        return simulation_save_physics(simulation, form, chunks, error);
    cairn_simulation *good = simulation_open_last_good(simulation, error);
    bool done = good && simulation_save_physics(good, form, chunks, error);
    simulation_release(good);
    return done;
}

static void launch_attempt(cairn_simulation *simulation, handover_form form) {
    swapper *swap = simulation->swap;
    attempt *try = &swap->attempt;
    const char *path = try->path;
    try->form = form;
    try->verdict = TRIAL_FAILED;
    try->is_over = false;
    if (save_good_world(simulation, form, &try->world.chunks, &try->reason)) {
        error_set(&try->reason, "%s: there is no thread to try it on", path);
        try->thread = thread_start("cairn trial", try_offer, swap);
    } else {
        try->verdict = TRIAL_DECLINED;
        error_prefix(&try->reason, "%s: the plugin in use cannot save the world", path);
    }
    if (!try->thread)
        try->is_over = true;
}

static void begin_attempt(cairn_simulation *simulation, const char *path, bool was_asked_for) {
    attempt *try = &simulation->swap->attempt;
    clear_attempt(try);
    try->was_asked_for = was_asked_for;
    try->hash_in_use = simulation->view.library_hash;
    try->world.simd = simulation->simd;
    try->world.step_seconds = simulation->step_seconds;
    path_format(try->path, "%s", path);
    launch_attempt(simulation, HANDOVER_CHUNKS);
}

/* Whether the fault is with the library in use, which cannot open its own save either. */
static bool blame_library_in_use(cairn_simulation *simulation) {
    if (simulation->view.failure)
        return false;
    byte_buffer world = {0};
    cairn_error cause;
    if (!simulation_make_checkpoint(simulation, &world, &cause) && !simulation->view.failure)
        simulation_note_failure(simulation, cause.message);
    buffer_release(&world);
    return simulation->view.failure != NULL;
}

static bool take_library(cairn_simulation *simulation, attempt *try, cairn_error *notice) {
    if (!simulation_find_failure(simulation))
        return simulation_change_library(simulation, try->library, try->form, &try->reason);
    if (!simulation_redo_on_library(simulation, try->library, try->form, &try->reason))
        return error_prefix(&try->reason, "%s", try->path);
    error_set(notice, "the steps since the last good one were taken again on the new library");
    return true;
}

static void warn_of_inexact_resumption(const cairn_library *library, cairn_error *notice) {
    if (library->resumes_inexactly)
        error_set(notice,
                  "%s%s\"%s\" does not resume exactly, so a run on it goes on a little differently "
                  "after a load or another swap",
                  notice->message, *notice->message ? "; " : "", library->file.plugin->name);
}

static void conclude_attempt(cairn_simulation *simulation, cairn_swap_news *news) {
    swapper *swap = simulation->swap;
    attempt *try = &swap->attempt;
    thread_join(try->thread);
    try->thread = NULL;
    bool is_first_form = try->form == HANDOVER_CHUNKS;
    if (try->verdict == TRIAL_DECLINED && !try->is_stale &&
        (is_first_form || blame_library_in_use(simulation))) {
        chunk_list_release(&try->world.chunks);
        launch_attempt(simulation, is_first_form ? HANDOVER_TEXT : HANDOVER_CHUNKS);
        return;
    }
    double start = clock_seconds();
    if (try->library && take_library(simulation, try, &news->reason)) {
        news->state = CAIRN_SWAP_DONE;
        news->pause = clock_seconds() - start;
        warn_of_inexact_resumption(try->library, &news->reason);
        simulation->view.swaps++;
        journal_note_swap(simulation);
        forgive(swap, try->file.hash);
    } else if (!try->is_stale) {
        news->state = CAIRN_SWAP_REFUSED;
        news->reason = try->reason;
        buffer_append(&swap->refused, &try->file.hash, sizeof try->file.hash);
    }
    clear_attempt(try);
}

void swap_poll(cairn_simulation *simulation, bool wait, cairn_swap_news *news) {
    swapper *swap = simulation->swap;
    news->state = CAIRN_SWAP_IDLE;
    news->pause = 0;
    news->reason.message[0] = 0;
    if (!swap)
        return;
    attempt *try = &swap->attempt;
    if (swap->is_offered)
        begin_attempt(simulation, swap->offered, true);
    else if (!try->thread && swap->has_changed && atomic_exchange(&swap->has_changed, false))
        begin_attempt(simulation, swap->watched, false);
    swap->is_offered = false;

    while (try->is_over || (try->thread && wait)) {
        conclude_attempt(simulation, news);
        if (swap->has_changed)
            wake_owner(swap);
    }
    if (try->thread)
        news->state = CAIRN_SWAP_TRYING;
}

static swapper *need_swapper(cairn_simulation *simulation) {
    if (!simulation->swap)
        simulation->swap = calloc(1, sizeof(swapper));
    return simulation->swap;
}

void swap_offer(cairn_simulation *simulation, const char *path) {
    swapper *swap = need_swapper(simulation);
    if (!swap) {
        host_log(simulation->host, CAIRN_LOG_ERROR, "there is no memory to try a library");
        return;
    }
    if (!path)
        path = swap->watch ? swap->watched : host_physics_path(simulation->host);
    path_format(swap->offered, "%s", path);
    swap->is_offered = true;
}

static void note_change(void *context) {
    swapper *swap = context;
    swap->has_changed = true;
    wake_owner(swap);
}

bool swap_watch(cairn_simulation *simulation, const char *path, void (*wake)(void *), void *context,
                cairn_error *error) {
    swapper *swap = need_swapper(simulation);
    if (!swap)
        return error_out_of_memory(error);
    watch_stop(swap->watch);
    clear_attempt(&swap->attempt);
    swap->has_changed = false;
    swap->wake = wake;
    swap->context = context;
    uint64_t blamed = supervision_blamed(host_get_options(simulation->host)->supervision);
    buffer_append(&swap->refused, &blamed, sizeof blamed);
    path_format(swap->watched, "%s", path ? path : host_physics_path(simulation->host));
    swap->watch = watch_start(swap->watched, note_change, swap, error);
    return swap->watch != NULL;
}

void swap_stop(cairn_simulation *simulation) {
    swapper *swap = simulation->swap;
    if (!swap)
        return;
    watch_stop(swap->watch);
    clear_attempt(&swap->attempt);
    buffer_release(&swap->refused);
    free(swap);
    simulation->swap = NULL;
}
