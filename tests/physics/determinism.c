/* The same world and commands give the same bits: on any threads and kernels, through any saves,
 * and whatever is asked of the world on the way. */
#include "random_worlds.h"
#include "solids.h"

#include <cairn/physics_queries.h>
#include <string.h>

#ifndef SEEDS /* define it higher for a longer search */
#define SEEDS 4
#endif

enum { STEPS = 180, MOST_TWINS = 6 };

/* Worlds that should stay alike. The first is on one thread and the scalar kernels. */
typedef struct twins {
    test_world *worlds[MOST_TWINS];
    int count;
} twins;

static const test_options plainest = {1, CAIRN_SIMD_SCALAR};

/* The `index`th way to run a world. A width that this CPU lacks gives way to the widest it has. */
static test_options other_options(int index) {
    static const test_options all[] = {{1, CAIRN_SIMD_AVX2},
                                       {3, CAIRN_SIMD_PORTABLE},
                                       {2, CAIRN_SIMD_AVX512},
                                       {5, CAIRN_SIMD_SCALAR},
                                       {2, CAIRN_SIMD_AVX2}};
    test_options options = all[index % COUNT(all)];
    options.simd = test_has_simd(options.simd) ? options.simd : CAIRN_SIMD_AUTO;
    return options;
}

static void assert_same_bytes(const void *a, const void *b, size_t size, const char *what) {
    if (size && memcmp(a, b, size) != 0) {
        print_error("the %s differ\n", what);
        test_fail(__FILE__, __LINE__);
    }
}

static void assert_same_events(test_world *a, test_world *b) {
    size_t count, other_count;
    const cairn_event *events = a->physics->events(a->world, &count);
    const cairn_event *others = b->physics->events(b->world, &other_count);
    assert_near(other_count, count, 0);
    assert_same_bytes(events, others, count * sizeof *events, "events");
}

static void assert_same_constraints(test_world *a, test_world *b) {
    cairn_constraint_state states[RANDOM_CONSTRAINTS], others[RANDOM_CONSTRAINTS];
    size_t count = a->physics->read_constraints(a->world, states, COUNT(states));
    assert_near(b->physics->read_constraints(b->world, others, COUNT(others)), count, 0);
    for (size_t i = 0; i < count && i < COUNT(states); i++) {
        assert_near(others[i].force, states[i].force, 0);
        assert_near(others[i].coordinate, states[i].coordinate, 0);
        assert_near(others[i].flags, states[i].flags, 0);
    }
}

static void step_alike(const twins *twins, int seed) {
    test_world *first = twins->worlds[0];
    test_step(first, 1);
    uint64_t hash = test_hash(first);
    for (int i = 1; i < twins->count; i++) {
        test_world *twin = twins->worlds[i];
        test_case("seed %d, step %d, twin %d", seed, (int)test_status(first).step, i);
        test_step(twin, 1);
        uint64_t other_hash = test_hash(twin);
        assert_same_bytes(&hash, &other_hash, sizeof hash, "hashes");
        assert_near(test_status(twin).awake_bodies, test_status(first).awake_bodies, 0);
        assert_same_events(first, twin);
        assert_same_constraints(first, twin);
    }
}

/* Gives how many were accepted. They come in bursts, with lulls in which things can sleep. */
static int command_alike(const twins *twins, dice *dice, int step) {
    byte_buffer command = {0};
    int accepted = 0;
    while (step % 120 < 60 && roll_one_in(dice, 2)) {
        random_command(dice, &command);
        bool outcome = test_try_apply(twins->worlds[0], buffer_bytes(&command));
        for (int i = 1; i < twins->count; i++)
            assert_int_equal(test_try_apply(twins->worlds[i], buffer_bytes(&command)), outcome);
        accepted += outcome;
    }
    buffer_release(&command);
    return accepted;
}

static void close_twins(const twins *twins) {
    for (int i = 0; i < twins->count; i++)
        test_close(twins->worlds[i]);
}

static void add_twin(twins *twins, int seed, test_options options) {
    twins->worlds[twins->count++] = random_world(&(dice){(uint64_t)seed}, options);
}

typedef void meddling(twins *twins, dice *dice);

/* `meddle`, unless NULL, has its turn before and after each step's commands. */
static void run_alike(twins *twins, int seed, meddling *meddle) {
    dice commands = {(uint64_t)seed + 1000}, whims = {(uint64_t)seed + 2000};
    assert_above(test_status(twins->worlds[0]).constraint_count, RANDOM_CONSTRAINTS * 0.6);
    int accepted = 0;
    for (int step = 0; step < STEPS; step++) {
        if (meddle)
            meddle(twins, &whims);
        accepted += command_alike(twins, &commands, step);
        if (meddle)
            meddle(twins, &whims);
        step_alike(twins, seed);
    }
    assert_above(accepted, 30);
    close_twins(twins);
}

