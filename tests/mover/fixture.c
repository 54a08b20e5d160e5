#include "fixture.h"

#include "mover/mover.h"

#include <cairn/physics_commands.h>

static bool apply_push(void *context, const cairn_command *command) {
    test_world *world = context;
    const cairn_physics_commands *commands = test_interface(CAIRN_PHYSICS_COMMANDS);
    assert_true(commands->apply(world->world, command, NULL, &world->error));
    return true;
}

void play_frame(test_world *world, cairn_mover *mover, cairn_mover_input input) {
    test_step(world, 1);
    input.size = sizeof input;
    if (!mover_move(world->world, world->physics, test_interface(CAIRN_PHYSICS_QUERIES), mover,
                    &input, &(cairn_command_sink){world, apply_push}, &world->error))
        fail_msg("%s", world->error.message);
}

int walk(test_world *world, cairn_mover *mover, double x, double z, int frames) {
    int airborne = 0;
    for (int frame = 0; frame < frames; frame++) {
        play_frame(world, mover, (cairn_mover_input){.velocity = {x, 0, z}});
        airborne += !mover->grounded;
    }
    return airborne;
}

cairn_mover land_at(test_world *world, double x, double y, double z) {
    cairn_mover mover = {.feet = {x, y, z}};
    for (int frame = 0; frame < 5 * RATE && !mover.grounded; frame++)
        walk(world, &mover, 0, 0, 1);
    assert_true(mover.grounded);
    return mover;
}

bool is_inside(test_world *world, const cairn_mover *mover) {
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    double radius = mover->radius ? mover->radius : 0.3;
    double height = mover->height ? mover->height : 1.8;
    cairn_query_shape core = {.type = CAIRN_SHAPE_CAPSULE,
                              .radius = (float)(radius * 0.979),
                              .length = (float)(height - 2 * radius)};
    const double centre[3] = {mover->feet[0], mover->feet[1] + height / 2, mover->feet[2]};
    return queries->overlap(world->world, &core, centre, NULL, NULL, 0) > 0;
}
