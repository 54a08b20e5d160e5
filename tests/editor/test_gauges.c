/* Motion trails, and joints coloured by load. */
#include "fixture.h"

#include "runner/gauge_controls.h"
#include "tools/gauges.h"

#include <formats/list.h>

#define BALL "'shape': {'type': 'sphere', 'radius': 0.1}"
/* A shot in flight; two weights, one under the other; and an arm that a hinge holds level. */
static const char RIG[] =
    "{'cairn': 1, 'settings': {'gravity': [0, -10, 0]}, 'parts': ["
    "{'name': 'wall', 'layer': 'terrain', " BALL ", 'position': [0, 0, 9]},"
    " {'name': 'shot', " BALL ", 'position': [0, 0, 5], 'velocity': [3, 4, 0]},"
    " {'name': 'upper', " BALL ", 'mass': 30, 'position': [0, 2, 0]},"
    " {'name': 'lower', " BALL ", 'mass': 10, 'position': [0, 1, 0]},"
    " {'name': 'arm', " BALL ", 'mass': 5, 'position': [5, 3, 0]}], 'constraints': ["
    "{'name': 'top', 'type': 'rod', 'b': 'upper', 'at_a': [0, 3, 0], 'break_force': 1600},"
    " {'name': 'link', 'type': 'rod', 'a': 'upper', 'b': 'lower'},"
    " {'name': 'shoulder', 'type': 'hinge', 'b': 'arm', 'at': [3, 3, 0], 'axis': [0, 0, 1],"
    " 'limits': [0, 0], 'break_force': 1000, 'break_torque': 125}]}";

static const snapshot *run_for(editor *self, uint32_t steps) {
    runner_step(self->document->runner, steps);
    return settle(self);
}

static void set_trail(editor *self, const char *name, bool wanted) {
    cairn_id part = named(self, ITEM_PART, name).id;
    runner_set_trails(self->document->runner, &part, 1, wanted);
}

/* The lines of the gauges alone, which the caller releases. */
static byte_buffer draw_gauges(editor *self) {
    settle(self);
    lens view = viewport_lens(self->viewport);
    overlay out = {.lens = &view};
    gauges_draw(self->document, &out);
    return out.lines;
}

static size_t count_segments(editor *self) {
    byte_buffer lines = draw_gauges(self);
    size_t count = 0;
    FOR_EACH_IN (cairn_render_line, line, &lines)
        count += dvec3_distance(dvec3_load(line->from), dvec3_load(line->to)) > 0;
    buffer_release(&lines);
    return count;
}

static void a_trail_has_every_step_and_changes_no_run(void **state) {
    editor *self = editor_open(RIG);
    (void)state;
    uint64_t plain = run_for(self, 60)->hash;
    runner_stop(self->document->runner, false);
    set_trail(self, "shot", true);
    runner_set_load_measure(self->document->runner, LOAD_STRENGTH);
    const snapshot *moment = run_for(self, 60);
    assert_int_equal(moment->hash, plain);
    assert_false(moment->file.dirty);
    assert_int_equal(moment->trails->count, 61);
    FOR_EACH_OF (point, moment->trails->points, moment->trails->count) {
        double time = (double)point->step / 60;
        assert_at(dvec3_load(point->position), DVEC3(3 * time, 4 * time - 5 * time * time, 5),
                  0.05);
    }
    assert_int_equal(run_for(self, 1000)->trails->count, TRAIL_POINTS);
    assert_int_equal(settle(self)->trails->points[TRAIL_POINTS - 1].step, 1060);
    editor_close(self);
}

