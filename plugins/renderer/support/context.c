#include "support/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool context_fail(render_context *context, const char *format, ...) {
    if (!context->failed) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(context->error.message, sizeof context->error.message, format, arguments);
        va_end(arguments);
        context->failed = true;
    }
    return false;
}

bool context_report(render_context *context, cairn_error *error) {
    bool failed = context->failed;
    if (failed && error) {
        *error = context->error;
    }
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

void *list_reserve(render_context *context, list *array, size_t item_size, size_t extra) {
    size_t needed = array->count + extra;
    if (needed > array->capacity || !array->items) {
        size_t capacity = needed + needed / 2 + 16;
        void *items = context_allocate(context, capacity * item_size);
        if (!items) {
            return NULL;
        }
        if (array->items) {
            memcpy(items, array->items, array->count * item_size);
        }
        context_release(context, array->items);
        array->items = items;
        array->capacity = capacity;
    }
    return (char *)array->items + array->count * item_size;
}

void *list_append(render_context *context, list *array, size_t item_size) {
    void *item = list_reserve(context, array, item_size, 1);
    array->count += item != NULL;
    return item;
}

void list_release(const render_context *context, list *array) {
    context_release(context, array->items);
    *array = (list){0};
}
