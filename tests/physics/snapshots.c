/* A restored world is the world that the snapshot was taken of, whatever happened in between. */
#include "random_worlds.h"
#include "solids.h"

#include <cairn/physics_snapshots.h>
#include <string.h>

#ifndef SEEDS /* define it higher for a longer search */
#define SEEDS 2
#endif

static const cairn_physics_snapshots *snapshots(void) {
    return test_interface(CAIRN_PHYSICS_SNAPSHOTS);
}

static void take(test_world *world, uint32_t number) {
    assert_true(snapshots()->take(world->world, number, &world->error));
}

static void restore(test_world *world, uint32_t number) {
    assert_true(snapshots()->restore(world->world, number, &world->error));
}

static bool append_chunk(void *bytes, const cairn_chunk *chunk) {
    return buffer_append(bytes, chunk->content.data, chunk->content.size);
}

static byte_buffer chunks_of(test_world *world) {
    byte_buffer bytes = {0};
    assert_true(world->physics->save(world->world, &(cairn_chunk_sink){&bytes, append_chunk},
                                     &world->error));
    return bytes;
}

/* The chunks have the model and the solver's cache, so this is all of their state. */
static void assert_same_saves(test_world *a, test_world *b) {
    byte_buffer first = chunks_of(a), second = chunks_of(b);
    assert_near(first.size == second.size && !memcmp(first.data, second.data, first.size), 1, 0);
    buffer_release(&first);
    buffer_release(&second);
}

/* Each frame has its own commands, so playing one again repeats them. */
static void play_frame(test_world *world, uint64_t seed, int frame) {
    dice dice = {seed * 1000 + (uint64_t)frame};
    byte_buffer command = {0};
    while (frame % 60 < 40 && !roll_one_in(&dice, 3)) {
        random_command(&dice, &command);
        test_try_apply(world, buffer_bytes(&command));
    }
    buffer_release(&command);
    test_step(world, 1);
}

/* As a game over a network does: it plays frames on a wrong guess, and goes back to mend them. */
static void a_run_with_rollbacks_ends_as_one_without(void **state) {
    (void)state;
    enum { FRAMES = 100, RING = 8, WRONG = 500 };
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        test_world *plain = random_world(&(dice){seed}, (test_options){0});
        test_world *rolled = random_world(&(dice){seed}, (test_options){.threads = 2});
        dice whims = {seed + 77};
        for (int frame = 0; frame < FRAMES; frame++) {
            test_case("seed %d, frame %d", (int)seed, frame);
            take(rolled, frame % RING);
            if (!frame || roll_one_in(&whims, 6)) {
                int back = roll_below(&whims, 4), ahead = 1 + roll_below(&whims, 4);
                back = back < frame ? back : frame;
                for (int i = 0; i < ahead; i++) {
                    play_frame(rolled, seed + WRONG + (uint64_t)frame, i);
                    take(rolled, (frame + i + 1) % RING);
                }
                restore(rolled, (frame - back) % RING);
                for (int again = frame - back; again < frame; again++) {
                    play_frame(rolled, seed, again);
                    take(rolled, (again + 1) % RING);
                }
                assert_same_saves(plain, rolled);
            }
            play_frame(plain, seed, frame);
            play_frame(rolled, seed, frame);
            assert_near(test_hash(plain) == test_hash(rolled), 1, 0);
        }
        test_close(plain);
        test_close(rolled);
    }
}

static test_world *open_falling_heap(int static_parts) {
    dice dice = {3};
    test_world *world = test_begin_on_ground(NULL);
    for (int i = 0; i < 40; i++) {
        dvec3 at = roll_vector(&dice, 1);
        test_add_part(world, NUMBERED("part", i),
                      "%s" AT(%g, %g, %g), SOLID((solid)(i % SOLID_COUNT), 0.5), at.x, 1 + 0.6 * i,
                              at.z);
    }
    test_join(world, "hinge", "hinge", "part 0", "part 1", NULL);
    test_join(world, NULL, "motor", "part 2", "part 3", "'speed': 1");
    for (int i = 0; i < static_parts; i++)
        test_add_part(world, NULL, CUBE(1) TERRAIN AT(%d, 0.5, %d), 900 + i % 50 * 2, i / 50 * 2);
    return world;
}

static void restoring_allocates_nothing(void **state) {
    (void)state;
    test_world *world = open_falling_heap(0);
    uint64_t hashes[5];
    for (uint32_t number = 0; number < COUNT(hashes); number++) {
        test_step(world, 40);
        take(world, number);
        hashes[number] = test_hash(world);
        test_apply(world, "{'op': 'push', 'part': 'part 5', 'force': [900, 0, 0]}");
        test_apply(world, "{'op': 'impulse', 'part': 'part 6', 'impulse': [0, 99, 0]}");
        test_apply(world, "{'op': 'set', 'part': 'part 7', 'values': {'spin': [1, 2, 3]}}");
    }
    test_step(world, 400);
    const uint32_t order[] = {2, 0, 4, 1, 3, 0, 4};
    for (size_t i = 0; i < COUNT(order); i++) {
        size_t before = world->host.allocations;
        restore(world, order[i]);
        assert_int_equal(world->host.allocations, before);
        assert_true(test_hash(world) == hashes[order[i]]);
    }
    test_close(world);
}

