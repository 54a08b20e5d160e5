#include "families.h"

#include "velocities.h"

double roll_scale(dice *dice, double low, double high) {
    return low * pow(high / low, roll_between(dice, 0, 1));
}

dvec3 roll_direction(dice *dice) {
    double y = roll_between(dice, -1, 1), angle = roll_between(dice, -M_PI, M_PI);
    return (dvec3){sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle)};
}

dquat turn_about(dvec3 axis, double angle) {
    dvec3 v = dvec3_scale(axis, sin(angle / 2));
    return (dquat){v.x, v.y, v.z, cos(angle / 2)};
}

/* Small counts are the likeliest. */
static int roll_count(builder *build, int least, int most) {
    return (int)fmin(most, roll_scale(&build->dice, least, most + 1));
}

static dquat turn_y_to(dvec3 unit) {
    double sine = hypot(unit.x, unit.z);
    dvec3 axis = sine > 0 ? (dvec3){unit.z / sine, 0, -unit.x / sine} : X_AXIS;
    return turn_about(axis, atan2(sine, unit.y));
}

static int newest_part(const builder *build) {
    return build->machine->part_count - 1;
}

/* A part whose y runs from one point to the other. */
static int add_bar(builder *build, form shape, dvec3 from, dvec3 to) {
    dvec3 span = dvec3_sub(to, from);
    double half_length = dvec3_length(span) / 2;
    double width = shape == FORM_SPHERE ? half_length : roll_scale(&build->dice, 0.03, 0.2);
    double depth = shape == FORM_BOX ? roll_scale(&build->dice, 0.03, 0.2) : width;
    mechanism_add_part(build->machine, shape, (dvec3){width, half_length, depth},
                       dvec3_add_scaled(from, span, 0.5))
        ->start.rotation = turn_y_to(dvec3_unit(span));
    return newest_part(build);
}

static int add_wheel(builder *build, dvec3 at, dvec3 axle, double radius) {
    double half_width = radius * roll_between(&build->dice, 0.1, 0.4);
    mechanism_part *wheel =
        mechanism_add_part(build->machine, FORM_CYLINDER, (dvec3){radius, half_width, radius}, at);
    wheel->start.rotation = turn_y_to(axle);
    wheel->start.spin = axle;
    return newest_part(build);
}

/* The point on a part's y, where -1 and 1 are its ends. */
static dvec3 point_along(const builder *build, int index, double share) {
    const mechanism_part *part = &build->machine->parts[index];
    dvec3 own = {0, share * part->half.y, 0};
    return dvec3_add(part->start.position, dquat_rotate(part->start.rotation, own));
}

static void limit(builder *build, mechanism_joint *joint, double reach) {
    joint->is_limited = true;
    joint->low = -reach * roll_between(&build->dice, 0.1, 1);
    joint->high = reach * roll_between(&build->dice, 0.1, 1);
    if (joint->type != LINK_BALL && roll_one_in(&build->dice, 4))
        *(roll_one_in(&build->dice, 2) ? &joint->low : &joint->high) = 0;
}

/* Gives a joint the stops, servo, brake or slack that its type can have. */
static void equip(builder *build, mechanism_joint *joint) {
    dice *dice = &build->dice;
    bool may_lose = !build->is_lossless;
    switch (joint->type) {
    case LINK_BALL:
        if (may_lose && roll_one_in(dice, 2))
            joint->cone = roll_between(dice, 0.2, 1.5);
        if (joint->cone > 0 && roll_one_in(dice, 2))
            limit(build, joint, 1);
        break;
    case LINK_HINGE:
        if (roll_one_in(dice, 5))
            joint->hold = HOLD_SERVO;
        else if (may_lose && roll_one_in(dice, 5))
            joint->hold = HOLD_BRAKE;
        if (may_lose && roll_one_in(dice, 3))
            limit(build, joint, 1.5);
        break;
    case LINK_SLIDER: /* Without stops or a servo it would run off the end of its rail. */
        if (!may_lose || roll_one_in(dice, 4)) {
            joint->hold = HOLD_SERVO;
            break;
        }
        joint->hold = roll_one_in(dice, 4) ? HOLD_BRAKE : HOLD_NONE;
        limit(build, joint, 0.5);
        break;
    case LINK_SUSPENSION:
        joint->wheel_axis = direction_across(joint->axis);
        if (may_lose)
            limit(build, joint, 0.3);
        break;
    default:
        joint->length = distance_between(joint->at_a, joint->at_b);
        if (joint->type != LINK_ROD && roll_one_in(dice, 2))
            joint->length *= roll_between(dice, joint->type == LINK_ROPE ? 1 : 0.9, 1.2);
    }
}

