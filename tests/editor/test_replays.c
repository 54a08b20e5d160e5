/* Saving a replay, watching it on this physics and on another, and taking over. */
#include "document/showing.h"
#include "fixture.h"

#include <formats/list.h>
#include <stdio.h>
#include <unistd.h>

#define FAIRGROUND CAIRN_TEST_FOLDER "/fairground.json"
#define REPLAY "run.replay"

enum { STEPS = 400, KEY_DOWN = 50, KEY_UP = 90, EDIT = 120 };
/* m, and a little more than the rounding of a replay allows. */
static const double PLACE_TOLERANCE = 2e-4;

/* What the user saw at one moment of the run. */
typedef struct sight {
    uint64_t hash;
    double time;
    byte_buffer parts, constraints, sizes, names, scene;
} sight;

static sight seen[STEPS + 1];

static sight look(editor *self) {
    const snapshot *moment = settle(self);
    sight now = {.hash = moment->hash, .time = moment->world.time};
    for (size_t index = 0; index < moment->part_count + moment->static_count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        const char *name = snapshot_entry(moment, (item){ITEM_PART, part->id})->name;
        cairn_shape_view shape;
        assert_true(snapshot_shape(moment, part->shape, &shape));
        LIST_ADD(&now.parts, *part);
        LIST_ADD(&now.sizes, shape.high);
        buffer_append_text(&now.names, name ? name : "-");
    }
    FOR_EACH_OF (joint, moment->constraints, moment->constraint_count)
        LIST_ADD(&now.constraints, *joint);
    cairn_sink sink = buffer_sink(&now.scene);
    cairn_error error;
    assert_true(self->document->tables.scenes->write(moment->scene, &sink, &error));
    return now;
}

static void forget(sight *old) {
    buffer_release(&old->parts);
    buffer_release(&old->constraints);
    buffer_release(&old->sizes);
    buffer_release(&old->names);
    buffer_release(&old->scene);
}

static void assert_same_parts(const sight *now, const sight *then) {
    assert_int_equal(now->parts.size, then->parts.size);
    assert_memory_equal(now->sizes.data, then->sizes.data, now->sizes.size);
    const cairn_part_state *old = LIST_ITEMS(&then->parts, cairn_part_state);
    FOR_EACH_IN (cairn_part_state, part, &now->parts) {
        assert_int_equal(part->id, old->id);
        assert_at(dvec3_load(part->position), dvec3_load(old->position), PLACE_TOLERANCE);
        assert_at(dtransform_axis(part_pose(part), 0), dtransform_axis(part_pose(old), 0), 2e-4);
        assert_at(dvec3_load_floats(part->velocity), dvec3_load_floats(old->velocity), 0.01);
        old++;
    }
}

static void assert_same_constraints(const sight *now, const sight *then) {
    assert_int_equal(now->constraints.size, then->constraints.size);
    const cairn_constraint_state *old = LIST_ITEMS(&then->constraints, cairn_constraint_state);
    FOR_EACH_IN (cairn_constraint_state, joint, &now->constraints) {
        assert_string_equal(joint->type, old->type);
        assert_int_equal(joint->flags, old->flags);
        assert_close(joint->length, old->length, 1e-6);
        assert_close(joint->coordinate, old->coordinate, PLACE_TOLERANCE);
        assert_at(dvec3_load(joint->at_a), dvec3_load(old->at_a), 2 * PLACE_TOLERANCE);
        assert_at(dvec3_load(joint->at_b), dvec3_load(old->at_b), 2 * PLACE_TOLERANCE);
        old++;
    }
}

static void assert_shows(editor *self, uint64_t moment) {
    sight now = look(self);
    assert_close(now.time, seen[moment].time, 1e-9);
    assert_string_equal(buffer_text(&now.names), buffer_text(&seen[moment].names));
    assert_string_equal(buffer_text(&now.scene), buffer_text(&seen[moment].scene));
    assert_same_parts(&now, &seen[moment]);
    assert_same_constraints(&now, &seen[moment]);
    forget(&now);
}

static const snapshot *step(editor *self, uint32_t steps) {
    runner_step(self->document->runner, steps);
    return settle(self);
}

static const snapshot *seek(editor *self, uint64_t moment) {
    runner_seek(self->document->runner, moment);
    return settle(self);
}

static void take_export(void *context, cairn_export *work) {
    *(cairn_export **)context = work;
}

static void finish_export(editor *self, cairn_export *work) {
    const cairn_exports *exports = self->document->tables.exports;
    cairn_export_status status = {.size = sizeof status};
    for (exports->status(work, &status); !status.has_ended; exports->status(work, &status))
        usleep(1000);
    exports->close(work);
    settle(self);
}

static void save_replay(editor *self, const char *path) {
    cairn_export *work = NULL;
    document_export(self->document, path, NULL, take_export, &work);
    settle(self);
    finish_export(self, work);
    assert_non_null(strstr(self->notice.message, "Saved"));
}

