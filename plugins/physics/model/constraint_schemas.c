/* The types of constraint. */
#include "model/ranges.h"
#include "model/schema.h"

/* A gear works out its own phase from two coordinates and its ratio, and any result must fit. */
#define LARGEST_RATIO 1e6
#define LARGEST_PHASE (2 * LARGEST_RATIO * LARGEST_COORDINATE)

/* More falls of rope than any tackle has. */
#define LARGEST_PULLEY_RATIO 1e3

#define CONSTRAINT(key, kind, member) STORED(key, kind, constraint, member)

/* What it joins. */

#define END(key, kind, member) STORED_SLOT(key, kind, constraint, member), .roles = ROLE_ENDS

static const property part_a = {END("a", PART, a),
                                .help = "What b moves relative to. The world, unless given."};

static const property part_b = {END("b", PART, b), .flags = CAIRN_PROPERTY_REQUIRED,
                                .help = "The part that it holds."};

static const property driver = {END("a", CONSTRAINT, a), .flags = CAIRN_PROPERTY_REQUIRED,
                                .help = "A hinge or a slider."};

static const property follower = {END("b", CONSTRAINT, b), .flags = CAIRN_PROPERTY_REQUIRED,
                                  .help = "Another hinge or slider."};

#define COLLIDE(by_default)                                                       \
    CONSTRAINT("collide", BOOLEAN, collide), .high = 1, .standard = {by_default}, \
                                             .help = "Whether its two parts collide."

static const property collide_off = {COLLIDE(false)}, collide_on = {COLLIDE(true)};

/* Where it is: in the world as it is typed, and in its parts' frames as it is kept. */

#define ANCHOR(key, member, role)                                                               \
    STORED(key, POINT, placed_constraint, member),                                              \
        .roles = (role), .unit = "m", .flags = CAIRN_PROPERTY_PLACING | CAIRN_PROPERTY_DERIVED, \
        EITHER_WAY(FARTHEST_POSITION)

#define AXIS(key, member, role)                        \
    STORED(key, DIRECTION, placed_constraint, member), \
        .roles = (role), .flags = CAIRN_PROPERTY_PLACING, EITHER_WAY(2)

static const property at = {ANCHOR("at", at, ROLE_AT),
                            .help = "Where it is in the world. At b, unless given."};

static const property at_a = {ANCHOR("at_a", at_a, ROLE_AT_A),
                              .help = "Where in the world it holds a. At a, unless given."};

static const property at_b = {ANCHOR("at_b", at_b, ROLE_AT_B),
                              .help = "Where in the world it holds b. At b, unless given."};

static const property axis = {AXIS("axis", axis, ROLE_AXIS), .standard = {0, 1, 0},
                              .help = "What it turns about or travels along, in world axes."};

static const property wheel_axis = {AXIS("wheel_axis", wheel_axis, ROLE_WHEEL_AXIS),
                                    .standard = {0, 0, 1},
                                    .help = "What the wheel turns about, in world axes."};

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot have them */
#define FRAME(member, role, text)                                                           \
    .name = #member, .type = CAIRN_PROPERTY_OBJECT, .flags = CAIRN_PROPERTY_INTERNAL,       \
    .roles = (role), .help = (text),                                                        \
    .members = PROPERTIES(                                                                  \
        &(const property){CONSTRAINT("position", POINT, member.position), .unit = "m",      \
                          EITHER_WAY(LONGEST_LINK), .help = "Of the anchor."},              \
        &(const property){CONSTRAINT("rotation", ROTATION, member.rotation), EITHER_WAY(2), \
                          .standard = {0, 0, 0, 1}, .help = "Turns x to the axis."})
/* NOLINTEND(bugprone-macro-parentheses) */

static const property frame_a = {FRAME(frame_a, ROLE_FRAME_A, "Its place in a's own frame.")};
static const property frame_b = {FRAME(frame_b, ROLE_FRAME_B, "Its place in b's own frame.")};

static const property frame_wheel_axis = {
    CONSTRAINT("frame_wheel_axis", DIRECTION, wheel_axis), .flags = CAIRN_PROPERTY_INTERNAL,
    EITHER_WAY(2), .standard = {0, 0, 1}, .help = "The wheel's axis, in the frames' axes."};

