/* Prefabs: every edit of a source reaches its copies. A new world is seen from +x and +z. */
#include "fixture.h"

#include "document/joint_looks.h"
#include "document/stopping.h"
#include "document/transform.h"
#include "prefabs/census.h"
#include "prefabs/prefabs.h"
#include "shelf/keeping.h"

#include <formats/error.h>
#include <formats/list.h>

static const char MILL[] =
    "{'cairn': 1, 'parts': [{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
    " {'name': 'base', 'shape': {'type': 'box', 'size': [2, 1, 1]}, 'position': [0, 0.5, 0]},"
    " {'name': 'rotor', 'shape': {'type': 'box', 'size': [1, 0.1, 0.2]}, 'position': [0.5, 1.2, "
    "0]},"
    " {'name': 'idler', 'shape': {'type': 'sphere', 'radius': 0.1}, 'position': [-0.5, 1.2, 0]}],"
    "'constraints': [{'name': 'shaft', 'type': 'hinge', 'a': 'base', 'b': 'rotor',"
    "  'motor': {'speed': 0, 'max_force': 500}},"
    " {'name': 'pin', 'type': 'hinge', 'a': 'base', 'b': 'idler'},"
    " {'name': 'mesh', 'type': 'gear', 'a': 'shaft', 'b': 'pin', 'ratio': 2},"
    " {'name': 'leash', 'type': 'rope', 'b': 'base', 'at_a': [1, 4, 0], 'length': 5}],"
    "'forces': [{'name': 'air', 'type': 'drag', 'part': 'rotor', 'linear': 1}],"
    "'app': {'cairn.scene': {'entities': [{'name': 'paint', 'material': {'color': [1, 0, 0]}},"
    " {'parent': 'paint', 'part': 'rotor', 'bindings': [{'key': 'w', 'constraint': 'shaft',"
    "  'property': 'motor.speed', 'value': 3}]}]}}}";

static void place_copy(editor *self, dvec3 at, double turn) {
    shelf_take(self->document, "mill",
               &(assembly_origin){.prefab = named(self, ITEM_ENTITY, "base prefab").id});
    use_tool(self, "stamp");
    set_option(self, "Turn", turn);
    click(self, at);
    settle(self);
}

/* The source, a copy, and a copy that is turned by a right angle. */
static editor *open_three_mills(void) {
    editor *self = editor_open(MILL);
    select_parts(self, "base,rotor,idler");
    document_make_prefab(self->document);
    place_copy(self, DVEC3(-3, 0, 2), 0);
    place_copy(self, DVEC3(3, 0, -3), 90);
    assert_int_equal(settle(self)->part_count, 9);
    return self;
}

static void set(editor *self, item_kind kind, const char *name, const char *values) {
    inspect(self, kind, name);
    document_set(self->document, kind, 0, json(values));
}

static double number_of(editor *self, item_kind kind, const char *name, const char *key) {
    return value_number(value_get(inspect(self, kind, name)->value, key));
}

static void move_selection(editor *self, uint64_t gesture, dvec3 by, double angle) {
    document_transform(self->document, "Move", gesture,
                       &(selection_transform){.from = DTRANSFORM_IDENTITY,
                                              .to = {by, dquat_about(DVEC3_UP, angle)},
                                              .scale = DVEC3_ONE});
}

/* Comparing a copy with its source */

typedef struct comparison {
    cairn_id source, copy;
} comparison;

static bool same_but_for_place(arena *memory, cairn_value a, cairn_value b) {
    static const char *const own[] = {"id",      "name",    "position", "rotation", "a",
                                      "b",       "part",    "parent",   "bindings", "constraint",
                                      "frame_a", "frame_b", "length",   "over_a",   "over_b"};
    FOR_EACH_OF (key, own, COUNT_OF(own)) {
        value_remove(memory, &a, *key);
        value_remove(memory, &b, *key);
    }
    return value_equal(&a, &b);
}

static dvec3 seen_from_first(const fragment *piece, size_t index, dvec3 point) {
    const cairn_value *parts = piece->objects[ITEM_PART].items;
    return dtransform_local_point(pose_from_value(parts),
                                  dtransform_point(pose_from_value(parts + index), point));
}

