/* A sequence of 64-bit numbers, each stored as its difference from the one before.
 *
 * Regular worlds make differences that repeat, which the container's compression then finds. A
 * float is taken by its bits: those of evenly spaced values are evenly spaced too, within a power
 * of two. */
#ifndef PHYSICS_STORAGE_STREAM_H
#define PHYSICS_STORAGE_STREAM_H

#include <formats/binary.h>

typedef struct stream {
    byte_buffer output;
    byte_reader input;
    uint64_t previous;
    uint64_t repeats; /* of `previous`, that are yet to be written or read */
} stream;

/* Always takes at least a byte, so that the size of the input limits the count. */
static inline void stream_put_each(stream *stream, uint64_t value) {
    put_signed_varint(&stream->output, (int64_t)(value - stream->previous));
    stream->previous = value;
}

static inline uint64_t stream_take_each(stream *stream) {
    return stream->previous += (uint64_t)take_signed_varint(&stream->input);
}

/* The functions below run-length encode zeros: a difference of zero is followed by the count of
 * further ones. */
static inline void stream_flush(stream *stream) {
    if (stream->repeats) {
        put_varint(&stream->output, 0);
        put_varint(&stream->output, stream->repeats - 1);
        stream->repeats = 0;
    }
}

static inline void stream_put(stream *stream, uint64_t value) {
    if (value == stream->previous) {
        stream->repeats++;
    } else {
        stream_flush(stream);
        stream_put_each(stream, value);
    }
}

static inline uint64_t stream_take(stream *stream) {
    uint64_t previous = stream->previous;
    if (stream->repeats)
        stream->repeats--;
    else if (stream_take_each(stream) == previous)
        stream->repeats = take_varint(&stream->input);
    return stream->previous;
}

#endif
