#include "gltf/map.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#define FIRST_CAPACITY 64

typedef struct map_slot {
    uint64_t key;
    cairn_value value; /* null in a free slot */
} map_slot;

/* Linear probing. The capacity is a power of two, and at least half of the slots are free. */
static map_slot *find_slot(const map *table, uint64_t key) {
    size_t mask = table->capacity - 1, at = hash_bytes(0, &key, sizeof key) & mask;
    while (table->slots[at].value.type && table->slots[at].key != key)
        at = (at + 1) & mask;
    return &table->slots[at];
}

cairn_value map_get(const map *table, uint64_t key) {
    return table->count ? find_slot(table, key)->value : VALUE_NULL;
}

static bool grow(map *table) {
    map grown = *table;
    grown.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    grown.slots = arena_allocate(table->memory, grown.capacity * sizeof(map_slot));
    if (!grown.slots)
        return false;
    memset(grown.slots, 0, grown.capacity * sizeof(map_slot));
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value.type)
            *find_slot(&grown, table->slots[i].key) = table->slots[i];
    *table = grown;
    return true;
}

cairn_value map_put(map *table, uint64_t key, cairn_value value) {
    if (2 * table->count >= table->capacity && !grow(table))
        return value;
    map_slot *slot = find_slot(table, key);
    table->count += !slot->value.type;
    *slot = (map_slot){key, value};
    return value;
}

/* XXH3 would not do: for short inputs, a small change of seed can cancel one of the data. */
uint64_t hash_bytes(uint64_t seed, const void *data, size_t size) {
    return XXH64(data, size, seed);
}

uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

uint64_t hash_value(uint64_t seed, const cairn_value *value) {
    if (value_is_number(value)) {
        /* Adding zero turns -0 into 0. */
        float rounded = (float)fmax(-FLT_MAX, fmin(value_number(value), FLT_MAX)) + 0.0f;
        return hash_bytes(seed, &rounded, sizeof rounded);
    }
    if (value_text(value))
        return hash_text(~seed, value->text);
    uint64_t whole[] = {value ? value->type : CAIRN_VALUE_NULL, value_is_true(value)};
    FOR_EACH_VALUE (item, value)
        whole[1] = value->type == CAIRN_VALUE_LIST
                       ? hash_value(whole[1], item)
                       : whole[1] + hash_value(hash_text(0, item->key), item);
    return hash_bytes(seed, whole, sizeof whole);
}