static bool compare(job *work, simulation_context *sim, cairn_error *error) {
    const comparison *roots = work->data;
    census taken = census_take(sim, &work->memory);
    fragment source = census_read_source(&taken, roots->source);
    fragment copy = census_read_source(&taken, roots->copy);
    for (item_kind kind = 0; kind < ITEM_RESOURCE; kind++) {
        const cairn_value *ours = &source.objects[kind], *theirs = &copy.objects[kind];
        if (ours->count != theirs->count)
            return error_set(error, "the %s counts are %u and %u", item_key(kind), ours->count,
                             theirs->count);
        FOR_EACH_VALUE (object, ours) {
            bool has_twin = false;
            FOR_EACH_VALUE (other, theirs)
                has_twin |= same_but_for_place(&work->memory, *object, *other);
            if (!has_twin)
                return error_set(error, "%s %d has no like", item_key(kind),
                                 (int)id_of(object, "id"));
        }
    }
    for (size_t index = 0; index < source.objects[ITEM_PART].count; index++)
        if (dvec3_distance(seen_from_first(&source, index, DVEC3(1, 2, 3)),
                           seen_from_first(&copy, index, DVEC3(1, 2, 3))) > 1e-3)
            return error_set(error, "part %zu is out of place", index);
    return true;
}

static void assert_follows(editor *self, const char *copy) {
    comparison roots = {named(self, ITEM_ENTITY, "base prefab").id,
                        named(self, ITEM_ENTITY, copy).id};
    runner_post_data(self->document->runner, (job){.run = compare}, &roots, sizeof roots);
    settle(self);
}

static void assert_all_follow(editor *self) {
    assert_follows(self, "base prefab 2");
    assert_follows(self, "base prefab 3");
}

/* Tests */

static void each_edit_reaches_the_copies_in_one_step(void **state) {
    static const struct {
        item_kind kind;
        const char *name, *values;
    } edits[] = {
        {ITEM_PART, "base", "{'friction': 0.1, 'mass': 70}"},
        {ITEM_PART, "base", "{'mass': null}"},
        {ITEM_PART, "rotor", "{'shape': {'type': 'capsule', 'radius': 0.1, 'length': 0.1}}"},
        {ITEM_PART, "rotor", "{'position': [0.8, 1.5, 0.2]}"},
        {ITEM_CONSTRAINT, "shaft", "{'motor': {'max_force': null, 'position': 1}}"},
        {ITEM_CONSTRAINT, "mesh", "{'ratio': -3}"},
        {ITEM_FORCE, "air", "{'quadratic': 2}"},
        {ITEM_ENTITY, "base prefab", "{'material': {'pattern': 'grain'}}"},
    };
    editor *self = open_three_mills();
    (void)state;
    assert_all_follow(self);
    FOR_EACH_OF (each, edits, COUNT_OF(edits)) {
        char *before = world_text(self);
        set(self, each->kind, each->name, each->values);
        assert_all_follow(self);
        char *after = world_text(self);
        assert_string_not_equal(before, after);
        document_undo(self->document);
        assert_world_is(self, before);
        document_redo(self->document);
        assert_world_is(self, after);
        free(before);
        free(after);
    }
    assert_at(pose_of(self, "base 3").position, DVEC3(3, 0.5, -3), 1e-6);
    assert_at(pose_of(self, "rotor 3").position, DVEC3(3.2, 1.5, -3.8), 1e-5);
    assert_close(worst_joint_gap(self), 0, 1e-5);
    editor_close(self);
}

