/* From the ABI's arrays, where zero means default, to cglm's values. */
#ifndef RENDERER_VECTORS_H
#define RENDERER_VECTORS_H

#include <cglm/struct.h>

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

/* What is not a number becomes `low`. */
static inline float clamped(float value, float low, float high) {
    return lesser(greater(value, low), high);
}

static inline float positive_or(float value, float fallback) {
    return value > 0 && isfinite(value) ? value : fallback;
}

/* For a setting where zero means the default and a negative number means none. */
static inline float amount_or(float value, float fallback) {
    return value < 0 ? 0 : positive_or(value, fallback);
}

static inline vec3s vector_from(const float values[3]) {
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline bool vector_is_finite(vec3s vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

static inline vec3s vector_or(const float values[3], vec3s fallback) {
    return values[0] == 0 && values[1] == 0 && values[2] == 0 ? fallback : vector_from(values);
}

static inline vec3s light_color_or(const float values[3], vec3s fallback) {
    vec3s color = vector_or(values, fallback);
    return vector_is_finite(color) ? glms_vec3_maxv(color, glms_vec3_zero()) : fallback;
}

static inline vec3s direction_or(const float values[3], vec3s fallback) {
    vec3s direction = vector_from(values);
    return glms_vec3_normalize(isnormal(glms_vec3_norm2(direction)) ? direction : fallback);
}

static inline vec4s color_from(const float values[4]) {
    if (values[0] == 0 && values[1] == 0 && values[2] == 0 && values[3] == 0) {
        return glms_vec4_one();
    }
    return (vec4s){{values[0], values[1], values[2], values[3]}};
}

static inline bool color_is_finite(const float values[4]) {
    return isfinite(values[0] + values[1] + values[2] + values[3]);
}

static inline versors rotation_from(const float values[4]) {
    versors rotation = {{values[0], values[1], values[2], values[3]}};
    float square = glms_quat_dot(rotation, rotation);
    if (square == 0) {
        return glms_quat_identity();
    }
    glm_vec4_scale(rotation.raw, 1 / sqrtf(square), rotation.raw);
    return rotation;
}

/* `rotation` is of unit length, which glms_quat_rotatev would make sure of at twice the cost. */
static inline vec3s rotated(versors rotation, vec3s vector) {
    vec3s axis = {{rotation.x, rotation.y, rotation.z}};
    vec3s inner = glms_vec3_add(glms_vec3_cross(axis, vector), glms_vec3_scale(vector, rotation.w));
    return glms_vec3_add(vector, glms_vec3_scale(glms_vec3_cross(axis, inner), 2));
}

/* The subtraction is in doubles: this is what keeps the picture steady far from the origin. */
static inline vec3s offset_between(const double from[3], const double to[3]) {
    return (vec3s){{(float)(to[0] - from[0]), (float)(to[1] - from[1]), (float)(to[2] - from[2])}};
}

static inline double precise_dot(const double point[3], vec3s axis) {
    return point[0] * axis.x + point[1] * axis.y + point[2] * axis.z;
}

/* What is left of `value` past a whole number of periods, small enough for a float. */
static inline float wrapped(double value, double period) {
    return (float)(value - period * floor(value / period));
}

/* Two floats whose sum is the double, to 48 bits. */
static inline void split_position(const double position[3], float high[3], float low[3]) {
    for (int axis = 0; axis < 3; axis++) {
        high[axis] = (float)position[axis];
        low[axis] = (float)(position[axis] - high[axis]);
    }
}

static inline void store_vector(float target[4], vec3s vector, float last) {
    target[0] = vector.x;
    target[1] = vector.y;
    target[2] = vector.z;
    target[3] = last;
}

#endif
