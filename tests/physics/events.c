/* Contact, hit, sensor and break events. */
#include "dice.h"
#include "solids.h"

enum { EVENT_TYPES = CAIRN_EVENT_FAILURE + 1 };

typedef struct tally {
    int counts[EVENT_TYPES];
    cairn_event first[EVENT_TYPES];
} tally;

static bool is_before(const cairn_event *a, const cairn_event *b) {
    return a->type != b->type ? a->type < b->type : a->a != b->a ? a->a < b->a : a->b < b->b;
}

/* Also checks their order. */
static tally watch(test_world *world, double seconds) {
    tally seen = {0};
    for (long step = lround(seconds * RATE); step > 0; step--) {
        test_step(world, 1);
        size_t count;
        const cairn_event *events = world->physics->events(world->world, &count);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || is_before(&events[i - 1], &events[i]));
            if (!seen.counts[events[i].type]++)
                seen.first[events[i].type] = events[i];
        }
    }
    return seen;
}

static void a_hit_has_its_point_normal_speed_and_impulse(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(WEIGHTLESS);
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(3, 2, 1) MOVING(0, -4, 0) ", 'mass': 2, 'restitution': 0.5");
    tally seen = watch(world, 1);
    assert_int_equal(seen.counts[CAIRN_EVENT_CONTACT_BEGIN], 1);
    assert_int_equal(seen.counts[CAIRN_EVENT_HIT], 1);
    assert_int_equal(seen.counts[CAIRN_EVENT_CONTACT_END], 1);
    const cairn_event *hit = &seen.first[CAIRN_EVENT_HIT];
    assert_int_equal(hit->a, test_id(world, CAIRN_PART, "ground"));
    assert_int_equal(hit->b, test_id(world, CAIRN_PART, "ball"));
    assert_vector_near(((dvec3){hit->point[0], hit->point[1], hit->point[2]}), 3, 0, 1, 0.04);
    assert_near(hit->normal[1], 1, 1e-6);
    assert_near(hit->speed, 4, 0.01);
    assert_near(hit->impulse, 2 * 4 * 1.5, 0.1);
    test_close(world);
}

static void a_resting_contact_begins_once_and_outlasts_sleep(void **state) {
    (void)state;
    for (floor_kind floor = FLOOR_MESH; floor <= FLOOR_HEIGHTFIELD; floor++) {
        test_world *world = test_begin(NULL);
        add_floor(world, floor, 4, 0.5);
        test_add_part(world, "box", CUBE(1) AT(0, 0.5, 0));
        tally seen = watch(world, 2);
        assert_true(test_is_asleep(world, "box"));
        assert_int_equal(seen.counts[CAIRN_EVENT_CONTACT_BEGIN], 1);
        assert_int_equal(seen.counts[CAIRN_EVENT_HIT] + seen.counts[CAIRN_EVENT_CONTACT_END], 0);

        test_apply(world, "{'op': 'wake'}");
        seen = watch(world, 0.2);
        assert_int_equal(
            seen.counts[CAIRN_EVENT_CONTACT_BEGIN] + seen.counts[CAIRN_EVENT_CONTACT_END], 0);
        test_remove(world, CAIRN_PART, "box");
        assert_int_equal(watch(world, 0.1).counts[CAIRN_EVENT_CONTACT_END], 1);
        test_close(world);
    }
}

static void in_a_heap_every_contact_that_begins_ends(void **state) {
    (void)state;
    enum { PARTS = 40 };
    dice dice = {3};
    test_world *world = test_begin_on_ground(NULL);
    for (int i = 0; i < PARTS; i++) {
        dvec3 at = roll_vector(&dice, 0.5);
        test_add_part(world, NUMBERED("part", i),
                      "%s" AT(%g, %g, %g), SOLID((solid)(i % SOLID_COUNT), 0.5), at.x,
                              0.3 + 0.6 * i, at.z);
    }
    tally falling = watch(world, 3);
    for (int i = 0; i < PARTS; i++)
        test_remove(world, CAIRN_PART, NUMBERED("part", i));
    tally leaving = watch(world, 0.1);
    assert_above(falling.counts[CAIRN_EVENT_CONTACT_BEGIN], 2 * PARTS);
    assert_int_equal(falling.counts[CAIRN_EVENT_CONTACT_BEGIN],
                     falling.counts[CAIRN_EVENT_CONTACT_END] +
                         leaving.counts[CAIRN_EVENT_CONTACT_END]);
    test_close(world);
}

