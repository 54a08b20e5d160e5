#include "gltf/extras.h"

#include <string.h>

const cairn_value *extras_of(const cairn_value *object) {
    const cairn_value *own = value_get(value_get(object, "extras"), "cairn");
    return value_is(own, CAIRN_VALUE_RECORD) ? own : NULL;
}

void extras_set(arena *memory, cairn_value *object, const char *key, cairn_value item) {
    cairn_value own = value_or(extras_of(object), EMPTY_RECORD);
    value_set(memory, &own, key, item);
    value_set(memory, object, "extras", RECORD_OF(memory, {"cairn", own}));
}

/* Few enough bits for any program's integers. */
static cairn_value seal(uint64_t hash) {
    return VALUE_INTEGER(hash & INT32_MAX);
}

static uint64_t hash_place(uint64_t seed, const cairn_value *node) {
    static const char *const keys[] = {"translation", "rotation", "scale", "matrix"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        seed = hash_value(seed, value_get(node, keys[i]));
    return seed;
}

cairn_value seal_of_collider(const cairn_value *shape, const cairn_value *material,
                             const cairn_value *filter, const cairn_value *motion) {
    return seal(hash_value(hash_value(hash_value(hash_value(0, shape), material), filter), motion));
}

cairn_value seal_of_joint(const cairn_value *description, bool collides, const cairn_value *node,
                          const cairn_value *connected_node) {
    return seal(hash_place(hash_place(hash_value(collides, description), node), connected_node));
}

cairn_value seal_of_fixture(const cairn_value *description, const cairn_value *node) {
    return seal(hash_place(hash_value(0, description), node));
}

dvec3 vector_of(const cairn_value *list) {
    return DVEC3(value_number(value_at(list, 0)), value_number(value_at(list, 1)),
                 value_number(value_at(list, 2)));
}

dquat rotation_of(const cairn_value *list) {
    return dquat_unit(dquat_from_parts(vector_of(list), value_number(value_at(list, 3))));
}

cairn_value vector_value(arena *memory, dvec3 vector) {
    return value_of_doubles(memory, (double[]){vector.x + 0.0, vector.y + 0.0, vector.z + 0.0}, 3);
}

cairn_value rotation_value(arena *memory, dquat rotation) {
    dquat q = dquat_unit(rotation);
    return value_of_doubles(memory, (double[]){q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0}, 4);
}

cairn_value record_without(arena *memory, const cairn_value *record, const char *const *keys) {
    cairn_value rest = EMPTY_RECORD;
    if (!value_is(record, CAIRN_VALUE_RECORD))
        return rest;
    FOR_EACH_VALUE (member, record) {
        const char *const *key = keys;
        while (*key && strcmp(*key, member->key) != 0)
            key++;
        if (!*key)
            value_add(memory, &rest, member->key, *member);
    }
    return rest;
}

double number_or(const cairn_value *record, const char *key, double otherwise) {
    const cairn_value *member = value_get(record, key);
    return value_is_number(member) ? value_number(member) : otherwise;
}

const char *text_or(const cairn_value *record, const char *key, const char *otherwise) {
    const char *text = value_text(value_get(record, key));
    return text ? text : otherwise;
}
