/* Copies of the world's shapes, which outlast the world's own. Each is copied once. */
#include "runner/publisher.h"

#include <formats/list.h>
#include <formats/shared.h>

typedef struct cached_shape {
    uint64_t key;
    const cairn_shape_view *view; /* shared, with its arrays behind it */
} cached_shape;

typedef struct shape_cache {
    size_t count;
    cached_shape shapes[]; /* by ascending key */
} shape_cache;

static const cairn_shape_view *find_shape(const shape_cache *cache, uint64_t key) {
    const cached_shape *found =
        cache ? find_id(cache->shapes, cache->count, sizeof *found, key) : NULL;
    return found ? found->view : NULL;
}

bool snapshot_shape(const snapshot *moment, uint64_t shape, cairn_shape_view *view) {
    const cairn_shape_view *found = find_shape(moment->shapes, shape);
    if (found)
        *view = *found;
    return found;
}

static const cairn_shape_view *copy_shape(const cairn_simulation_view *world, uint64_t key) {
    cairn_shape_view view;
    if (!world->physics->read_shape(world->world, key, &view))
        return NULL;
    size_t vertex_bytes = 3 * sizeof *view.vertices * view.vertex_count;
    size_t triangle_bytes = 3 * sizeof *view.triangles * view.triangle_count;
    cairn_shape_view *copy = shared_create(sizeof *copy + vertex_bytes + triangle_bytes, NULL);
    if (!copy)
        return NULL;
    *copy = view;
    if (vertex_bytes)
        copy->vertices = memcpy(copy + 1, view.vertices, vertex_bytes);
    if (triangle_bytes)
        copy->triangles = memcpy((char *)(copy + 1) + vertex_bytes, view.triangles, triangle_bytes);
    return copy;
}

static void dispose_cache(void *memory) {
    const shape_cache *cache = memory;
    for (size_t index = 0; index < cache->count; index++)
        shared_release(cache->shapes[index].view);
}

/* Consecutive parts mostly share a shape, so skipping repeats leaves few keys to sort. */
static void gather_keys(byte_buffer *keys, const cairn_part_state *parts, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (!index || parts[index].shape != parts[index - 1].shape)
            LIST_ADD(keys, parts[index].shape);
}

const shape_cache *shape_cache_capture(const simulation_context *sim, const snapshot *moment,
                                       const shape_cache *before) {
    byte_buffer keys = {0};
    gather_keys(&keys, moment->parts, moment->part_count);
    gather_keys(&keys, moment->static_parts, moment->static_count);
    LIST_SORT_UNIQUE(&keys, uint64_t, compare_ids);
    size_t count = LIST_COUNT(&keys, uint64_t);
    shape_cache *cache =
        keys.failed ? NULL
                    : shared_create(sizeof *cache + count * sizeof *cache->shapes, dispose_cache);
    if (cache) {
        FOR_EACH_IN (uint64_t, key, &keys) {
            const cairn_shape_view *view = shared_hold(find_shape(before, *key));
            cache->shapes[cache->count++] =
                (cached_shape){*key, view ? view : copy_shape(sim->view, *key)};
        }
    }
    buffer_release(&keys);
    return cache;
}
