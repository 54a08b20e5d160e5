/* Where features meet: copying and deleting things that have looks, bindings, rules or locks. */
#include "fixture.h"

#include "document/joint_looks.h"
#include "document/locks.h"
#include "document/rule_edits.h"
#include "document/stopping.h"
#include "prefabs/prefabs.h"
#include "shelf/keeping.h"

#include <formats/list.h>

/* Two bars and the motor between them. */
#define LINKS(entities)                                                                           \
    "{'cairn': 1, 'shapes': {'bar': {'type': 'box', 'size': [0.8, 0.2, "                          \
    "0.2]}}, 'parts': [{'name': 'first', 'shape': 'bar', 'position': [0, 3, 0]}, {'name': "       \
    "'second', 'shape': 'bar', 'position': [1, 3, 0]}], 'constraints': [{'name': 'pin', 'type': " \
    "'hinge', 'a': 'first', 'b': 'second', 'at': [0.5, 3, 0], 'axis': [1, 0, 0], 'motor': "       \
    "{'speed': 0, 'max_force': 1000}}], 'app': {'cairn.scene': {'entities': [" entities           \
    "{'camera': {'position': [4, 9, 14], 'target': [0, 1, 0]}}]}}}"

static size_t count_entities(editor *self, uint32_t component) {
    size_t count = 0;
    settle(self);
    byte_buffer entities = document_entities(self->document);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        count += (entity->components & component) == component;
    return count;
}

static void assert_every_joint_has_one_hider(editor *self) {
    assert_int_equal(count_entities(self, CAIRN_COMPONENT_CONSTRAINT),
                     settle(self)->constraint_count);
    const snapshot *moment = settle(self);
    FOR_EACH_OF (joint, moment->constraints, moment->constraint_count)
        assert_false(document_shows_joint(self->document, joint->id));
}

static editor *open_with_hidden_pin(void) {
    editor *self = editor_open(LINKS(""));
    select_parts(self, "second");
    document_show_joints(self->document, false);
    assert_every_joint_has_one_hider(self);
    return self;
}

static void lock(editor *self, const char *part) {
    item locked = named(self, ITEM_PART, part);
    document_set_mark(self->document, &locked, 1, MARK_LOCKED, true);
}

static void repeat(editor *self, const char *parts, int count, dvec3 toward) {
    select_parts(self, parts);
    use_tool(self, "array");
    set_choice(self, "Pattern", "Linear");
    set_option(self, "Count", count);
    click(self, toward);
}

static void a_look_is_deleted_with_its_joint(void **state) {
    (void)state;
    editor *self = open_with_hidden_pin();
    char *before = world_text(self);
    const item doomed[] = {named(self, ITEM_PART, "first"), named(self, ITEM_PART, "second"),
                           named(self, ITEM_CONSTRAINT, "pin")};
    FOR_EACH_OF (next, doomed, COUNT_OF(doomed)) {
        document_select(self->document, SELECT_ONLY, next, 1);
        document_delete(self->document);
        assert_int_equal(count_entities(self, CAIRN_COMPONENT_CONSTRAINT), 0);
        document_undo(self->document);
        assert_world_is(self, before);
    }
    free(before);
    editor_close(self);
}

static void a_lock_on_a_part_does_not_hold_the_look_of_its_joint(void **state) {
    (void)state;
    editor *self = open_with_hidden_pin();
    lock(self, "second");
    select_parts(self, "first");
    document_show_joints(self->document, true);
    assert_int_equal(count_entities(self, CAIRN_COMPONENT_CONSTRAINT), 0);
    document_undo(self->document);
    select_parts(self, "first");
    document_delete(self->document);
    assert_int_equal(count_entities(self, CAIRN_COMPONENT_CONSTRAINT), 0);
    assert_int_equal(settle(self)->part_count, 1);
    editor_close(self);
}

static void a_look_is_copied_exactly_when_its_joint_is(void **state) {
    (void)state;
    editor *self = open_with_hidden_pin();
    document_duplicate(self->document);
    assert_int_equal(settle(self)->constraint_count, 1);
    assert_every_joint_has_one_hider(self);
    select_parts(self, "first");
    document_mirror(self->document, 0);
    assert_int_equal(settle(self)->constraint_count, 2);
    assert_every_joint_has_one_hider(self);
    editor_close(self);
}

static void joints_that_an_array_carries_on_have_looks(void **state) {
    (void)state;
    static const struct {
        const char *chosen;
        double aim;
    } cases[] = {{"second", 4}, {"first", -4}, {"first,second", 4}, {"first,second", -4}};
    FOR_EACH_OF (next, cases, COUNT_OF(cases)) {
        editor *self = open_with_hidden_pin();
        repeat(self, next->chosen, 3, DVEC3(next->aim, 3, 0));
        assert_int_equal(settle(self)->constraint_count, settle(self)->part_count - 1);
        assert_every_joint_has_one_hider(self);
        editor_close(self);
    }
}