static int record_the_run(void **state) {
    if (enter_scratch_folder(state))
        return -1;
    editor *self = editor_open(FAIRGROUND);
    runner *world = self->document->runner;
    for (uint64_t moment = 0; moment <= STEPS; moment++) {
        if (moment)
            runner_step(world, 1);
        if (moment == KEY_DOWN || moment == KEY_UP) {
            runner_key(world, "w", moment == KEY_DOWN);
            runner_send(world, command_key("w", 0, moment == KEY_DOWN));
        }
        if (moment == EDIT)
            document_edit(
                self->document, "Add", 0,
                json_command("{'op': 'add', 'part': {'name': 'late', 'position': "
                             "[5, 1, 0], 'shape': {'type': 'wedge', 'size': [1, 1, 2]}}}"));
        seen[moment] = look(self);
    }
    seek(self, STEPS / 2); /* the whole timeline is saved, wherever the world is on it */
    save_replay(self, REPLAY);
    editor_close(self);
    return 0;
}

static int forget_the_run(void **state) {
    FOR_EACH_OF (old, seen, COUNT_OF(seen))
        forget(old);
    return leave_scratch_folder(state);
}

/* A NULL library is the real one. */
static editor *watch(const char *path, const char *library) {
    editor *self = editor_open(NULL);
    if (library)
        assert_int_equal(swap_to(self, library), CAIRN_SWAP_DONE);
    document_open(self->document, path, false);
    assert_int_equal(seek(self, 0)->replay, REPLAY_WATCHED);
    return self;
}

static const snapshot *take_over(editor *self, uint64_t moment, const char *how) {
    document_return_to_replay(self->document);
    seek(self, moment);
    document_take_over(self->document);
    assert_int_equal(settle(self)->replay, REPLAY_LEFT);
    assert_non_null(strstr(self->notice.message, how));
    return settle(self);
}

static void the_run_has_all_that_a_replay_must_show(void **state) {
    (void)state;
    assert_non_null(strstr(buffer_text(&seen[STEPS].scene), "Goals: 10"));
    assert_non_null(strstr(buffer_text(&seen[0].scene), "\"roughness\": 0.3"));
    assert_null(strstr(buffer_text(&seen[STEPS].scene), "\"roughness\": 0.3"));
    assert_non_null(strstr(buffer_text(&seen[KEY_DOWN].scene), "held_keys"));
    assert_true(seen[30].parts.size < seen[0].parts.size);
    assert_true(seen[50].parts.size > seen[30].parts.size);
    assert_true(LIST_ITEMS(&seen[STEPS].constraints, cairn_constraint_state)[3].flags &
                CAIRN_CONSTRAINT_BROKEN);

    editor *self = editor_open(FAIRGROUND);
    assert_int_equal(swap_to(self, FAULTY_PHYSICS(DIFFERS)), CAIRN_SWAP_DONE);
    step(self, KEY_DOWN);
    dvec3 then = dvec3_load(LIST_ITEMS(&seen[KEY_DOWN].parts, cairn_part_state)->position);
    assert_true(dvec3_distance(pose_of(self, "bob").position, then) > 100 * PLACE_TOLERANCE);
    editor_close(self);
}

static void another_physics_shows_every_moment_in_any_order(void **state) {
    (void)state;
    editor *self = watch(REPLAY, FAULTY_PHYSICS(DIFFERS));
    assert_int_equal(settle(self)->run.last, STEPS);
    for (uint64_t moment = 0; moment <= STEPS; moment++) {
        assert_shows(self, moment);
        runner_step(self->document->runner, 1);
    }
    uint64_t random = 18;
    for (int round = 0; round < 200; round++) {
        uint64_t moment = random_below(&random, STEPS + 1);
        assert_int_equal(seek(self, moment)->run.now, moment);
        assert_shows(self, moment);
    }
    editor_close(self);
}

static void the_same_physics_takes_over_bit_for_bit(void **state) {
    (void)state;
    editor *self = watch(REPLAY, NULL);
    static const uint64_t moments[] = {0, 1, KEY_DOWN, KEY_UP - 1, EDIT, 299, 300, 301, STEPS};
    FOR_EACH_OF (moment, moments, COUNT_OF(moments)) {
        assert_int_equal(take_over(self, *moment, "exactly")->hash, seen[*moment].hash);
        assert_shows(self, *moment);
    }
    /* Nobody did anything after the edit, so the run goes on as it did. */
    take_over(self, EDIT + 3, "exactly");
    assert_int_equal(step(self, STEPS - EDIT - 3)->hash, seen[STEPS].hash);
    assert_shows(self, STEPS);
    assert_int_equal(seek(self, 10)->hash, seen[EDIT + 13].hash);
    runner_stop(self->document->runner, false);
    assert_int_equal(settle(self)->hash, seen[0].hash);
    editor_close(self);
}

