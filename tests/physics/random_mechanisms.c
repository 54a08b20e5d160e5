/* A quick range of random mechanisms. survey_mechanisms judges any range, and writes its worlds. */
#include "mechanisms/generator.h"
#include "mechanisms/judge.h"
#include "mechanisms/measures.h"

enum { JUDGED_SEEDS = 24, INSPECTED_SEEDS = 300 };

/* The judge's tolerances are an aim, which some mechanisms still miss: docs/solver.md has the rate.
 * So this holds the solver to as few misses as it has, and to no gross one. */
enum { MOST_MISSES = 5 };
#define GROSS_MISS 4.0 /* times the tolerance */

/* The parts as they start, each carried on at its own velocity for a time. */
static frame coast(const mechanism *machine, double seconds) {
    frame later = {0};
    for (int i = 0; i < machine->part_count; i++) {
        part_motion motion = machine->parts[i].start;
        dvec3 half_turn = dvec3_scale(motion.spin, seconds / 2);
        motion.position = dvec3_add_scaled(motion.position, motion.velocity, seconds);
        motion.rotation =
            dquat_multiply((dquat){half_turn.x, half_turn.y, half_turn.z, 1}, motion.rotation);
        later.parts[i] = motion;
    }
    return later;
}

/* In 10 ns, a joint that parts at 1 mm/s or 0.01 rad/s opens by more than is allowed here. */
static void mechanisms_start_assembled_and_move_as_their_joints_allow(void **state) {
    (void)state;
    int type_counts[LINK_COUNT] = {0};
    for (int seed = 0; seed < INSPECTED_SEEDS; seed++) {
        test_case("seed %d", seed);
        mechanism machine;
        generate_mechanism((uint64_t)seed, &machine);
        frame soon = coast(&machine, 1e-8);
        for (int i = 0; i < machine.joint_count; i++) {
            assert_below(measure_joint(&machine, &soon, i).gap, 1e-11);
            assert_below(measure_joint(&machine, &soon, i).angle, 1e-10);
            type_counts[machine.joints[i].type]++;
        }
    }
    for (int type = 0; type < LINK_COUNT; type++)
        assert_true(type_counts[type] > 0);
}

static void random_mechanisms_obey_mechanics(void **state) {
    (void)state;
    int failures = 0, passes[CHECK_COUNT] = {0};
    for (uint64_t seed = 0; seed < JUDGED_SEEDS; seed++) {
        verdict result;
        judge_seed(test_interface(CAIRN_PHYSICS), seed, RATE, &result);
        if (verdict_failed(&result)) {
            verdict_print(&result, stderr);
            failures++;
        }
        for (check which = 0; which < CHECK_COUNT; which++) {
            test_case("seed %d, %s", (int)seed, check_rules[which].name);
            passes[which] += result.outcomes[which] == PASSED;
            if (result.outcomes[which] == FAILED)
                assert_below(result.figures[which], GROSS_MISS * check_rules[which].tolerance);
        }
    }
    test_case("all seeds");
    assert_below(failures, MOST_MISSES);
    for (check which = 0; which < CHECK_COUNT; which++) {
        test_case("%s must not always be skipped", check_rules[which].name);
        assert_above(passes[which], 1);
    }
}

/* Limited ball joints that are cracked like whips by a heavy end. The first is an articulation,
 * which needs all of the exact solver's budget. */
static void a_whipped_chain_keeps_within_its_cones(void **state) {
    (void)state;
    FOR_VALUES (seed, 485, 1116, 1235) {
        test_case("seed %g", seed);
        verdict result;
        judge_seed(test_interface(CAIRN_PHYSICS), (uint64_t)seed, RATE, &result);
        assert_below(result.figures[CHECK_JOINT_ANGLE], 0.1);
        assert_int_equal(result.outcomes[CHECK_ENERGY_GAIN], PASSED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(mechanisms_start_assembled_and_move_as_their_joints_allow),
        WORLD_TEST(random_mechanisms_obey_mechanics),
        WORLD_TEST(a_whipped_chain_keeps_within_its_cones)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