static const property coordinate = {
    CONSTRAINT("coordinate", NUMBER, coordinate),
    .flags = CAIRN_PROPERTY_INTERNAL,
    .roles = ROLE_COORDINATE,
    .unit = "rad or m",
    EITHER_WAY(LARGEST_COORDINATE),
    .help = "Its angle, with whole turns, or its travel, after the last step."};

/* The drive of a hard constraint. */

static const property speed = {CONSTRAINT("speed", NUMBER, drive.speed), .unit = "rad/s or m/s",
                               EITHER_WAY(FASTEST_SPEED), .help = "Its steady motion."};

static const property amplitude = {CONSTRAINT("amplitude", NUMBER, drive.amplitude),
                                   .unit = "rad or m", EITHER_WAY(LONGEST_OFFSET),
                                   .help = "Of a sine wave that is added."};

static const property period = {CONSTRAINT("period", NUMBER, drive.period),
                                .unit = "s",
                                .low = 1e-6,
                                .high = LATEST_TIME,
                                .standard = {1},
                                .help = "Of the sine wave."};

static const property curve = {.name = "curve",
                               .type = CAIRN_PROPERTY_LIST,
                               .scalar = CAIRN_SCALAR_DOUBLE,
                               .offset = offsetof(constraint, drive.curve.items),
                               .width = 2,
                               .count_offset = offsetof(constraint, drive.curve.count),
                               .most_items = MOST_KEYFRAMES,
                               EITHER_WAY(LONGEST_OFFSET),
                               .help = "Keyframes [time, coordinate] of a motion that is added."};

static const property repeat = {CONSTRAINT("repeat", BOOLEAN, drive.repeat), .high = 1,
                                .help = "The curve starts over after its last keyframe."};

static const property function = {STORED_NAME("function", constraint, drive.function),
                                  .help =
                                      "The name that a program registers a further motion under."};

static const property born = {
    CONSTRAINT("born", NUMBER, drive.born),
    .flags = CAIRN_PROPERTY_INTERNAL | CAIRN_PROPERTY_DERIVED,
    .roles = ROLE_BORN,
    .unit = "s",
    EITHER_WAY(2 * LATEST_TIME),
    .help = "The world's time when it was made, from which its own is counted."};

static const property offset = {CONSTRAINT("offset", NUMBER, drive.offset),
                                .flags = CAIRN_PROPERTY_INTERNAL, .unit = "rad or m",
                                EITHER_WAY(LARGEST_COORDINATE),
                                .help = "Added to its motion, to keep that continuous."};

/* Joints. */

#define LIMITS(key, member, units)                                               \
    CONSTRAINT(key, RANGE, member), .unit = (units), EITHER_WAY(LONGEST_OFFSET), \
                                    .standard = {-INFINITY, INFINITY}

#define MAX_FORCE(member)                                                    \
    CONSTRAINT("max_force", NUMBER, member),                                 \
        .unit = "N·m or N", .high = STRONGEST_FORCE, .standard = {INFINITY}, \
        .help = "The most that it exerts. No limit, unless given."

static const property break_force = {
    CONSTRAINT("break_force", NUMBER, break_force), .unit = "N", .high = STRONGEST_FORCE,
    .standard = {INFINITY}, .help = "It breaks under more than this. Never, unless given."};

static const property break_torque = {
    CONSTRAINT("break_torque", NUMBER, break_torque), .unit = "N·m", .high = STRONGEST_FORCE,
    .standard = {INFINITY},
    .help = "It breaks under more than this about its anchor. Never, unless given."};

static const property broken = {CONSTRAINT("broken", BOOLEAN, broken), .high = 1,
                                .help = "It has broken, and holds nothing."};

static const property limits = {LIMITS("limits", limits, "rad or m"),
                                .help = "The least and the greatest coordinate."};

static const property cone = {CONSTRAINT("cone", NUMBER, cone), .unit = "rad",
                              .high = 2 * (float)PI, .standard = {INFINITY},
                              .help = "How far b may swing from the axis. Freely, unless given."};

static const property twist = {LIMITS("twist", limits, "rad"),
                               .help = "How far b may turn about the axis, each way."};

static const property motor_speed = {
    CONSTRAINT("speed", NUMBER, motor.speed), .unit = "rad/s or m/s", EITHER_WAY(FASTEST_SPEED),
    .help = "What it drives at. A servo's top speed, where zero is no limit."};

