#include "replay/strikes.h"

#include "formats/array.h"
#include "replay/cells.h"

#include <string.h>

/* An ear places a sound far less finely than these. */
static const double POINT_UNIT = 0x1p-5; /* m */
static const double NORMAL_UNIT = 0x1p-5;

/* Zero for an event that makes no sound. A contact that begins without a hit is a tap. */
static float hardness(const cairn_event *event) {
    const float tap_speed = 0.1F; /* m/s, below that of any hit */
    if (event->type == CAIRN_EVENT_BREAK)
        return INFINITY;
    if (event->type == CAIRN_EVENT_HIT)
        return event->impulse * event->speed;
    return event->type == CAIRN_EVENT_CONTACT_BEGIN && event->speed == 0
               ? event->impulse * tap_speed
               : 0;
}

static size_t softest(const strikes *self) {
    size_t found = 0;
    for (size_t index = 1; index < self->count; index++)
        if (hardness(&self->events[index]) < hardness(&self->events[found]))
            found = index;
    return found;
}

void strikes_read(strikes *self, const cairn_physics *physics, cairn_world *world) {
    size_t count;
    const cairn_event *events = physics->events(world, &count);
    self->count = 0;
    FOR_EACH_OF (event, events, count) {
        size_t dropped = softest(self);
        bool is_full = self->count == MOST_STRIKES;
        if (!(hardness(event) > (is_full ? hardness(&self->events[dropped]) : 0)))
            continue;
        if (is_full)
            memmove(self->events + dropped, self->events + dropped + 1,
                    (--self->count - dropped) * sizeof *event);
        self->events[self->count++] = *event;
    }
}

static void put_vector(byte_buffer *frames, dvec3 vector, double unit) {
    for (int axis = 0; axis < 3; axis++)
        put_signed_varint(frames, (int64_t)pack_count(dvec3_at(vector, axis), unit));
}

static dvec3 take_vector(byte_reader *frames, double unit) {
    uint64_t cells[3];
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = (uint64_t)take_signed_varint(frames);
    return unpack_vector(cells, unit);
}

void strikes_encode(const strikes *self, byte_buffer *frames) {
    put_varint(frames, self->count);
    FOR_EACH_OF (event, self->events, self->count) {
        put_varint(frames, event->type);
        put_varint(frames, event->a);
        put_varint(frames, event->b);
        put_varint(frames, pack_load(event->impulse));
        put_varint(frames, pack_load(fmaxf(event->speed, 0)));
        put_vector(frames, dvec3_load(event->point), POINT_UNIT);
        put_vector(frames, dvec3_load_floats(event->normal), NORMAL_UNIT);
    }
}

static bool take_event(cairn_event *event, byte_reader *frames) {
    uint64_t type = take_varint(frames);
    if (type != CAIRN_EVENT_CONTACT_BEGIN && type != CAIRN_EVENT_HIT && type != CAIRN_EVENT_BREAK)
        return false;
    event->type = (cairn_event_type)type;
    event->a = take_varint(frames);
    event->b = take_varint(frames);
    event->impulse = unpack_load(take_varint(frames));
    event->speed = unpack_load(take_varint(frames));
    dvec3_store(event->point, take_vector(frames, POINT_UNIT));
    store_floats(event->normal, dvec3_normalize(take_vector(frames, NORMAL_UNIT)));
    return isfinite(event->impulse) && isfinite(event->speed) && event->speed >= 0;
}

bool strikes_decode(strikes *self, byte_reader *frames) {
    uint64_t count = take_varint(frames);
    self->count = count <= MOST_STRIKES ? count : 0;
    FOR_EACH_OF (event, self->events, self->count)
        if (!take_event(event, frames))
            return false;
    return count <= MOST_STRIKES && !frames->failed;
}