static void a_copy_keeps_its_place_and_its_own_edits(void **state) {
    editor *self = open_three_mills();
    (void)state;
    set(self, ITEM_PART, "base 2", "{'friction': 2, 'restitution': 0.5}");
    set(self, ITEM_PART, "base", "{'restitution': 0.25}");
    assert_close(number_of(self, ITEM_PART, "base 2", "friction"), 2, 0);
    assert_close(number_of(self, ITEM_PART, "base 2", "restitution"), 0.25, 0);
    assert_null(value_get(inspect(self, ITEM_PART, "base")->value, "friction"));

    /* By its root or by its parts, moving a source as a whole moves only the source. */
    dvec3 anchor = dvec3_load(constraint_of(self, "leash 2")->at_a);
    inspect(self, ITEM_ENTITY, "base prefab");
    move_selection(self, 0, DVEC3(0, 0, 7), 1);
    select_parts(self, "base,rotor,idler");
    move_selection(self, 0, DVEC3(1, 0, 0), -0.3);
    assert_at(pose_of(self, "base 2").position, DVEC3(-3, 0.5, 2), 1e-6);
    assert_at(dvec3_load(constraint_of(self, "leash 2")->at_a), anchor, 0);

    /* A drag is one step, for the copies too. */
    char *before = world_text(self);
    uint64_t gesture = document_begin_gesture(self->document);
    select_parts(self, "idler");
    for (int stage = 1; stage <= 3; stage++) {
        move_selection(self, gesture, DVEC3(0, stage, 0), 0);
        assert_at(pose_of(self, "idler 2").position, DVEC3(-3.5, 1.2 + stage, 2), 1e-5);
    }
    document_undo(self->document);
    assert_world_is(self, before);
    free(before);
    editor_close(self);
}

static void parts_and_joints_are_added_and_removed(void **state) {
    editor *self = open_three_mills();
    (void)state;
    use_tool(self, "wheel");
    click(self, DVEC3(0.5, 0.3, 0.5));
    assert_int_equal(settle(self)->part_count, 15);
    assert_int_equal(self->document->selection.count, 2);
    assert_all_follow(self);
    assert_close(pose_of(self, "wheel 6").position.y, 0.45, 1e-5); /* lifted, as the source was */
    assert_close(worst_joint_gap(self), 0, 1e-5);

    inspect(self, ITEM_CONSTRAINT, "pin");
    document_delete(self->document);
    assert_all_follow(self);
    inspect(self, ITEM_CONSTRAINT, "shaft");
    document_show_joints(self->document, false);
    assert_all_follow(self);
    assert_false(document_shows_joint(self->document, named(self, ITEM_CONSTRAINT, "shaft 3").id));
    select_parts(self, "rotor,wheel");
    document_delete(self->document);
    assert_int_equal(settle(self)->part_count, 9);
    assert_all_follow(self);
    editor_close(self);
}

static void a_copy_can_be_duplicated_or_unlinked_and_outlives_its_source(void **state) {
    editor *self = open_three_mills();
    (void)state;
    select_parts(self, "base 2,rotor 2,idler 2");
    document_duplicate(self->document);
    settle(self);
    select_parts(self, "base,rotor,idler,base 3,rotor 3,idler 3");
    document_duplicate(self->document);
    settle(self);
    select_parts(self, "rotor 2");
    document_unlink_prefabs(self->document);
    set(self, ITEM_PART, "base", "{'friction': 3}");
    assert_null(value_get(inspect(self, ITEM_PART, "base 2")->value, "friction"));
    assert_follows(self, "base prefab 3");
    assert_follows(self, "base prefab 4");
    assert_follows(self, "base prefab 5");
    assert_follows(self, "base prefab 6");

    select_parts(self, "base 3");
    document_make_prefab(self->document);
    settle_refused(self, "in a prefab already");

    select_parts(self, "base,rotor,idler");
    document_delete(self->document);
    assert_int_equal(settle(self)->part_count, 15);
    char *text = world_text(self);
    assert_null(strstr(text, "\"follows\""));
    assert_null(strstr(text, "\"prefab\""));
    free(text);
    document_undo(self->document);
    set(self, ITEM_PART, "base", "{'friction': 4}");
    assert_follows(self, "base prefab 4");
    editor_close(self);
}

static void a_mirror_image_follows_nothing(void **state) {
    editor *self = open_three_mills();
    (void)state;
    select_parts(self, "base 3,rotor 3,idler 3");
    document_mirror(self->document, 2);
    item image = named(self, ITEM_PART, "base 4");
    assert_int_equal(document_prefab_of(self->document, image).root, 0);
    editor_close(self);
}

