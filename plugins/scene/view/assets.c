#include "assets.h"

#include <formats/array.h>
#include <formats/error.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define LEAST_CAPACITY 256

uint64_t asset_key(asset_kind kind, const void *content, size_t size) {
    uint64_t key = XXH3_64bits_withSeed(content, size, kind);
    return key ? key : 1;
}

/* The slot that has the key, or the empty one where it belongs. */
static asset *probe(asset *slots, size_t capacity, uint64_t key) {
    size_t index = key & (capacity - 1);
    while (slots[index].key && slots[index].key != key)
        index = (index + 1) & (capacity - 1);
    return &slots[index];
}

const asset *assets_find(assets *store, uint64_t key) {
    asset *found = store->capacity ? probe(store->slots, store->capacity, key) : NULL;
    if (!found || !found->key)
        return NULL;
    if (found->epoch != store->epoch) {
        found->epoch = store->epoch;
        if (found->needs)
            assets_find(store, found->needs);
    }
    return found;
}

static void destroy(const assets *store, const asset *unused) {
    if (unused->kind == ASSET_TEXTURE)
        store->rendering->destroy_texture(store->renderer, unused->handles[0]);
    if (unused->kind == ASSET_MATERIAL)
        store->rendering->destroy_material(store->renderer, unused->handles[0]);
    for (int level = 0; unused->kind == ASSET_MESH && level < DETAIL_LEVELS; level++)
        if (level == 0 || unused->handles[level] != unused->handles[0])
            store->rendering->destroy_mesh(store->renderer, unused->handles[level]);
}

static bool rebuild(assets *store, size_t capacity, bool sweeping) {
    asset *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    FOR_EACH_OF (each, store->slots, store->capacity) {
        if (!each->key)
            continue;
        if (sweeping && each->epoch != store->epoch && each->kind != ASSET_WARNING) {
            destroy(store, each);
            store->count--;
        } else {
            *probe(slots, capacity, each->key) = *each;
        }
    }
    free(store->slots);
    store->slots = slots;
    store->capacity = capacity;
    return true;
}

const asset *assets_add(assets *store, asset added) {
    static const asset nothing;
    if (2 * store->count >= store->capacity &&
        !rebuild(store, store->capacity ? 2 * store->capacity : LEAST_CAPACITY, false)) {
        destroy(store, &added);
        store->out_of_memory = true;
        return &nothing;
    }
    asset *slot = probe(store->slots, store->capacity, added.key);
    *slot = added;
    slot->epoch = store->epoch;
    store->count++;
    return slot;
}

void assets_warn_once(assets *store, const char *format, ...) {
    cairn_error text;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&text, format, arguments);
    va_end(arguments);
    uint64_t key = asset_key(ASSET_WARNING, text.message, strlen(text.message));
    if (assets_find(store, key))
        return;
    assets_add(store, (asset){.key = key, .kind = ASSET_WARNING});
    store->host->log(store->host, CAIRN_LOG_WARNING, text.message);
}

bool assets_have_grown(const assets *store) {
    return store->count > 2 * store->count_after_sweep + LEAST_CAPACITY;
}

void assets_begin_sweep(assets *store) {
    store->epoch++;
}

void assets_end_sweep(assets *store) {
    if (store->capacity && rebuild(store, store->capacity, true))
        store->count_after_sweep = store->count;
}

void assets_release(assets *store) {
    for (size_t i = 0; i < store->capacity; i++)
        if (store->slots[i].key)
            destroy(store, &store->slots[i]);
    free(store->slots);
}
