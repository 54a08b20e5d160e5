/* What a game learns of the last step, and its say in the contacts of the next. */
#include "solids.h"

#include <cairn/physics_contacts.h>

static const cairn_physics_contacts *table(void) {
    return test_interface(CAIRN_PHYSICS_CONTACTS);
}

static void a_falling_part_is_listed_until_it_sleeps(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, NULL, CUBE(1) AT(9, 0.5, 0));
    test_run(world, 2);
    test_add_part(world, "box", CUBE(1) ", 'user_data': 5" AT(0, 2, 0));
    test_add_part(world, "lid", CUBE(1) AT(0, 3, 0));
    test_join(world, NULL, "attach", "box", "lid", NULL);
    cairn_moved_part moved[3] = {0};
    for (int step = 0; !moved[0].fell_asleep; step++) {
        assert_below(step, 300);
        test_step(world, 1);
        assert_int_equal(table()->moved_parts(world->world, moved, COUNT(moved)), 2);
        assert_int_equal(moved[0].user_data, 5);
        assert_near(moved[1].position[1], test_position(world, "lid").y, 0);
    }
    assert_true(test_is_asleep(world, "box"));
    assert_int_equal(table()->moved_parts(world->world, NULL, 0), 2);
    test_step(world, 1);
    assert_int_equal(table()->moved_parts(world->world, moved, COUNT(moved)), 0);
    test_close(world);
}

static void contacts_carry_the_weights_of_a_stack(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    test_add_part(world, "low", CUBE(1) ", 'mass': 3" AT(0, 0.5, 0));
    test_add_part(world, "high", SPHERE(0.5) ", 'mass': 2, 'user_data': 4" AT(0, 1.5, 0));
    test_add_part(world, NULL, CUBE(3) ", 'sensor': true, 'motion': 'static'");
    cairn_id low = test_id(world, CAIRN_PART, "low");
    for (int step = 0; step < RATE; step++) {
        test_apply(world, "{'op': 'push', 'part': 'low', 'force': [4, 0, 0]}");
        test_step(world, 1);
    }
    cairn_contact found[3];
    assert_int_equal(table()->contacts(world->world, low, found, COUNT(found)), 2);
    assert_int_equal(found[0].other, test_id(world, CAIRN_PART, "ground"));
    assert_near(found[0].normal[1], 1, 1e-5);
    assert_near(found[0].impulse, 5 * GRAVITY / RATE, 1e-3);
    assert_near(found[0].friction[0], -4, 0.05);
    assert_int_equal(found[0].point_count, 4);
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += found[0].points[i].impulse;
        assert_near(fabs(found[0].points[i].position[2]), 0.5, 0.01);
        assert_near(found[0].points[i].position[1], 0, 0.01);
    }
    assert_near(sum, found[0].impulse, 1e-5);
    assert_int_equal(found[1].other_user_data, 4);
    assert_near(found[1].normal[1], -1, 1e-3);
    assert_near(found[1].impulse, 2 * GRAVITY / RATE, 1e-3);
    assert_int_equal(table()->contacts(world->world, 999, found, COUNT(found)), 0);
    test_close(world);
}

static bool only_from_above(void *context, cairn_pending_contact *contact) {
    (void)context;
    return contact->normal[1] > 0.9f && contact->separation > -0.05f;
}

static void a_one_way_platform_is_passed_from_below_and_stood_on(void **state) {
    (void)state;
    static const char *const motions[] = {"static", "kinematic"};
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        FOR_VALUES (speed, 8, 25) {
            test_case("%s at %g m/s", solid_names[kind], speed);
            test_world *world = test_begin_on_ground(NULL);
            test_add_part(world, NULL,
                          BOX(9, 0.2, 9) ", 'hooked': true, 'motion': '%s'" AT(0, 2, 0),
                                                                               motions[kind % 2]);
            test_add_part(world, "jumper",
                          "%s" AT(0, 0.25, 0) MOVING(0, %g, 0), SOLID(kind, 0.5), speed);
            table()->set_hooks(world->world, &(cairn_contact_hooks){sizeof(cairn_contact_hooks),
                                                                    .change = only_from_above});
            test_run(world, 0.5);
            assert_near(test_velocity(world, "jumper").y, speed - 0.5 * GRAVITY, 1e-3);
            test_run(world, 6);
            assert_near(test_position(world, "jumper").y, 2.3, 0.11);
            test_close(world);
        }
    }
}

static bool unless_the_same_team(void *is_on, const cairn_part_pair *parts) {
    return !*(bool *)is_on || parts->a_user_data != parts->b_user_data;
}

static void a_filter_is_asked_in_every_step(void **state) {
    (void)state;
    bool is_on = false;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    test_add_part(world, NULL, BOX(9, 0.2, 9) ", 'motion': 'static', 'user_data': 1" AT(0, 2, 0));
    test_add_part(world, "friend", CUBE(1) ", 'hooked': true, 'user_data': 1" AT(0, 2.6, 0));
    test_add_part(world, "foe", CUBE(1) ", 'hooked': true, 'user_data': 2" AT(2, 2.6, 0));
    test_add_part(world, "unasked", CUBE(1) ", 'user_data': 1" AT(-2, 2.6, 0));
    table()->set_hooks(world->world, &(cairn_contact_hooks){sizeof(cairn_contact_hooks), &is_on,
                                                            .filter = unless_the_same_team});
    test_run(world, 1);
    assert_near(test_position(world, "friend").y, 2.6, 0.01);
    is_on = true;
    test_step(world, 1);
    assert_non_null(test_event(world, CAIRN_EVENT_CONTACT_END));
    test_run(world, 2);
    assert_near(test_position(world, "friend").y, 0.5, 0.01);
    assert_near(test_position(world, "foe").y, 2.6, 0.01);
    assert_near(test_position(world, "unasked").y, 2.6, 0.01);
    test_close(world);
}

static bool make_a_belt(void *context, cairn_pending_contact *contact) {
    *(cairn_pending_contact *)context = *contact;
    contact->friction = 0.2f;
    contact->restitution = NAN;
    contact->surface_velocity[0] = 50;
    return true;
}

/* Whichever of the two is hooked is `a`, and has the belt. */
static void a_hook_changes_friction_and_the_surface(void **state) {
    (void)state;
    FOR_VALUES (sign, 1, -1) {
        cairn_pending_contact seen;
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "box", CUBE(1) AT(0, 0.5, 0));
        const char *hooked = sign > 0 ? "ground" : "box";
        test_set(world, CAIRN_PART, hooked, "'hooked': true");
        table()->set_hooks(world->world, &(cairn_contact_hooks){sizeof(cairn_contact_hooks), &seen,
                                                                .change = make_a_belt});
        test_run(world, 1);
        assert_vector_near(test_velocity(world, "box"), sign * 0.2 * GRAVITY, 0, 0, 0.02);
        assert_int_equal(seen.parts.a, test_id(world, CAIRN_PART, hooked));
        assert_near(seen.normal[1], sign, 1e-4);
        assert_near(seen.velocity[0], 0.2 * GRAVITY, 0.06);
        assert_near(seen.friction, 0.6, 1e-6);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_falling_part_is_listed_until_it_sleeps),
        WORLD_TEST(contacts_carry_the_weights_of_a_stack),
        WORLD_TEST(a_one_way_platform_is_passed_from_below_and_stood_on),
        WORLD_TEST(a_filter_is_asked_in_every_step),
        WORLD_TEST(a_hook_changes_friction_and_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
