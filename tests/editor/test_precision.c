/* Measuring, snapping and aligning. */
#include "fixture.h"

#include "document/locks.h"
#include "tools/align.h"

#include <formats/list.h>

#define BOX(x, y, z) "'shape': {'type': 'box', 'size': [" #x ", " #y ", " #z "]}"
/* The table's top is at y = 1.1, and it spans x from 1.03 to 3.03 and z from -0.93 to 1.07. */
static const char BENCH[] =
    "{'cairn': 1, 'parts': [{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
    " {'name': 'table', " BOX(
        2, 1.1,
        2) ", 'position': [2.03, 0.55, 0.07]},"
           " {'name': 'crate', " BOX(
               0.6, 0.6,
               0.6) ", 'position': [-2, 0.3, 0]},"
                    " {'name': 'ball', 'shape': {'type': 'sphere', 'radius': 0.4}, 'position': "
                    "[-1, 0.4, 3]},"
                    " {'name': 'ramp', 'shape': {'type': 'wedge', 'size': [2, 1, 2]}, 'position': "
                    "[-4, 0.5, -4]}],"
                    " 'app': {'cairn.scene': {'entities': ["
                    "{'name': 'eye', 'camera': {'position': [0, 6, 10], 'target': [0, 0.5, 0]}},"
                    " {'name': 'lamp', 'light': {}, 'transform': {'position': [5, 4, -3]}}]}}}";
static const double EXACT = 1e-5; /* m: sizes and normals are floats */
static const dvec3 ON_CRATE = {-2.25, 0.6, 0.25};

static void assert_labels(editor *self, size_t count, const char *last) {
    settle(self);
    byte_buffer labels = toolbox_labels(self->toolbox);
    assert_int_equal(LIST_COUNT(&labels, tool_label), count);
    if (count)
        assert_string_equal(LIST_ITEMS(&labels, tool_label)[count - 1].text.text, last);
}

static void a_ruler_snaps_to_corners_middles_and_centres(void **state) {
    editor *self = editor_open(BENCH);
    char *before = world_text(self);
    (void)state;
    use_tool(self, "measure");
    click(self, DVEC3(1.06, 1.1, 1.04));
    click(self, DVEC3(3, 1.1, -0.9));
    assert_labels(self, 1, "2.8284 m");
    assert_non_null(strstr(toolbox_hint(self->toolbox), "x 2 m, y 0 m, z -2 m"));

    /* From the middle of a face to just outside the middle of an edge. */
    drag(self, DVEC3(2, 1.1, 0.1), DVEC3(3.08, 1.1, 0.07), 0);
    assert_labels(self, 2, "1 m");
    drag(self, ON_CRATE, DVEC3(-1, 0.7, 3.2), CAIRN_MODIFIER_SHIFT);
    assert_labels(self, 3, "3.1639 m");
    drag(self, DVEC3(1.06, 1.1, 1.04), DVEC3(3, 1.1, 1.04), CAIRN_MODIFIER_CONTROL);
    assert_labels(self, 4, "1.94 m");

    set_choice(self, "Measure", "Angle");
    click(self, DVEC3(1.06, 1.1, 1.04));
    click(self, DVEC3(3, 1.1, -0.9));
    click(self, DVEC3(3, 1.1, 1.04));
    assert_labels(self, 5, "45°");
    assert_true(toolbox_key(self->toolbox, CAIRN_KEY_ESCAPE, 0));
    assert_labels(self, 0, NULL);
    assert_world_is(self, before);
    free(before);
    editor_close(self);
}

static void a_ruler_rides_on_its_parts(void **state) {
    editor *self = editor_open(BENCH);
    (void)state;
    use_tool(self, "measure");
    for (int count = 0; count < 20; count++)
        drag(self, ON_CRATE, DVEC3(2, 1.1, 0.5), CAIRN_MODIFIER_SHIFT);
    select_parts(self, "crate");
    document_set(self->document, ITEM_PART, 0, json("{'position': [2.03, 3.55, 4.07]}"));
    assert_labels(self, 16, "5 m");
    document_delete(self->document);
    assert_labels(self, 0, NULL);
    editor_close(self);
}

static editor *open_to_snap(const char *target) {
    editor *self = editor_open(BENCH);
    use_tool(self, "move");
    set_choice(self, "Snap to", target);
    return self;
}

