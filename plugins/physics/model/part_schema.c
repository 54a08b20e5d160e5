/* The properties of a part. */
#include "model/ranges.h"
#include "model/schema.h"

#define PART(key, kind, member) STORED(key, kind, part, member)

static const property shape_property = {
    CAIRN_PROPERTY_AS("shape", PROPERTY_SHAPE, part, shape, CAIRN_SCALAR_BYTE), .shown_as = "shape",
    .flags = CAIRN_PROPERTY_REQUIRED, .roles = ROLE_BODY,
    .help = "Its geometry: a shape, or the name of one."};

static const property layer_property = {
    CAIRN_PROPERTY_AS("layer", PROPERTY_LAYER, part, layer, CAIRN_SCALAR_BYTE),
    .shown_as = "layer",
    .roles = ROLE_BODY,
    .standard = {LAYER_FREE},
    .shown_default = "free",
    .help = "Decides what it collides with."};

static const property motion = {
    PART("motion", CHOICE, motion_type),
    .presence = offsetof(part, has_motion_type),
    .roles = ROLE_BODY,
    .high = MOTION_STATIC,
    .choices = (const char *const[]){"dynamic", "kinematic", "static", NULL},
    .help = "Moved by forces, moving at its own velocity, or still. Unless given: static on the "
            "terrain layer, else dynamic."};

static const property position = {PART("position", POINT, motion.pose.position), .roles = ROLE_POSE,
                                  .unit = "m", EITHER_WAY(FARTHEST_POSITION),
                                  .help = "Where its origin is."};

static const property rotation = {PART("rotation", ROTATION, motion.pose.rotation),
                                  .roles = ROLE_POSE, EITHER_WAY(2), .standard = {0, 0, 0, 1},
                                  .help = "How it is turned."};

static const property velocity = {PART("velocity", VECTOR, motion.velocity), .roles = ROLE_VELOCITY,
                                  .unit = "m/s", EITHER_WAY(FASTEST_SPEED),
                                  .help = "Of its centre of mass, in world axes."};

static const property spin = {PART("spin", VECTOR, motion.spin), .roles = ROLE_VELOCITY,
                              .unit = "rad/s", EITHER_WAY(FASTEST_SPEED),
                              .help = "Its angular velocity, in world axes."};

static const property target_position = {
    PART("target_position", POINT, target.position),
    .presence = offsetof(part, has_target_position),
    .roles = ROLE_TARGET,
    .unit = "m",
    EITHER_WAY(FARTHEST_POSITION),
    .help = "A kinematic part takes the velocity that puts its origin here in one step."};

static const property target_rotation = {
    PART("target_rotation", ROTATION, target.rotation),
    .presence = offsetof(part, has_target_rotation),
    .roles = ROLE_TARGET,
    EITHER_WAY(2),
    .standard = {0, 0, 0, 1},
    .help = "A kinematic part takes the spin that turns it to this in one step."};

static const property density = {PART("density", NUMBER, density),
                                 .roles = ROLE_BODY | ROLE_DENSITY,
                                 .unit = "kg/m³",
                                 .low = 1e-6f,
                                 .high = 1e12f,
                                 .standard = {STANDARD_DENSITY},
                                 .help = "Gives its mass, from the volume of its shape."};

static const property mass = {PART("mass", NUMBER, mass),
                              .presence = offsetof(part, has_mass),
                              .roles = ROLE_BODY | ROLE_MASS,
                              .unit = "kg",
                              .low = LIGHTEST_MASS,
                              .high = HEAVIEST_MASS,
                              .help = "In place of a density. A point has 1 kg unless given."};

static const property centre_of_mass = {
    PART("centre_of_mass", VECTOR, centre),
    .presence = offsetof(part, has_centre),
    .roles = ROLE_BODY,
    .unit = "m",
    EITHER_WAY(LARGEST_SHAPE_SIZE),
    .help = "In its own frame. The centre of its shape's volume, unless given."};

static const property inertia = {
    PART("inertia", VECTOR, inertia),
    .presence = offsetof(part, has_inertia),
    .roles = ROLE_BODY,
    .unit = "kg·m²",
    .low = LEAST_INERTIA,
    .high = GREATEST_INERTIA,
    .standard = {1, 1, 1},
    .help = "Its principal moments about its centre of mass. Those of its shape, unless given."};

static const property inertia_rotation = {
    PART("inertia_rotation", ROTATION, inertia_rotation), .roles = ROLE_BODY, EITHER_WAY(2),
    .standard = {0, 0, 0, 1},
    .help = "Turns its own axes to those of the inertia that it is given."};

static const property friction = {PART("friction", NUMBER, friction), .roles = ROLE_SURFACE,
                                  .high = GREATEST_FRICTION, .standard = {0.6},
                                  .help = "The force that resists sliding, over the normal force."};

