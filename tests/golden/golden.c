/* Worlds that were saved by each version of the format, in a folder named for it. They stand for
 * the files that users have, so they never change; a new version adds a folder.
 *
 *   everything  has each type of shape, constraint and force, a scene with resources, a script's
 *               state, sections of other programs and a chunk of an unknown type.
 *   stepped     is that world a little later. Its file has a solver's cache of schema 0, which no
 *               Cairn knows.
 *   rigging     is `everything` with a general joint, a pulley, and a part's own mass properties,
 *               rules of combining, target, gravity scale and locks.
 *   game        is `everything` in mid-run with rules, text, a prefab, patterns and a player's held
 *               stick. game.replay is its next 40 steps.
 *
 * Each is there as a file and as text. Both forms leave defaults out, so defaults.json has those.
 * Nothing here depends on what a step computes.
 */
#include "fixture.h"

#include "formats/container.h"
#include "formats/json_reader.h"
#include <cairn/replays.h>
#include <cairn/scene.h>
#include <jansson.h>

static json_t *parse(cairn_bytes text) {
    return json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, NULL);
}

static const struct {
    const char *name;
    uint32_t version;
    int count; /* of the steps that its script has seen */
} worlds[] = {{"everything", 1, 5}, {"stepped", 1, 35}, {"rigging", 1, 5}, {"game", 1, 35}};

static const char *golden_path(uint32_t version, const char *name, const char *extension) {
    return format(GOLDEN_FOLDER "/%u/%s.%s", version, name, extension);
}

/* A later Cairn may add keys, but loses and changes none. */
static void assert_holds(const json_t *saved, const json_t *golden, const char *place) {
    const char *key;
    json_t *member;
    size_t index;
    if (!saved || json_typeof(saved) != json_typeof(golden) ||
        json_array_size(saved) != json_array_size(golden) ||
        !(json_is_object(golden) || json_is_array(golden) || json_equal(saved, golden)))
        fail_msg("%s is not as it was saved", place);
    json_object_foreach ((json_t *)golden, key, member)
        assert_holds(json_object_get(saved, key), member, format("%s.%s", place, key));
    json_array_foreach (golden, index, member)
        assert_holds(json_array_get(saved, index), member, format("%s[%zu]", place, index));
}

static json_t *parse_without_unknown_chunks(const char *text) {
    json_t *world = parse(text_bytes(text));
    /* They are compressed, and zstd may come to do that otherwise. */
    assert_int_equal(json_object_del(json_object_get(world, "app"), "cairn.chunks"), 0);
    json_object_del(world, "cairn");
    return world;
}

static void assert_unknown_chunk_is_kept(void) {
    chunk_list chunks = {0};
    assert_done(container_read(checkpoint(), &chunks, &error));
    const cairn_chunk *last = &chunks.chunks[chunks.count - 1];
    assert_memory_equal(last->type, "NOTE", sizeof last->type);
    assert_true(same_bytes(last->content, BYTES("\0a chunk of a later Cairn\xFF")));
    chunk_list_release(&chunks);
}

static void assert_opens_whole(uint32_t version, const char *name, const char *extension,
                               int count) {
    assert_done(try_open(read_file(golden_path(version, name, extension))));
    json_t *golden = parse_without_unknown_chunks(read_text(golden_path(version, name, "json")));
    json_t *saved = parse_without_unknown_chunks(save_text());
    assert_holds(saved, golden, golden_path(version, name, extension));
    json_decref(golden);
    json_decref(saved);
    assert_unknown_chunk_is_kept();

    step(10);
    assert_contains(save_text(), format("[\"count\", %d,", count + 10));
    assert_int_equal(simulations->view(simulation)->stopped_scripts, 0);
}

TEST(the_worlds_of_every_version_open_whole) {
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        assert_opens_whole(worlds[i].version, worlds[i].name, "cairn", worlds[i].count);
        assert_opens_whole(worlds[i].version, worlds[i].name, "json", worlds[i].count);
    }
}

TEST(the_replays_of_every_version_show_what_was_recorded) {
    const cairn_recorders *recorders = host_require(host, CAIRN_RECORDER, &error);
    const cairn_replays *replays = host_require(host, CAIRN_REPLAYS, &error);
    const cairn_scenes *scenes = host_require(host, CAIRN_SCENE, &error);
    open_text("{\"cairn\": 1}");
    cairn_recorder *recorder = recorders->open(simulation, 0);
    cairn_replay *replay = replays->open(recorder, golden_path(1, "game", "replay"), &error);
    assert_done(replay && replays->seek(replay, 25, &error));
    const cairn_simulation_view *view = replays->status(replay)->view;
    assert_int_equal(replays->status(replay)->last, 40);

    cairn_part_state ball;
    assert_true(view->physics->read_part(
        view->world, view->physics->find(view->world, CAIRN_PART, "ball"), &ball));
    assert_float_equal(ball.position[2], 1.10425, 1e-3);
    byte_buffer board = {0};
    cairn_sink sink = buffer_sink(&board);
    assert_done(scenes->inspect(view->scene, CAIRN_ENTITY,
                                scenes->find(view->scene, CAIRN_ENTITY, "board"), &sink, &error));
    assert_contains(keep(&board).data, "Score\\n1");
    replays->close(replay);
    recorders->close(recorder);
}

static json_t *describe(void) {
    open_text("{\"cairn\": 1}");
    byte_buffer described = {0};
    cairn_sink sink = buffer_sink(&described);
    assert_true(simulations->view(simulation)->physics->describe(&sink));
    return parse(keep(&described));
}

/* Of a description, or of any piece of one: the same tree, by name, with defaults for its leaves.
 */
static json_t *defaults_of(json_t *described) {
    json_t *properties = json_object_get(described, "properties");
    if (properties)
        return defaults_of(properties);
    if (json_object_get(described, "name"))
        return json_incref(json_object_get(described, "default"));
    json_t *defaults = json_object(), *member;
    const char *key;
    size_t index;
    json_object_foreach (described, key, member)
        json_object_set_new(defaults, key, defaults_of(member));
    json_array_foreach (described, index, member)
        json_object_set_new(defaults, json_string_value(json_object_get(member, "name")),
                            defaults_of(member));
    return defaults;
}

TEST(no_default_has_changed) {
    json_t *description = describe(), *defaults = defaults_of(description);
    json_t *golden = parse(read_file(golden_path(CONTAINER_VERSION, "defaults", "json")));
    assert_non_null(golden);
    assert_holds(defaults, golden, "defaults");
    json_decref(golden);
    json_decref(defaults);
    json_decref(description);
}

/* So a new type comes with a golden world that has it. */
TEST(the_newest_worlds_have_every_type) {
    static const char *const families[] = {"shapes", "constraints", "forces"};
    const char *text = "";
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++)
        if (worlds[i].version == CONTAINER_VERSION)
            text = format("%s%s", text,
                          read_text(golden_path(worlds[i].version, worlds[i].name, "json")));
    json_t *description = describe(), *entry;
    const char *type;
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        assert_true(json_object_size(json_object_get(description, families[i])));
        json_object_foreach (json_object_get(description, families[i]), type, entry)
            assert_contains(text, format("\"type\": \"%s\"", type));
    }
    json_decref(description);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_worlds_of_every_version_open_whole),
        HOST_TEST(the_replays_of_every_version_show_what_was_recorded),
        HOST_TEST(no_default_has_changed),
        HOST_TEST(the_newest_worlds_have_every_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
