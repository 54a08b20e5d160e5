/* Points, turns and poses in doubles, so that editing is as exact 10,000 km out as at the origin.
 */
#ifndef EDITOR_DOCUMENT_SPACE_H
#define EDITOR_DOCUMENT_SPACE_H

#include <formats/value.h>
#include <math.h>
#include <stdbool.h>

#define HALF_TURN 3.14159265358979323846

typedef union vector {
    struct {
        double x, y, z;
    };
    double at[3];
} vector;

/* A unit quaternion. */
typedef struct turn {
    vector axis; /* times the sine of half the angle */
    double w;
} turn;

typedef struct pose {
    vector position;
    turn rotation;
} pose;

/* Empty while `low` is above `high`. */
typedef struct bounds {
    vector low, high;
} bounds;

#define VECTOR(x, y, z) ((vector){{x, y, z}})
#define ZERO VECTOR(0, 0, 0)
#define ONES VECTOR(1, 1, 1)
#define UP VECTOR(0, 1, 0)
#define NO_TURN ((turn){.w = 1})
#define NO_POSE ((pose){.rotation.w = 1})
#define NO_BOUNDS \
    ((bounds){VECTOR(INFINITY, INFINITY, INFINITY), VECTOR(-INFINITY, -INFINITY, -INFINITY)})

static inline vector vector_of(const double v[3]) {
    return VECTOR(v[0], v[1], v[2]);
}

static inline vector vector_of_floats(const float v[3]) {
    return VECTOR(v[0], v[1], v[2]);
}

static inline vector unit_axis(int axis) {
    return VECTOR(axis == 0, axis == 1, axis == 2);
}

static inline vector plus(vector a, vector b) {
    return VECTOR(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vector minus(vector a, vector b) {
    return VECTOR(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vector times(vector v, double factor) {
    return VECTOR(v.x * factor, v.y * factor, v.z * factor);
}

static inline vector times_each(vector a, vector b) {
    return VECTOR(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vector along(vector from, vector direction, double distance) {
    return plus(from, times(direction, distance));
}

static inline vector between(vector a, vector b, double share) {
    return along(a, minus(b, a), share);
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b) {
    return VECTOR(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double magnitude(vector v) {
    return sqrt(dot(v, v));
}

static inline double separation(vector a, vector b) {
    return magnitude(minus(a, b));
}

/* Zero stays zero. */
static inline vector unit(vector v) {
    double length = magnitude(v);
    return length > 0 ? times(v, 1 / length) : v;
}

/* What is left of `v` in the plane normal to a unit vector. */
static inline vector flatten(vector v, vector normal) {
    return along(v, normal, -dot(v, normal));
}

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* A step of zero is no snapping. */
static inline double snap(double value, double step) {
    return step > 0 ? round(value / step) * step : value;
}

static inline turn turn_of_floats(const float q[4]) {
    double length = sqrt(dot(vector_of_floats(q), vector_of_floats(q)) + (double)q[3] * q[3]);
    return length > 0 ? (turn){times(vector_of_floats(q), 1 / length), q[3] / length} : NO_TURN;
}

static inline turn turn_inverse(turn q) {
    return (turn){times(q.axis, -1), q.w};
}

/* First `b`, then `a`. */
static inline turn turn_after(turn a, turn b) {
    return (turn){plus(plus(times(b.axis, a.w), times(a.axis, b.w)), cross(a.axis, b.axis)),
                  a.w * b.w - dot(a.axis, b.axis)};
}

static inline vector turned(turn q, vector v) {
    vector twice = times(cross(q.axis, v), 2);
    return plus(along(v, twice, q.w), cross(q.axis, twice));
}

static inline vector pose_point(pose frame, vector local) {
    return plus(frame.position, turned(frame.rotation, local));
}

static inline vector pose_local_point(pose frame, vector point) {
    return turned(turn_inverse(frame.rotation), minus(point, frame.position));
}

static inline vector pose_axis(pose frame, int axis) {
    return turned(frame.rotation, unit_axis(axis));
}

/* Where `local`, given within `frame`, is outside it. */
static inline pose pose_within(pose frame, pose local) {
    return (pose){pose_point(frame, local.position), turn_after(frame.rotation, local.rotation)};
}

/* The reverse: `outer` as seen from `frame`. */
static inline pose pose_relative(pose frame, pose outer) {
    return (pose){pose_local_point(frame, outer.position),
                  turn_after(turn_inverse(frame.rotation), outer.rotation)};
}

/* Where `rider` ends up when what it rides on goes from one pose to another. */
static inline pose pose_carried(pose rider, pose from, pose to) {
    return pose_within(to, pose_relative(from, rider));
}

static inline bool bounds_are_empty(bounds box) {
    return !(box.low.x <= box.high.x);
}

static inline vector bounds_middle(bounds box) {
    return between(box.low, box.high, 0.5);
}

static inline vector bounds_size(bounds box) {
    return minus(box.high, box.low);
}

turn turn_about(vector unit_direction, double angle);
/* The least turn that takes one unit vector to another. */
turn turn_between(vector from, vector to);
/* Some unit vector at a right angle to a unit vector. */
vector perpendicular(vector direction);
/* The axis along which `v` is longest. */
int longest_axis(vector v);

void bounds_add(bounds *box, vector point);
/* Adds a box that stands in a frame. */
void bounds_add_box(bounds *box, pose frame, bounds local);
/* Corners are numbered by three bits, x lowest. */
vector bounds_corner(bounds box, int corner);

/* World text. Reading gives zero, or no turn, for what is missing. Writing rounds away the noise
 * that arithmetic leaves in the last digits. */
vector vector_from_value(const cairn_value *array);
pose pose_from_value(const cairn_value *object);
cairn_value number_value(double value);
cairn_value vector_value(arena *memory, vector v);
cairn_value turn_value(arena *memory, turn q);
cairn_value pose_value(arena *memory, pose frame);

#endif
