#include "dynamics/life.h"

#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "dynamics/health.h"
#include "dynamics/workers.h"
#include "joints/joints.h"
#include "solver/solve.h"

#include <formats/error.h>

/* A hit is dead, and does not bounce, below what gravity adds in so many steps plus a floor for
 * worlds without any. */
#define DEAD_STEPS 1.5f
#define LEAST_DEAD_SPEED 0.01f /* m/s */

const property *const *dynamics_held_properties(arena *memory, const family *family,
                                                const schema *schema) {
    (void)memory, (void)family;
    return schema->properties;
}

bool dynamics_admit_draft(const draft *draft, cairn_error *error) {
    (void)draft, (void)error;
    return true;
}

bool dynamics_open(cairn_world *world, cairn_simd simd, cairn_error *error) {
    const kernels *kernels = kernels_for(simd);
    if (!kernels)
        return error_set(error, "this processor lacks %s, or this build of the physics does",
                         simd == CAIRN_SIMD_AVX2     ? "avx2"
                         : simd == CAIRN_SIMD_AVX512 ? "avx512"
                                                     : "that SIMD width");
    heap *heap = &world->heap;
    dynamics *made = heap_allocate_zeroed(heap, sizeof *made);
    made->world = world;
    made->model = &world->model;
    made->heap = heap;
    made->kernels = kernels;
    made->tuning = standard_tuning();
    made->plan.stale = true;
    made->worker_count = heap->host->worker_count;
    made->workers = heap_allocate_zeroed(heap, made->worker_count * sizeof(worker));
    FOR_EACH_WORKER(each, made) {
        each->heap.host = heap->host;
    }
    atomic_flag_clear(&made->free_contacts_lock);
    world->dynamics = made;
    return true;
}

void dynamics_close(cairn_world *world) {
    if (!world->dynamics)
        return;
    FOR_EACH_WORKER(each, world->dynamics) {
        heap_close(&each->heap);
    }
}

void dynamics_read_settings(dynamics *dynamics) {
    float time = dynamics->step_time = (float)(1 / dynamics->model->settings.rate);
    float gain = vec3_length(dynamics->model->settings.gravity) * time;
    dynamics->fall_in_step = gain * time;
    dynamics->dead_speed = DEAD_STEPS * gain + LEAST_DEAD_SPEED;
}

void dynamics_prepare(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    if (dynamics->built) {
        dynamics_catch_up(world);
        return;
    }
    dynamics->built = true;
    dynamics_read_settings(dynamics);
    ARRAY_RESIZE(dynamics->heap, dynamics->loose_parts, world->model.parts.count);
    for (uint32_t slot = 0; slot < world->model.parts.count; slot++)
        dynamics->loose_parts.items[slot] = slot;
    for (uint32_t slot = 0; slot < world->model.constraints.count; slot++)
        if (constraint_at(dynamics, slot)->type == CONSTRAINT_GEAR)
            joint_touch(dynamics, slot);
    dynamics_commit(world);
    dynamics->edited = false;
}

void dynamics_prepare_queries(cairn_world *world) {
    dynamics_prepare(world);
    broadphase_update(world->dynamics, &world->dynamics->early_events);
}

void dynamics_commit(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    if (!dynamics->built)
        return;
    dynamics->edited = true;
    dynamics->has_new_ties = false;
    bodies_assemble(dynamics);
    health_note_edits(dynamics);
    joints_refresh(dynamics);
    bodies_wake(dynamics);
    if (!dynamics->live)
        return;
    broadphase_update(dynamics, &dynamics->early_events);
    bodies_wake(dynamics);
}

void dynamics_catch_up(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    if (!dynamics->postponed_parts.count)
        return;
    FOR_EACH (part, dynamics->postponed_parts) {
        *ARRAY_ADD(dynamics->heap, dynamics->loose_parts) = *part;
    }
    dynamics->postponed_parts.count = 0;
    dynamics_commit(world);
}

void dynamics_release_scratch(dynamics *dynamics) {
    heap *heap = dynamics->heap;
    ARRAY_RELEASE(heap, dynamics->ranking);
    ARRAY_RELEASE(heap, dynamics->broadphase.leaves);
    if (!dynamics->broadphase.overfull)
        ARRAY_RELEASE(heap, dynamics->broadphase.moves);
    FOR_EACH_WORKER(each, dynamics) {
        ARRAY_RELEASE(&each->heap, each->new_pairs);
    }
}

void dynamics_go_live(dynamics *dynamics) {
    dynamics_prepare(dynamics->world);
    if (dynamics->live)
        return;
    /* The order of edits shows in the order of bodies, and must not show in the result. */
    for (uint32_t slot = 0; dynamics->edited && slot < dynamics->bodies.count; slot++) {
        const body *body = body_at(dynamics, slot);
        if (body->id && (body->motion_type != MOTION_STATIC || body->compound))
            body_dissolve(dynamics, slot);
    }
    dynamics_commit(dynamics->world);
    bodies_tidy(dynamics);
    dynamics->live = true;
    FOR_EACH (slot, dynamics->awake) {
        broadphase_introduce(dynamics, *slot);
    }
    dynamics_commit(dynamics->world);
    dynamics_release_scratch(dynamics);
}

void dynamics_stand_down(dynamics *dynamics) {
    broadphase_forget_moves(dynamics);
    FOR_EACH (body, dynamics->bodies) {
        body->first_pair = NONE;
    }
    heap *heap = dynamics->heap;
    ARRAY_RELEASE(heap, dynamics->pairs);
    ARRAY_RELEASE(heap, dynamics->pair_marks);
    ARRAY_RELEASE(heap, dynamics->free_pairs);
    ARRAY_RELEASE(heap, dynamics->active_pairs);
    dynamics->pair_count = 0;
    dynamics->pair_workload = (workload){0};
    dynamics->live = false;
}

uint32_t dynamics_part_flags(const cairn_world *world, uint32_t slot) {
    const dynamics *dynamics = world->dynamics;
    const part *part = part_at(dynamics, slot);
    uint32_t body = membership_of(dynamics, slot).body,
             flags = part->sensor ? CAIRN_PART_SENSOR : 0;
    motion_type motion = body == NONE ? part->motion_type : body_at(dynamics, body)->motion_type;
    if (motion == MOTION_STATIC)
        return flags | CAIRN_PART_STATIC;
    if (body != NONE && !is_awake(dynamics, body))
        flags |= CAIRN_PART_ASLEEP;
    return flags | (motion == MOTION_DYNAMIC ? CAIRN_PART_DYNAMIC : CAIRN_PART_KINEMATIC);
}

uint32_t dynamics_awake_bodies(const cairn_world *world) {
    return world->dynamics->awake.count - world->dynamics->awake_holes;
}
