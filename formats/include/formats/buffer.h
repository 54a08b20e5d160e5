/* Bytes that grow. A failure to grow sticks, so a writer checks once, at the end. */
#ifndef FORMATS_BUFFER_H
#define FORMATS_BUFFER_H

#include "arena.h"

/* Zero is an empty buffer on the C library's heap. */
typedef struct byte_buffer {
    const cairn_host *host; /* lends the memory, unless NULL */
    uint8_t *data;
    size_t size, capacity;
    bool failed;
    arena *memory; /* unless NULL, lends the memory and shares a failure; no release is then due */
} byte_buffer;

/* Adds `size` uninitialised bytes and returns the first of them, or NULL. */
void *buffer_extend(byte_buffer *buffer, size_t size);
bool buffer_append(byte_buffer *buffer, const void *data, size_t size);
bool buffer_append_text(byte_buffer *buffer, const char *text);

/* Empties it and forgets a failure, but keeps the memory. */
void buffer_clear(byte_buffer *buffer);
/* Leaves it empty and fit for use. */
void buffer_release(byte_buffer *buffer);

/* The content with a zero after it, until the buffer next changes; "" after a failure. */
const char *buffer_text(byte_buffer *buffer);
/* Appends what it is given. */
cairn_sink buffer_sink(byte_buffer *buffer);

static inline cairn_bytes buffer_bytes(const byte_buffer *buffer) {
    return (cairn_bytes){buffer->data, buffer->size};
}

#endif