#define DRIVEN_LINKS                                                                         \
    LINKS("{'part': 'second', 'bindings': [{'key': 'w', 'constraint': 'pin', 'property': "   \
          "'motor.speed', 'value': 2}]}, {'rule': {'when': {'type': 'break', 'constraint': " \
          "'pin'}, 'do': [{'type': 'count'}]}}, ")

static void joints_that_an_array_carries_on_answer_the_same_keys(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        editor *self = editor_open(DRIVEN_LINKS);
        repeat(self, way > 0 ? "second" : "first", 4, DVEC3(4 * way, 3, 0));
        assert_int_equal(count_entities(self, CAIRN_COMPONENT_RULE), 1);
        assert_int_equal(count_entities(self, CAIRN_COMPONENT_BINDINGS), 4);
        const char *copy = way > 0 ? "second 3" : "first 3";
        assert_int_equal(value_count(value_get(inspect(self, ITEM_PART, copy)->entity, "bindings")),
                         1);
        runner_step(self->document->runner, 1);
        runner_key(self->document->runner, "w", true);
        runner_step(self->document->runner, 30);
        const snapshot *moment = settle(self);
        FOR_EACH_OF (joint, moment->constraints, moment->constraint_count)
            assert_close(joint->coordinate, 1, 0.1);
        editor_close(self);
    }
}

static dvec3 place_of(editor *self, const char *entity) {
    return vector_from_value(
        value_get(value_get(inspect(self, ITEM_ENTITY, entity)->value, "transform"), "position"));
}

static void a_sign_in_a_group_goes_along_with_a_copy(void **state) {
    (void)state;
    editor *self = editor_open(LINKS(
        "{'name': 'group'}, {'parent': 'group', 'part': 'first'}, {'parent': 'group', "
        "'part': 'second'}, {'name': 'sign', 'parent': 'group', 'text': {'content': 'A'}}, "));
    item group = named(self, ITEM_ENTITY, "group");
    document_select(self->document, SELECT_ONLY, &group, 1);
    document_duplicate(self->document);
    dvec3 shift = dvec3_sub(pose_of(self, "first 2").position, pose_of(self, "first").position);
    assert_true(shift.y > 0.1);
    dvec3 above = place_of(self, "group 2");
    assert_at(dvec3_add(above, place_of(self, "sign 2")), shift, 1e-6);
    editor_close(self);
}

#define KICKED_LINKS                                                                        \
    LINKS("{'name': 'kick', 'rule': {'when': {'type': 'key', 'key': 'f'}, 'do': [{'type': " \
          "'launch', 'part': 'first', 'velocity': [3, 4, 0]}]}}, ")

static dvec3 launch_of(editor *self, const char *name) {
    const cairn_value *rule = value_get(inspect(self, ITEM_ENTITY, name)->value, "rule");
    return vector_from_value(value_get(value_at(value_get(rule, "do"), 0), "velocity"));
}

static void a_mirrored_rule_launches_the_other_way(void **state) {
    (void)state;
    editor *self = editor_open(KICKED_LINKS);
    select_parts(self, "first");
    document_mirror(self->document, 0);
    assert_at(launch_of(self, "kick 2"), DVEC3(-3, 4, 0), 0);
    editor_close(self);
}

static void a_turned_copy_of_a_prefab_launches_its_own_way(void **state) {
    (void)state;
    editor *self = editor_open(KICKED_LINKS);
    select_parts(self, "first,second");
    document_make_prefab(self->document);
    shelf_take(self->document, "links",
               &(assembly_origin){.prefab = named(self, ITEM_ENTITY, "first prefab").id});
    use_tool(self, "stamp");
    set_option(self, "Turn", 90);
    click(self, DVEC3(0, 3.1, 0));
    dquat turn = pose_of(self, "first 2").rotation;
    assert_true(dvec3_length(dquat_vector(turn)) > 0.5);
    assert_at(launch_of(self, "kick 2"), dquat_rotate(turn, DVEC3(3, 4, 0)), 1e-5);
    document_change_rule(
        self->document, named(self, ITEM_ENTITY, "kick").id, 0,
        json("{'do': [{'type': 'launch', 'part': 'first', 'velocity': [6, 0, 0]}]}"));
    assert_at(launch_of(self, "kick 2"), dquat_rotate(turn, DVEC3(6, 0, 0)), 1e-5);
    editor_close(self);
}

static void a_rule_in_a_prefab_is_removed_without_a_trace(void **state) {
    (void)state;
    editor *self = editor_open(KICKED_LINKS);
    select_parts(self, "first,second");
    document_make_prefab(self->document);
    size_t before = count_entities(self, 0);
    document_remove_rule(self->document, named(self, ITEM_ENTITY, "kick").id);
    assert_int_equal(count_entities(self, 0), before - 1);
    editor_close(self);
}

