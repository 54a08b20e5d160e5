/* The broad phase against all pairs. Balls drift through each other, and half are sensors, so every
 * overlap of a sensor with another ball has to show as an event. */
#include "dice.h"

#include <cairn/physics_queries.h>
#include <string.h>

enum { BALLS = 120, STEPS = 150 };

/* m: an overlap or a gap below this may be reported either way. */
#define UNDECIDED 2e-3
/* m: how far the swarm reaches from its middle. */
#define SWARM_REACH 8.0

typedef struct ball {
    cairn_id id; /* zero while it is out of the world */
    double radius;
    dvec3 position;
    bool is_static;
} ball;

typedef struct swarm {
    test_world *world;
    dice dice;
    dvec3 middle;
    ball balls[BALLS]; /* those with even numbers are sensors */
    cairn_id last_ids[BALLS];
    bool reported[BALLS][BALLS]; /* by sensor, then ball */
    int beginnings;
} swarm;

static dvec3 somewhere(swarm *swarm) {
    return dvec3_add(swarm->middle, roll_vector(&swarm->dice, SWARM_REACH));
}

static void add_ball(swarm *swarm, int index) {
    ball *ball = &swarm->balls[index];
    bool is_sensor = index % 2 == 0;
    ball->radius = roll_one_in(&swarm->dice, 20) ? 4 : roll_between(&swarm->dice, 0.3, 1.2);
    ball->is_static = is_sensor && roll_one_in(&swarm->dice, 3);
    dvec3 at = somewhere(swarm), velocity = roll_vector(&swarm->dice, index % 3 ? 4 : 0);
    test_add_part(swarm->world, NUMBERED("ball", index),
                  SPHERE(%.9g) AT(%.17g, %.17g, %.17g) MOVING(%g, %g, %g) ", 'motion': '%s', %s", ball->radius,
                                                at.x, at.y, at.z, velocity.x, velocity.y,
                                                velocity.z, ball->is_static ? "static" : "dynamic",
                                                is_sensor ? "'sensor': true" : "'group': 1");
    ball->id = swarm->last_ids[index] = test_id(swarm->world, CAIRN_PART, NUMBERED("ball", index));
}

static void disturb(swarm *swarm) {
    int index = roll_below(&swarm->dice, BALLS);
    dvec3 at = somewhere(swarm);
    if (!swarm->balls[index].id) {
        add_ball(swarm, index);
    } else if (roll_one_in(&swarm->dice, 3)) {
        test_remove(swarm->world, CAIRN_PART, NUMBERED("ball", index));
        swarm->balls[index].id = 0;
    } else {
        test_set(swarm->world, CAIRN_PART, NUMBERED("ball", index),
                 "'position': [%.17g, %.17g, %.17g]", at.x, at.y, at.z);
    }
}

static int index_of(const swarm *swarm, cairn_id id) {
    int index = 0;
    while (index < BALLS && swarm->last_ids[index] != id)
        index++;
    assert_below(index, BALLS - 1);
    return index % BALLS;
}

/* Ends are taken first: a ball that was moved may leave a sensor and enter it again in one step. */
static void follow_events(swarm *swarm, cairn_event_type type) {
    size_t count;
    const cairn_event *events = swarm->world->physics->events(swarm->world->world, &count);
    for (const cairn_event *event = events; event < events + count; event++) {
        if (event->type != type)
            continue;
        bool *reported = &swarm->reported[index_of(swarm, event->a)][index_of(swarm, event->b)];
        assert_near(*reported, type == CAIRN_EVENT_SENSOR_END, 0);
        *reported = !*reported;
        swarm->beginnings += *reported;
    }
}

static double gap_between(const ball *a, const ball *b) {
    return a->id && b->id ? distance_between(a->position, b->position) - a->radius - b->radius
                          : INFINITY;
}

static void check_all_pairs(const swarm *swarm) {
    for (int sensor = 0; sensor < BALLS; sensor += 2) {
        for (int other = 1; other < BALLS; other += 2) {
            double gap = gap_between(&swarm->balls[sensor], &swarm->balls[other]);
            if (swarm->reported[sensor][other])
                assert_below(gap, UNDECIDED);
            else
                assert_above(gap, -UNDECIDED);
        }
    }
}

static void check_an_overlap_query(swarm *swarm) {
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    ball probe = {.id = 1, .radius = 3, .position = somewhere(swarm)};
    cairn_id found[BALLS];
    size_t count = queries->overlap(
        swarm->world->world, &(cairn_query_shape){CAIRN_SHAPE_SPHERE, .radius = 3},
        (double[3]){probe.position.x, probe.position.y, probe.position.z},
        &(cairn_query_filter){sizeof(cairn_query_filter), .sensors = true}, found, BALLS);
    bool listed[BALLS] = {false};
    for (size_t i = 0; i < count; i++)
        listed[index_of(swarm, found[i])] = true;
    for (int i = 0; i < BALLS; i++) {
        double gap = gap_between(&probe, &swarm->balls[i]);
        assert_above(listed[i] ? -gap : gap, -UNDECIDED);
    }
}

/* A step's sensor events are about where things stood as it began. */
static void step_and_check(swarm *swarm) {
    for (int i = 0; i < BALLS; i++)
        if (swarm->balls[i].id)
            swarm->balls[i].position = test_position(swarm->world, NUMBERED("ball", i));
    check_an_overlap_query(swarm);
    test_step(swarm->world, 1);
    follow_events(swarm, CAIRN_EVENT_SENSOR_END);
    follow_events(swarm, CAIRN_EVENT_SENSOR_BEGIN);
    check_all_pairs(swarm);
}

static void check_swarm(uint64_t seed, double far) {
    static swarm swarm;
    swarm = (struct swarm){test_begin(WEIGHTLESS), {seed}, {far, -far, far / 2}, .beginnings = 0};
    for (int i = 0; i < BALLS; i++)
        add_ball(&swarm, i);
    for (int step = 0; step < STEPS; step++) {
        test_case("step %d", step);
        if (step)
            disturb(&swarm);
        step_and_check(&swarm);
    }
    assert_above(swarm.beginnings, 80);
    test_close(swarm.world);
}

static void every_overlap_is_reported_once(void **state) {
    (void)state;
    check_swarm(1, 0);
    check_swarm(2, 0);
}

static void also_ten_thousand_kilometres_out(void **state) {
    (void)state;
    check_swarm(3, 1e7);
}

static void far_out_it_pairs_no_more_than_at_the_origin(void **state) {
    (void)state;
    double pairs[2];
    for (int far = 0; far < 2; far++) {
        test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
        test_add_part(world, NULL, CUBE(0.01) AT(-1, 0, 0));
        for (int i = 0; i < 100; i++)
            test_add_part(world, NULL,
                          CUBE(0.01) AT(%.17g, 0, %.17g), far * 1e7 + 0.03 * (i % 10),
                                        far * 1e7 + 0.01 * (i - i % 10));
        test_step(world, 2);
        pairs[far] = test_counter(world, "awake pairs");
        test_close(world);
    }
    assert_below(pairs[1], pairs[0]);
    assert_below(pairs[0], 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(every_overlap_is_reported_once),
                                       WORLD_TEST(also_ten_thousand_kilometres_out),
                                       WORLD_TEST(far_out_it_pairs_no_more_than_at_the_origin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