static void a_sensor_reports_what_passes_at_any_speed(void **state) {
    (void)state;
    FOR_VALUES (speed, 4, 40, 400) {
        test_case("%g m/s", speed);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "ball", SPHERE(0.1) AT(-2, 0, 0) MOVING(%g, 0, 0), speed);
        test_add_part(world, "gate", BOX(0.2, 2, 2) TERRAIN ", 'sensor': true");
        tally seen = watch(world, 1);
        assert_near(seen.counts[CAIRN_EVENT_SENSOR_BEGIN], 1, 0);
        assert_near(seen.counts[CAIRN_EVENT_SENSOR_END], 1, 0);
        assert_int_equal(seen.counts[CAIRN_EVENT_CONTACT_BEGIN], 0);
        assert_int_equal(seen.first[CAIRN_EVENT_SENSOR_BEGIN].a,
                         test_id(world, CAIRN_PART, "gate"));
        assert_vector_near(test_velocity(world, "ball"), speed, 0, 0, 0);
        test_close(world);
    }
}

static void a_sensor_holds_what_sleeps_in_it(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "box", CUBE(1) AT(0, 0.5, 0));
    test_run(world, 2);
    test_add_part(world, "zone", SPHERE(3) TERRAIN ", 'sensor': true");
    tally seen = watch(world, 2);
    assert_true(test_is_asleep(world, "box"));
    assert_int_equal(seen.counts[CAIRN_EVENT_SENSOR_BEGIN], 1);
    assert_int_equal(seen.counts[CAIRN_EVENT_SENSOR_END], 0);
    test_close(world);
}

static void a_joint_breaks_once_with_an_event(void **state) {
    (void)state;
    static const char *const types[] = {"ball", "hinge", "rod", "rope"};
    for (size_t i = 0; i < COUNT(types); i++) {
        test_case("%s", types[i]);
        test_world *world = test_begin(NULL);
        test_add_part(world, "lamp", SPHERE(0.2) AT(0, -1, 0) ", 'mass': 5");
        test_join(world, "hook", types[i], NULL, "lamp", "'%s': [0, 0, 0], 'break_force': 60",
                  i < 2 ? "at" : "at_a");
        assert_near(watch(world, 1).counts[CAIRN_EVENT_BREAK], 0, 0);
        assert_near(test_constraint(world, "hook").force, 5 * GRAVITY, 0.1);

        test_set(world, CAIRN_PART, "lamp", "'mass': 7");
        tally seen = watch(world, 1);
        assert_near(seen.counts[CAIRN_EVENT_BREAK], 1, 0);
        assert_int_equal(seen.first[CAIRN_EVENT_BREAK].a, test_id(world, CAIRN_CONSTRAINT, "hook"));
        assert_true(test_constraint(world, "hook").flags & CAIRN_CONSTRAINT_BROKEN);
        assert_below(test_velocity(world, "lamp").y, -9);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_hit_has_its_point_normal_speed_and_impulse),
                                       WORLD_TEST(a_resting_contact_begins_once_and_outlasts_sleep),
                                       WORLD_TEST(in_a_heap_every_contact_that_begins_ends),
                                       WORLD_TEST(a_sensor_reports_what_passes_at_any_speed),
                                       WORLD_TEST(a_sensor_holds_what_sleeps_in_it),
                                       WORLD_TEST(a_joint_breaks_once_with_an_event)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
