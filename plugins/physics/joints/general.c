/* A joint with six axes, each locked, or free with its own limits, spring and motor.
 *
 * Travel is measured along a's axes. Rotation is a twist about one axis and then a swing, whose
 * rotation vector gives the other two coordinates. Those are singular only at a swing of half a
 * turn.
 */
#define LANES_PRECISE
#include "joints/general.h"

#include "lanes/joint_rows.h"

/* Near half a turn of swing, rates grow with the inverse of this sine, or of one plus the cosine.
 * The floor keeps the rows finite there. */
#define LEAST_ALIGNMENT 1e-2
/* Radians: a smaller swing is its own sine to a double's precision, and has no direction. */
#define LEAST_SWING 1e-8

/* One coordinate, and the direction whose speed or spin is its rate. */
typedef struct coordinate {
    const joint_axis *axis;
    double value;
    dvec3 direction;
    bool turns;
} coordinate;

uint32_t general_only_axis(const constraint *general) {
    uint32_t count = 0, last = NONE;
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        count += general->axes[i].is_free;
        last = general->axes[i].is_free ? i : last;
    }
    return count == 1 ? last : NONE;
}

/* The odd one out: so a lone free axis turns without end, and a lone locked one passes a steady
 * spin round any bend. */
static uint32_t twist_axis(const constraint *general) {
    const joint_axis *about = general->axes + FIRST_ANGULAR_AXIS;
    return about[1].is_free == about[2].is_free ? 0 : about[0].is_free == about[2].is_free ? 1 : 2;
}

void general_arrange(joint *joint, const constraint *general) {
    /* Thirds of a turn about (1, 1, 1), which keep the axes in their cyclic order. */
    static const quat x_to[3] = {
        {0, 0, 0, 1}, {0.5f, 0.5f, 0.5f, 0.5f}, {-0.5f, -0.5f, -0.5f, 0.5f}};
    joint->a.frame = quat_multiply(joint->a.frame, x_to[twist_axis(general)]);
    joint->b.frame = quat_multiply(joint->b.frame, x_to[twist_axis(general)]);
    FOR_EACH_OF (axis, general->axes, AXIS_COUNT)
        joint->prevents_sleep |=
            (axis->motor.speed != 0 && axis->motor.max_force > 0 && !axis->is_servo) ||
            (axis->spring.speed != 0 && axis->spring.damping > 0 && axis->spring.stiffness == 0);
}

/* The swing is angle * normal, where the normal is along a.x × axis_b. Its part along e is
 * stretch * e . (a.x × axis_b), with stretch = angle / sine, and the rate is that differentiated.
 */
static void measure_swing(const dmat3 *a, dvec3 axis_b, coordinate swings[2]) {
    dvec3 across = dvec3_cross(a->x, axis_b);
    double sine = dvec3_length(across), cosine = dvec3_dot(a->x, axis_b),
           angle = wide_atan2(sine, cosine);
    dvec3 normal = sine > LEAST_SWING ? dvec3_scale(across, 1 / sine) : a->y;
    double stretch =
        angle < LEAST_SWING ? 1 : angle / (cosine > 0 ? sine : dmaximum(sine, LEAST_ALIGNMENT));
    for (int i = 0; i < 2; i++) {
        dvec3 e = i ? a->z : a->y;
        dvec3 sideways = dvec3_sub_scaled(dvec3_scale(e, cosine), a->x, dvec3_dot(e, axis_b));
        double share = dvec3_dot(normal, e);
        swings[i].value = angle < LEAST_SWING ? dvec3_dot(across, e) : angle * share;
        swings[i].direction = dvec3_add_scaled(dvec3_scale(sideways, stretch), normal,
                                               (1 - stretch * cosine) * share);
    }
}

/* In the order of the joint's frames, whose x is the axis of twist. */
static void measure_coordinates(const joint_view *view, const constraint *general,
                                coordinate all[AXIS_COUNT]) {
    const dmat3 a = dquat_matrix(view->frame_a);
    const dvec3 axes[] = {a.x, a.y, a.z}, axis_b = dquat_matrix(view->frame_b).x;
    coordinate *twist = &all[FIRST_ANGULAR_AXIS];
    for (uint32_t i = 0; i < 3; i++) {
        const joint_axis *linear = &general->axes[(twist_axis(general) + i) % 3];
        all[i] = (coordinate){linear, dvec3_dot(view->gap, axes[i]), axes[i], false};
        twist[i] = (coordinate){.axis = linear + FIRST_ANGULAR_AXIS, .turns = true};
    }
    twist->value = count_turns(view);
    if (!twist->axis->is_free)
        twist->value = wrap_angle(twist->value);
    twist->direction = dvec3_scale(dvec3_add(a.x, axis_b),
                                   1 / dmaximum(1 + dvec3_dot(a.x, axis_b), LEAST_ALIGNMENT));
    measure_swing(&a, axis_b, twist + 1);
}

static joint_row *row_on(joint_view *view, const coordinate *on) {
    return on->turns ? about(view, on->direction) : along(view, on->direction);
}

static double bounded(float value) {
    return dclamp(value, -UNLIMITED, UNLIMITED);
}

static void add_spring(joint_view *view, const coordinate *on) {
    const joint_axis *axis = on->axis;
    joint_row *row = row_on(view, on);
    spring(view, row, on->value - axis->spring.position, axis->spring.stiffness,
           axis->spring.damping);
    row->slowest = row->fastest +=
        (double)view->pass.time * axis->spring.damping * axis->spring.speed * row->compliance;
    row->most = dminimum((double)axis->spring.max_force * view->pass.time, UNLIMITED);
    row->least = -row->most;
}

static void add_motor(joint_view *view, const coordinate *on) {
    const joint_axis *axis = on->axis;
    double goal = dclamp(axis->motor.position, axis->limits[0], axis->limits[1]);
    power(view, row_on(view, on), on->value, axis->motor.speed, bounded(axis->motor.max_force),
          axis->is_servo ? goal : UNLIMITED);
}

/* Locks and limits come first, since only the first rows' forces are kept for the next step. */
void measure_general(joint_view *view, const constraint *general) {
    coordinate all[AXIS_COUNT];
    measure_coordinates(view, general, all);
    FOR_EACH_OF (on, all, AXIS_COUNT) {
        const float *limits = on->axis->limits;
        if (!on->axis->is_free)
            lock(view, row_on(view, on), on->value);
        else if (isfinite(limits[0]) || isfinite(limits[1]))
            limit(view, row_on(view, on), on->value, bounded(limits[0]), bounded(limits[1]));
    }
    FOR_EACH_OF (on, all, AXIS_COUNT) {
        if (on->axis->has_spring)
            add_spring(view, on);
        if (on->axis->has_motor)
            add_motor(view, on);
    }
}
