/* The orthographic view, cameras made from the view, and how many gizmos it shows. */
#include "fixture.h"

#include <formats/list.h>

#define CUBE "'shape': {'type': 'box', 'size': [1, 1, 1]}"
/* A pea is far ahead of the camera, one cube is just in front of it, and a wall is behind it. */
static const char DEEP[] =
    "{'cairn': 1, 'parts': [{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
    " {'name': 'middle', " CUBE ", 'position': [-1, 0.5, 0]},"
    " {'name': 'near', " CUBE ", 'position': [2, 0.5, 8]},"
    " {'name': 'wall', 'shape': {'type': 'box', 'size': [9, 9, 1]}, 'position': [0, 1, 60]},"
    " {'name': 'pea', 'shape': {'type': 'sphere', 'radius': 0.05}, 'position': [-2, 1, -60]}],"
    " 'app': {'cairn.scene': {'entities': ["
    "{'camera': {'position': [0, 0.5, 10], 'target': [0, 0.5, 0]}}]}}}";

static double random_within(uint64_t *random, double reach) {
    return reach * (random_below(random, 20001) / 10000.0 - 1);
}

static dvec3 seen_at(const editor *self, dvec3 place) {
    pixel seen;
    lens view = viewport_lens(self->viewport);
    assert_true(lens_project(&view, place, &seen));
    return DVEC3(seen.x, seen.y, 0);
}

static dvec3 focus_of(const editor *self) {
    double focus[3];
    viewport_focus(self->viewport, focus);
    return dvec3_load(focus);
}

static void depth_changes_neither_place_nor_size(void **state) {
    editor *self = editor_open(YARD);
    uint64_t random = 3;
    (void)state;
    double size = point_size(self, focus_of(self));
    viewport_set_orthographic(self->viewport, true);
    assert_close(point_size(self, focus_of(self)), size, 1e-12);
    for (int round = 0; round < 200; round++) {
        viewport_orbit(self->viewport, (float)random_within(&random, 300),
                       (float)random_within(&random, 100));
        float notches = (float)random_within(&random, 2);
        viewport_zoom(self->viewport, notches);
        size *= pow(0.85, notches);
        lens view = viewport_lens(self->viewport);
        dvec3 place = dtransform_point(
            view.eye, DVEC3(random_within(&random, 20), random_within(&random, 20), -101));
        dvec3 deeper = dvec3_add_scaled(place, lens_forward(&view), random_within(&random, 100));
        dvec3 seen = seen_at(self, place);
        assert_at(seen_at(self, deeper), seen, 1e-6);
        assert_close(lens_point_size(&view, deeper) / size, 1, 1e-6);
        ray sight = lens_ray(&view, (pixel){seen.x, seen.y});
        assert_at(sight.direction, lens_forward(&view), 1e-12);
        assert_at(lens_point_at_depth(&view, sight, -dtransform_local_point(view.eye, deeper).z),
                  deeper, 1e-8);

        viewport_pan(self->viewport, 7, -3);
        assert_at(seen_at(self, deeper), DVEC3(seen.x + 7, seen.y - 3, 0), 1e-6);
    }
    viewport_set_mode(self->viewport, CAMERA_ENTITY);
    assert_false(viewport_is_orthographic(self->viewport));
    editor_close(self);
}

static void an_axis_view_is_orthographic_until_it_is_orbited(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    for (int was_chosen = 0; was_chosen < 2; was_chosen++) {
        viewport_set_orthographic(self->viewport, was_chosen);
        for (int axis = 0; axis < 2; axis++) {
            viewport_look_along(self->viewport, axis, true);
            viewport_set_orthographic_until_turned(self->viewport);
        }
        viewport_pan(self->viewport, 10, 10);
        viewport_zoom(self->viewport, 1);
        assert_true(viewport_is_orthographic(self->viewport));
        viewport_orbit(self->viewport, 10, 0);
        assert_int_equal(viewport_is_orthographic(self->viewport), was_chosen);
    }
    editor_close(self);
}