static void a_trail_follows_the_timeline_and_outlasts_its_run(void **state) {
    editor *self = editor_open(RIG);
    runner *run = self->document->runner;
    (void)state;
    set_trail(self, "shot", true);
    run_for(self, 60);
    runner_seek(run, 20);
    assert_int_equal(count_segments(self), 20);
    runner_seek(run, 50);
    assert_int_equal(count_segments(self), 50);
    runner_stop(run, false);
    assert_int_equal(count_segments(self), 60);
    run_for(self, 40);
    assert_int_equal(count_segments(self), 40);

    /* Steps that a seek passes over unrecorded leave a gap, and no false straight line. */
    runner_seek(run, 10);
    run_for(self, 2);
    runner_seek(run, 30);
    run_for(self, 3);
    assert_int_equal(count_segments(self), 12 + 3);

    set_trail(self, "shot", false);
    assert_int_equal(settle(self)->trail_count, 0);
    set_trail(self, "wall", true);
    settle_refused(self, "a part that can move");
    set_trail(self, "shot", true);
    document_open(self->document, YARD, true);
    assert_int_equal(settle(self)->trail_count, 0);
    editor_close(self);
}

static void trails_have_a_limit(void **state) {
    editor *self = editor_open(RIG);
    cairn_id parts[MOST_TRAILS + 1];
    (void)state;
    FOR_EACH_OF (part, parts, COUNT_OF(parts)) {
        document_edit(self->document, "Add", 0, json_command("{'op': 'add', 'part': {" BALL "}}"));
        settle(self);
        *part = self->document->selection.active.id;
    }
    runner_set_trails(self->document->runner, parts, COUNT_OF(parts), true);
    settle_refused(self, "the limit is 32");
    assert_int_equal(settle(self)->trail_count, MOST_TRAILS);
    runner_clear_trails(self->document->runner);
    assert_int_equal(settle(self)->trail_count, 0);
    editor_close(self);
}

static double load_on(editor *self, const char *name) {
    const cairn_constraint_state *joint = constraint_of(self, name);
    const snapshot *moment = document_snapshot(self->document);
    return moment->loads->values[joint - moment->constraints];
}

static void loads_are_those_that_statics_gives(void **state) {
    editor *self = editor_open(RIG);
    runner *run = self->document->runner;
    (void)state;
    assert_null(settle(self)->loads);
    runner_set_load_measure(run, LOAD_FORCE);
    assert_close(settle(self)->loads->top, 0, 0);
    assert_close(run_for(self, 20)->loads->top, 500, 0);
    assert_close(load_on(self, "top"), 400, 4);
    assert_close(load_on(self, "link"), 100, 1);

    /* The rods are drawn first: the top one between yellow and red, and the other blue. */
    byte_buffer lines = draw_gauges(self);
    const cairn_render_line *rods = LIST_ITEMS(&lines, cairn_render_line);
    assert_true(rods[0].color[0] > 0.9 && rods[0].color[2] < 0.1);
    assert_true(rods[1].color[0] < 0.1 && rods[1].color[2] > 0.7);
    buffer_release(&lines);

    runner_set_load_measure(run, LOAD_TORQUE);
    assert_close(load_on(self, "shoulder"), 100, 1);
    runner_set_load_measure(run, LOAD_STRENGTH);
    assert_close(load_on(self, "top"), 0.25, 0.01);
    assert_close(load_on(self, "shoulder"), 0.8, 0.01);
    assert_close(load_on(self, "link"), NO_LOAD, 0);
    inspect(self, ITEM_CONSTRAINT, "top");
    document_set(self->document, ITEM_CONSTRAINT, 0, json("{'break_force': 800}"));
    run_for(self, 5);
    assert_close(load_on(self, "top"), 0.5, 0.02);
    document_set(self->document, ITEM_CONSTRAINT, 0, json("{'break_force': 100}"));
    run_for(self, 5);
    assert_close(load_on(self, "top"), NO_LOAD, 0);

    runner_set_load_measure(run, LOAD_FORCE);
    runner_stop(run, false);
    assert_close(settle(self)->loads->top, 0, 0);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_has_every_step_and_changes_no_run),
        cmocka_unit_test(a_trail_follows_the_timeline_and_outlasts_its_run),
        cmocka_unit_test(trails_have_a_limit),
        cmocka_unit_test(loads_are_those_that_statics_gives),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