static void prefabs_are_saved_and_run_and_are_tuned_in_a_run(void **state) {
    editor *self = open_three_mills();
    (void)state;
    document_save(self->document, "mills.cairn");
    settle(self);
    editor_close(self);
    self = editor_open("mills.cairn");
    runner_step(self->document->runner, 1);
    runner_key(self->document->runner, "w", 1);
    runner_step(self->document->runner, 30);
    double angle = constraint_of(self, "shaft 3")->coordinate;
    assert_close(angle, 1.5, 0.2);
    set(self, ITEM_PART, "rotor", "{'density': 500}");
    assert_close(constraint_of(self, "shaft 3")->coordinate, angle, 1e-6);
    document_stop(self->document, STOP_KEEPING_CHANGES);
    assert_close(number_of(self, ITEM_PART, "rotor 3", "density"), 500, 0);
    assert_all_follow(self);
    editor_close(self);
}

static void a_copy_that_cannot_follow_refuses_the_whole_edit(void **state) {
    editor *self = open_three_mills();
    (void)state;
    document_edit(
        self->document, "Fix", 0,
        json_command(
            "{'op': 'add', 'constraint': {'type': 'fixed', 'a': 'rotor 2', 'b': 'idler 2'}}"));
    char *before = world_text(self);
    document_edit(
        self->document, "Motor", 0,
        json_command("{'op': 'add', 'constraint': {'type': 'motor', 'a': 'idler', 'b': 'rotor'}}"));
    settle_refused(self, "copies cannot follow");
    assert_world_is(self, before);
    assert_string_equal(settle(self)->file.undo, "Fix");
    free(before);
    editor_close(self);
}

static void random_edits_of_a_source_keep_its_copy_alike(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        static const char *const changes[] = {"{'friction': 0.3}", "{'position': [null, 3, null]}",
                                              "{'shape': {'type': 'box', 'size': [1, 2, 0.5]}}",
                                              "{'rotation': [0.6, 0, 0, 0.8]}"};
        uint64_t random = seed;
        editor *self = open_three_mills();
        cairn_id root = named(self, ITEM_ENTITY, "base prefab").id;
        for (int step = 0; step < 25; step++) {
            const snapshot *moment = settle(self);
            item own[2];
            size_t count = 0, in_source = 0;
            FOR_EACH_OF (part, moment->parts, moment->part_count) {
                item next = {ITEM_PART, part->id};
                if (document_prefab_of(self->document, next).root != root)
                    continue;
                in_source++;
                if (count < 2)
                    own[count++] = next;
                else if (random_below(&random, 2))
                    own[random_below(&random, 2)] = next;
            }
            uint32_t way = random_below(&random, 7);
            document_select(self->document, SELECT_ONLY, own + (way < 2 ? 0 : 1), way < 2 ? 2 : 1);
            if (way == 0)
                document_attach(self->document);
            else if (way <= 2)
                document_duplicate(self->document);
            else if (way == 3 && in_source > 2)
                document_delete(self->document);
            else if (way == 4)
                move_selection(self, 0, DVEC3(0.5, 0, 0), 0.7);
            else
                document_set(self->document, ITEM_PART, 0,
                             json(changes[random_below(&random, COUNT_OF(changes))]));
            assert_all_follow(self);
        }
        editor_close(self);
    }
}

static void any_edits_among_prefabs_can_be_undone(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t random = seed;
        editor *self = open_three_mills();
        document_save(self->document, "start.cairn");
        char *before = world_text(self);
        self->tolerant = true;
        for (int step = 0; step < 40; step++)
            random_edit(self, &random);
        self->errors = 0;
        self->tolerant = false;
        while (settle(self)->file.dirty)
            document_undo(self->document);
        assert_world_is(self, before);
        free(before);
        editor_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_reaches_the_copies_in_one_step),
        cmocka_unit_test(a_copy_keeps_its_place_and_its_own_edits),
        cmocka_unit_test(parts_and_joints_are_added_and_removed),
        cmocka_unit_test(a_copy_can_be_duplicated_or_unlinked_and_outlives_its_source),
        cmocka_unit_test(a_mirror_image_follows_nothing),
        cmocka_unit_test(prefabs_are_saved_and_run_and_are_tuned_in_a_run),
        cmocka_unit_test(a_copy_that_cannot_follow_refuses_the_whole_edit),
        cmocka_unit_test(random_edits_of_a_source_keep_its_copy_alike),
        cmocka_unit_test(any_edits_among_prefabs_can_be_undone)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
