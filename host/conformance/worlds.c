/* Checks of a plugin's tables, and of how it keeps, changes and hands over a world. */
#include "conformance/checks.h"

#include "formats/array.h"
#include "formats/error.h"
#include "formats/json_reader.h"
#include "formats/value.h"

#include <cairn/editor.h>
#include <cairn/importer.h>
#include <cairn/scene_view.h>
#include <cairn/simulation.h>
#include <cairn/window.h>
#include <inttypes.h>
#include <math.h>

enum { STEPS = 60, PARTS = 3 };
/* m and m/s after a second's fall. Any sound integrator at 60 steps a second is this close. */
#define FALL_TOLERANCE 0.1
/* m and m/s: more than a plugin loses that keeps only floats. */
#define SAVE_TOLERANCE 1e-4
#define GRAVITY 9.81

#define POINT "\"shape\": {\"type\": \"point\"}, \"mass\": 2"
const char particles[] =
    "{\"cairn\": 1, \"parts\": ["
    "{\"name\": \"one\", " POINT ", \"position\": [0, 10, 0]},"
    "{\"name\": \"two\", " POINT ", \"position\": [1e6, 0.1, 0], \"velocity\": [1, 2.3, 0]},"
    "{" POINT ", \"position\": [-3, 0, 0]}]}";
#define MACHINE                                                                                 \
    "{\"cairn\": 1, \"parts\": ["                                                               \
    "{\"name\": \"one\", \"shape\": {\"type\": \"box\", \"size\": [1, 0.5, 0.7]},"              \
    " \"position\": [0, 1, 0], \"spin\": [1, 2, 3]},"                                           \
    "{\"name\": \"two\", \"shape\": {\"type\": \"sphere\", \"radius\": 0.3},"                   \
    " \"position\": [1, 1.2, 0]},"                                                              \
    "{\"shape\": {\"type\": \"plane\"}, \"layer\": \"terrain\"}],"                              \
    "\"constraints\": [{\"type\": \"hinge\", \"a\": \"one\", \"b\": \"two\", \"axis\": [0, 0, " \
    "1]}]"
static const char machine[] = MACHINE "}";
static const char machine_with_drag[] =
    MACHINE ", \"forces\": [{\"type\": \"drag\", \"part\": \"two\", \"linear\": 1}]}";

/* Each size is that of the table's first revision. */
static const struct {
    const char *kind, *id;
    size_t size;
    bool is_optional;
} known_tables[] = {
    {"physics", CAIRN_PHYSICS_QUERIES, sizeof(cairn_physics_queries), true},
    {"physics", CAIRN_PHYSICS_DEBUG, sizeof(cairn_physics_debug), true},
    {"physics", CAIRN_PHYSICS_REGISTRY, sizeof(cairn_physics_registry), true},
    {"renderer", CAIRN_RENDERER, sizeof(cairn_renderer_interface), false},
    {"scene", CAIRN_SCENE, offsetof(cairn_scenes, find_loose_ends), false},
    {"scene", CAIRN_SCENE_VIEW, sizeof(cairn_scene_views), false},
    {"importer", CAIRN_IMPORTER, sizeof(cairn_importer), false},
    {"script", CAIRN_SCRIPT, sizeof(cairn_script), false},
    {"editor", CAIRN_EDITOR, sizeof(cairn_editor), false},
    {"window", CAIRN_WINDOW, sizeof(cairn_windows), false},
};

static bool check_tables(subject *test) {
    const cairn_plugin *plugin = test->file.plugin;
    for (size_t i = 0; i < COUNT_OF(known_tables); i++) {
        const char *id = known_tables[i].id;
        bool is_due = !strcmp(known_tables[i].kind, plugin->kind) &&
                      (!known_tables[i].is_optional || plugin->find_interface(id));
        if (is_due && !plugin_file_table(&test->file, id, known_tables[i].size, test->error))
            return false;
    }
    return subject_expect(test,
                          !plugin->find_interface("cairn.physics/0") && !plugin->find_interface(""),
                          "it gives a table for an id that does not exist");
}

