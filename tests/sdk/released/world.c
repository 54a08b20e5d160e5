/* The particles, and their motion. */
#include "particles.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Change this, rebuild, and watch the editor swap it in. */
bool step_world(cairn_world *world, cairn_error *error) {
    (void)error;
    const double dt = 1 / world->status.rate;
    for (size_t i = 0; i < world->status.part_count; i++) {
        cairn_part_state *state = &world->particles[i].state;
        for (int axis = 0; axis < 3; axis++) {
            const double gain = world->gravity[axis] * dt;
            state->position[axis] += (state->velocity[axis] + gain / 2) * dt;
            state->velocity[axis] += (float)gain;
        }
    }
    world->status.step++;
    world->status.time += dt;
    return true;
}

bool refuse(cairn_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (error)
        vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

/* Where the id is, or would go. */
static size_t place_of(const cairn_world *world, cairn_id id) {
    size_t low = 0, high = world->status.part_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (world->particles[middle].state.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

particle *find_by_id(const cairn_world *world, cairn_id id) {
    const size_t place = place_of(world, id);
    const bool found = place < world->status.part_count && world->particles[place].state.id == id;
    return found ? &world->particles[place] : NULL;
}

particle *find_by_name(const cairn_world *world, const char *name) {
    for (size_t i = 0; *name && i < world->status.part_count; i++)
        if (!strcmp(world->particles[i].name, name))
            return &world->particles[i];
    return NULL;
}

static bool make_room(cairn_world *world) {
    if (world->status.part_count < world->capacity)
        return true;
    const size_t capacity = world->capacity ? 2 * world->capacity : 64;
    particle *larger = world->host->allocate(world->host, capacity * sizeof *larger);
    if (!larger)
        return false;
    if (world->capacity)
        memcpy(larger, world->particles, world->capacity * sizeof *larger);
    world->host->release(world->host, world->particles);
    world->particles = larger;
    world->capacity = capacity;
    return true;
}

bool insert_particle(cairn_world *world, particle *added, cairn_error *error) {
    if (find_by_id(world, added->state.id) || find_by_name(world, added->name))
        return refuse(error, "another part has the same id or name");
    if (!make_room(world))
        return refuse(error, "out of memory");
    if (!added->state.id)
        added->state.id = world->status.next_id;
    if (added->state.id >= world->status.next_id)
        world->status.next_id = added->state.id + 1;

    const size_t place = place_of(world, added->state.id);
    particle *slot = &world->particles[place];
    memmove(slot + 1, slot, (world->status.part_count++ - place) * sizeof *slot);
    *slot = *added;
    return true;
}

void remove_particle(cairn_world *world, particle *removed) {
    const size_t place = (size_t)(removed - world->particles);
    memmove(removed, removed + 1, (--world->status.part_count - place) * sizeof *removed);
}