static const property motor_max_force = {MAX_FORCE(motor.max_force)};

static const property motor_position = {
    CONSTRAINT("position", NUMBER, motor.position),
    .presence = offsetof(constraint, motor.is_servo), .unit = "rad or m",
    EITHER_WAY(LONGEST_OFFSET), .help = "Makes it a servo, which drives to this coordinate."};

static const property joint_motor = {
    .name = "motor",
    .type = CAIRN_PROPERTY_OBJECT,
    .presence = offsetof(constraint, has_motor),
    .members = PROPERTIES(&motor_speed, &motor_max_force, &motor_position),
    .help = "Drives the joint; on a suspension, the wheel."};

static const property steering_angle = {CONSTRAINT("angle", NUMBER, steering.position),
                                        .unit = "rad", EITHER_WAY(LONGEST_OFFSET),
                                        .help = "What it steers to, about the axis of travel."};

static const property steering_speed = {CONSTRAINT("speed", NUMBER, steering.speed),
                                        .unit = "rad/s", .high = FASTEST_SPEED,
                                        .help = "Its top speed, where zero is no limit."};

static const property steering_max_force = {MAX_FORCE(steering.max_force)};

static const property steering_limits = {LIMITS("limits", steering_limits, "rad"),
                                         .help = "The least and the greatest angle."};

static const property steering = {
    .name = "steering",
    .type = CAIRN_PROPERTY_OBJECT,
    .presence = offsetof(constraint, steers),
    .members = PROPERTIES(&steering_angle, &steering_speed, &steering_max_force, &steering_limits),
    .help = "A servo that turns the wheel about the axis of travel."};

static const property ratio = {CONSTRAINT("ratio", NUMBER, ratio), .roles = ROLE_RATIO,
                               EITHER_WAY(LARGEST_RATIO), .standard = {1},
                               .help = "How far b moves for each radian or metre of a."};

static const property phase = {CONSTRAINT("phase", NUMBER, phase),
                               .flags = CAIRN_PROPERTY_INTERNAL | CAIRN_PROPERTY_DERIVED,
                               .roles = ROLE_PHASE,
                               .unit = "rad or m",
                               EITHER_WAY(LARGEST_PHASE),
                               .help = "The coordinate of b when that of a is zero."};

/* The general joint. */

static const property orientation = {
    STORED("orientation", ROTATION, placed_constraint, orientation),
    .roles = ROLE_AXIS | ROLE_ORIENTATION,
    .flags = CAIRN_PROPERTY_PLACING,
    EITHER_WAY(2),
    .standard = {0, 0, 0, 1},
    .help = "Turns the world's axes to its own."};

/* clang-format off */
#define INNER(...) (&(const property){__VA_ARGS__})
#define OF_AXIS(index, key, member, units) CONSTRAINT(key, NUMBER, axes[index].member), .unit = (units)

#define AXIS_MAX_FORCE(index, member, force)                                                       \
    INNER(OF_AXIS(index, "max_force", member, force), .high = STRONGEST_FORCE,                     \
           .standard = {INFINITY}, .help = "The most that it exerts. No limit, unless given.")

#define AXIS_SPRING(index, travel, force)                                                          \
    INNER(.name = "spring", .type = CAIRN_PROPERTY_OBJECT,                                         \
           .presence = offsetof(constraint, axes[index].has_spring),                               \
           .help = "Pulls it toward a position and a speed.", .members = PROPERTIES(               \
        INNER(OF_AXIS(index, "stiffness", spring.stiffness, force "/" travel),                     \
               .high = STRONGEST_FORCE, .standard = {1000},                                        \
               .help = "How hard it pulls toward its position."),                                  \
        INNER(OF_AXIS(index, "damping", spring.damping, force "·s/" travel),                       \
               .high = STRONGEST_FORCE, .help = "How hard it pulls toward its speed."),            \
        INNER(OF_AXIS(index, "position", spring.position, travel), EITHER_WAY(LONGEST_OFFSET),     \
               .help = "The coordinate at which it rests."),                                       \
        INNER(OF_AXIS(index, "speed", spring.speed, travel "/s"), EITHER_WAY(FASTEST_SPEED),       \
               .help = "The speed that its damping does not resist."),                             \
        AXIS_MAX_FORCE(index, spring.max_force, force)))