static const property restitution = {PART("restitution", NUMBER, restitution),
                                     .roles = ROLE_SURFACE, .high = 1,
                                     .help = "The share of its speed that a bounce keeps."};

static const char *const combine_rules[] = {[COMBINE_DEFAULT] = "default",
                                            [COMBINE_GEOMETRIC_MEAN] = "geometric_mean",
                                            [COMBINE_PRODUCT] = "product",
                                            [COMBINE_GREATEST] = "greatest",
                                            [COMBINE_LEAST] = "least",
                                            [COMBINE_MEAN] = "mean",
                                            NULL};

#define COMBINE(member)                                                         \
    PART(#member, CHOICE, member), .roles = ROLE_SURFACE, .high = COMBINE_MEAN, \
                                   .choices = combine_rules

static const property friction_combine = {
    COMBINE(friction_combine), .help = "How a pair gets its friction: by default, the geometric "
                                       "mean. Where its parts differ, the later choice holds."};

static const property restitution_combine = {
    COMBINE(restitution_combine),
    .help = "How a pair gets its restitution: by default, the greatest. Where its parts differ, "
            "the later choice holds."};

static const property rolling_resistance = {
    PART("rolling_resistance", NUMBER, rolling_resistance), .roles = ROLE_SURFACE, .unit = "m",
    .high = GREATEST_FRICTION, .help = "The torque that resists rolling, over the normal force."};

static const property linear_damping = {PART("linear_damping", NUMBER, linear_damping),
                                        .roles = ROLE_BODY, .unit = "1/s", .high = LARGEST_RATE,
                                        .help = "How fast its velocity dies away."};

static const property angular_damping = {PART("angular_damping", NUMBER, angular_damping),
                                         .roles = ROLE_BODY, .unit = "1/s", .high = LARGEST_RATE,
                                         .help = "How fast its spin dies away."};

static const property gravity_scale = {PART("gravity_scale", NUMBER, gravity_scale),
                                       .roles = ROLE_BODY, EITHER_WAY(1000), .standard = {1},
                                       .help = "How many times as strongly gravity pulls it."};

#define LOCK(axis, key, text) \
    (&(const property){PART(key, BOOLEAN, locks[axis]), .high = 1, .help = (text)})

static const property locks = {
    .name = "locks",
    .type = CAIRN_PROPERTY_OBJECT,
    .presence = offsetof(part, has_locks),
    .roles = ROLE_BODY,
    .members = PROPERTIES(LOCK(0, "linear_x", "Its centre of mass does not move along x."),
                          LOCK(1, "linear_y", "Its centre of mass does not move along y."),
                          LOCK(2, "linear_z", "Its centre of mass does not move along z."),
                          LOCK(3, "angular_x", "It has no spin about x."),
                          LOCK(4, "angular_y", "It has no spin about y."),
                          LOCK(5, "angular_z", "It has no spin about z.")),
    .help = "The world's axes that a dynamic part cannot move along or turn about."};

static const property surface_velocity = {
    PART("surface_velocity", VECTOR, surface_velocity), .roles = ROLE_SURFACE, .unit = "m/s",
    EITHER_WAY(FASTEST_SPEED), .help = "Makes it a conveyor. In its own axes."};

static const property sensor = {PART("sensor", BOOLEAN, sensor), .roles = ROLE_BODY, .high = 1,
                                .help = "It reports what overlaps it, and stops nothing."};

static const property hooked = {PART("hooked", BOOLEAN, hooked), .flags = CAIRN_PROPERTY_INTERNAL,
                                .roles = ROLE_SURFACE, .high = 1,
                                .help = "A program's hooks are asked about its contacts."};

static const property group = {
    PART("group", INTEGER, group), .roles = ROLE_BODY, .high = UINT32_MAX,
    .help = "Parts with the same number, other than zero, ignore each other."};

static const schema part_schema = {
    .properties = PROPERTIES(
        COMMON_PROPERTIES, &shape_property, &layer_property, &motion, &position, &rotation,
        &velocity, &spin, &target_position, &target_rotation, &density, &mass, &centre_of_mass,
        &inertia, &inertia_rotation, &friction, &restitution, &friction_combine,
        &restitution_combine, &rolling_resistance, &linear_damping, &angular_damping,
        &gravity_scale, &locks, &surface_velocity, &sensor, &hooked, &group)};

static const part blank_part = {
    .first_constraint = NONE, .first_force = NONE, .named_shape = NONE, .mark = NONE};

const family part_family = {.noun = "part",
                            .plural = "parts",
                            .schemas = (const schema *const[]){&part_schema},
                            .schema_count = 1,
                            .size = sizeof(part),
                            .blank = &blank_part};
