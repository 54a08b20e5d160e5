#include "formats/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

static uint8_t *reallocate(const byte_buffer *buffer, size_t capacity) {
    const cairn_host *host = buffer->host;
    if (!host && !buffer->memory)
        return realloc(buffer->data, capacity);
    uint8_t *data =
        host ? host->allocate(host, capacity) : arena_allocate(buffer->memory, capacity);
    if (data && buffer->data) {
        memcpy(data, buffer->data, buffer->size);
        if (host)
            host->release(host, buffer->data);
    }
    return data;
}

static bool grow(byte_buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 4 - buffer->size)
        return false;
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    if (capacity < buffer->size + extra)
        capacity = buffer->size + extra;
    uint8_t *data = reallocate(buffer, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *buffer_extend(byte_buffer *buffer, size_t size) {
    bool fits = buffer->data && size <= buffer->capacity - buffer->size;
    if (buffer->failed || (!fits && !grow(buffer, size))) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

bool buffer_append(byte_buffer *buffer, const void *data, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, data, size);
    return room != NULL;
}

bool buffer_append_text(byte_buffer *buffer, const char *text) {
    return buffer_append(buffer, text, strlen(text));
}

void buffer_clear(byte_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

void buffer_release(byte_buffer *buffer) {
    if (buffer->host)
        buffer->host->release(buffer->host, buffer->data);
    else if (!buffer->memory)
        free(buffer->data);
    *buffer = (byte_buffer){.host = buffer->host, .memory = buffer->memory};
}

const char *buffer_text(byte_buffer *buffer) {
    if (!buffer_append(buffer, "", 1))
        return "";
    buffer->size--;
    return (const char *)buffer->data;
}

static bool write_to_buffer(void *context, const void *data, size_t size) {
    return buffer_append(context, data, size);
}

cairn_sink buffer_sink(byte_buffer *buffer) {
    return (cairn_sink){buffer, write_to_buffer};
}