static void threads_and_kernels_change_nothing(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        twins twins = {0};
        add_twin(&twins, seed, plainest);
        for (int i = 0; i < 4; i++)
            add_twin(&twins, seed, other_options(i));
        run_alike(&twins, seed, NULL);
    }
}

static void reopen(test_world **world, test_options options) {
    test_world *reopened = test_reopen(*world, options);
    test_close(*world);
    random_world_register(reopened);
    *world = reopened;
}

static void reopen_at_times(twins *twins, dice *dice) {
    if (roll_one_in(dice, 10))
        reopen(&twins->worlds[1], other_options(roll_below(dice, 5)));
}

static void saving_and_reopening_changes_nothing(void **state) {
    (void)state;
    for (int seed = SEEDS; seed < 2 * SEEDS; seed++) {
        twins twins = {0};
        add_twin(&twins, seed, plainest);
        add_twin(&twins, seed, plainest);
        run_alike(&twins, seed, reopen_at_times);
    }
}

static void ask_at_times(twins *twins, dice *dice) {
    test_world *world = twins->worlds[1];
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    int choice = roll_below(dice, 12);
    if (choice == 0) {
        byte_buffer file = test_save(world);
        buffer_release(&file);
    } else if (choice == 1) {
        test_text(world);
    } else if (choice == 2) {
        test_counter(world, "total energy");
    } else if (choice < 6) {
        assert_true(queries->cast_ray(world->world, &(cairn_ray){{0, 9, 0}, {0, -1, 0}, 0}, NULL,
                                      &(cairn_hit){0}));
    }
}

static void asking_changes_nothing(void **state) {
    (void)state;
    for (int seed = 2 * SEEDS; seed < 3 * SEEDS; seed++) {
        twins twins = {0};
        add_twin(&twins, seed, plainest);
        add_twin(&twins, seed, plainest);
        run_alike(&twins, seed, ask_at_times);
    }
}

/* One island so large that all threads share it, with a net of particles over it. */
static test_world *open_heap(test_options options) {
    enum { SIDE = 12, LEVELS = 5 };
    dice dice = {7};
    test_world *world = test_open_with(options, "{'cairn': 1}");
    add_floor(world, FLOOR_MESH, 8, 2);
    for (int i = 0; i < SIDE * SIDE * LEVELS; i++) {
        int column = i % SIDE, row = i / SIDE % SIDE, level = i / (SIDE * SIDE);
        solid kind = (solid)roll_below(&dice, SOLID_COUNT);
        test_add_part(world, NULL,
                      "%s" AT(%g, %g, %g), SOLID(level < 3 ? SOLID_BOX : kind, 1),
                              column - 6 + 0.3 * level, 0.5 + level, row - 6 + 0.2 * level);
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        test_add_part(world, NUMBERED("knot", i),
                      POINT AT(%d, 5.2, %d), i % SIDE - 6, i / SIDE - 6);
        if (i % SIDE)
            test_join(world, NULL, "rod", NUMBERED("knot", i - 1), NUMBERED("knot", i), NULL);
        if (i >= SIDE)
            test_join(world, NULL, "rope", NUMBERED("knot", i - SIDE), NUMBERED("knot", i), NULL);
    }
    return world;
}

static void a_shared_island_is_the_same_on_any_threads(void **state) {
    (void)state;
    twins twins = {{open_heap(plainest), open_heap(other_options(2)), open_heap(other_options(3)),
                    open_heap(other_options(1))},
                   4};
    for (int step = 0; step < 24; step++) {
        if (step == 12)
            reopen(&twins.worlds[1], other_options(4));
        step_alike(&twins, 0);
    }
    assert_above(test_counter(twins.worlds[0], "contacts solved"), 2000);
    close_twins(&twins);
}

static void the_hash_follows_every_velocity(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "ball", SPHERE(1));
    uint64_t still = test_hash(world);
    test_set(world, CAIRN_PART, "ball", "'spin': [0, 1e-20, 0]");
    assert_int_not_equal(test_hash(world), still);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(threads_and_kernels_change_nothing),
                                       WORLD_TEST(saving_and_reopening_changes_nothing),
                                       WORLD_TEST(asking_changes_nothing),
                                       WORLD_TEST(a_shared_island_is_the_same_on_any_threads),
                                       WORLD_TEST(the_hash_follows_every_velocity)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
