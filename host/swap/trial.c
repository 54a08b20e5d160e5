/* The child names each stage before it enters it, so the last name tells the parent where a crash
 * happened. Only the verdict counts as a pass: a library may call exit(0). */
#include "swap/trial.h"

#include "formats/container.h"
#include "formats/error.h"
#include "host.h"
#include "services/log.h"
#include "swap/handover.h"
#include "system/crash.h"
#include "system/paths.h"
#include "system/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGE "\001"
#define PASSED "\002"
#define REFUSED "\003"
#define DECLINED "\004"

/* The child gets a time, in s, that a build with no optimisation meets on a busy machine. */
#define BASE_TIME 5.0
#define TIME_PER_BYTE 2e-7
#define TIME_PER_STEP_TIME 50.0

/* The frames of a backtrace that the reason quotes. */
enum { QUOTED_FRAMES = 4 };

/* A reason is one line, so it gets only the innermost frames. stderr gets all that the child wrote,
 * as it would have if this process had crashed. */
static void relay_output(const char *output, cairn_error *reason) {
    int frames = 0;
    while (*output) {
        int length = (int)strcspn(output, "\n"), indent = (int)strspn(output, " ");
        cairn_error line;
        error_set(&line, "trial: %.*s", length, output);
        log_print(CAIRN_LOG_INFO, line.message);
        if (reason && indent == CRASH_FRAME_INDENT && frames++ < QUOTED_FRAMES)
            error_set(reason, "%s, %s %.*s", reason->message, frames == 1 ? "in" : "from",
                      length - indent, output + indent);
        output += length + (output[length] != 0);
    }
}

static bool judge(process_errand *errand, cairn_error *error) {
    const child_process *child = &errand->child;
    const char *replies = buffer_text(&errand->replies), *output = buffer_text(&errand->output);
    const char *refusal = strstr(replies, REFUSED), *stage = strrchr(replies, STAGE[0]);
    if (refusal)
        return error_set(error, "%s", refusal + 1);
    if (strstr(replies, PASSED) && !child->signal && !child->status)
        return true;
    stage = stage ? stage + 1 : "at the start";
    int size = (int)strcspn(stage, PASSED);
    if (errand->timed_out)
        error_set(error, "it hung %.*s: no answer in %.0f s", size, stage, errand->seconds);
    else if (child->signal)
        error_set(error, "it crashed %.*s: %s", size, stage, crash_signal_name(child->signal));
    else if (child->status == CRASH_STATUS)
        error_set(error, "it crashed %.*s", size, stage);
    else
        error_set(error, "it ended the process %.*s, with status %d", size, stage, child->status);
    relay_output(output, error);
    return false;
}

trial_verdict trial_run(const library_file *file, const trial_world *world,
                        const _Atomic bool *cancelled, cairn_error *error) {
    byte_buffer state = {0};
    char simd[16];
    snprintf(simd, sizeof simd, "%d", world->simd);
    process_errand errand = {
        .arguments = (const char *[]){"cairn", TRIAL_COMMAND, file->path, simd, NULL},
        .seconds = BASE_TIME + TIME_PER_BYTE * (double)chunk_list_size(&world->chunks) +
                   TIME_PER_STEP_TIME * world->step_seconds,
        .cancelled = cancelled};
    bool passed = container_write(&world->chunks, CONTAINER_FAST, &state, error);
    errand.input = buffer_bytes(&state);
    passed = passed && process_run_errand(&errand, error) && judge(&errand, error);
    bool declined = strstr(buffer_text(&errand.replies), DECLINED);
    buffer_release(&errand.replies);
    buffer_release(&errand.output);
    buffer_release(&state);
    if (passed)
        return TRIAL_PASSED;
    error_prefix(error, "%s", file->origin);
    return declined ? TRIAL_DECLINED : TRIAL_FAILED;
}

static cairn_world *restore(const cairn_host *host, const cairn_physics *physics,
                            const trial_world *state, cairn_error *error) {
    return handover_open(host, physics, (cairn_bytes){0}, &state->chunks, state->simd, error);
}

/* What a library saves must open again, or the next checkpoint and the next swap would be lost. */
static bool exercise(const cairn_host *host, const cairn_physics *physics, trial_world *state,
                     cairn_error *error) {
    process_reply(STAGE "on restoring the world");
    cairn_world *world = restore(host, physics, state, error);
    if (!world) {
        process_reply(DECLINED);
        return error_prefix(error, "it cannot take this world");
    }
    chunk_list_release(&state->chunks);
    cairn_chunk_sink sink = chunk_list_sink(&state->chunks);

    process_reply(STAGE "on its first step");
    bool passed = physics->step(world, error) || error_prefix(error, "its first step failed");
    process_reply(STAGE "on saving the world");
    passed =
        passed && (physics->save(world, &sink, error) || error_prefix(error, "it cannot save"));
    physics->close(world);
    if (!passed)
        return false;

    process_reply(STAGE "on opening what it saved");
    world = restore(host, physics, state, error);
    if (!world)
        return error_prefix(error, "it cannot open what it saved");
    physics->close(world);
    return true;
}

static bool try_library(const cairn_host *host, const char *path, trial_world *state,
                        cairn_error *error) {
    process_reply(STAGE "on loading");
    plugin_file file;
    if (!plugin_file_open(&file, path, "physics", error))
        return false;
    const cairn_physics *physics =
        plugin_file_table(&file, CAIRN_PHYSICS, LEAST_PHYSICS_SIZE, error);
    if (!physics || !exercise(host, physics, state, error))
        return false;
    process_reply(STAGE "on unloading");
    plugin_file_close(&file);
    return true;
}

int trial_serve(const char *path, const char *simd) {
    cairn_error error = {"no reason given"};
    byte_buffer input = {0};
    trial_world state = {.simd = (cairn_simd)strtol(simd, NULL, 10)};
    cairn_host *host = host_create(&(host_options){.is_quiet = true}, &error);
    bool passed = host && process_accept_errand(&input, &error) &&
                  container_read(buffer_bytes(&input), &state.chunks, &error) &&
                  try_library(host, path, &state, &error);
    process_reply(passed ? PASSED : REFUSED);
    process_reply(passed ? "" : error.message);
    chunk_list_release(&state.chunks);
    buffer_release(&input);
    host_destroy(host);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
