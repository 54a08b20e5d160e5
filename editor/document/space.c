#include "document/space.h"

#include <cairn/exact_math.h>

/* Numbers are written to nine places: a nanometre, and finer than a float holds a rotation. */
static const double PLACES = 1e9;
/* Of 1 + cos(angle): below it, two directions are taken as opposite. */
static const double OPPOSITE = 1e-12;

turn turn_about(vector unit_direction, double angle) {
    return (turn){times(unit_direction, cairn_sin(angle / 2)), cairn_cos(angle / 2)};
}

turn turn_between(vector from, vector to) {
    double w = 1 + dot(from, to);
    if (w < OPPOSITE)
        return (turn){perpendicular(from), 0};
    double scale = 1 / sqrt(2 * w);
    return (turn){times(cross(from, to), scale), w * scale};
}

int longest_axis(vector v) {
    int longest = fabs(v.y) > fabs(v.x);
    return fabs(v.z) > fabs(v.at[longest]) ? 2 : longest;
}

vector perpendicular(vector direction) {
    return unit(flatten(unit_axis((longest_axis(direction) + 1) % 3), direction));
}

void bounds_add(bounds *box, vector point) {
    for (int axis = 0; axis < 3; axis++) {
        box->low.at[axis] = fmin(box->low.at[axis], point.at[axis]);
        box->high.at[axis] = fmax(box->high.at[axis], point.at[axis]);
    }
}

vector bounds_corner(bounds box, int corner) {
    return VECTOR(corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                  corner & 4 ? box.high.z : box.low.z);
}

void bounds_add_box(bounds *box, pose frame, bounds local) {
    for (int corner = 0; corner < 8; corner++)
        bounds_add(box, pose_point(frame, bounds_corner(local, corner)));
}

static double element(const cairn_value *array, size_t index) {
    return value_number(value_at(array, index));
}

vector vector_from_value(const cairn_value *array) {
    return VECTOR(element(array, 0), element(array, 1), element(array, 2));
}

pose pose_from_value(const cairn_value *object) {
    const cairn_value *rotation = value_get(object, "rotation");
    turn q = {vector_from_value(rotation), element(rotation, 3)};
    double length = sqrt(dot(q.axis, q.axis) + q.w * q.w);
    return (pose){vector_from_value(value_get(object, "position")),
                  length > 0 ? (turn){times(q.axis, 1 / length), q.w / length} : NO_TURN};
}

cairn_value number_value(double value) {
    /* Adding zero turns minus zero into zero. What is not finite is null, and so is refused. */
    double rounded = round(value * PLACES) / PLACES + 0.0;
    return isfinite(rounded) ? VALUE_NUMBER(rounded) : VALUE_NULL;
}

cairn_value vector_value(arena *memory, vector v) {
    return LIST_OF(memory, number_value(v.x), number_value(v.y), number_value(v.z));
}

cairn_value turn_value(arena *memory, turn q) {
    return LIST_OF(memory, number_value(q.axis.x), number_value(q.axis.y), number_value(q.axis.z),
                   number_value(q.w));
}

cairn_value pose_value(arena *memory, pose frame) {
    return RECORD_OF(memory, {"position", vector_value(memory, frame.position)},
                     {"rotation", turn_value(memory, frame.rotation)});
}
