/* A hash table from 64-bit keys to values, in an arena. Content is keyed by its 64-bit hash. */
#ifndef IMPORTER_GLTF_MAP_H
#define IMPORTER_GLTF_MAP_H

#include <formats/value.h>

/* Zero but for `memory` is empty. */
typedef struct map {
    arena *memory;
    struct map_slot *slots;
    size_t count, capacity;
} map;

/* A null value if the key is not there. */
cairn_value map_get(const map *table, uint64_t key);
/* Adds or replaces, and gives `value` back, which is not null. If memory runs out, the arena says
 * so. */
cairn_value map_put(map *table, uint64_t key, cairn_value value);

/* Each takes a hash to go on from, or a small number that tells one kind of key from another. */
uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);
/* Equal for values that are equal once their numbers are floats, whatever the order of a record's
 * members. So it outlasts a program that reads the JSON and writes it again. NULL counts as null.
 */
uint64_t hash_value(uint64_t seed, const cairn_value *value);

#endif