static void a_dragged_part_lands_on_faces_centres_and_corners(void **state) {
    static const struct {
        const char *target;
        dvec3 pointed, wanted;
    } cases[] = {
        {"Grid", {2.2, 0.6, 0.2}, {2.5, 0.3, 0}},
        {"Faces", {2.55, 1.1, 0.45}, {2.5, 1.4, 0.5}},
        {"Faces", {1.55, 0.8, 1.07}, {1.5, 0.8, 1.37}},
        {"Face centres", {2.55, 1.1, 0.45}, {2.03, 1.4, 0.07}},
        {"Face centres", {1.55, 0.8, 1.07}, {2.03, 0.55, 1.37}},
        {"Centres", {1.55, 0.8, 1.07}, {2.03, 0.55, 0.07}},
        /* The corner that is held is the top, left, front one. */
        {"Corners", {2.9, 1.1, 0.9}, {3.33, 0.8, 0.77}},
    };
    (void)state;
    FOR_EACH_OF (each, cases, COUNT_OF(cases)) {
        editor *self = open_to_snap(each->target);
        drag(self, ON_CRATE, each->pointed, 0);
        assert_at(pose_of(self, "crate").position, each->wanted, EXACT);
        document_undo(self->document);
        assert_at(pose_of(self, "crate").position, DVEC3(-2, 0.3, 0), 0);
        editor_close(self);
    }
}

static void a_ball_touches_the_middle_of_a_slope(void **state) {
    editor *self = open_to_snap("Face centres");
    (void)state;
    drag(self, DVEC3(-1, 0.7, 3.2), DVEC3(-4.3, 0.65, -4.3), 0);
    dvec3 normal = dvec3_normalize(DVEC3(0, 2, 1));
    assert_at(pose_of(self, "ball").position, dvec3_add_scaled(DVEC3(-4, 0.5, -4), normal, 0.4),
              EXACT);
    editor_close(self);
}

static void a_crate_turns_to_lie_on_a_slope_and_back(void **state) {
    editor *self = open_to_snap("Faces");
    dvec3 normal = dvec3_normalize(DVEC3(0, 2, 1)), on_slope = DVEC3(-4.3, 0.65, -4.3);
    (void)state;
    point_at(self, CAIRN_POINTER_PRESS, ON_CRATE, 0);
    for (int event = 0; event < 3; event++)
        point_at(self, CAIRN_POINTER_MOVE, on_slope, 0);
    dtransform crate = pose_of(self, "crate");
    assert_at(dtransform_axis(crate, 1), normal, EXACT);
    assert_close(dvec3_dot(dvec3_sub(crate.position, on_slope), normal), 0.3, EXACT);
    point_at(self, CAIRN_POINTER_RELEASE, DVEC3(2.55, 1.1, 0.45), 0);
    assert_at(pose_of(self, "crate").position, DVEC3(2.5, 1.4, 0.5), EXACT);
    assert_close(pose_of(self, "crate").rotation.w, 1, 1e-9);
    editor_close(self);
}

static void an_arrow_snaps_along_its_own_axis_only(void **state) {
    editor *self = open_to_snap("Faces");
    (void)state;
    select_parts(self, "crate");
    dvec3 arrow = DVEC3(-2 + 60 * point_size(self, DVEC3(-2, 0.3, 0)), 0.3, 0);
    drag(self, arrow, DVEC3(1.03, 0.8, 0.2), 0);
    assert_at(pose_of(self, "crate").position, DVEC3(0.73, 0.3, 0), EXACT);
    document_undo(self->document);

    set_choice(self, "Snap to", "Centres");
    drag(self, arrow, DVEC3(2.5, 1.1, 0.5), 0);
    assert_at(pose_of(self, "crate").position, DVEC3(2.03, 0.3, 0), EXACT);
    editor_close(self);
}

static void a_machine_does_not_snap_to_its_own_wheels(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    use_tool(self, "move");
    set_choice(self, "Snap to", "Centres");
    set_option(self, "Snap", 0);
    drag(self, DVEC3(1.2, 0.8, 0.3), DVEC3(1.2, 0.8, 0.9), 0);
    assert_at(pose_of(self, "body").position, DVEC3(0, 0.6, 0.6), 1e-3);
    editor_close(self);
}

