#include "isolated.h"

#include "model/model.h"

#include <formats/binary.h>
#include <formats/error.h>
#include <formats/text.h>

/* For any file. The reader adds to it by the size of what it finds. */
static const cairn_allowance LEAST_ALLOWANCE = {.seconds = 1, .bytes = 256u << 20};

typedef struct isolated_read {
    const services *tools;
    const cairn_isolation *isolation;
    const char *path;
    const read_options *options;
    bool is_cancelled;
} isolated_read;

/* Both ends are one program, so structs go as they are, with their pointers to constants. */
static void put_source(byte_buffer *reply, const source *file) {
    buffer_append(reply, file, sizeof *file);
    const byte_buffer *lists[] = {&file->items, &file->submeshes, &file->points, &file->triangles};
    FOR_EACH_OF (list, lists, COUNT_OF(lists))
        put_sized(reply, buffer_bytes(*list));
    FOR_EACH_IN (item, each, &file->items) {
        put_sized(reply, text_bytes(each->data));
        put_sized(reply, text_bytes(each->path));
        put_sized(reply, text_bytes(each->label));
    }
}

static bool take_source(byte_reader *reply, source *file) {
    cairn_bytes whole = take_bytes(reply, sizeof *file);
    if (reply->failed)
        return false;
    memcpy(file, whole.data, whole.size);
    *file = (source){.unit = file->unit, .states_up = file->states_up};
    byte_buffer *lists[] = {&file->items, &file->submeshes, &file->points, &file->triangles};
    FOR_EACH_OF (list, lists, COUNT_OF(lists)) {
        cairn_bytes content = take_sized(reply);
        reply->failed |= !buffer_append(*list, content.data, content.size);
    }
    FOR_EACH_IN (item, each, &file->items) {
        each->data = arena_copy(&file->memory, take_sized(reply));
        each->path = arena_copy(&file->memory, take_sized(reply));
        each->label = arena_copy(&file->memory, take_sized(reply));
    }
    return !reply->failed && !file->memory.failed;
}

/* Replies with the log, and then an error or else the source. The process ends with this call, so
 * nothing is released. */
static void read_in_copy(void *context, const cairn_sink *output) {
    const isolated_read *job = context;
    byte_buffer entries = {0}, reply = {0};
    log_catcher catcher = log_catch(job->tools->host, &entries);
    services tools = *job->tools;
    tools.host = &catcher.host;
    source file = {0};
    cairn_error error;
    bool done = model_read(&tools, job->isolation, job->path, job->options->up, &file, &error);
    put_sized(&reply, buffer_bytes(&entries));
    put_sized(&reply, text_bytes(done ? "" : error.message));
    if (done)
        put_source(&reply, &file);
    output->write(output->context, reply.data, reply.size);
}

static bool is_wanted(void *context) {
    isolated_read *job = context;
    progress_meter progress = job->options->progress;
    job->is_cancelled = progress.report && !progress.report(progress.context, 0);
    return !job->is_cancelled;
}

static bool take_reply(const services *tools, cairn_bytes bytes, source *file, cairn_error *error) {
    byte_reader reply = reader_over(bytes);
    log_replay(tools->host, take_sized(&reply));
    cairn_bytes cause = take_sized(&reply);
    if (cause.size)
        return error_set(error, "%.*s", (int)cause.size, (const char *)cause.data);
    return take_source(&reply, file) || error_out_of_memory(error);
}

bool model_read_isolated(const services *tools, const char *path, const read_options *options,
                         source *file, cairn_error *error) {
    const cairn_isolation *isolation = tools->host->find_interface(tools->host, CAIRN_ISOLATION);
    if (!isolation) /* a host of the first release */
        return model_read(tools, NULL, path, options->up, file, error);
    isolated_read job = {tools, isolation, path, .options = options};
    cairn_isolated_call call = {sizeof call, read_in_copy, is_wanted, &job, LEAST_ALLOWANCE};
    byte_buffer reply = {0};
    cairn_sink sink = buffer_sink(&reply);
    bool done = isolation->call(&call, &sink, error);
    if (done)
        done = take_reply(tools, buffer_bytes(&reply), file, error);
    else if (!job.is_cancelled)
        error_set(error, "not a model that can be read: it seems damaged, since its reader %s",
                  error->message);
    buffer_release(&reply);
    return done;
}