static bool is_property_list(const cairn_value *list) {
    FOR_EACH_VALUE (each, list)
        if (!value_text(value_get(each, "name")) || !value_text(value_get(each, "type")))
            return false;
    return value_is(list, CAIRN_VALUE_LIST);
}

static bool check_families(subject *test, const cairn_value *description) {
    static const char *const typed[] = {"shapes", "constraints", "forces"};
    if (!is_property_list(value_get(description, "settings")) ||
        !is_property_list(value_get(description, "part")))
        return error_set(test->error, "\"settings\" or \"part\" is not a list of properties");
    FOR_EACH_OF (family, typed, COUNT_OF(typed)) {
        if (!value_is(value_get(description, *family), CAIRN_VALUE_RECORD))
            return error_set(test->error, "\"%s\" is not an object", *family);
        FOR_EACH_VALUE (type, value_get(description, *family))
            if (!is_property_list(value_get(type, "properties")))
                return error_set(test->error, "%s: %s: it has no list of properties", *family,
                                 type->key);
    }
    return true;
}

static bool check_description(subject *test) {
    cairn_sink sink = buffer_sink(&test->text);
    if (!subject_expect(test, test->physics->describe(&sink), "describe fails"))
        return false;
    arena memory = {0};
    cairn_value description;
    bool done = json_read(&memory, buffer_bytes(&test->text), &description, test->error) &&
                check_families(test, &description);
    arena_release(&memory);
    return done;
}

static bool check_empty_world(subject *test) {
    return subject_reopen(test, &test->first, &test->host, NULL) &&
           subject_step(test, test->first, 1) && subject_save(test, test->first) &&
           subject_expect(test, !physics_status(test->physics, test->first).part_count,
                          "it has parts");
}

static bool check_reading(subject *test) {
    const cairn_physics *physics = test->physics;
    cairn_world_status status = physics_status(test->physics, test->first);
    cairn_id ids[PARTS] = {0}, named = physics->find(test->first, CAIRN_PART, "two");
    cairn_part_state states[2] = {0}, state;
    const char *name = physics->name(test->first, named);
    return subject_expect(test,
                          status.part_count == PARTS &&
                              status.constraint_count == (test->world != particles) &&
                              status.force_count == (test->world == machine_with_drag),
                          "it drops parts, constraints or forces") &&
           subject_expect(test,
                          physics->list(test->first, CAIRN_PART, ids, PARTS) == PARTS && ids[0] &&
                              ids[0] < ids[1] && ids[1] < ids[2] && ids[2] < status.next_id,
                          "list does not give every id, ascending and below next_id") &&
           subject_expect(test,
                          name && !strcmp(name, "two") &&
                              !physics->find(test->first, CAIRN_PART, "nobody"),
                          "find and name do not agree") &&
           subject_expect(test,
                          physics->read_parts(test->first, CAIRN_PART_ANY_MOTION, states, 1) ==
                                  PARTS &&
                              states[0].id == ids[0] && !states[1].id,
                          "read_parts does not fill just its capacity and count the rest") &&
           subject_expect(test, !physics->read_part(test->first, status.next_id, &state),
                          "read_part finds an id that is not in use");
}

static bool check_free_fall(subject *test) {
    uint64_t hash = test->physics->hash(test->first);
    if (!subject_step(test, test->first, STEPS))
        return false;
    cairn_part_state part = subject_part(test, "one");
    return subject_expect(test, physics_status(test->physics, test->first).step == STEPS,
                          "it miscounts steps") &&
           subject_expect(test, test->physics->hash(test->first) != hash,
                          "the hash does not change") &&
           subject_expect(test,
                          fabs(part.position[1] - (10 - GRAVITY / 2)) < FALL_TOLERANCE &&
                              fabs(part.velocity[1] + GRAVITY) < FALL_TOLERANCE,
                          "a second's fall is not 4.9 m and 9.8 m/s");
}

/* In turn, so that state which the worlds share shows too. */
static bool step_both(subject *test) {
    for (int step = 0; step < STEPS; step++)
        if (!subject_step(test, test->first, 1) || !subject_step(test, test->second, 1))
            return false;
    return subject_expect_same(test);
}