#define AXIS_MOTOR(index, travel, force)                                                           \
    INNER(.name = "motor", .type = CAIRN_PROPERTY_OBJECT,                                          \
           .presence = offsetof(constraint, axes[index].has_motor),                                \
           .help = "Drives it at a speed, or to a place.", .members = PROPERTIES(                  \
        INNER(OF_AXIS(index, "speed", motor.speed, travel "/s"), EITHER_WAY(FASTEST_SPEED),        \
               .help = "What it drives at. A servo's top speed, where zero is no limit."),         \
        AXIS_MAX_FORCE(index, motor.max_force, force),                                             \
        INNER(OF_AXIS(index, "position", motor.position, travel), EITHER_WAY(LONGEST_OFFSET),      \
               .presence = offsetof(constraint, axes[index].is_servo),                             \
               .help = "Makes it a servo, which drives to this coordinate.")))

#define JOINT_AXIS(index, key, travel, force, text)                                                \
    {.name = (key), .type = CAIRN_PROPERTY_OBJECT, .help = (text),                                 \
     .presence = offsetof(constraint, axes[index].is_free), .members = PROPERTIES(                 \
        INNER(LIMITS("limits", axes[index].limits, travel),                                        \
               .help = "The least and the greatest coordinate."),                                  \
        AXIS_SPRING(index, travel, force), AXIS_MOTOR(index, travel, force))}
/* clang-format on */

static const property joint_axes[AXIS_COUNT] = {
    JOINT_AXIS(0, "linear_x", "m", "N", "Frees b to travel along its x."),
    JOINT_AXIS(1, "linear_y", "m", "N", "Frees b to travel along its y."),
    JOINT_AXIS(2, "linear_z", "m", "N", "Frees b to travel along its z."),
    JOINT_AXIS(3, "angular_x", "rad", "N·m", "Frees b to turn about its x."),
    JOINT_AXIS(4, "angular_y", "rad", "N·m", "Frees b to turn about its y."),
    JOINT_AXIS(5, "angular_z", "rad", "N·m", "Frees b to turn about its z.")};

const char *joint_axis_name(uint32_t index) {
    return joint_axes[index].name;
}

/* The pulley. */

