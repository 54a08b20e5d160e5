/* A step that is out of proportion to its world is refused, and loses nothing. */
#include "solids.h"

/* `members` goes in each of `count` parts. */
static void append_parts(byte_buffer *parts, int count, const char *members) {
    for (int i = 0; i < count; i++)
        test_append(parts, "%s{%s}", parts->size ? ", " : "", members);
}

static test_world *open_parts(byte_buffer *parts, const char *rest) {
    test_world *world = test_open_with((test_options){.threads = 2},
                                       "{'cairn': 1, 'parts': [%s]%s}", buffer_text(parts), rest);
    buffer_release(parts);
    return world;
}

static void assert_same_file(byte_buffer *before, test_world *world) {
    byte_buffer after = test_save(world);
    assert_int_equal(after.size, before->size);
    assert_memory_equal(after.data, before->data, after.size);
    buffer_release(&after);
}

static void assert_refused(test_world *world, const char *cause) {
    byte_buffer before = test_save(world);
    uint64_t refusals = test_status(world).refused_steps;
    assert_false(world->physics->step(world->world, &world->error));
    assert_contains(world->error.message, "limit");
    assert_contains(world->error.message, cause);
    assert_int_equal(test_status(world).refused_steps, refusals + 1);
    assert_same_file(&before, world);
    buffer_release(&before);
}

static void thin_out(test_world *world, cairn_id first, cairn_id last) {
    for (cairn_id id = first; id <= last; id++)
        test_apply(world, "{'op': 'remove', 'part': %d}", (int)id);
}

static void parts_on_one_spot_wait_to_be_thinned_out(void **state) {
    (void)state;
    FOR_VALUES (count, 500, 2200) { /* past the limit on contacts, and past that on pairs */
        test_case("%g parts", count);
        byte_buffer parts = {0};
        append_parts(&parts, (int)count, CYLINDER(0.5, 1));
        test_world *world = open_parts(&parts, "");
        assert_refused(world, "too many parts are in one place");
        test_world *fresh = test_reopen(world, (test_options){0});
        thin_out(world, 6, (cairn_id)count);
        thin_out(fresh, 6, (cairn_id)count);
        test_step(world, 10);
        test_step(fresh, 10);
        assert_int_equal(test_hash(world), test_hash(fresh));
        test_close(world);
        test_close(fresh);
    }
}

static void a_running_world_keeps_its_contacts_through_a_refusal(void **state) {
    (void)state;
    enum { STACK = 4, CROWD = 2200 };
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < STACK; i++)
        test_add_part(world, NULL, CUBE(1) ", 'position': [0, %g, 0]", 0.5 + i);
    test_step(world, 10);
    test_world *spared = test_reopen(world, (test_options){0});

    byte_buffer crowd = {0};
    cairn_id first = test_status(world).next_id;
    append_parts(&crowd, CROWD, "'op': 'add', 'part': {" SPHERE(0.5) AT(50, 50, 0) "}");
    test_apply(world, "{'op': 'group', 'commands': [%s]}", buffer_text(&crowd));
    buffer_release(&crowd);
    assert_refused(world, "too many parts are in one place");
    test_world *reopened = test_reopen(world, (test_options){.threads = 2});
    assert_string_equal(reopened->host.log, "");
    assert_refused(reopened, "too many parts are in one place");

    test_step(spared, 10);
    for (test_world *each = world; each; each = each == world ? reopened : NULL) {
        thin_out(each, first, first + CROWD - 1);
        test_step(each, 10);
        assert_int_equal(test_hash(each), test_hash(spared));
    }
    test_close(world);
    test_close(reopened);
    test_close(spared);
}

static void two_large_bodies_on_one_spot_are_refused(void **state) {
    (void)state;
    enum { EACH = 800 };
    byte_buffer parts = {0}, ties = {0};
    append_parts(&parts, 2 * EACH, CUBE(1));
    test_append(&ties, ", 'constraints': [");
    for (int id = 3; id <= 2 * EACH; id++)
        test_append(&ties, "{'type': 'attach', 'a': %d, 'b': %d}%s", id - 2, id,
                    id < 2 * EACH ? ", " : "]");
    test_world *world = open_parts(&parts, buffer_text(&ties));
    buffer_release(&ties);
    assert_refused(world, "too many parts are in one place");
    test_close(world);
}

