/* Bodies in the cache: the awake ones in their order, and then the rest by id. Which parts make up
 * each is not stored, since assembly gives the same answer from the model. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "cache/codec.h"

enum { LEAST_BODY_BYTES = 100 };
enum { HAS_MOVED = 1, UNCHECKED = 2 };

/* m: more than any sum of a position, an anchor and a centre. */
#define FARTHEST_REACH (16 * LONGEST_LINK)

uint32_t code_body_id(codec *codec, uint32_t slot) {
    const dynamics *dynamics = codec->dynamics;
    cairn_id id =
        code_number(codec, codec_reads(codec) ? 0 : body_at(dynamics, slot)->id, UINT64_MAX);
    if (!codec_reads(codec))
        return slot;
    slot = membership_of(dynamics, world_slot(dynamics->world, CAIRN_PART, id)).body;
    return codec_require(codec, slot != NONE && body_at(dynamics, slot)->id == id) ? slot : NONE;
}

static void code_reach(codec *codec, vec3 *vector) {
    CODE_FLOATS(codec, *vector);
    codec_require(codec, vec3_length(*vector) <= FARTHEST_REACH);
}

/* Those of a body that is driven absurdly fast are infinite. */
static void code_bounds(codec *codec, dbox *bounds) {
    code_bytes(codec, bounds, sizeof *bounds);
    codec_require(codec, bounds->low.x <= bounds->high.x && bounds->low.y <= bounds->high.y &&
                             bounds->low.z <= bounds->high.z);
}

static void code_compound(codec *codec, body *body) {
    compound *compound = body->compound;
    codec_require(codec,
                  code_number(codec, compound->members.count, NONE) == compound->members.count);
    FOR_EACH (member, compound->members) {
        code_reach(codec, &member->rest.position);
        code_rotation(codec, &member->rest.rotation);
    }
    for (uint32_t i = 1; i < compound->segments.count; i++) {
        segment *each = &compound->segments.items[i];
        code_reach(codec, &each->pivot);
        CODE_FLOATS(codec, each->axis);
        code_double(codec, &each->rest_coordinate);
        code_double(codec, &each->coordinate);
        CODE_FLOATS(codec, each->rate);
        each->blocked = (int8_t)((int)code_number(codec, (uint64_t)(each->blocked + 1), 2) - 1);
        each->is_stalled = code_flag(codec, each->is_stalled);
        codec_require(codec,
                      fabsf(vec3_length(each->axis) - 1) < 1e-3f &&
                          fabsf(each->rate) <= FASTEST_SPEED &&
                          fabs(each->coordinate - each->rest_coordinate) <= 2 * FARTHEST_POSITION);
    }
    code_reach(codec, &compound->centre);
    if (codec_reads(codec) && !codec->input.failed)
        compound_arrange(codec->dynamics, body);
}

static void code_effort(codec *codec, effort *effort) {
    effort->substeps = code_number(codec, effort->substeps, MOST_SUBSTEPS);
    /* A method keeps its number in files, wherever it stands on the ladder of efforts. */
    static const method methods[] = {METHOD_ITERATE, METHOD_EXACT_JOINTS, METHOD_EXACT,
                                     METHOD_ARTICULATE};
    uint32_t number = 0;
    while (methods[number] != effort->method)
        number++;
    effort->method = methods[code_number(codec, number, COUNT_OF(methods) - 1)];
    effort->backoff = code_number(codec, effort->backoff, 7);
    effort->exact_bar = code_number(codec, effort->exact_bar, 32);
    effort->joints_bar = code_number(codec, effort->joints_bar, 32);
}

