#include "calls/layouts.h"

#include "model/model.h"

#include <string.h>

static inline bool bytes_are_zero(const char *bytes, size_t size) {
    uint64_t any = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += sizeof any) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        any |= word;
    }
    return !any;
}

/* Most members of most descriptors are zero, so finding the rest is most of a call's work. Each
 * layout has a copy of this, which the compiler unrolls into a test of each member. A struct's
 * padding may hold anything, so only its members are looked at. */
static inline __attribute__((always_inline)) uint64_t find_given(const layout *layout,
                                                                 const char *owner) {
    uint64_t given = 0;
#pragma GCC unroll 64
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const field *field = &layout->fields[i];
        const char *member = owner + field->offset;
        bool is_given = layout->given &&
                        owner[layout->given + field->flag] | owner[layout->reset + field->flag];
        if (field->type == FIELD_RECORD || field->type == FIELD_SHAPE)
            is_given |= field->inner->find_given(member) != 0;
        else
            is_given |= !bytes_are_zero(member, field->size);
        if (field->type == FIELD_LIST)
            is_given |= !bytes_are_zero(owner + field->count_offset, sizeof(uint32_t));
        if (field->type == FIELD_SHAPE)
            is_given |= ((const cairn_shape_desc *)member)->name != NULL;
        if (is_given)
            given |= (uint64_t)1 << i;
    }
    if (layout->reserved &&
        !bytes_are_zero(owner + layout->reserved, layout->size - layout->reserved))
        given |= RESERVED_BIT;
    return given;
}

/* The macros below are of the struct that OWNER names at the time. */

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot have them */
#define MEMBER(name) (((OWNER *)0)->name)
/* clang-format off */
#define SCALAR(name) _Generic(MEMBER(name),                                                        \
    uint32_t: CAIRN_SCALAR_UINT32, const uint32_t *: CAIRN_SCALAR_UINT32,                          \
    uint64_t: CAIRN_SCALAR_UINT64, float: CAIRN_SCALAR_FLOAT, float *: CAIRN_SCALAR_FLOAT,         \
    const float *: CAIRN_SCALAR_FLOAT, double: CAIRN_SCALAR_DOUBLE, double *: CAIRN_SCALAR_DOUBLE, \
    const double *: CAIRN_SCALAR_DOUBLE)

#define PLACE(name, kind) \
    .key = #name, .type = FIELD_##kind, .offset = offsetof(OWNER, name), .size = sizeof(__typeof__(MEMBER(name)))
#define FLAG(name) .flag = offsetof(OWNER, given.name) - offsetof(OWNER, given)
#define SCALARS(name) .scalar = SCALAR(name), .width = sizeof MEMBER(name) / CAIRN_SCALAR_SIZE(SCALAR(name))
#define ITEMS(name, count, item_width, most) \
    .scalar = SCALAR(name), .width = (item_width), .count_offset = offsetof(OWNER, count), .most_items = (most)
#define CHOICES(names) .choices = (names), .choice_count = COUNT_OF(names)

#define BOOLEAN(name) {PLACE(name, BOOLEAN), FLAG(name)}
#define NUMBERS(name) {PLACE(name, NUMBERS), FLAG(name), SCALARS(name)}
#define UNIT(name) {PLACE(name, UNIT), FLAG(name), SCALARS(name)}
#define LIMIT(name) {PLACE(name, LIMIT), FLAG(name), SCALARS(name)}
#define ID(name) {PLACE(name, ID), FLAG(name), SCALARS(name)}
#define TEXT(name) {PLACE(name, TEXT), FLAG(name)}
#define CHOICE(name, names) {PLACE(name, CHOICE), FLAG(name), CHOICES(names)}
#define LIST(name, ...) {PLACE(name, LIST), FLAG(name), ITEMS(name, __VA_ARGS__)}
#define RECORD(name, layout) {PLACE(name, RECORD), FLAG(name), .inner = &(layout)}
#define COMMON ID(id), TEXT(name), NUMBERS(user_data)

