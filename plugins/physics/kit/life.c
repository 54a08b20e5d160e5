/* Opening and closing the kit's side of a world. */
#include "kit/kit.h"

/* Any width of SIMD gives the same bits, since the solver is not told of it. */
bool dynamics_open(cairn_world *world, cairn_simd simd, cairn_error *error) {
    (void)simd, (void)error;
    dynamics *made = heap_allocate(&world->heap, sizeof *made);
    *made = (dynamics){.world = world, .model = &world->model, .heap = &world->heap};
    world->dynamics = made;
    return true;
}

void dynamics_close(cairn_world *world) {
    if (world->dynamics)
        solver_close(world->dynamics);
}
