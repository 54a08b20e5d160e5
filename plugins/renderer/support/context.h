/* The host's services, and a failure that sticks until the call that crosses the ABI reports it. */
#ifndef RENDERER_CONTEXT_H
#define RENDERER_CONTEXT_H

#include <cairn/host.h>
#include <formats/array.h>

typedef struct render_context {
    const cairn_host *host;
    bool failed;
    cairn_error error;
} render_context;

/* Keeps the first cause. Returns false. */
__attribute__((format(printf, 2, 3))) bool context_fail(render_context *context, const char *format,
                                                        ...);
/* Hands over the failure, if any, and forgets it. Returns whether all went well. */
bool context_report(render_context *context, cairn_error *error);

/* Zeroed memory, or NULL and a failure. */
void *context_allocate(render_context *context, size_t size);
void context_release(const render_context *context, void *memory);

/* A growing array. Setting `count` to zero keeps its memory for the next frame. */
typedef struct list {
    void *items;
    size_t count, capacity;
} list;

/* Makes room for `extra` items past `count`, and returns the first of them, or NULL. */
void *list_reserve(render_context *context, list *array, size_t item_size, size_t extra);
/* Adds one uninitialised item, and returns it, or NULL. */
void *list_append(render_context *context, list *array, size_t item_size);
void list_release(const render_context *context, list *array);

#endif