#define LAYOUT(linkage, name, traits, ...)                                                         \
    static const field name##_fields[] = {__VA_ARGS__};                                            \
    static uint64_t name##_given(const char *owner);                                               \
    linkage const layout name##_layout = {name##_fields, COUNT_OF(name##_fields), sizeof(OWNER),   \
                                          .find_given = name##_given, traits};                     \
    static uint64_t name##_given(const char *owner) { return find_given(&name##_layout, owner); }  \
    _Static_assert(COUNT_OF(name##_fields) < 64, "each has a bit")
#define PUBLIC
#define WHOLE .is_whole = true
#define FLAGGED .given = offsetof(OWNER, given), .reset = offsetof(OWNER, reset)
#define GROWING .reserved = offsetof(OWNER, reserved)
#define FLAGGED_AND_GROWING FLAGGED, GROWING
/* NOLINTEND(bugprone-macro-parentheses) */

static const char *const shape_types[] = {
    "point", "sphere", "capsule", "cylinder", "box", "wedge", "hull", "plane", "mesh", "heightfield"};
static const char *const motions[] = {NULL, "dynamic", "kinematic", "static"};
static const char *const combines[] = {
    "default", "geometric_mean", "product", "greatest", "least", "mean"};
static const char *const constraint_types[] = {
    "attach", "attach", "fixed", "motor", "piston", "ball", "hinge", "slider", "suspension", "rod",
    "rope", "gear", "spring", "bungee", "magnet", "no_collide", "general", "pulley"};
static const char *const force_types[] = {"thrust", "thrust", "drag", "aero", "water", "custom"};
static const char *const fluids[] = {"air", "water"};

#define OWNER cairn_shape_desc
#define BARE(name) {PLACE(name, NUMBERS), SCALARS(name)}
#define BARE_LIST(name, ...) {PLACE(name, LIST), ITEMS(name, __VA_ARGS__)}
LAYOUT(PUBLIC, shape, GROWING,
    {PLACE(type, CHOICE), CHOICES(shape_types)}, BARE(size), BARE(radius), BARE(length),
    BARE_LIST(points, point_count, 3, MOST_HULL_POINTS),
    BARE_LIST(faces, face_count, 3, MOST_MESH_TRIANGLES),
    BARE_LIST(vertices, vertex_count, 3, MOST_MESH_VERTICES),
    BARE_LIST(triangles, triangle_count, 3, MOST_MESH_TRIANGLES),
    BARE(columns), BARE(rows), BARE(spacing),
    BARE_LIST(heights, height_count, 1, MOST_HEIGHTFIELD_SAMPLES));
#undef OWNER

#define OWNER cairn_locks_desc
LAYOUT(static, locks, WHOLE,
    {PLACE(linear_x, BOOLEAN)}, {PLACE(linear_y, BOOLEAN)}, {PLACE(linear_z, BOOLEAN)},
    {PLACE(angular_x, BOOLEAN)}, {PLACE(angular_y, BOOLEAN)}, {PLACE(angular_z, BOOLEAN)});
#undef OWNER

#define OWNER cairn_part_desc
LAYOUT(PUBLIC, part, FLAGGED_AND_GROWING,
    {PLACE(shape, SHAPE), FLAG(shape), .inner = &shape_layout}, COMMON,
    TEXT(layer), CHOICE(motion, motions),
    NUMBERS(position), UNIT(rotation), NUMBERS(velocity), NUMBERS(spin), NUMBERS(target_position),
    UNIT(target_rotation), NUMBERS(density), NUMBERS(mass), NUMBERS(centre_of_mass),
    NUMBERS(inertia), UNIT(inertia_rotation), NUMBERS(friction), NUMBERS(restitution),
    CHOICE(friction_combine, combines), CHOICE(restitution_combine, combines),
    NUMBERS(rolling_resistance), NUMBERS(linear_damping), NUMBERS(angular_damping),
    NUMBERS(gravity_scale), RECORD(locks, locks_layout), NUMBERS(surface_velocity), BOOLEAN(sensor),
    BOOLEAN(hooked), NUMBERS(group));
#undef OWNER

#define OWNER cairn_frame_desc
LAYOUT(static, frame, FLAGGED, NUMBERS(position), UNIT(rotation));
#undef OWNER

#define OWNER cairn_motor_desc
LAYOUT(static, motor, FLAGGED,
    NUMBERS(speed), LIMIT(max_force), NUMBERS(position));
#undef OWNER

#define OWNER cairn_steering_desc
LAYOUT(static, steering, FLAGGED,
    NUMBERS(angle), NUMBERS(speed), LIMIT(max_force), LIMIT(limits));
#undef OWNER

#define OWNER cairn_spring_desc
LAYOUT(static, spring, FLAGGED,
    NUMBERS(stiffness), NUMBERS(damping), NUMBERS(position), NUMBERS(speed), LIMIT(max_force));
#undef OWNER

#define OWNER cairn_axis_desc
LAYOUT(static, axis, FLAGGED,
    LIMIT(limits), RECORD(spring, spring_layout), RECORD(motor, motor_layout));
#undef OWNER

#define OWNER cairn_constraint_desc
LAYOUT(PUBLIC, constraint, FLAGGED_AND_GROWING,
    CHOICE(type, constraint_types), COMMON, ID(a), ID(b), NUMBERS(at), NUMBERS(at_a), NUMBERS(at_b),
    UNIT(axis), UNIT(wheel_axis), UNIT(orientation), RECORD(frame_a, frame_layout),
    RECORD(frame_b, frame_layout), UNIT(frame_wheel_axis), NUMBERS(coordinate), BOOLEAN(collide),
    BOOLEAN(broken), LIMIT(break_force), LIMIT(break_torque), LIMIT(limits), LIMIT(cone),
    LIMIT(twist), RECORD(motor, motor_layout), RECORD(steering, steering_layout), NUMBERS(length),
    NUMBERS(restitution), NUMBERS(winch), NUMBERS(stiffness), NUMBERS(damping), NUMBERS(strength),
    NUMBERS(ratio), NUMBERS(phase), NUMBERS(over_a), NUMBERS(over_b), NUMBERS(speed),
    NUMBERS(amplitude), NUMBERS(period), LIST(curve, keyframe_count, 2, MOST_KEYFRAMES),
    BOOLEAN(repeat), TEXT(function), NUMBERS(born), NUMBERS(offset),
    RECORD(linear_x, axis_layout), RECORD(linear_y, axis_layout), RECORD(linear_z, axis_layout),
    RECORD(angular_x, axis_layout), RECORD(angular_y, axis_layout), RECORD(angular_z, axis_layout));
#undef OWNER

#define OWNER cairn_force_desc
LAYOUT(PUBLIC, force, FLAGGED_AND_GROWING,
    CHOICE(type, force_types), COMMON, ID(part), NUMBERS(at), NUMBERS(force), NUMBERS(throttle),
    NUMBERS(linear), NUMBERS(quadratic), NUMBERS(tensor), NUMBERS(tensor_low), NUMBERS(tensor_high),
    NUMBERS(control), CHOICE(fluid, fluids), NUMBERS(level), NUMBERS(density), NUMBERS(drag),
    TEXT(function), LIST(parameters, parameter_count, 1, MOST_FORCE_PARAMETERS));
#undef OWNER

#define OWNER cairn_settings_desc
LAYOUT(PUBLIC, settings, FLAGGED_AND_GROWING,
    NUMBERS(gravity), NUMBERS(rate), BOOLEAN(sleep), NUMBERS(wind));
#undef OWNER
/* clang-format on */
