/* The chunk that holds what a bit-exact resume needs beyond the model. docs/physics-chunks.md says
 * what a reader may do with it. */
#include "broadphase/broadphase.h"
#include "cache/codec.h"
#include "contacts/contacts.h"
#include "dynamics/life.h"
#include "joints/joints.h"
#include "model/objects.h"

#include <formats/error.h>

#define CACHE_TYPE "PCAC"
enum { CACHE_SCHEMA = 3, LEAST_PUSH_BYTES = 25, LEAST_EVENT_BYTES = 39 };

/* Only those that differ from the standard, so that a rebuilt plugin's new standards take hold. */
static void code_tuning(codec *codec) {
    for (uint32_t i = 0; i < TUNABLE_COUNT; i++) {
        cairn_tunable tunable = tunable_at(&codec->dynamics->tuning, i);
        if (!code_flag(codec, tunable.value != tunable.standard))
            continue;
        code_double(codec, &tunable.value);
        codec_require(codec, tunable_set(&codec->dynamics->tuning, i, tunable.value));
    }
}

static void code_pushes(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t count = code_count(codec, dynamics->pushes.count, LEAST_PUSH_BYTES);
    while (dynamics->pushes.count < count)
        *ARRAY_ADD(dynamics->heap, dynamics->pushes) = (push){0};
    FOR_EACH (push, dynamics->pushes) {
        push->part = code_number(codec, push->part, UINT64_MAX);
        CODE_FLOATS(codec, push->force);
        CODE_FLOATS(codec, push->torque);
    }
}

/* The contacts that edits have ended since the last step. */
static void code_early_events(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t count = code_count(codec, dynamics->early_events.count, LEAST_EVENT_BYTES);
    while (dynamics->early_events.count < count)
        *ARRAY_ADD(dynamics->heap, dynamics->early_events) = (cairn_event){0};
    events_sort(&dynamics->early_events);
    FOR_EACH (event, dynamics->early_events) {
        event->type = (cairn_event_type)code_number(codec, event->type, CAIRN_EVENT_BREAK);
        event->a = code_number(codec, event->a, UINT64_MAX);
        event->b = code_number(codec, event->b, UINT64_MAX);
        for (int i = 0; i < 3; i++)
            code_double(codec, &event->point[i]);
        CODE_FLOATS(codec, event->normal);
    }
}

static void code_joints(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    roster_list order = objects_in_order(dynamics->world, CAIRN_CONSTRAINT);
    if (codec_reads(codec))
        FOR_EACH (entry, order)
            joint_touch(dynamics, entry->slot); /* its bodies' frames have changed */
    joints_refresh(dynamics);
    FOR_EACH (entry, order) {
        joint *joint = joint_at(dynamics, entry->slot);
        if (joint->kind == JOINT_NONE)
            continue;
        CODE_FLOATS(codec, joint->forces);
        CODE_FLOATS(codec, joint->force);
        CODE_FLOATS(codec, joint->torque);
    }
}

/* So that a resumed run tells of an open joint at the same step. */
static void code_gaps(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    roster_list order = objects_in_order(dynamics->world, CAIRN_CONSTRAINT);
    FOR_EACH (entry, order) {
        CODE_FLOATS(codec, dynamics->health.gaps.items[entry->slot]);
    }
}

static void code_cache(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    code_tuning(codec);
    code_pushes(codec);
    if (!code_flag(codec, dynamics->live))
        return;
    dynamics_prepare(dynamics->world);
    if (!codec_reads(codec))
        growth_sort(dynamics);
    dynamics->restoring = codec_reads(codec);
    dynamics->has_grown = code_flag(codec, dynamics->has_grown);
    code_bodies(codec);
    code_joints(codec); /* first, since making a joint again outdates its bodies' pairs */
    code_pairs(codec);
    code_waiting_moves(codec);
    code_early_events(codec);
    code_gaps(codec);
    dynamics->restoring = false;
    dynamics->live = true;
    if (codec_reads(codec) && !codec->input.failed)
        broadphase_update(dynamics, &dynamics->early_events); /* houses the bodies */
    dynamics_release_scratch(dynamics);
}

static bool is_tuned(const dynamics *dynamics) {
    for (uint32_t i = 0; i < TUNABLE_COUNT; i++)
        if (tunable_at(&dynamics->tuning, i).value != tunable_at(&dynamics->tuning, i).standard)
            return true;
    return false;
}

bool dynamics_save(cairn_world *world, const cairn_chunk_sink *chunks) {
    dynamics *dynamics = world->dynamics;
    if (!dynamics->live && !dynamics->pushes.count && !is_tuned(dynamics))
        return true;
    byte_buffer content = world_scratch_buffer(world);
    code_cache(&(codec){.dynamics = dynamics, .output = &content});
    cairn_chunk chunk = {
        .schema = CACHE_SCHEMA, .owner = CAIRN_PHYSICS_OWNER, .content = buffer_bytes(&content)};
    memcpy(chunk.type, CACHE_TYPE, sizeof chunk.type);
    return chunks->write(chunks->context, &chunk);
}

bool dynamics_load(cairn_world *world, const cairn_chunk *chunks, size_t count,
                   cairn_error *error) {
    for (const cairn_chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        if (memcmp(chunk->type, CACHE_TYPE, sizeof chunk->type) != 0 ||
            chunk->schema != CACHE_SCHEMA)
            continue;
        codec codec = {.dynamics = world->dynamics, .input = reader_over(chunk->content)};
        code_cache(&codec);
        return codec_require(&codec, !reader_remaining(&codec.input)) ||
               error_set(error,
                         "chunk " CACHE_TYPE
                         ", byte %zu: the solver's cache does not fit this world",
                         codec.input.offset);
    }
    return true;
}
