#include "commands/replays.h"

#include "commands/options.h"
#include "commands/session.h"
#include "formats/error.h"
#include "formats/path.h"
#include "formats/shared.h"
#include "host.h"
#include "replay/resume.h"
#include "replay/writer.h"
#include "system/files.h"

#include <cairn/replays.h>
#include <inttypes.h>

static bool is_replay(const char *path) {
    return path_has_extension(path, CAIRN_REPLAY_EXTENSION);
}

bool convert_has_replay(const request *asked) {
    return is_replay(asked->operands[0]) || is_replay(asked->operands[1]);
}

static bool record_steps(session *run, uint64_t steps, replay_writer *writer, cairn_error *error) {
    for (uint64_t step = 0; step <= steps; step++) {
        size_t command = run->next_command;
        if (!session_advance_to(run, step, error))
            return false;
        for (; command < run->next_command; command++)
            replay_writer_add_command(writer, &run->stream.commands[command].command);
        if (!replay_writer_add_moment(writer, run->simulation, false, error))
            return false;
    }
    return true;
}

/* As a world is, it is opened again before it is written. */
static bool record(session *run, const request *asked, cairn_error *error) {
    const char *path = asked->operands[1];
    replay_writer writer = {0};
    byte_buffer bytes = {0};
    const replay_file *file = NULL;
    if (file_check_writable(path, error) && record_steps(run, asked->steps, &writer, error) &&
        replay_writer_finish(&writer, run->view->plugin, &bytes, error))
        file = replay_file_open(&bytes, error);
    bool done = file && file_write(path, buffer_bytes(&file->bytes), error);
    shared_release(file);
    buffer_release(&bytes);
    replay_writer_release(&writer);
    return done;
}

static bool load_moment(session *run, const replay_file *file, const request *asked,
                        cairn_error *error) {
    if (asked->steps > file->last)
        return error_set(error, "it has only %" PRIu64 " steps", file->last);
    replay_cursor moment;
    byte_buffer world = {0};
    bool is_exact = false;
    bool done = cursor_open(&moment, file, error) && cursor_seek(&moment, asked->steps, error) &&
                replay_resume(&moment, run->simulation, &world, &is_exact, error);
    cairn_simulation_source source = {.size = sizeof source, .bytes = buffer_bytes(&world)};
    done = done && simulation_load(run->simulation, &source, error);
    if (done && !is_exact)
        host_log(run->host, CAIRN_LOG_WARNING,
                 "%s: this physics does not repeat its steps, so the world is rebuilt from the "
                 "recorded state",
                 asked->operands[0]);
    buffer_release(&world);
    cursor_close(&moment);
    return done;
}

static bool save_moment(session *run, const request *asked, cairn_error *error) {
    const replay_file *file = replay_file_read(asked->operands[0], error);
    bool done = file && (load_moment(run, file, asked, error) ||
                         error_prefix(error, "%s", asked->operands[0]));
    shared_release(file);
    return done && simulation_save(run->simulation, asked->operands[1], error);
}

static bool check_usage(const request *asked, cairn_error *error) {
    if (asked->every)
        return error_set(error, "a replay holds every step, and takes no --every");
    if (!is_replay(asked->operands[0]))
        return (asked->steps && asked->steps < REPLAY_MOMENT_LIMIT) ||
               error_set(error, "a replay needs --steps N, from 1 to %" PRIu64,
                         REPLAY_MOMENT_LIMIT - 1);
    if (asked->commands)
        return error_set(error, "a replay shows what happened, and takes no --commands");
    return stored_world_check_name(asked->operands[1], error);
}

exit_status convert_replay(const request *asked, cairn_error *error) {
    if (!check_usage(asked, error))
        return STATUS_USAGE;
    bool reads_one = is_replay(asked->operands[0]);
    session run;
    bool done = session_open(&run, asked, reads_one ? NULL : asked->operands[0], error) &&
                (reads_one ? save_moment : record)(&run, asked, error);
    exit_status status = session_status(&run, done);
    session_close(&run);
    return status;
}
