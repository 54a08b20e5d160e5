#include "rig.h"

#include "host.h"
#include "inventor.h"

#include <cairn/program.h>
#include <formats/text.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_BEFORE_SAVING = 3, STEPS_AFTER_SAVING = 2, COMMANDS_A_STEP = 4, QUOTED_BYTES = 200 };

static const char *const built_worlds[] = {BUILT_WORLDS};
static cairn_host *host;
static inventor maker;

void require(bool holds, const char *promise, const cairn_error *error) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n%s\n", promise, error ? error->message : "");
    abort();
}

void require_same(const byte_buffer *a, const byte_buffer *b, const char *promise) {
    size_t same = 0;
    while (same < a->size && same < b->size && a->data[same] == b->data[same])
        same++;
    if (same == a->size && same == b->size)
        return;
    size_t start = same > QUOTED_BYTES ? same - QUOTED_BYTES : 0;
    for (const byte_buffer *each = a; each; each = each == a ? b : NULL)
        fprintf(stderr, "...%.*s\n\n", (int)fmin(2 * QUOTED_BYTES, (double)(each->size - start)),
                each->data + start);
    require(false, promise, NULL);
}

void require_message(const cairn_error *error) {
    require(error->message[0], "a refusal gives its cause", NULL);
}

static cairn_simulation *open_path(const char *path) {
    cairn_error error;
    cairn_simulation *world = simulation_open(
        host, &(cairn_simulation_source){.size = sizeof(cairn_simulation_source), .path = path},
        &error);
    require(world, "a sound world opens", &error);
    return world;
}

static cairn_simulation *open_bytes(cairn_bytes bytes, cairn_error *error) {
    cairn_simulation_source source = {.size = sizeof source, .bytes = bytes};
    return simulation_open(host, &source, error);
}

/* The golden world loads every plugin now, before libFuzzer looks at what there is to cover. */
void rig_start(void) {
    cairn_error error;
    setenv("CAIRN_HOME", BUILD_FOLDER, true);
    host = host_create(&(host_options){.threads = 1, .is_quiet = true}, &error);
    require(host, "the host starts", &error);
    cairn_simulation *world = rig_open_golden();
    maker = inventor_start(world->view.physics, 0);
    simulation_close(world);
}

void rig_stop(void) {
    inventor_stop(&maker);
    host_destroy(host);
}

cairn_simulation *rig_open(cairn_bytes world) {
    cairn_error error = {""};
    cairn_simulation *opened = open_bytes(world, &error);
    if (!opened)
        require_message(&error);
    return opened;
}

bool rig_take_warnings(void) {
    static cairn_log_entry entry;
    const cairn_program *program = host->find_interface(host, CAIRN_PROGRAM);
    bool warned = false;
    while (program->read_log(host, entry.number, &entry))
        warned |= entry.level == CAIRN_LOG_WARNING;
    return warned;
}

cairn_simulation *rig_open_golden(void) {
    return open_path(built_worlds[0]);
}

cairn_simulation *rig_open_ruled(void) {
    return open_path(built_worlds[1]);
}

cairn_simulation *rig_open_built(uint64_t *seed) {
    size_t count = sizeof built_worlds / sizeof *built_worlds;
    return open_path(built_worlds[random_below(seed, 2) ? 0 : random_below(seed, count)]);
}

cairn_simulation *rig_open_any(uint64_t *seed) {
    if (!random_below(seed, 16))
        return rig_open_built(seed);
    cairn_simulation *world = open_path(NULL);
    rig_invent(seed, world, 6 + random_below(seed, 24), NULL);
    return world;
}

void rig_invent(uint64_t *seed, cairn_simulation *world, uint32_t commands, byte_buffer *stream) {
    static const uint32_t wildnesses[] = {0, 0, 3, 10, 40};
    maker.world = world->view.world;
    maker.seed = random_below(seed, UINT32_MAX);
    maker.wildness = wildnesses[random_below(seed, sizeof wildnesses / sizeof *wildnesses)];
    for (uint32_t i = 0; i < commands; i++) {
        json_t *command = invent_command(&maker);
        json_object_set_new(command, "step", json_integer(i / COMMANDS_A_STEP));
        char *text = take_text(command);
        if (simulation_apply_json(world, text_bytes(text), NULL, NULL) && stream) {
            buffer_append_text(stream, text);
            buffer_append_text(stream, "\n");
        }
        free(text);
    }
}

