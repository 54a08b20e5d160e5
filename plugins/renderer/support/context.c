#include "support/context.h"

#include <formats/error.h>

bool context_fail(render_context *context, const char *format, ...) {
    if (!context->failed) {
        va_list arguments;
        va_start(arguments, format);
        error_set_list(&context->error, format, arguments);
        va_end(arguments);
        context->failed = true;
    }
    return false;
}

bool context_report(render_context *context, cairn_error *error) {
    bool failed = context->failed;
    if (failed && error)
        *error = context->error;
    context->failed = false;
    return !failed;
}

void *context_allocate(render_context *context, size_t size) {
    void *memory = context->host->allocate(context->host, size);
    if (!memory) {
        context_fail(context, "out of memory (%zu bytes asked for)", size);
        return NULL;
    }
    return memset(memory, 0, size);
}

void context_release(const render_context *context, void *memory) {
    context->host->release(context->host, memory);
}

void *context_extend(render_context *context, byte_buffer *list, size_t size) {
    list->host = context->host;
    list->failed = false;
    void *room = buffer_extend(list, size);
    if (!room)
        context_fail(context, "out of memory (%zu bytes asked for)", size);
    return room;
}

bool context_append(render_context *context, byte_buffer *list, const void *item, size_t size) {
    void *room = context_extend(context, list, size);
    return room && memcpy(room, item, size);
}