static bool check_determinism(subject *test) {
    return subject_reopen(test, &test->second, &test->lone_host, test->world) && step_both(test);
}

static bool check_resuming(subject *test) {
    if (!subject_step(test, test->first, STEPS) || !subject_save(test, test->first))
        return false;
    for (size_t i = 0; i < test->chunks.count; i++)
        if (strcmp(test->chunks.chunks[i].owner, CAIRN_PHYSICS_OWNER) != 0)
            return subject_expect(test, false, "a chunk's owner is not " CAIRN_PHYSICS_OWNER);
    return subject_reopen(test, &test->second, &test->host, NULL) && step_both(test) &&
           subject_expect(test, physics_status(test->physics, test->second).step == 2 * STEPS,
                          "the count of steps is lost");
}

/* Replays depend on this, whether or not the plugin resumes exactly. */
static bool check_reopening(subject *test) {
    if (!subject_step(test, test->first, STEPS / 4) || !subject_save(test, test->first))
        return false;
    cairn_part_state saved = subject_part(test, "high");
    if (!subject_reopen(test, &test->first, &test->host, NULL) ||
        !subject_reopen(test, &test->second, &test->lone_host, NULL))
        return false;
    cairn_part_state opened = subject_part(test, "high");
    return subject_expect(test,
                          fabs(opened.position[1] - saved.position[1]) < SAVE_TOLERANCE &&
                              fabsf(opened.velocity[1] - saved.velocity[1]) < SAVE_TOLERANCE,
                          "a part does not come back where it was, at the speed that it had") &&
           step_both(test);
}

static bool check_text(subject *test) {
    cairn_sink sink = buffer_sink(&test->text);
    return subject_step(test, test->first, STEPS) &&
           test->physics->write_text(test->first, &sink, test->error) &&
           subject_reopen(test, &test->second, &test->host, buffer_text(&test->text)) &&
           subject_expect_same(test);
}

static bool check_bad_text(subject *test) {
    static const char *const mistakes[] = {
        "{\"cairn\": 1",
        "[]",
        "{\"cairn\": 999}",
        "{\"cairn\": 1, \"prats\": []}",
        "{\"cairn\": 1, \"parts\": [{\"shape\": {\"type\": \"teapot\"}}]}",
        ("{\"cairn\": 1, \"parts\": [{" POINT ", \"velocity\": [1e300, 0, 0]}]}")};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (!subject_expect_refusal(
                test, subject_reopen(test, &test->second, &test->host, mistakes[i]), mistakes[i]))
            return false;
    return true;
}

/* A cache that is cut may be dropped, so the world may open. It must then be whole. */
static bool check_cut_chunks(subject *test) {
    if (!subject_step(test, test->first, STEPS) || !subject_save(test, test->first))
        return false;
    for (size_t i = 0; i < test->chunks.count; i++) {
        size_t *size = &test->chunks.chunks[i].content.size, whole = *size;
        for (*size = 1; *size < whole; *size += 1 + whole / 64)
            if (subject_reopen(test, &test->second, &test->host, NULL) &&
                !(subject_expect(test,
                                 physics_status(test->physics, test->second).part_count == PARTS,
                                 "it opens a part of a world") &&
                  subject_step(test, test->second, 1)))
                return false;
        *size = whole;
    }
    return true;
}

static bool apply_and_undo(subject *test, const char *command) {
    uint64_t hash = test->physics->hash(test->first);
    if (!subject_apply(test, command))
        return error_prefix(test->error, "%s", command);
    if (test->physics->hash(test->first) == hash)
        return error_set(test->error, "%s: it changes nothing", command);
    return (subject_apply(test, buffer_text(&test->text)) && subject_expect_same(test)) ||
           error_prefix(test->error, "the inverse of %s", command);
}

#define ADD "{\"op\": \"add\", \"part\": {\"name\": \"late\", " POINT ", \"position\": [9, 9, 9]}}"