void rig_step(cairn_simulation *world, uint32_t steps) {
    cairn_error error;
    while (steps--)
        require(simulation_step(world, &error) || strstr(error.message, "limit"),
                "a world that opens steps, or meets a stated limit", &error);
}

void rig_write_text(cairn_simulation *world, byte_buffer *text) {
    cairn_error error;
    require(simulation_write_text(world, text, &error), "a world has a text", &error);
}

void rig_write_file(cairn_simulation *world, byte_buffer *file) {
    cairn_error error;
    cairn_sink sink = buffer_sink(file);
    require(simulation_checkpoint(world, &sink, &error), "a world can be saved", &error);
}

static void require_finite_report(const cairn_simulation_view *view) {
    const cairn_physics *physics = view->physics;
    size_t part_count = physics->read_parts(view->world, CAIRN_PART_ANY_MOTION, NULL, 0);
    size_t constraint_count = physics->read_constraints(view->world, NULL, 0);
    cairn_part_state *parts = calloc(part_count + 1, sizeof *parts);
    cairn_constraint_state *constraints = calloc(constraint_count + 1, sizeof *constraints);
    if (!parts || !constraints)
        abort();
    physics->read_parts(view->world, CAIRN_PART_ANY_MOTION, parts, part_count);
    physics->read_constraints(view->world, constraints, constraint_count);
    double sum = 0;
    for (const cairn_part_state *part = parts; part < parts + part_count; part++)
        for (int i = 0; i < 3; i++)
            sum += part->position[i] + part->rotation[i] + part->velocity[i] + part->spin[i] +
                   part->mass;
    require(isfinite(sum), "parts' states stay finite", NULL);
    for (size_t i = 0; i < constraint_count; i++)
        sum += constraints[i].coordinate + constraints[i].force;
    require(isfinite(sum), "constraints' states stay finite", NULL);
    free(parts);
    free(constraints);
}

static void cast_ray(const cairn_simulation_view *view) {
    cairn_hit hit;
    cairn_ray ray = {.origin = {0.1, 30, 0.2}, .direction = {0, -1, 0}};
    require(!view->queries->cast_ray(view->world, &ray, NULL, &hit) || hit.distance >= 0,
            "a hit has a distance", NULL);
}

static cairn_simulation *reopen(const byte_buffer *saved, const char *promise) {
    cairn_error error;
    cairn_simulation *twin = open_bytes(buffer_bytes(saved), &error);
    require(twin, promise, &error);
    return twin;
}

static void require_text_to_round_trip(cairn_simulation *world) {
    byte_buffer first = {0}, second = {0};
    rig_write_text(world, &first);
    cairn_simulation *twin = reopen(&first, "a saved text opens");
    rig_write_text(twin, &second);
    require_same(&first, &second, "text comes back the same");
    simulation_close(twin);
    buffer_release(&first);
    buffer_release(&second);
}

static void require_file_to_resume(cairn_simulation *world) {
    byte_buffer file = {0}, again = {0}, first = {0}, second = {0};
    rig_write_file(world, &file);
    cairn_simulation *twin = reopen(&file, "a saved file opens");
    rig_write_file(twin, &again);
    require(file.size == again.size && !memcmp(file.data, again.data, file.size),
            "a file comes back the same, with its cache", NULL);
    rig_step(world, STEPS_AFTER_SAVING);
    rig_step(twin, STEPS_AFTER_SAVING);
    rig_write_text(world, &first);
    rig_write_text(twin, &second);
    require_same(&first, &second, "a saved file resumes bit for bit");
    simulation_close(twin);
    buffer_release(&file);
    buffer_release(&again);
    buffer_release(&first);
    buffer_release(&second);
}

bool rig_exercise(cairn_simulation *world) {
    if (!world)
        return false;
    rig_step(world, STEPS_BEFORE_SAVING);
    require_finite_report(&world->view);
    cast_ray(&world->view);
    require_text_to_round_trip(world);
    require_file_to_resume(world);
    simulation_close(world);
    return true;
}