static link_type roll_type(builder *build) {
    static const link_type types[] = {
        LINK_BALL,   LINK_BALL, LINK_BALL,   LINK_HINGE,      LINK_HINGE,  LINK_HINGE, LINK_HINGE,
        LINK_SLIDER, LINK_ROD,  LINK_SPRING, LINK_SUSPENSION, LINK_BUNGEE, LINK_ROPE};
    link_type type = types[roll_below(&build->dice, COUNT(types))];
    return type == LINK_ROPE && build->is_lossless ? LINK_ROD : type;
}

/* Half of all mechanisms have joints of one type. LINK_COUNT stands for a mixture. */
static link_type roll_theme(builder *build) {
    return roll_one_in(&build->dice, 2) ? roll_type(build) : LINK_COUNT;
}

/* Joins a new bar to `parent` at a point, leading away along a direction. */
static int add_limb(builder *build, link_type theme, int parent, dvec3 at, dvec3 direction) {
    dice *dice = &build->dice;
    link_type type = theme == LINK_COUNT ? roll_type(build) : theme;
    dvec3 from = at;
    if (link_has_ends(type))
        from = dvec3_add_scaled(at, direction, roll_between(dice, 0.3, 1.5));
    form shape = roll_below(dice, FORM_COUNT);
    double length = roll_between(dice, 0.5, 1.5) * (shape == FORM_SPHERE ? 0.5 : 1);
    int limb = add_bar(build, shape, from, dvec3_add_scaled(from, direction, length));
    dvec3 axis = type == LINK_BALL ? direction : roll_direction(dice);
    if (type == LINK_HINGE && !roll_one_in(dice, 3))
        axis = direction_across(direction);
    mechanism_joint *joint = mechanism_add_joint(build->machine, type, parent, limb, at, axis);
    joint->at_b = from;
    equip(build, joint);
    return limb;
}

static bool is_hung(const builder *build) {
    return build->machine->setting == SETTING_HUNG;
}

/* Holds the root at one point, if the mechanism is hung. */
static void hang_root(builder *build, dvec3 at, dvec3 axis) {
    if (!is_hung(build))
        return;
    link_type type = roll_one_in(&build->dice, 3) ? LINK_BALL : LINK_HINGE;
    equip(build, mechanism_add_joint(build->machine, type, THE_WORLD, 0, at, axis));
}

static void add_root_bar(builder *build, link_type theme) {
    if (is_hung(build))
        add_limb(build, theme, THE_WORLD, (dvec3){0}, X_AXIS);
    else
        add_bar(build, FORM_BOX, (dvec3){0}, X_AXIS);
}

static void lay_out_chain(builder *build) {
    link_type theme = roll_theme(build);
    double bend = roll_one_in(&build->dice, 3) ? 0 : roll_between(&build->dice, 0, 0.9);
    dvec3 direction = X_AXIS;
    add_root_bar(build, theme);
    for (int i = 1, count = roll_count(build, 2, 40); i < count; i++) {
        direction = dvec3_unit(dvec3_add_scaled(direction, roll_direction(&build->dice), bend));
        add_limb(build, theme, i - 1, point_along(build, i - 1, 1), direction);
    }
}

