/* What glTF has no word for, Cairn keeps in the `extras` of the nearest object, under "cairn".
 *
 * Where that restates standard data more exactly, it carries a seal: a hash of the standard data as
 * it was written. If another program has changed that since, the seal does not match, and the
 * standard data holds. */
#ifndef IMPORTER_GLTF_EXTRAS_H
#define IMPORTER_GLTF_EXTRAS_H

#include "gltf/map.h"

#include <float.h>
#include <formats/dvector.h>

/* The version of this layout, in the extras of the whole file. */
#define EXTRAS_VERSION 1

/* Cairn's record in an object's extras, or NULL. */
const cairn_value *extras_of(const cairn_value *object);
void extras_set(arena *memory, cairn_value *object, const char *key, cairn_value item);

/* Each argument may be NULL. `motion` is that of the collider's body. */
cairn_value seal_of_collider(const cairn_value *shape, const cairn_value *material,
                             const cairn_value *filter, const cairn_value *motion);
cairn_value seal_of_joint(const cairn_value *description, bool collides, const cairn_value *node,
                          const cairn_value *connected_node);
/* Of a light or a camera, on its node. */
cairn_value seal_of_fixture(const cairn_value *description, const cairn_value *node);

/* World text's vectors and rotations. What is missing is zero, or no rotation. */
dvec3 vector_of(const cairn_value *list);
dquat rotation_of(const cairn_value *list);
cairn_value vector_value(arena *memory, dvec3 vector);
cairn_value rotation_value(arena *memory, dquat rotation);

/* The record without the members that `keys` lists, which ends with NULL. It is empty for NULL. */
cairn_value record_without(arena *memory, const cairn_value *record, const char *const *keys);
#define RECORD_WITHOUT(memory, record, ...) \
    record_without(memory, record, (const char *const[]){__VA_ARGS__, NULL})

/* A member, or `otherwise` if it is missing or of another type. */
double number_or(const cairn_value *record, const char *key, double otherwise);
const char *text_or(const cairn_value *record, const char *key, const char *otherwise);

#endif
