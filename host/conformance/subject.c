#include "conformance/subject.h"

#include "formats/error.h"
#include "formats/text.h"
#include "host.h"
#include "simulation/finite.h"

#include <cairn/plain_host.h>
#include <inttypes.h>

/* More than one, and a divisor of little, so that shares come out uneven. */
enum { WORKERS = 3, PART_LIMIT = 64 };

static void *allocate(const cairn_host *host, size_t size) {
    subject *test = host->context;
    void *memory =
        test->allocations_left-- == 0 ? NULL : test->real_host->allocate(test->real_host, size);
    test->live_allocations += memory != NULL;
    return memory;
}

static void release(const cairn_host *host, void *memory) {
    subject *test = host->context;
    test->live_allocations -= memory != NULL;
    test->real_host->release(test->real_host, memory);
}

static void run_tasks(const cairn_host *host, cairn_task *task, void *context, uint32_t count) {
    const cairn_host *real = ((subject *)host->context)->real_host;
    if (host->worker_count > 1)
        real->run_tasks(real, task, context, count);
    else /* backwards: nothing may depend on the order */
        while (count--)
            task(context, count, 0);
}

static void ignore_log(const cairn_host *host, cairn_log_level level, const char *message) {
    (void)host, (void)level, (void)message;
}

bool subject_open(subject *test, const char *path, cairn_error *error) {
    *test = (subject){.error = error, .allocations_left = -1};
    test->real_host = host_create(&(host_options){.threads = WORKERS}, error);
    if (!test->real_host || !plugin_file_open(&test->file, path, NULL, error))
        return false;
    test->host = *test->real_host;
    test->host.context = test;
    test->host.allocate = allocate;
    test->host.release = release;
    test->host.run_tasks = run_tasks;
    test->host.log = ignore_log;
    /* A physics plugin must do with a host that has no other tables, as one that embeds it may be.
     */
    test->host.find_interface = cairn_plain_find_interface;
    test->lone_host = test->host;
    test->lone_host.worker_count = 1;
    if (strcmp(test->file.plugin->kind, "physics") != 0)
        return true;
    test->physics = plugin_file_table(&test->file, CAIRN_PHYSICS, LEAST_PHYSICS_SIZE, error);
    return test->physics != NULL;
}

void subject_close_worlds(subject *test) {
    if (test->first)
        test->physics->close(test->first);
    if (test->second)
        test->physics->close(test->second);
    test->first = test->second = NULL;
}

void subject_close(subject *test) {
    subject_close_worlds(test);
    buffer_release(&test->text);
    chunk_list_release(&test->chunks);
    host_destroy(test->real_host);
}

bool subject_reopen(subject *test, cairn_world **world, const cairn_host *host, const char *text) {
    if (*world)
        test->physics->close(*world);
    test->error->message[0] = 0;
    *world = handover_open(host, test->physics, text ? text_bytes(text) : (cairn_bytes){0},
                           text ? &(chunk_list){0} : &test->chunks, CAIRN_SIMD_AUTO, test->error);
    return *world != NULL;
}

bool subject_save(subject *test, cairn_world *world) {
    chunk_list_release(&test->chunks);
    return handover_save(test->physics, world, HANDOVER_CHUNKS, &test->chunks, test->error);
}

static bool check_sound(subject *test, cairn_world *world) {
    cairn_part_state parts[PART_LIMIT];
    size_t count = test->physics->read_parts(world, CAIRN_PART_ANY_MOTION, parts, PART_LIMIT);
    cairn_world_status status = physics_status(test->physics, world);
    for (size_t i = 0; i < count && i < PART_LIMIT; i++)
        if (!part_is_finite(&parts[i]))
            return error_set(test->error, "part %zu is not finite at step %" PRIu64, i + 1,
                             status.step);
    return !status.failed_steps ||
           error_set(test->error, "it reports a failure at step %" PRIu64, status.failed_step);
}

bool subject_step(subject *test, cairn_world *world, int steps) {
    for (int i = 0; i < steps; i++)
        if (!test->physics->step(world, test->error) || !check_sound(test, world))
            return false;
    return true;
}

bool subject_expect(subject *test, bool holds, const char *complaint) {
    return holds || error_set(test->error, "%s", complaint);
}

cairn_part_state subject_part(const subject *test, const char *name) {
    cairn_part_state part = {0};
    test->physics->read_part(test->first, test->physics->find(test->first, CAIRN_PART, name),
                             &part);
    return part;
}

bool subject_apply(subject *test, const char *command) {
    byte_buffer inverse = {0};
    cairn_sink sink = buffer_sink(&inverse);
    test->error->message[0] = 0;
    bool done = test->physics->apply(test->first, text_bytes(command), &sink, test->error);
    buffer_release(&test->text);
    test->text = inverse;
    return done;
}

bool subject_expect_same(subject *test) {
    const cairn_physics *physics = test->physics;
    cairn_part_state a[PART_LIMIT], b[PART_LIMIT];
    size_t count = physics->read_parts(test->first, CAIRN_PART_ANY_MOTION, a, PART_LIMIT);
    if (physics->read_parts(test->second, CAIRN_PART_ANY_MOTION, b, PART_LIMIT) != count)
        return error_set(test->error, "the number of parts differs");
    size_t start = offsetof(cairn_part_state, position), end = offsetof(cairn_part_state, mass);
    for (size_t i = 0; i < count && i < PART_LIMIT; i++)
        if (a[i].id != b[i].id ||
            memcmp((const char *)&a[i] + start, (const char *)&b[i] + start, end - start) != 0)
            return error_set(test->error, "part %zu of %zu differs", i + 1, count);
    return physics->hash(test->first) == physics->hash(test->second) ||
           error_set(test->error, "the hash differs, though the parts do not");
}

bool subject_expect_refusal(subject *test, bool was_accepted, const char *input) {
    if (was_accepted)
        return error_set(test->error, "it accepts %s", input);
    return test->error->message[0] || error_set(test->error, "it gives no reason for %s", input);
}

bool subject_expect_no_leak(subject *test) {
    subject_close_worlds(test);
    return !test->live_allocations || error_set(test->error, "%" PRId64 " allocations are left",
                                                (int64_t)test->live_allocations);
}