static void parts_line_up_with_the_one_picked_last(void **state) {
    static const struct {
        alignment kind;
        int axis;
        dvec3 crate, ball;
    } cases[] = {
        {ALIGN_LOW_SIDES, 0, {1.33, 0.3, 0}, {1.43, 0.4, 3}},
        {ALIGN_CENTRES, 2, {-2, 0.3, 0.07}, {-1, 0.4, 0.07}},
        {ALIGN_HIGH_SIDES, 1, {-2, 0.8, 0}, {-1, 0.7, 3}},
        {ALIGN_GAPS, 0, {-2, 0.3, 0}, {-0.335, 0.4, 3}},
    };
    editor *self = editor_open(BENCH);
    char *before = world_text(self);
    (void)state;
    FOR_EACH_OF (each, cases, COUNT_OF(cases)) {
        select_parts(self, "crate,ball,table");
        align_selection(self->document, each->kind, each->axis);
        assert_at(pose_of(self, "crate").position, each->crate, EXACT);
        assert_at(pose_of(self, "ball").position, each->ball, EXACT);
        assert_at(pose_of(self, "table").position, DVEC3(2.03, 0.55, 0.07), 0);
        /* Doing it again finds nothing to do, and so adds nothing to undo. */
        align_selection(self->document, each->kind, each->axis);
        document_undo(self->document);
        assert_world_is(self, before);
    }
    select_parts(self, "crate");
    align_selection(self->document, ALIGN_CENTRES, 0);
    settle_refused(self, "select the parts to move");
    select_parts(self, "crate,ball");
    align_selection(self->document, ALIGN_GAPS, 0);
    settle_refused(self, "three");
    free(before);
    editor_close(self);
}

static void a_locked_model_turns_a_part_and_places_a_lamp(void **state) {
    editor *self = editor_open(BENCH);
    (void)state;
    select_parts(self, "table");
    document_set(self->document, ITEM_PART, 0, json("{'rotation': [0, 0.6, 0, 0.8]}"));
    const item items[] = {named(self, ITEM_ENTITY, "lamp"), named(self, ITEM_PART, "crate"),
                          named(self, ITEM_PART, "table")};
    document_set_mark(self->document, &items[2], 1, MARK_LOCKED, true);
    document_select(self->document, SELECT_ONLY, items, COUNT_OF(items));
    settle(self);
    align_selection(self->document, ALIGN_ROTATIONS, 0);
    assert_at(dquat_vector(pose_of(self, "crate").rotation), DVEC3(0, 0.6, 0), EXACT);
    assert_at(pose_of(self, "crate").position, DVEC3(-2, 0.3, 0), EXACT);

    align_selection(self->document, ALIGN_CENTRES, 0);
    dtransform lamp;
    settle(self);
    assert_true(item_pose(self->document, items[0], &lamp));
    assert_at(lamp.position, DVEC3(2.03, 4, -3), EXACT);
    editor_close(self);
}

static void a_machine_is_aligned_whole_and_stays_jointed(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    const item items[] = {named(self, ITEM_ENTITY, "car"), named(self, ITEM_PART, "body"),
                          named(self, ITEM_PART, "bob")};
    document_select(self->document, SELECT_ONLY, items, COUNT_OF(items));
    align_selection(self->document, ALIGN_CENTRES, 0);
    assert_at(pose_of(self, "body").position, DVEC3(-3, 0.6, 0), EXACT);
    assert_at(pose_of(self, "w1").position, DVEC3(-1.8, 0.4, 0.9), EXACT);

    /* The wheel is the model, so the body does not carry it off. */
    select_parts(self, "body,w1");
    align_selection(self->document, ALIGN_CENTRES, 1);
    assert_close(pose_of(self, "body").position.y, 0.4, EXACT);
    assert_close(pose_of(self, "w1").position.y, 0.4, EXACT);
    assert_close(worst_joint_gap(self), 0, EXACT);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ruler_snaps_to_corners_middles_and_centres),
        cmocka_unit_test(a_ruler_rides_on_its_parts),
        cmocka_unit_test(a_dragged_part_lands_on_faces_centres_and_corners),
        cmocka_unit_test(a_ball_touches_the_middle_of_a_slope),
        cmocka_unit_test(a_crate_turns_to_lie_on_a_slope_and_back),
        cmocka_unit_test(an_arrow_snaps_along_its_own_axis_only),
        cmocka_unit_test(a_machine_does_not_snap_to_its_own_wheels),
        cmocka_unit_test(parts_line_up_with_the_one_picked_last),
        cmocka_unit_test(a_locked_model_turns_a_part_and_places_a_lamp),
        cmocka_unit_test(a_machine_is_aligned_whole_and_stays_jointed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
