/* What the editor adds to formats/dvector.h: snapping, and vectors and poses as world text. */
#ifndef EDITOR_DOCUMENT_SPACE_H
#define EDITOR_DOCUMENT_SPACE_H

#include <formats/dvector.h>
#include <formats/value.h>

/* For a function that takes a point as an array. It evaluates `v` three times. */
#define DVEC3_ARRAY(v) ((const double[3]){(v).x, (v).y, (v).z})

/* A step of zero is no snapping. */
static inline double snap(double value, double step) {
    return step > 0 ? round(value / step) * step : value;
}

/* The tolerance is both in metres and in the sine of half the angle. */
static inline bool poses_are_within(dtransform a, dtransform b, double tolerance) {
    dtransform difference = dtransform_relative(a, b);
    return dvec3_length(difference.position) < tolerance &&
           dvec3_length(dquat_vector(difference.rotation)) < tolerance;
}

/* World text. Reading gives zero, or no rotation, for what is missing. Writing rounds away the
 * noise that arithmetic leaves in the last digits. */
dvec3 vector_from_value(const cairn_value *array);
dtransform pose_from_value(const cairn_value *object);
cairn_value number_value(double value);
cairn_value vector_value(arena *memory, dvec3 v);
cairn_value rotation_value(arena *memory, dquat q);
cairn_value pose_value(arena *memory, dtransform frame);

#endif