static void a_rule_works_again_when_its_target_comes_back(void **state) {
    (void)state;
    editor *self = editor_open(KICKED_LINKS);
    document_rename(self->document, named(self, ITEM_PART, "first"), "renamed");
    select_parts(self, "renamed");
    document_delete(self->document);
    document_undo(self->document);
    runner_step(self->document->runner, 1);
    runner_key(self->document->runner, "f", true);
    runner_step(self->document->runner, 20);
    assert_true(pose_of(self, "renamed").position.x > 0.3);
    editor_close(self);
}

enum { REPEAT, DUPLICATE, MIRROR, DELETE, HIDE_JOINTS, MAKE_PREFAB, EDIT_KIND_COUNT };

static void make_edit(editor *self, int kind, const char *parts) {
    select_parts(self, parts);
    if (kind == REPEAT)
        repeat(self, parts, 3, dvec3_add(pose_of(self, "second").position, DVEC3(4, 0, 0)));
    else if (kind == DUPLICATE)
        document_duplicate(self->document);
    else if (kind == MIRROR)
        document_mirror(self->document, 2);
    else if (kind == DELETE)
        document_delete(self->document);
    else if (kind == HIDE_JOINTS)
        document_show_joints(self->document, false);
    else
        document_make_prefab(self->document);
    settle(self);
}

typedef struct tally {
    size_t parts, joints, entities, looks;
} tally;

static tally tally_of(editor *self) {
    return (tally){settle(self)->part_count, settle(self)->constraint_count,
                   count_entities(self, 0), count_entities(self, CAIRN_COMPONENT_CONSTRAINT)};
}

/* Each pair of edits is made while stopped and undone. Then its second is made in a run, and kept.
 */
static void every_pair_of_edits_can_be_undone_or_kept_from_a_run(void **state) {
    (void)state;
    static const char *const selections[] = {"second", "first,second"};
    editor *self = editor_open(KICKED_LINKS);
    char *start = world_text(self);
    for (int code = 0; code < 2 * EDIT_KIND_COUNT * EDIT_KIND_COUNT; code++) {
        int first = code / 2 % EDIT_KIND_COUNT, second = code / 2 / EDIT_KIND_COUNT;
        if (first == DELETE || (first == second && first >= HIDE_JOINTS))
            continue;
        make_edit(self, first, "first,second");
        make_edit(self, second, selections[code % 2]);
        tally wanted = tally_of(self);
        assert_true(wanted.looks <= wanted.joints);
        document_undo(self->document);
        runner_step(self->document->runner, 3);
        make_edit(self, second, selections[code % 2]);
        document_stop(self->document, STOP_KEEPING_CHANGES);
        tally kept = tally_of(self);
        if (memcmp(&kept, &wanted, sizeof kept) != 0)
            fail_msg("edit %d after %d, of %s, was not kept", second, first, selections[code % 2]);
        assert_close(worst_joint_gap(self), 0, 1e-4);
        document_undo(self->document);
        document_undo(self->document);
        assert_world_is(self, start);
    }
    free(start);
    editor_close(self);
}

static void a_look_given_to_a_part_that_a_rule_has_painted_is_kept(void **state) {
    (void)state;
    editor *self = editor_open(LINKS(
        "{'rule': {'when': {'type': 'start'}, 'do': [{'type': 'paint', 'part': 'first'}]}}, "));
    runner_step(self->document->runner, 3);
    select_parts(self, "first");
    document_set(self->document, ITEM_ENTITY, 0, json("{'material': {'roughness': 0.25}}"));
    document_stop(self->document, STOP_KEEPING_CHANGES);
    const cairn_value *material = value_get(inspect(self, ITEM_PART, "first")->entity, "material");
    assert_close(value_number(value_get(material, "roughness")), 0.25, 0);
    editor_close(self);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_look_is_deleted_with_its_joint),
        cmocka_unit_test(a_lock_on_a_part_does_not_hold_the_look_of_its_joint),
        cmocka_unit_test(a_look_is_copied_exactly_when_its_joint_is),
        cmocka_unit_test(joints_that_an_array_carries_on_have_looks),
        cmocka_unit_test(joints_that_an_array_carries_on_answer_the_same_keys),
        cmocka_unit_test(a_sign_in_a_group_goes_along_with_a_copy),
        cmocka_unit_test(a_mirrored_rule_launches_the_other_way),
        cmocka_unit_test(a_turned_copy_of_a_prefab_launches_its_own_way),
        cmocka_unit_test(a_rule_in_a_prefab_is_removed_without_a_trace),
        cmocka_unit_test(a_rule_works_again_when_its_target_comes_back),
        cmocka_unit_test(every_pair_of_edits_can_be_undone_or_kept_from_a_run),
        cmocka_unit_test(a_look_given_to_a_part_that_a_rule_has_painted_is_kept),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
