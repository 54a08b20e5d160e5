/* Who collides with whom: layers, groups, and constraints. */
#include "solids.h"

/* A ball heads for a box. Each takes further members. */
static test_world *open_pair(const char *ball, const char *box) {
    test_world *world = test_open("{'cairn': 1, 'settings': {" WEIGHTLESS "}, "
                                  "'layers': {'debris': ['terrain'], 'shots': ['debris']}}");
    test_add_part(world, "ball", SPHERE(0.3) AT(-1.5, 0, 0) MOVING(3, 0, 0) "%s", ball);
    test_add_part(world, "box", CUBE(1) "%s", box);
    return world;
}

static bool ends_in_a_hit(test_world *world) {
    test_run(world, 0.5);
    bool hit = test_velocity(world, "ball").x < 2;
    test_close(world);
    return hit;
}

#define ON(layer) ", 'layer': '" layer "'"

static void a_pair_collides_if_either_layer_lists_the_other(void **state) {
    (void)state;
    assert_true(ends_in_a_hit(open_pair("", "")));
    assert_true(ends_in_a_hit(open_pair("", TERRAIN)));
    assert_true(ends_in_a_hit(open_pair(ON("debris"), TERRAIN)));
    assert_true(ends_in_a_hit(open_pair(ON("debris"), ON("shots"))));
    assert_true(ends_in_a_hit(open_pair(ON("shots"), ON("debris"))));
    assert_false(ends_in_a_hit(open_pair(ON("debris"), ON("debris"))));
    assert_false(ends_in_a_hit(open_pair(ON("debris"), "")));
    assert_false(ends_in_a_hit(open_pair(ON("noncolliding"), TERRAIN)));
}

static void the_matrix_can_change_while_bounds_overlap(void **state) {
    (void)state;
    test_world *world = open_pair(ON("debris"), ON("debris"));
    test_step(world, 13);
    test_apply(world, "{'op': 'set', 'layer': 'debris', 'collides': ['debris']}");
    assert_true(ends_in_a_hit(world));
}

static void a_group_ignores_only_itself(void **state) {
    (void)state;
    assert_false(ends_in_a_hit(open_pair(", 'group': 7", ", 'group': 7")));
    assert_true(ends_in_a_hit(open_pair(", 'group': 7", ", 'group': 8")));
    assert_true(ends_in_a_hit(open_pair(", 'group': 7", "")));
}

static test_world *open_joined(const char *type, const char *members) {
    test_world *world = open_pair("", "");
    test_join(world, "link", type, "box", "ball", "%s", members);
    return world;
}

static void constraints_say_whether_their_parts_collide(void **state) {
    (void)state;
    assert_false(ends_in_a_hit(open_joined("slider", "'axis': [1, 0, 0]")));
    assert_true(ends_in_a_hit(open_joined("slider", "'axis': [1, 0, 0], 'collide': true")));
    assert_true(ends_in_a_hit(open_joined("rope", "'length': 9")));
    assert_false(ends_in_a_hit(open_joined("rope", "'length': 9, 'collide': false")));
    assert_true(ends_in_a_hit(open_joined("spring", "'stiffness': 0")));
}

static void two_parts_can_be_told_not_to_collide(void **state) {
    (void)state;
    for (int removed = 0; removed < 2; removed++) {
        test_world *world = open_pair("", "");
        test_join(world, "truce", "no_collide", "ball", "box", NULL);
        test_step(world, 13);
        if (removed)
            test_remove(world, CAIRN_CONSTRAINT, "truce");
        assert_int_equal(ends_in_a_hit(world), removed);
    }
}

static void each_part_of_a_body_keeps_its_own_layer(void **state) {
    (void)state;
    for (int on_free = 0; on_free < 2; on_free++) {
        test_world *world = open_pair("", on_free ? "" : ON("noncolliding"));
        test_add_part(world, "other", CUBE(1) AT(0, 3, 0) "%s", on_free ? ON("noncolliding") : "");
        test_join(world, NULL, "attach", "other", "box", NULL);
        assert_int_equal(ends_in_a_hit(world), on_free);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_pair_collides_if_either_layer_lists_the_other),
                                       WORLD_TEST(the_matrix_can_change_while_bounds_overlap),
                                       WORLD_TEST(a_group_ignores_only_itself),
                                       WORLD_TEST(constraints_say_whether_their_parts_collide),
                                       WORLD_TEST(two_parts_can_be_told_not_to_collide),
                                       WORLD_TEST(each_part_of_a_body_keeps_its_own_layer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
