/* The chunk with which a solver that keeps nothing of its own resumes bit for bit: the bodies that
 * have stepped, the pushes that wait, and the pairs that touch. */
#include "kit/kit.h"

#include <formats/binary.h>
#include <formats/error.h>

#define CACHE_TYPE "PKIT"
enum { CACHE_SCHEMA = 1 };

/* One description of the layout both writes and reads it. */
typedef struct codec {
    dynamics *dynamics;
    byte_buffer *output; /* NULL when reading */
    byte_reader input;
} codec;

static uint64_t code_integer(codec *codec, uint64_t value) {
    if (!codec->output)
        return take_varint(&codec->input);
    put_varint(codec->output, value);
    return value;
}

static uint32_t code_count(codec *codec, uint32_t count) {
    return (uint32_t)(codec->output ? code_integer(codec, count) : take_count(&codec->input, 1));
}

static void code_doubles(codec *codec, void *doubles, size_t size) {
    for (char *at = doubles; at < (char *)doubles + size; at += sizeof(double)) {
        union {
            uint64_t bits;
            double number;
        } word;
        memcpy(&word, at, sizeof word);
        if (codec->output)
            put_u64(codec->output, word.bits);
        else
            word.bits = take_u64(&codec->input);
        memcpy(at, &word, sizeof word);
        codec->input.failed |= !isfinite(word.number);
    }
}

#define CODE_DOUBLES(codec, member) code_doubles(codec, &(member), sizeof(member))

static void code_pose(codec *codec, cairn_kit_pose *pose) {
    CODE_DOUBLES(codec, *pose);
    dquat q = frame_load(pose).rotation;
    double squared = dvec3_dot(dquat_vector(q), dquat_vector(q)) + q.w * q.w;
    codec->input.failed |= !(fabs(squared - 1) <= UNIT_TOLERANCE);
}

static void code_body(codec *codec, body *body) {
    cairn_kit_body *shown = &body->shown;
    body->has_stepped = code_integer(codec, body->has_stepped);
    if (!body->has_stepped)
        return;
    codec->input.failed |= code_integer(codec, shown->part_count) != shown->part_count;
    shown->is_asleep = code_integer(codec, shown->is_asleep);
    code_pose(codec, &shown->pose);
    CODE_DOUBLES(codec, shown->velocity);
    CODE_DOUBLES(codec, shown->spin);
    bool turns = shown->inertia[0] > 0;
    CODE_DOUBLES(codec, shown->inertia);
    for (int axis = 0; axis < 3; axis++)
        codec->input.failed |= turns ? shown->inertia[axis] <= 0 : shown->inertia[axis] != 0;
    FOR_EACH_OF (member, body->parts, shown->part_count)
        code_pose(codec, &member->pose);
}

static void code_bodies(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    roster_list moving = roster_read(dynamics->heap, &dynamics->model->moving_parts);
    FOR_EACH (entry, moving) {
        body *body = body_of(dynamics, entry->slot);
        if (body->slots[0] == entry->slot && body->shown.motion != CAIRN_PART_STATIC)
            code_body(codec, body);
    }
}

static void code_pushes(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t count = code_count(codec, dynamics->pushes.count);
    for (uint32_t i = 0; i < count && (codec->output || !codec->input.failed); i++) {
        if (!codec->output)
            *ARRAY_ADD(dynamics->heap, dynamics->pushes) = (push){0};
        push *each = &dynamics->pushes.items[i];
        each->part = code_integer(codec, each->part);
        CODE_DOUBLES(codec, each->force);
        CODE_DOUBLES(codec, each->torque);
    }
}

static void code_touches(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t count = code_count(codec, dynamics->touches.count);
    for (uint32_t i = 0; i < count && (codec->output || !codec->input.failed); i++) {
        if (!codec->output)
            *ARRAY_ADD(dynamics->heap, dynamics->touches) = (cairn_event){0};
        cairn_event *touch = &dynamics->touches.items[i];
        touch->type = code_integer(codec, touch->type == CAIRN_EVENT_SENSOR_BEGIN)
                          ? CAIRN_EVENT_SENSOR_BEGIN
                          : CAIRN_EVENT_CONTACT_BEGIN;
        touch->a = code_integer(codec, touch->a);
        touch->b = code_integer(codec, touch->b);
        dvec3 normal = dvec3_load_floats(touch->normal);
        CODE_DOUBLES(codec, touch->point);
        CODE_DOUBLES(codec, normal);
        for (int axis = 0; axis < 3; axis++)
            touch->normal[axis] = (float)dvec3_at(normal, axis);
    }
}

static void code_cache(codec *codec) {
    dynamics_prepare(codec->dynamics->world);
    code_bodies(codec);
    code_pushes(codec);
    code_touches(codec);
}

bool dynamics_save(cairn_world *world, const cairn_chunk_sink *chunks) {
    dynamics *dynamics = world->dynamics;
    if (!dynamics->has_cache && !dynamics->has_solver_stepped && !dynamics->pushes.count)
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
    FOR_EACH_OF (chunk, chunks, count) {
        if (memcmp(chunk->type, CACHE_TYPE, sizeof chunk->type) != 0 ||
            chunk->schema != CACHE_SCHEMA)
            continue;
        codec codec = {.dynamics = world->dynamics, .input = reader_over(chunk->content)};
        world->dynamics->has_cache = true;
        code_cache(&codec);
        return (!codec.input.failed && !reader_remaining(&codec.input)) ||
               error_set(error,
                         "chunk " CACHE_TYPE ", byte %zu: the kit's cache does not fit this world",
                         codec.input.offset);
    }
    return true;
}