/* A rope, spring or bungee between the centres of two parts, which closes a loop. */
static void add_stay(builder *build) {
    mechanism *machine = build->machine;
    int b = 1 + roll_below(&build->dice, machine->part_count - 1), a = roll_below(&build->dice, b);
    link_type type = LINK_BUNGEE - roll_below(&build->dice, build->is_lossless ? 2 : 3);
    dvec3 from = machine->parts[a].start.position, to = machine->parts[b].start.position;
    if (distance_between(from, to) < 0.3)
        return;
    mechanism_joint *stay = mechanism_add_joint(machine, type, a, b, from, Y_AXIS);
    stay->at_b = to;
    equip(build, stay);
}

static void lay_out_tree(builder *build) {
    dice *dice = &build->dice;
    link_type theme = roll_theme(build);
    add_root_bar(build, theme);
    for (int i = 1, count = roll_count(build, 3, 40); i < count; i++) {
        int parent = roll_below(dice, i);
        dvec3 at = point_along(build, parent, roll_between(dice, -1, 1));
        dvec3 direction = roll_direction(dice);
        if (roll_one_in(dice, 6))
            mechanism_add_joint(build->machine, LINK_HINGE, parent,
                                add_wheel(build, at, direction, 0.3), at, direction);
        else
            add_limb(build, theme, parent, at, direction);
    }
    for (int stays = roll_below(dice, 6) - 2; stays > 0; stays--)
        add_stay(build);
}

static void lay_out_hub(builder *build) {
    link_type theme = roll_theme(build);
    double radius = roll_between(&build->dice, 0.2, 1), droop = roll_between(&build->dice, -1, 0.3);
    add_wheel(build, (dvec3){0}, Y_AXIS, radius);
    build->machine->parts[0].start.spin = (dvec3){0};
    hang_root(build, (dvec3){0}, Y_AXIS);
    for (int i = 0, count = 2 + roll_below(&build->dice, 39); i < count; i++) {
        dvec3 out = dquat_rotate(turn_about(Y_AXIS, 2 * M_PI * i / count), X_AXIS);
        add_limb(build, theme, 0, dvec3_scale(out, radius),
                 dvec3_unit(dvec3_add_scaled(out, Y_AXIS, droop)));
    }
}

static mechanism_joint *add_pin(builder *build, int a, int b, dvec3 at) {
    return mechanism_add_joint(build->machine, LINK_HINGE, a, b, at, Z_AXIS);
}

/* A convex polygon of bars. With hinges, three of its constraints are redundant. If it is hung, the
 * world is its last side. */
static void lay_out_polygon(builder *build, int sides, link_type type) {
    dvec3 corners[MOST_PARTS];
    double radius = 0.5 / sin(M_PI / sides);
    for (int i = 0; i < sides; i++) {
        double angle = 2 * M_PI * (i + roll_between(&build->dice, -0.3, 0.3)) / sides;
        corners[i] = (dvec3){radius * cos(angle), radius * sin(angle), 0};
    }
    int previous = is_hung(build) ? THE_WORLD : sides - 1;
    for (int i = 0; i < sides; i++) {
        bool is_world = is_hung(build) && i == sides - 1;
        if (!is_world)
            add_bar(build, FORM_BOX, corners[i], corners[(i + 1) % sides]);
        mechanism_joint *pin = is_world ? add_pin(build, THE_WORLD, previous, corners[i])
                                        : add_pin(build, previous, i, corners[i]);
        pin->type = type;
        if (roll_one_in(&build->dice, 3))
            equip(build, pin);
        previous = i;
    }
}

static void lay_out_four_bar(builder *build) {
    lay_out_polygon(build, 4, LINK_HINGE);
}

static void lay_out_ring(builder *build) {
    link_type type = roll_one_in(&build->dice, 2) ? LINK_BALL : LINK_HINGE;
    lay_out_polygon(build, roll_count(build, 5, 30), type);
}

