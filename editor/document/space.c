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

static double element(const json_t *array, size_t index) {
    return json_number_value(json_array_get(array, index));
}

vector vector_from_json(const json_t *array) {
    return VECTOR(element(array, 0), element(array, 1), element(array, 2));
}

pose pose_from_json(const json_t *object) {
    const json_t *rotation = json_object_get(object, "rotation");
    turn q = {vector_from_json(rotation), element(rotation, 3)};
    double length = sqrt(dot(q.axis, q.axis) + q.w * q.w);
    return (pose){vector_from_json(json_object_get(object, "position")),
                  length > 0 ? (turn){times(q.axis, 1 / length), q.w / length} : NO_TURN};
}

json_t *number_to_json(double value) {
    /* Adding zero turns minus zero into zero. What is not finite is null, and so is refused. */
    double rounded = round(value * PLACES) / PLACES + 0.0;
    return isfinite(rounded) ? json_real(rounded) : json_null();
}

json_t *vector_to_json(vector v) {
    return json_pack("[ooo]", number_to_json(v.x), number_to_json(v.y), number_to_json(v.z));
}

json_t *turn_to_json(turn q) {
    json_t *array = vector_to_json(q.axis);
    json_array_append_new(array, number_to_json(q.w));
    return array;
}

json_t *pose_to_json(pose frame) {
    return json_pack("{soso}", "position", vector_to_json(frame.position), "rotation",
                     turn_to_json(frame.rotation));
}