static void another_physics_takes_over_from_the_recorded_state(void **state) {
    (void)state;
    editor *self = watch(REPLAY, FAULTY_PHYSICS(DIFFERS));
    uint64_t random = 4;
    for (int round = 0; round < 8; round++) {
        uint64_t moment = 1 + random_below(&random, 299);
        take_over(self, moment, "recorded state");
        assert_shows(self, moment);
    }
    /* The rules and the script go on counting from where they were. */
    take_over(self, 200, "recorded state");
    step(self, STEPS - 200);
    sight end = look(self);
    assert_string_equal(buffer_text(&end.scene), buffer_text(&seen[STEPS].scene));
    assert_true(worst_joint_gap(self) < 1e-3);
    forget(&end);
    editor_close(self);
}

static void an_edit_or_a_key_takes_over(void **state) {
    (void)state;
    editor *self = watch(REPLAY, NULL);
    seek(self, 200);
    select_parts(self, "late");
    document_delete(self->document);
    assert_int_equal(settle(self)->replay, REPLAY_LEFT);
    assert_int_equal(settle(self)->world.step, 200);
    document_undo(self->document);
    assert_shows(self, 200);

    runner_set_speed(self->document->runner, 0.01);
    document_return_to_replay(self->document);
    assert_int_equal(settle(self)->replay, REPLAY_WATCHED);
    runner_key(self->document->runner, "w", 1);
    const snapshot *moment = settle(self);
    assert_int_equal(moment->replay, REPLAY_LEFT);
    assert_true(self->document->tables.scenes->key_is_held(moment->scene, "w"));
    editor_close(self);
}

static void a_replay_pauses_at_its_end_and_stops_to_its_world(void **state) {
    (void)state;
    editor *self = watch(REPLAY, NULL);
    seek(self, STEPS - 2);
    runner_play(self->document->runner);
    while (settle(self)->run.now < STEPS || settle(self)->run.state == CAIRN_RUN_PLAYING)
        usleep(1000);
    assert_shows(self, STEPS);
    runner_stop(self->document->runner, false);
    assert_int_equal(settle(self)->replay, REPLAY_LEFT);
    assert_string_equal(settle(self)->file.path, "");
    assert_shows(self, 0);
    document_new(self->document);
    assert_int_equal(settle(self)->replay, REPLAY_NONE);
    editor_close(self);
}

static void a_run_across_a_swap_is_recorded_as_it_went(void **state) {
    (void)state;
    editor *self = editor_open(FAIRGROUND);
    step(self, 20);
    assert_int_equal(swap_to(self, FAULTY_PHYSICS(DIFFERS)), CAIRN_SWAP_DONE);
    uint64_t hash = step(self, 20)->hash;
    save_replay(self, "swapped.replay");
    editor_close(self);

    self = watch("swapped.replay", NULL);
    assert_int_equal(seek(self, 40)->hash, hash);
    assert_int_equal(take_over(self, 19, "exactly")->hash, seen[19].hash);
    take_over(self, 30, "recorded state");
    editor_close(self);
}

static void a_cancelled_export_writes_nothing(void **state) {
    (void)state;
    editor *self = editor_open(FAIRGROUND);
    assert_int_equal(swap_to(self, FAULTY_PHYSICS(SLOW)), CAIRN_SWAP_DONE);
    step(self, 5);
    cairn_export *work = NULL;
    document_export(self->document, "missing/run.replay", NULL, take_export, &work);
    settle_refused(self, "missing/run.replay: cannot write");
    assert_null(work);

    fclose(fopen("hold", "w"));
    document_export(self->document, "cancelled.replay", NULL, take_export, &work);
    assert_int_equal(step(self, 1)->run.now, 6); /* the world is free meanwhile */
    self->document->tables.exports->cancel(work);
    remove("hold");
    finish_export(self, work);
    assert_non_null(strstr(self->notice.message, "cancelled"));
    assert_int_not_equal(access("cancelled.replay", F_OK), 0);
    editor_close(self);
}

static void opening_into_play_is_saved_and_can_be_undone(void **state) {
    (void)state;
    editor *self = editor_open(NULL);
    char *before = world_text(self);
    document_set_opens_into_play(self->document, true);
    document_save(self->document, "game.json");
    settle(self);
    document_set_opens_into_play(self->document, false);
    settle(self);
    assert_false(document_opens_into_play(self->document));
    document_undo(self->document);
    document_undo(self->document);
    assert_world_is(self, before);
    document_open(self->document, "game.json", false);
    settle(self);
    assert_true(document_opens_into_play(self->document));
    free(before);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_run_has_all_that_a_replay_must_show),
        cmocka_unit_test(another_physics_shows_every_moment_in_any_order),
        cmocka_unit_test(the_same_physics_takes_over_bit_for_bit),
        cmocka_unit_test(another_physics_takes_over_from_the_recorded_state),
        cmocka_unit_test(an_edit_or_a_key_takes_over),
        cmocka_unit_test(a_replay_pauses_at_its_end_and_stops_to_its_world),
        cmocka_unit_test(a_run_across_a_swap_is_recorded_as_it_went),
        cmocka_unit_test(a_cancelled_export_writes_nothing),
        cmocka_unit_test(opening_into_play_is_saved_and_can_be_undone),
    };
    return cmocka_run_group_tests(tests, record_the_run, forget_the_run);
}
