/* The operations on vector.h's types that only drawing needs. Their last bits may differ between
 * machines, so nothing that reaches a world may use them, and they can be cglm's. */
#ifndef FORMATS_VECTOR_DRAWING_H
#define FORMATS_VECTOR_DRAWING_H

/* cglm gives these two names to arrays, which cannot be passed or returned by value. */
#define vec3 cglm_vec3
#define mat3 cglm_mat3
#include <cglm/struct.h>
#undef vec3
#undef mat3

#include "vector.h"

static inline vec3s vec3_to_cglm(vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static inline versors quat_to_cglm(quat q) {
    return (versors){{q.x, q.y, q.z, q.w}};
}

/* Zero stays zero. */
static inline vec3 vec3_normalize(vec3 v) {
    return vec3_load(glms_vec3_normalize(vec3_to_cglm(v)).raw);
}

static inline vec3 vec3_lerp(vec3 a, vec3 b, float share) {
    return vec3_load(glms_vec3_lerp(vec3_to_cglm(a), vec3_to_cglm(b), share).raw);
}

static inline float vec3_length_squared(vec3 v) {
    return glms_vec3_norm2(vec3_to_cglm(v));
}

static inline float vec3_distance(vec3 a, vec3 b) {
    return glms_vec3_distance(vec3_to_cglm(a), vec3_to_cglm(b));
}

static inline float vec3_largest(vec3 v) {
    return glms_vec3_max(vec3_to_cglm(v));
}

static inline float quat_dot(quat a, quat b) {
    return glms_quat_dot(quat_to_cglm(a), quat_to_cglm(b));
}

/* By `angle` radians about an axis of any length. */
static inline quat quat_about(vec3 axis, float angle) {
    return quat_load(glms_quatv(angle, vec3_to_cglm(axis)).raw);
}

/* The normalised linear blend, by the shorter arc. */
static inline quat quat_nlerp(quat a, quat b, float share) {
    versors blend;
    glm_quat_nlerp(quat_to_cglm(a).raw, quat_to_cglm(b).raw, share, blend.raw);
    return quat_load(blend.raw);
}

#endif
