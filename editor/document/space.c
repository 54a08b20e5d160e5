#include "document/space.h"

/* Numbers are written to nine places: a nanometre, and finer than a float holds a rotation. */
static const double PLACES = 1e9;

static double element(const cairn_value *array, size_t index) {
    return value_number(value_at(array, index));
}

dvec3 vector_from_value(const cairn_value *array) {
    return DVEC3(element(array, 0), element(array, 1), element(array, 2));
}

dtransform pose_from_value(const cairn_value *object) {
    const cairn_value *rotation = value_get(object, "rotation");
    dquat q = dquat_from_parts(vector_from_value(rotation), element(rotation, 3));
    return (dtransform){vector_from_value(value_get(object, "position")), dquat_unit(q)};
}

cairn_value number_value(double value) {
    /* Adding zero turns minus zero into zero. What is not finite is null, and so is refused. */
    double rounded = round(value * PLACES) / PLACES + 0.0;
    return isfinite(rounded) ? VALUE_NUMBER(rounded) : VALUE_NULL;
}

cairn_value vector_value(arena *memory, dvec3 v) {
    return LIST_OF(memory, number_value(v.x), number_value(v.y), number_value(v.z));
}

cairn_value rotation_value(arena *memory, dquat q) {
    return LIST_OF(memory, number_value(q.x), number_value(q.y), number_value(q.z),
                   number_value(q.w));
}

cairn_value pose_value(arena *memory, dtransform frame) {
    return RECORD_OF(memory, {"position", vector_value(memory, frame.position)},
                     {"rotation", rotation_value(memory, frame.rotation)});
}
