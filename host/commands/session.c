#include "commands/session.h"

#include "formats/error.h"
#include "host.h"
#include "simulation/simulation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void warn_of_unused_commands(const session *run, uint64_t steps) {
    const command_stream *stream = &run->stream;
    size_t late = 0;
    while (late < stream->count && stream->commands[stream->count - 1 - late].step > steps)
        late++;
    if (stream->path && !stream->count)
        host_log(run->host, CAIRN_LOG_WARNING, "%s: it holds no commands", stream->path);
    if (late)
        host_log(run->host, CAIRN_LOG_WARNING,
                 "%s: %zu of its commands are due after step %" PRIu64 ", and are not applied",
                 stream->path, late, steps);
}

static bool open_world(session *run, const request *asked, const char *world,
                       cairn_library *library, cairn_error *error) {
    cairn_simulation_source source = {
        .size = sizeof source, .simd = asked->simd, .path = world, .library = library};
    run->simulation = simulation_open(run->host, &source, error);
    if (!run->simulation)
        return false;
    run->view = simulation_view(run->simulation);
    return !asked->commands || stream_read(&run->stream, asked->commands, error);
}

bool session_open(session *run, const request *asked, const char *world, cairn_error *error) {
    host_options options = {.threads = (uint32_t)asked->threads, .physics = asked->physics};
    *run = (session){.host = host_create(&options, error), .owns_host = true};
    if (!run->host || !open_world(run, asked, world, NULL, error))
        return false;
    warn_of_unused_commands(run, asked->steps);
    return true;
}

bool session_open_beside(session *run, const session *first, const request *asked,
                         cairn_library *library, cairn_error *error) {
    *run = (session){.host = first->host};
    return open_world(run, asked, asked->operands[0], library, error);
}

void session_close(session *run) {
    stream_release(&run->stream);
    simulation_close(run->simulation);
    if (run->owns_host)
        host_destroy(run->host);
}

bool session_read_part(const cairn_simulation_view *view, const char *word,
                       cairn_part_state *part) {
    cairn_id id = view->physics->find(view->world, CAIRN_PART, word);
    if (!id && !word[strspn(word, "0123456789")])
        id = strtoull(word, NULL, 10);
    return id && view->physics->read_part(view->world, id, part);
}

bool session_apply_commands(session *run, cairn_error *error) {
    const command_stream *stream = &run->stream;
    for (; run->next_command < stream->count; run->next_command++) {
        const timed_command *next = &stream->commands[run->next_command];
        if (next->step > run->steps)
            break;
        if (!simulation_apply(run->simulation, &next->command, NULL, error)) {
            stream_refuse_line(next->line, error);
            return error_prefix(error, "%s", stream->path);
        }
    }
    return true;
}

bool session_step(session *run, cairn_error *error) {
    if (!session_apply_commands(run, error))
        return false;
    if (!simulation_step(run->simulation, error)) {
        run->was_stopped = !run->view->is_lost;
        return error_prefix(error, "step %" PRIu64, run->steps + 1);
    }
    double seconds = run->simulation->step_seconds;
    if (run->steps++) {
        run->timing.count++;
        run->timing.total += seconds;
        run->timing.worst = seconds > run->timing.worst ? seconds : run->timing.worst;
    }
    return true;
}

bool session_advance_to(session *run, uint64_t steps, cairn_error *error) {
    while (run->steps < steps)
        if (!session_step(run, error))
            return false;
    return session_apply_commands(run, error);
}

exit_status session_status(const session *run, bool is_done) {
    if (!is_done)
        return STATUS_FAILED;
    simulation_find_failure(run->simulation);
    return run->view->stopped_scripts || run->view->failures ? STATUS_BLEMISHED : STATUS_DONE;
}