#define SHEAVE(member) \
    CONSTRAINT(#member, POINT, member), .unit = "m", EITHER_WAY(FARTHEST_POSITION)

static const property over_a = {SHEAVE(over_a),
                                .help = "The fixed point that the rope runs to from a."};
static const property over_b = {SHEAVE(over_b),
                                .help = "The fixed point that the rope runs to from b."};

static const property pulley_ratio = {
    CONSTRAINT("ratio", NUMBER, ratio), .low = 1 / LARGEST_PULLEY_RATIO,
    .high = LARGEST_PULLEY_RATIO, .standard = {1},
    .help = "How many times as hard it pulls b as a, and as slowly."};

static const property pulley_length = {
    CONSTRAINT("length", NUMBER, length),
    .flags = CAIRN_PROPERTY_DERIVED,
    .roles = ROLE_LENGTH,
    .unit = "m",
    .high = LONGEST_LINK,
    .help = "The most that a's run and ratio times b's add up to. Just taut, unless given."};

/* Links between two points. */

static const property length = {CONSTRAINT("length", NUMBER, length),
                                .flags = CAIRN_PROPERTY_DERIVED,
                                .roles = ROLE_LENGTH,
                                .unit = "m",
                                .high = LONGEST_LINK,
                                .help = "At rest. The distance between its ends, unless given."};

static const property restitution = {CONSTRAINT("restitution", NUMBER, restitution), .high = 1,
                                     .help = "How much it bounces when it goes taut."};

static const property winch = {CONSTRAINT("winch", NUMBER, winch), .unit = "m/s",
                               EITHER_WAY(FASTEST_SPEED),
                               .help = "How fast its length grows; negative reels it in."};

static const property stiffness = {CONSTRAINT("stiffness", NUMBER, stiffness), .unit = "N/m",
                                   .high = STRONGEST_FORCE, .standard = {1000},
                                   .help = "The force for each metre from rest."};

static const property damping = {CONSTRAINT("damping", NUMBER, damping), .unit = "N·s/m",
                                 .high = STRONGEST_FORCE,
                                 .help = "The force for each metre a second."};

static const property strength = {
    CONSTRAINT("strength", NUMBER, strength), .unit = "N·m²", EITHER_WAY(STRONGEST_FORCE),
    .standard = {1}, .help = "It attracts with this over the distance squared; negative repels."};

#define TYPE(name, class, ...) \
    (&(const schema){name, class, PROPERTIES(COMMON_PROPERTIES, __VA_ARGS__)})

#define ON_AXIS &part_a, &part_b, &at, &axis, &frame_a
#define TWO_POINTS &part_a, &part_b, &at_a, &at_b, &frame_a, &frame_b
#define DRIVE &speed, &amplitude, &period, &curve, &repeat, &function, &born, &offset, &coordinate
#define BREAKS &break_force, &broken
#define BREAKS_BY_TORQUE &break_force, &break_torque, &broken
#define ONE_FREEDOM &frame_b, &limits, &joint_motor, &collide_off, BREAKS_BY_TORQUE, &coordinate
#define ELASTIC TWO_POINTS, &length, &stiffness, &damping, &collide_on

static const schema *const constraint_schemas[CONSTRAINT_TYPE_COUNT] = {
    [CONSTRAINT_ATTACH] = TYPE("attach", "attachment", &part_a, &part_b),
    [CONSTRAINT_FIXED] = TYPE("fixed", "hard", ON_AXIS),
    [CONSTRAINT_MOTOR] = TYPE("motor", "hard", ON_AXIS, DRIVE),
    [CONSTRAINT_PISTON] = TYPE("piston", "hard", ON_AXIS, DRIVE),
    [CONSTRAINT_BALL] = TYPE("ball", "joint", ON_AXIS, &frame_b, &cone, &twist, &collide_off,
                             BREAKS_BY_TORQUE, &coordinate),
    [CONSTRAINT_HINGE] = TYPE("hinge", "joint", ON_AXIS, ONE_FREEDOM),
    [CONSTRAINT_SLIDER] = TYPE("slider", "joint", ON_AXIS, ONE_FREEDOM),
    [CONSTRAINT_SUSPENSION] = TYPE("suspension", "joint", ON_AXIS, ONE_FREEDOM, &wheel_axis,
                                   &frame_wheel_axis, &stiffness, &damping, &steering),
    [CONSTRAINT_ROD] = TYPE("rod", "joint", TWO_POINTS, &length, &collide_off, BREAKS),
    [CONSTRAINT_ROPE] =
        TYPE("rope", "joint", TWO_POINTS, &length, &restitution, &winch, &collide_on, BREAKS),
    [CONSTRAINT_GEAR] =
        TYPE("gear", "joint", &driver, &follower, &ratio, &phase, &collide_off, BREAKS),
    [CONSTRAINT_SPRING] = TYPE("spring", "soft", ELASTIC),
    [CONSTRAINT_BUNGEE] = TYPE("bungee", "soft", ELASTIC),
    [CONSTRAINT_MAGNET] = TYPE("magnet", "soft", TWO_POINTS, &strength, &collide_on),
    [CONSTRAINT_NO_COLLIDE] = TYPE("no_collide", "filter", &part_a, &part_b),
    [CONSTRAINT_GENERAL] =
        TYPE("general", "joint", &part_a, &part_b, &at, &orientation, &frame_a, &frame_b,
             &joint_axes[0], &joint_axes[1], &joint_axes[2], &joint_axes[3], &joint_axes[4],
             &joint_axes[5], &collide_off, BREAKS_BY_TORQUE, &coordinate),
    [CONSTRAINT_PULLEY] = TYPE("pulley", "joint", TWO_POINTS, &over_a, &over_b, &pulley_ratio,
                               &pulley_length, &winch, &collide_on, BREAKS),
};

static const constraint blank_constraint = {.first_gear = NONE,
                                            .frame_a.rotation.w = 1,
                                            .frame_b.rotation.w = 1,
                                            .break_force = INFINITY,
                                            .break_torque = INFINITY,
                                            .limits = {-INFINITY, INFINITY},
                                            .cone = INFINITY,
                                            .drive.period = 1};

const family constraint_family = {.noun = "constraint",
                                  .plural = "constraints",
                                  .schemas = constraint_schemas,
                                  .schema_count = CONSTRAINT_TYPE_COUNT,
                                  .size = sizeof(constraint),
                                  .type_offset = offsetof(constraint, type),
                                  .blank = &blank_constraint};
