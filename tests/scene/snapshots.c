/* Snapshots: what they learn of the world, and that another thread can read them. */
#include "recorder.h"

#include <pthread.h>

struct cairn_world {
    uint64_t revision;
    cairn_id bob;
    const char *force;
};

static void read_status(const cairn_world *world, cairn_world_status *status) {
    status->revision = world->revision;
    status->force_count = 1;
}

static cairn_id find(const cairn_world *world, cairn_kind kind, const char *name) {
    return kind == CAIRN_PART && !strcmp(name, "bob") ? world->bob : 0;
}

static size_t list(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity) {
    (void)world, (void)kind;
    if (capacity)
        *ids = 1;
    return 1;
}

static bool inspect(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                    cairn_error *error) {
    (void)kind, (void)id, (void)error;
    return json->write(json->context, world->force, strlen(world->force));
}

static size_t read_constraints(cairn_world *world, cairn_constraint_state *states,
                               size_t capacity) {
    (void)world, (void)states, (void)capacity;
    return 0;
}

static const cairn_physics physics = {.read_constraints = read_constraints,
                                      .status = read_status,
                                      .find = find,
                                      .list = list,
                                      .inspect = inspect};

static void a_snapshot_follows_names_and_water(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{'entities': [{'part': 'bob', 'material': {'color': [1, 0, 0]}}]}");
    cairn_part_state parts[] = {part_at(5, UNIT_BOX, 0, 0, 0), part_at(6, UNIT_BOX, 0, 0, 0)};
    set->input.parts = parts;
    set->input.part_count = 2;
    cairn_world worlds[] = {{1, 5, "{\"type\": \"water\", \"level\": -2}"},
                            {2, 6, "{\"type\": \"drag\", \"name\": \"water\"}"},
                            {3, 0, "{\"type\": \"water\", \"level\": -2}"}};
    for (size_t i = 0; i < COUNT(worlds); i++) {
        cairn_scene *snapshot = scene_table.snapshot(set->scene, &physics, &worlds[i]);
        set->input.scene = snapshot;
        const cairn_frame *frame = stage_prepare(set);
        for (size_t k = 0; k < 2; k++)
            assert_int_equal(frame->instances[k].color[0] == 1, i == k);
        assert_int_equal(frame->water && frame->water->level == -2, i != 1);
        assert_contains(refusal_to_apply(snapshot, "{'op': 'remove', 'entity': 1}"), "snapshot");
        scene_table.close(snapshot);
    }
}

enum { ENTITY_COUNT = 64, ROUNDS = 40 };

/* Gives back non-NULL if the snapshot stays as it was. */
static void *read_while_edited(void *snapshot) {
    cairn_entity_info entities[ENTITY_COUNT];
    bool is_whole = true;
    for (int round = 0; round < ROUNDS; round++) {
        is_whole &= scene_table.read_entities(snapshot, entities, ENTITY_COUNT) == ENTITY_COUNT;
        for (int i = 0; i < ENTITY_COUNT; i++)
            is_whole &= !strcmp(entities[i].part_name, entities[0].part_name);
    }
    scene_table.close(snapshot);
    return is_whole ? &test_log : NULL;
}

static void a_snapshot_is_read_while_the_scene_is_edited(void **state) {
    (void)state;
    cairn_scene *scene = open_scene("");
    for (int i = 0; i < ENTITY_COUNT; i++)
        apply(scene, "{'op': 'add', 'entity': {'part': 'bob'}}");
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t reader;
        void *outcome;
        assert_false(pthread_create(&reader, NULL, read_while_edited,
                                    scene_table.snapshot(scene, NULL, NULL)));
        for (int id = 1; id <= ENTITY_COUNT; id++)
            apply(scene,
                  json_text("{'op': 'set', 'entity': %d, 'values': {'part': '%d'}}", id, round));
        assert_false(pthread_join(reader, &outcome));
        assert_non_null(outcome);
    }
    scene_table.close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_snapshot_follows_names_and_water),
        cmocka_unit_test(a_snapshot_is_read_while_the_scene_is_edited)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