static double size_of_snapshot(int static_parts) {
    test_world *world = open_falling_heap(static_parts);
    test_step(world, 100);
    take(world, 1);
    double before = test_counter(world, "memory");
    take(world, 0);
    double size = test_counter(world, "memory") - before;
    test_close(world);
    return size;
}

static void a_snapshot_holds_no_static_part(void **state) {
    (void)state;
    double alone = size_of_snapshot(0);
    assert_above(alone, 1e-9);
    assert_near(size_of_snapshot(2000), alone, 0);
}

static void what_was_added_goes_and_what_was_removed_returns(void **state) {
    (void)state;
    test_world *world = open_falling_heap(0);
    test_step(world, 20);
    cairn_id hinge = test_id(world, CAIRN_CONSTRAINT, "hinge"), next = test_status(world).next_id;
    take(world, 0);
    test_remove(world, CAIRN_PART, "part 0");
    test_add_part(world, "bullet", SPHERE(0.1));
    test_step(world, 5);
    restore(world, 0);
    assert_int_equal(test_id(world, CAIRN_CONSTRAINT, "hinge"), hinge);
    assert_int_equal(world->physics->find(world->world, CAIRN_PART, "bullet"), 0);
    assert_int_equal(test_status(world).next_id, next);
    assert_int_equal(test_status(world).step, 20);
    test_close(world);
}

static void parts_that_stood_still_go_back_too(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "shelf", CUBE(1) ", 'motion': 'static'" AT(0, 5, 0));
    test_add_part(world, "lamp", CUBE(1) AT(9, 5, 0));
    test_join(world, "nail", "attach", NULL, "lamp", NULL);
    test_step(world, 1);
    uint64_t hash = test_hash(world);
    take(world, 0);
    test_set(world, CAIRN_PART, "shelf", "'motion': 'dynamic'");
    test_remove(world, CAIRN_CONSTRAINT, "nail");
    test_step(world, 30);
    assert_below(test_position(world, "lamp").y, 4);
    restore(world, 0);
    assert_true(test_hash(world) == hash);
    test_step(world, 30);
    assert_vector_near(test_position(world, "shelf"), 0, 5, 0, 0);
    assert_vector_near(test_position(world, "lamp"), 9, 5, 0, 0);
    test_close(world);
}

static void a_snapshot_that_is_gone_is_refused(void **state) {
    (void)state;
    test_world *world = open_falling_heap(0);
    take(world, 0);
    test_add_part(world, NULL, SPHERE(1) AT(9, 9, 9));
    take(world, 1);
    take(world, 2);
    snapshots()->forget(world->world, 2);
    restore(world, 0);
    uint64_t hash = test_hash(world);
    for (uint32_t number = 1; number < 5; number++) {
        assert_false(snapshots()->restore(world->world, number, &world->error));
        assert_contains(world->error.message, "there is no snapshot");
    }
    assert_false(snapshots()->take(world->world, CAIRN_MOST_SNAPSHOTS, &world->error));
    assert_contains(world->error.message, "below 1024");
    assert_true(test_hash(world) == hash);
    test_close(world);
}

static void inverses_are_kept_only_for_the_oldest_snapshot(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "ball", SPHERE(1));
    size_t blocks = 0;
    for (uint32_t frame = 0; frame < 200; frame++) {
        take(world, frame % 4);
        test_set(world, CAIRN_PART, "ball", "'friction': %u", frame);
        test_step(world, 1);
        blocks = frame == 20 ? world->host.live_blocks : blocks;
    }
    assert_below(world->host.live_blocks, blocks + 5); /* each inverse takes at least one */
    test_close(world);
}

static void a_snapshot_without_memory_loses_only_itself(void **state) {
    (void)state;
    test_world *world = open_falling_heap(0);
    test_step(world, 100);
    take(world, 0);
    uint64_t hash = test_hash(world);
    world->host.largest_allocation = 4096;
    assert_false(snapshots()->take(world->world, 1, &world->error));
    assert_contains(world->error.message, "out of memory");
    world->host.largest_allocation = 0;
    assert_false(snapshots()->restore(world->world, 1, &world->error));
    test_step(world, 5);
    restore(world, 0);
    assert_true(test_hash(world) == hash);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_run_with_rollbacks_ends_as_one_without),
        WORLD_TEST(restoring_allocates_nothing),
        WORLD_TEST(a_snapshot_holds_no_static_part),
        WORLD_TEST(what_was_added_goes_and_what_was_removed_returns),
        WORLD_TEST(parts_that_stood_still_go_back_too),
        WORLD_TEST(a_snapshot_that_is_gone_is_refused),
        WORLD_TEST(inverses_are_kept_only_for_the_oldest_snapshot),
        WORLD_TEST(a_snapshot_without_memory_loses_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