static void code_body(codec *codec, body *body) {
    code_place(codec, &body->position);
    code_rotation(codec, &body->rotation);
    CODE_FLOATS(codec, body->velocity);
    CODE_FLOATS(codec, body->spin);
    CODE_FLOATS(codec, body->turn_reach);
    CODE_FLOATS(codec, body->rest_time);
    body->steady_time = (uint16_t)code_number(codec, body->steady_time, WHOLE_SHARE);
    body->steady_speed = (uint16_t)code_number(codec, body->steady_speed, WHOLE_SHARE);
    code_bounds(codec, &body->bounds);
    code_effort(codec, &body->effort);
    code_bytes(codec, &body->depenetration_steps, sizeof body->depenetration_steps);
    uint64_t flags = code_number(
        codec, body->has_moved * HAS_MOVED | body->is_unchecked * UNCHECKED, HAS_MOVED | UNCHECKED);
    body->has_moved = flags & HAS_MOVED;
    body->is_unchecked = flags & UNCHECKED;
    if (codec_reads(codec) && body->is_unchecked)
        *ARRAY_ADD(codec->dynamics->heap, codec->dynamics->unchecked) = body->part;
    if (body->compound)
        code_compound(codec, body);
    /* Until a step has moved it, the centre of a part at the world's edge may lie beyond. */
    codec_require(codec, vec3_length(dvec3_narrow(body->position)) <= FARTHEST_REACH &&
                             vec3_is_zero(vec3_sub(body->velocity, limit_speed(body->velocity))) &&
                             vec3_is_zero(vec3_sub(body->spin, limit_speed(body->spin))));
}

static void write_bodies(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    ranking *order = &dynamics->ranking;
    order->count = 0;
    for (uint32_t slot = 0; slot < dynamics->bodies.count; slot++) {
        const body *body = body_at(dynamics, slot);
        if (body->id && !is_awake(dynamics, slot) && body->motion_type != MOTION_STATIC)
            ranking_add(dynamics->heap, order, body->id, slot);
    }
    ranking_sort(order);
    code_count(codec, dynamics->awake.count, LEAST_BODY_BYTES);
    code_count(codec, order->count, LEAST_BODY_BYTES);
    FOR_EACH (slot, dynamics->awake) {
        code_body(codec, body_at(dynamics, code_body_id(codec, *slot)));
    }
    FOR_EACH (entry, *order) {
        code_body(codec, body_at(dynamics, code_body_id(codec, entry->slot)));
    }
}

static void read_bodies(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t awake = code_count(codec, 0, LEAST_BODY_BYTES),
             all = awake + code_count(codec, 0, LEAST_BODY_BYTES);
    codec_require(codec, all == dynamics->awake.count);
    FOR_EACH (slot, dynamics->awake) {
        body_make_still(dynamics, *slot);
    }
    for (uint32_t i = 0; i < all; i++) {
        uint32_t slot = code_body_id(codec, NONE);
        if (slot == NONE ||
            !codec_require(codec, body_at(dynamics, slot)->motion_type != MOTION_STATIC &&
                                      !is_awake(dynamics, slot)))
            return;
        code_body(codec, body_at(dynamics, slot));
        if (i < awake)
            body_make_awake(dynamics, slot);
    }
}

void code_waiting_moves(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    broadphase *broadphase = &dynamics->broadphase;
    broadphase->overfull = code_flag(codec, broadphase->overfull);
    if (!broadphase->overfull)
        return;
    ranking *order = &dynamics->ranking;
    order->count = 0;
    FOR_EACH (move, broadphase->moves) {
        if (move->body != NONE)
            ranking_add(dynamics->heap, order, body_at(dynamics, move->body)->id, move->body);
    }
    ranking_sort(order);
    uint32_t count = code_count(codec, order->count, sizeof(dbox));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = code_body_id(codec, codec_reads(codec) ? NONE : order->items[i].slot);
        if (slot == NONE)
            return;
        broadphase_introduce(dynamics, slot); /* gives it a move, if it has none */
        code_bytes(codec, &broadphase->moves.items[body_at(dynamics, slot)->move].bounds,
                   sizeof(dbox));
    }
}

void code_bodies(codec *codec) {
    bodies_tidy(codec->dynamics);
    if (codec_reads(codec))
        read_bodies(codec);
    else
        write_bodies(codec);
}