/* Equal cranks under one coupler. Their pivots zigzag, so that the linkage has no dead centre. */
static void lay_out_parallel_cranks(builder *build) {
    int count = roll_count(build, 3, 16);
    double angle = roll_between(&build->dice, -M_PI, M_PI);
    dvec3 crank = {0.7 * cos(angle), 0.7 * sin(angle), 0}, end = {count - 1, 0, 0};
    int coupler = add_bar(build, FORM_BOX, crank, dvec3_add(end, crank));
    int frame = is_hung(build) ? THE_WORLD : add_bar(build, FORM_BOX, (dvec3){0}, end);
    for (int i = 0; i < count; i++) {
        dvec3 pivot = {i, i % 2 ? 0.25 : -0.25, 0}, tip = dvec3_add(pivot, crank);
        int bar = add_bar(build, FORM_BOX, pivot, tip);
        mechanism_joint *pin = add_pin(build, frame, bar, pivot);
        if (i == 0)
            equip(build, pin);
        add_pin(build, bar, coupler, tip);
    }
}

/* A Warren truss, in which each bar is pinned to the first that reached its node. If it is hung, it
 * is a cantilever from its first two nodes. */
static void lay_out_pinned_truss(builder *build) {
    int count = roll_count(build, 3, 21), owners[MOST_PARTS];
    double depth = roll_between(&build->dice, 0.5, 1.2);
    dvec3 nodes[MOST_PARTS];
    for (int i = 0; i < count; i++) {
        nodes[i] = (dvec3){0.5 * i, i % 2 * depth, 0};
        owners[i] = THE_WORLD;
        if (i < 2 && is_hung(build))
            continue;
        for (int from = i - 1; from >= 0 && from >= i - 2; from--) {
            int bar = add_bar(build, FORM_BOX, nodes[from], nodes[i]);
            if (i == 1)
                owners[from] = bar;
            else
                add_pin(build, owners[from], bar, nodes[from]);
            if (from == i - 1)
                owners[i] = bar;
            else
                add_pin(build, owners[i], bar, nodes[i]);
        }
    }
}

/* A helix of tetrahedra, with a ball at each node. If it is hung, the first three are the world. */
static void lay_out_rod_truss(builder *build) {
    int anchors = is_hung(build) ? 3 : 0, count = anchors + roll_count(build, 3, 36);
    dvec3 nodes[MOST_PARTS];
    for (int i = 0; i < count; i++) {
        double angle = i * acos(-2.0 / 3);
        nodes[i] = dvec3_add((dvec3){i / sqrt(10), 0.52 * cos(angle), 0.52 * sin(angle)},
                             roll_vector(&build->dice, 0.08));
        if (i < anchors)
            continue;
        mechanism_add_part(build->machine, FORM_SPHERE, (dvec3){0.15, 0.15, 0.15}, nodes[i]);
        for (int from = i - 1; from >= 0 && from >= i - 3; from--) {
            int a = from < anchors ? THE_WORLD : from - anchors;
            mechanism_joint *rod =
                mechanism_add_joint(build->machine, LINK_ROD, a, i - anchors, nodes[from], Y_AXIS);
            rod->at_b = nodes[i];
            equip(build, rod);
        }
    }
}

static void add_gear(builder *build, int a, int b, double ratio) {
    mechanism_add_joint(build->machine, LINK_GEAR, a, b, (dvec3){0}, Y_AXIS)->ratio = ratio;
}

