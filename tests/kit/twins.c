#include "twins.h"

#include "inventor.h"
#include "test_mechanics.h"

#include <cairn/physics_queries.h>
#include <formats/text.h>
#include <stdlib.h>
#include <string.h>

enum { COMMANDS = 120, COMMANDS_A_STEP = 4 };

static void look_at(test_world *world) {
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    cairn_hit hit;
    queries->cast_ray(world->world, &(cairn_ray){{0, 9, 0}, {0, -1, 0}, 0}, NULL, &hit);
    world->physics->read_parts(world->world, CAIRN_PART_ANY_MOTION, NULL, 0);
}

static void step_both(test_world *plain, test_world *watched) {
    assert_true(plain->physics->step(plain->world, NULL));
    assert_true(watched->physics->step(watched->world, NULL));
    assert_int_equal(test_hash(plain), test_hash(watched));
    size_t count, other_count;
    const cairn_event *events = plain->physics->events(plain->world, &count),
                      *others = watched->physics->events(watched->world, &other_count);
    assert_int_equal(count, other_count);
    if (count)
        assert_memory_equal(events, others, count * sizeof *events);
}

void twins_stay_alike(int worlds, bool reopens) {
    inventor maker = inventor_start(test_interface(CAIRN_PHYSICS), 1);
    int accepted = 0;
    for (int number = 0; number < worlds; number++) {
        test_world *plain = test_begin(NULL), *watched = test_begin(NULL);
        maker.world = plain->world;
        maker.wildness = number % 3 * 2;
        for (int count = 1; count <= COMMANDS; count++) {
            char *command = take_text(invent_command(&maker));
            bool is_taken = test_try_apply(plain, text_bytes(command));
            assert_int_equal(test_try_apply(watched, text_bytes(command)), is_taken);
            /* What is invented from the description is never more than the plugin holds. */
            assert_true(is_taken || !strstr(plain->error.message, "this plugin cannot"));
            accepted += is_taken;
            free(command);
            if (reopens && count % 3 == 0) {
                test_world *opened = test_reopen(watched, (test_options){0});
                assert_string_equal(opened->host.log, "");
                test_close(watched);
                watched = opened;
            }
            look_at(watched);
            if (count > COMMANDS / 4 && count % COMMANDS_A_STEP == 0)
                step_both(plain, watched);
        }
        assert_string_equal(test_text(plain), test_text(watched));
        test_close(plain);
        test_close(watched);
    }
    inventor_stop(&maker);
    assert_above(accepted, 0.3 * worlds * COMMANDS);
}
