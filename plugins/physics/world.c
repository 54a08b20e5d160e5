#include "world.h"

#include "core/float_mode.h"

#include <stdio.h>

bool world_enter(cairn_world *world, void (*work)(void *context), void *context,
                 cairn_error *error) {
    if (!world->spent) {
        unsigned outer = float_mode_enter();
        world->spent = !heap_guard(&world->heap, work, context);
        float_mode_leave(outer);
    }
    if (world->spent && error)
        snprintf(error->message, sizeof error->message, "physics ran out of memory");
    return !world->spent;
}