/* Wheels on one frame, each geared to the last. The train may end in a rack or in a crank. */
static void lay_out_gear_train(builder *build) {
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    int count = roll_count(build, 2, 10), shaft = 0, wheel = 0;
    int frame = is_hung(build) && roll_one_in(dice, 2)
                    ? THE_WORLD
                    : add_bar(build, FORM_BOX, (dvec3){0}, (dvec3){count, 0, 0});
    if (frame != THE_WORLD)
        hang_root(build, (dvec3){0}, Z_AXIS);
    double radius = 0;
    dvec3 at = {0}, axle = Z_AXIS;
    for (int i = 0; i < count; i++) {
        double previous_radius = radius;
        radius = roll_scale(dice, 0.12, 0.5);
        at = (dvec3){i + 0.5, 0, 0};
        axle = roll_one_in(dice, 4) ? Y_AXIS : Z_AXIS;
        wheel = add_wheel(build, at, axle, radius);
        int previous_shaft = shaft;
        shaft = machine->joint_count;
        mechanism_joint *hinge = mechanism_add_joint(machine, LINK_HINGE, frame, wheel, at, axle);
        if (!build->is_lossless && roll_one_in(dice, 6))
            hinge->hold = HOLD_BRAKE;
        if (i > 0)
            add_gear(build, previous_shaft, shaft, -previous_radius / radius);
    }
    dvec3 rim = dvec3_add_scaled(at, X_AXIS, radius), along = dvec3_cross(axle, X_AXIS);
    if (!build->is_lossless && roll_one_in(dice, 3)) {
        int rack = add_bar(build, FORM_BOX, dvec3_sub(rim, along), dvec3_add(rim, along));
        limit(build, mechanism_add_joint(machine, LINK_SLIDER, frame, rack, rim, along), 1);
        add_gear(build, shaft, machine->joint_count - 1, radius);
    } else if (roll_one_in(dice, 2)) {
        add_limb(build, LINK_COUNT, wheel, rim, X_AXIS);
    }
}

/* A deck on wheels that roll along x, which may carry a jointed mast. */
static void lay_out_cart(builder *build) {
    dice *dice = &build->dice;
    int axles = roll_count(build, 2, 16);
    bool is_sprung = roll_one_in(dice, 2), is_braked = roll_one_in(dice, 5);
    double radius = roll_between(dice, 0.25, 0.45);
    mechanism_add_part(build->machine, FORM_BOX, (dvec3){0.5 * axles, 0.08, 0.5},
                       (dvec3){0, 0.2, 0});
    for (int i = 0; i < 2 * axles; i++) {
        int axle = i / 2;
        dvec3 at = {axle - 0.5 * (axles - 1), 0, i % 2 ? 0.7 : -0.7};
        mechanism_joint *joint = add_pin(build, 0, add_wheel(build, at, Z_AXIS, radius), at);
        joint->hold = is_braked ? HOLD_BRAKE : HOLD_NONE;
        if (is_sprung) {
            joint->type = LINK_SUSPENSION;
            joint->axis = Y_AXIS;
            joint->wheel_axis = Z_AXIS;
            joint->is_limited = true;
            joint->low = -0.15;
            joint->high = 0.15;
        }
    }
    dvec3 at = {0.3, 0.28, 0};
    for (int parent = 0, limbs = roll_below(dice, 4); limbs > 0; limbs--) {
        dvec3 up = dvec3_unit(dvec3_add_scaled(Y_AXIS, roll_direction(dice), 0.7));
        parent = add_limb(build, LINK_HINGE, parent, at, up);
        at = point_along(build, parent, 1);
    }
}

void lay_out_family(builder *build) {
    static void (*const layouts[FAMILY_COUNT])(builder *) = {
        [FAMILY_CHAIN] = lay_out_chain,
        [FAMILY_TREE] = lay_out_tree,
        [FAMILY_HUB] = lay_out_hub,
        [FAMILY_FOUR_BAR] = lay_out_four_bar,
        [FAMILY_RING] = lay_out_ring,
        [FAMILY_PARALLEL_CRANKS] = lay_out_parallel_cranks,
        [FAMILY_PINNED_TRUSS] = lay_out_pinned_truss,
        [FAMILY_ROD_TRUSS] = lay_out_rod_truss,
        [FAMILY_GEAR_TRAIN] = lay_out_gear_train,
        [FAMILY_CART] = lay_out_cart};
    layouts[build->machine->family](build);
}