static void it_picks_and_drags_at_any_depth(void **state) {
    static const char *const names[] = {"middle", "near", "pea"};
    editor *self = editor_open(DEEP);
    (void)state;
    viewport_set_orthographic(self->viewport, true);
    viewport_zoom(self->viewport, 8); /* which takes the eye past the near cube */
    FOR_EACH_OF (name, names, COUNT_OF(names)) {
        click(self, pose_of(self, *name).position);
        assert_int_equal(self->document->selection.active.id, named(self, ITEM_PART, *name).id);
    }
    drag(self, DVEC3(-3, 3, 0), DVEC3(3, 0.1, 0), 0);
    assert_int_equal(self->document->selection.count, 3);

    /* From the side, a drag of the part itself is in the upright plane. */
    select_parts(self, "near");
    drag(self, DVEC3(2, 0.5, 8), DVEC3(3, 2.5, 8), 0);
    assert_at(pose_of(self, "near").position, DVEC3(3, 2.5, 8), 1e-6);
    use_tool(self, "move");
    dvec3 arrow = DVEC3(3 + 60 * point_size(self, DVEC3_ZERO), 2.5, 8);
    drag(self, arrow, dvec3_add(arrow, DVEC3(-1.5, 0.7, 0)), 0);
    assert_at(pose_of(self, "near").position, DVEC3(1.5, 2.5, 8), 1e-6);

    /* At a shallow angle, the ground at the bottom of the picture is far behind the eye. */
    double ground[3];
    viewport_zoom(self->viewport, -8);
    viewport_orbit(self->viewport, 0, 6);
    settle(self);
    toolbox_pointer(self->toolbox,
                    &(pointer_event){.action = CAIRN_POINTER_MOVE, .x = 100, .y = 700});
    settle(self);
    assert_true(toolbox_surface(self->toolbox, ground));
    assert_close(ground[1], 0, 1e-4);
    assert_true(ground[2] > 100);
    editor_close(self);
}

static void a_camera_made_from_the_view_shows_the_same_picture(void **state) {
    static const dvec3 places[] = {{0.5, 0.5, 0.5}, {-1, 0, 0.3}};
    (void)state;
    for (int from_above = 0; from_above < 2; from_above++) {
        /* A world with no camera is framed at another angle than a camera's default. */
        editor *self = editor_open("{'cairn': 1, 'parts': [{" CUBE "}]}");
        viewport_orbit(self->viewport, 120, from_above ? 2000 : 10);
        const dvec3 before[] = {seen_at(self, places[0]), seen_at(self, places[1])};
        arena *memory = &self->document->scratch;
        document_edit(self->document, "Add camera", 0,
                      add_command(ITEM_ENTITY,
                                  RECORD_OF(memory, {"camera", viewport_as_component(self->viewport,
                                                                                     memory)})));
        settle(self);
        viewport_set_mode(self->viewport, CAMERA_ENTITY);
        for (size_t index = 0; index < COUNT_OF(places); index++)
            assert_at(seen_at(self, places[index]), before[index], 0.5);
        editor_close(self);
    }
}

static uint32_t count_lines(editor *self) {
    cairn_frame frame = {0};
    settle(self);
    toolbox_draw(self->toolbox, &frame);
    return frame.line_count;
}

static void a_large_machine_is_not_buried_in_gizmos(void **state) {
    enum { HINGES = 56 };
    editor *self = editor_open("{'cairn': 1, 'parts': [{'name': 'link 0', " CUBE "}]}");
    item hinges[HINGES];
    (void)state;
    for (int link = 1; link <= HINGES; link++) {
        const phrase commands[] = {
            phrase_of("{'op': 'add', 'part': {'name': 'link %d', " CUBE
                      ", 'position': [%d, 0, 0]}}",
                      link, link),
            phrase_of(
                "{'op': 'add', 'force': {'type': 'thrust', 'part': 'link %d', 'force': [0, 1, 0]}}",
                link),
            phrase_of(
                "{'op': 'add', 'constraint': {'type': 'hinge', 'a': 'link %d', 'b': 'link %d'}}",
                link - 1, link)};
        FOR_EACH_OF (command, commands, COUNT_OF(commands))
            document_edit(self->document, "Add", 0, json_command(command->text));
        settle(self);
        hinges[link - 1] = self->document->selection.active;
    }
    document_select(self->document, SELECT_ONLY, NULL, 0);
    uint32_t rings = count_lines(self);
    assert_true(rings <= 2 * HINGES * 12);
    document_select(self->document, SELECT_ONLY, hinges, 1);
    uint32_t gizmo = count_lines(self) - rings;
    assert_true(gizmo > 50);

    select_parts(self, "link 5");
    assert_in_range(count_lines(self), rings + 2 * gizmo, rings + 3 * gizmo);
    document_select_machine(self->document);
    assert_int_equal(count_lines(self), rings);
    document_select(self->document, SELECT_ONLY, hinges, HINGES);
    assert_int_equal(count_lines(self), rings + gizmo);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_changes_neither_place_nor_size),
        cmocka_unit_test(an_axis_view_is_orthographic_until_it_is_orbited),
        cmocka_unit_test(it_picks_and_drags_at_any_depth),
        cmocka_unit_test(a_camera_made_from_the_view_shows_the_same_picture),
        cmocka_unit_test(a_large_machine_is_not_buried_in_gizmos),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