static bool check_commands(subject *test) {
    return subject_reopen(test, &test->second, &test->host, test->world) &&
           apply_and_undo(test, ADD) &&
           apply_and_undo(test, "{\"op\": \"set\", \"part\": \"two\", \"values\": "
                                "{\"velocity\": [0, 5, 0]}, \"step\": 3}") &&
           apply_and_undo(test, "{\"op\": \"remove\", \"part\": \"one\"}");
}

static bool check_ids(subject *test) {
    cairn_id first_id = physics_status(test->physics, test->first).next_id;
    return subject_apply(test, ADD) &&
           subject_apply(test, "{\"op\": \"remove\", \"part\": \"late\"}") &&
           subject_save(test, test->first) &&
           subject_reopen(test, &test->first, &test->host, NULL) && subject_apply(test, ADD) &&
           subject_expect(test, test->physics->find(test->first, CAIRN_PART, "late") > first_id,
                          "it gives an id to a second part");
}

static bool check_bad_commands(subject *test) {
    static const char *const mistakes[] = {
        "{\"op\": \"add\"", "{\"op\": \"juggle\"}", "{\"op\": \"remove\", \"part\": \"nobody\"}",
        "{\"op\": \"set\", \"part\": \"one\", \"values\": {\"position\": [1, 2, 3], \"mass\": -1}}",
        "{\"op\": \"group\", \"commands\": [" ADD ", {\"op\": \"juggle\"}]}"};
    if (!subject_reopen(test, &test->second, &test->host, test->world))
        return false;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (!subject_expect_refusal(test, subject_apply(test, mistakes[i]), mistakes[i]))
            return false;
        if (!subject_expect_same(test))
            return error_prefix(test->error, "after refusing %s", mistakes[i]);
    }
    return true;
}

static bool check_failing_memory(subject *test) {
    subject_close_worlds(test);
    for (int64_t allowed = 0;; allowed++) {
        test->allocations_left = allowed;
        bool is_open = subject_reopen(test, &test->first, &test->lone_host, test->world);
        bool was_enough = test->allocations_left >= 0;
        test->allocations_left = -1;
        if (was_enough)
            return is_open;
        if ((!is_open && !subject_expect_refusal(test, false, "failing to open")) ||
            !subject_expect_no_leak(test))
            return error_prefix(test->error, "when allocation %" PRId64 " fails", allowed + 1);
    }
}

/* clang-format off */
const conformance_check world_checks[] = {
    {"it loads, and its tables are whole", .run = check_tables},
    {"it describes its properties", particles, .run = check_description},
    {"an empty world opens, steps and saves", particles, .run = check_empty_world},
    {"particles can be read back", particles, .run = check_reading},
    {"particles fall", particles, .run = check_free_fall},
    {"particles give the same bits on any threads", particles, .run = check_determinism},
    {"particles resume bit for bit", particles, check_resuming, .needs_exact_resume = true},
    {"particles go to text and back", particles, .run = check_text},
    {"bad text is refused with a reason", particles, .run = check_bad_text},
    {"chunks that are cut short do no harm", particles, .run = check_cut_chunks},
    {"each command's inverse undoes it", particles, .run = check_commands},
    {"a removed part's id is not used again", particles, .run = check_ids},
    {"a bad command changes nothing", particles, .run = check_bad_commands},
    {"each allocation of a load may fail", particles, .run = check_failing_memory},
    {"a machine is held whole", machine, .run = check_reading},
    {"a machine gives the same bits on any threads", machine, .run = check_determinism},
    {"a machine resumes bit for bit", machine, check_resuming, .needs_exact_resume = true},
    {"each allocation of a machine's load may fail", machine, .run = check_failing_memory},
    {"a force is held", machine_with_drag, .run = check_reading},
    {"a force gives the same bits on any threads", machine_with_drag, .run = check_determinism},
    {"a force resumes bit for bit", machine_with_drag, check_resuming, .needs_exact_resume = true},
    {"each allocation of a force's load may fail", machine_with_drag, .run = check_failing_memory},
    {"a stack resumes bit for bit", mechanics_stack, check_resuming, .needs_exact_resume = true},
    {"a saved stack always opens to the same run", mechanics_stack, .run = check_reopening},
    {0}};
/* clang-format on */