static void large_parts_on_fine_terrain_are_refused_and_small_ones_run(void **state) {
    (void)state;
    enum { CELLS = 100, PARTS = 400 };
    for (floor_kind floor = FLOOR_MESH; floor <= FLOOR_HEIGHTFIELD; floor++) {
        FOR_VALUES (width, 0.1, 2 * CELLS) {
            test_case("floor %d, %g m", floor, width);
            test_world *world = test_begin(NULL);
            add_floor(world, floor, CELLS, 1);
            for (int i = 0; i < PARTS; i++)
                test_add_part(world, NULL,
                              "'shape': {'type': 'box', 'size': [%g, 1, %g]}, "
                              "'position': [0, 0.5, 0], 'group': 1",
                              width, width);
            if (width < 1)
                test_step(world, 2);
            else
                assert_refused(world, "too fine");
            test_close(world);
        }
    }
}

static test_world *open_pool(int boxes, int waters, double spread) {
    test_world *world = test_begin(NULL);
    for (int i = 0; i < boxes; i++)
        test_add_part(world, NUMBERED("float", i),
                      CAPSULE(0.5, 1) ", 'density': 500, 'position': [%d, 0, 0]", 3 * i);
    for (int i = 0; i < waters; i++)
        test_add_force(world, NULL, "'type': 'water', 'level': %g, 'density': %g, 'drag': %g",
                       spread * i, 1000.0 / waters, 1.0 / waters);
    return world;
}

static void waters_add_up_and_only_their_surfaces_are_limited(void **state) {
    (void)state;
    FOR_VALUES (depth, 0.3, 50) {
        test_case("%g m down", depth);
        test_world *one = open_pool(1, 1, 0), *many = open_pool(1, 500, depth > 1 ? 0.001 : 0);
        for (test_world *each = one; each; each = each == one ? many : NULL) {
            test_set(each, CAIRN_PART, "float 0", "'position': [0, %g, 0]", -depth);
            test_run(each, 0.5);
        }
        assert_above(test_position(one, "float 0").y, 0.1 - depth);
        assert_near(test_position(many, "float 0").y, test_position(one, "float 0").y, 1e-3);
        test_close(one);
        test_close(many);
    }
    test_world *world = open_pool(100, 500, 0.001);
    assert_refused(world, "water");
    test_close(world);
}

static void steps_count_past_what_a_double_holds_up_to_a_limit(void **state) {
    (void)state;
    test_world *world = test_open("{'cairn': 1, 'step': 9007199254740990}");
    test_step(world, 7);
    test_world *from_file = test_reopen(world, (test_options){0});
    test_world *from_text = test_open("%s", test_text(world));
    assert_int_equal(test_status(from_file).step, 9007199254740997);
    assert_int_equal(test_status(from_text).step, 9007199254740997);
    test_close(from_file);
    test_close(from_text);
    test_close(world);

    world = test_open("{'cairn': 1, 'step': 999999999999999999, 'settings': {'rate': 1}}");
    test_step(world, 1);
    assert_refused(world, "steps");
    test_close(test_reopen(world, (test_options){0}));
    test_close(test_open("%s", test_text(world)));
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(parts_on_one_spot_wait_to_be_thinned_out),
        WORLD_TEST(a_running_world_keeps_its_contacts_through_a_refusal),
        WORLD_TEST(two_large_bodies_on_one_spot_are_refused),
        WORLD_TEST(large_parts_on_fine_terrain_are_refused_and_small_ones_run),
        WORLD_TEST(waters_add_up_and_only_their_surfaces_are_limited),
        WORLD_TEST(steps_count_past_what_a_double_holds_up_to_a_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
