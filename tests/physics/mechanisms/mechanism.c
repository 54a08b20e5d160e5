#include "mechanism.h"

#include <stdlib.h>

const char *const family_names[FAMILY_COUNT] = {
    "chain",           "tree",         "hub",       "four-bar",   "ring",
    "parallel cranks", "pinned truss", "rod truss", "gear train", "cart"};
const char *const setting_names[SETTING_COUNT] = {"free", "hung", "dropped", "resting"};
static const char *const link_names[LINK_COUNT] = {"ball", "hinge",  "slider", "suspension", "rod",
                                                   "rope", "spring", "bungee", "gear"};

mechanism_part *mechanism_add_part(mechanism *machine, form shape, dvec3 half, dvec3 position) {
    if (machine->part_count == MOST_PARTS)
        abort();
    mechanism_part *part = &machine->parts[machine->part_count++];
    *part = (mechanism_part){
        .form = shape, .half = half, .start = {.position = position, .rotation.w = 1}};
    return part;
}

mechanism_joint *mechanism_add_joint(mechanism *machine, link_type type, int a, int b, dvec3 at,
                                     dvec3 axis) {
    if (machine->joint_count == MOST_JOINTS)
        abort();
    mechanism_joint *joint = &machine->joints[machine->joint_count++];
    *joint = (mechanism_joint){.type = type, .a = a, .b = b, .at_a = at, .at_b = at, .axis = axis};
    return joint;
}

double mechanism_heaviest(const mechanism *machine) {
    double most = 0;
    for (int i = 0; i < machine->part_count; i++)
        most = fmax(most, machine->parts[i].mass);
    return most;
}

double mechanism_lightest(const mechanism *machine) {
    double least = INFINITY;
    for (int i = 0; i < machine->part_count; i++)
        least = fmin(least, machine->parts[i].mass);
    return least;
}

dvec3 part_inertia(const mechanism_part *part) {
    double x = part->half.x * part->half.x, y = part->half.y * part->half.y;
    double z = part->half.z * part->half.z;
    if (part->form == FORM_BOX)
        return dvec3_scale((dvec3){y + z, x + z, x + y}, part->mass / 3);
    if (part->form == FORM_CYLINDER)
        return dvec3_scale((dvec3){x / 4 + y / 3, x / 2, x / 4 + y / 3}, part->mass);
    return dvec3_scale((dvec3){x, x, x}, 0.4 * part->mass);
}

double part_radius(const mechanism_part *part) {
    if (part->form == FORM_BOX)
        return dvec3_length(part->half);
    return part->form == FORM_CYLINDER ? hypot(part->half.x, part->half.y) : part->half.x;
}

double part_reach(const mechanism_part *part, dvec3 direction) {
    dvec3 own = dquat_rotate(dquat_conjugate(part->start.rotation), direction), half = part->half;
    if (part->form == FORM_BOX)
        return fabs(own.x) * half.x + fabs(own.y) * half.y + fabs(own.z) * half.z;
    if (part->form == FORM_CYLINDER)
        return fabs(own.y) * half.y + hypot(own.x, own.z) * half.x;
    return half.x;
}

dvec3 motion_velocity_at(const part_motion *motion, dvec3 point) {
    return dvec3_add(motion->velocity,
                     dvec3_cross(motion->spin, dvec3_sub(point, motion->position)));
}

static void write_vector(byte_buffer *text, const char *key, dvec3 v) {
    test_append(text, ", '%s': [%.12g, %.12g, %.12g]", key, v.x, v.y, v.z);
}

static void write_part(const mechanism *machine, int index, byte_buffer *text) {
    const mechanism_part *part = &machine->parts[index];
    dvec3 half = part->half;
    dquat q = part->start.rotation;
    test_append(text, "{'name': 'p%d', ", index);
    if (part->form == FORM_BOX)
        test_append(text, BOX(%.9g, %.9g, %.9g), 2 * half.x, 2 * half.y, 2 * half.z);
    else if (part->form == FORM_CYLINDER)
        test_append(text, CYLINDER(%.9g, %.9g), half.x, 2 * half.y);
    else
        test_append(text, SPHERE(%.9g), half.x);
    write_vector(text, "position", part->start.position);
    test_append(text, ", 'rotation': [%.9g, %.9g, %.9g, %.9g]", q.x, q.y, q.z, q.w);
    write_vector(text, "velocity", part->start.velocity);
    write_vector(text, "spin", part->start.spin);
    test_append(text, ", 'mass': %.9g, 'friction': %g, 'restitution': %g", part->mass,
                part->friction, part->restitution);
    if (part->is_intangible)
        test_append(text, ", 'layer': 'noncolliding'");
    else if (!part->is_stranger && !machine->collides_with_itself)
        test_append(text, ", 'group': 1");
    test_append(text, "}");
}

static void write_place(const mechanism_joint *joint, byte_buffer *text) {
    if (link_has_ends(joint->type)) {
        write_vector(text, "at_a", joint->at_a);
        write_vector(text, "at_b", joint->at_b);
        test_append(text, ", 'length': %.12g, 'collide': false", joint->length);
        return;
    }
    write_vector(text, "at", joint->at_a);
    write_vector(text, "axis", joint->axis);
    if (joint->type == LINK_SUSPENSION)
        write_vector(text, "wheel_axis", joint->wheel_axis);
}

static void write_joint(const mechanism_joint *joint, int index, byte_buffer *text) {
    test_append(text, "{'name': 'j%d', 'type': '%s'", index, link_names[joint->type]);
    if (joint->type == LINK_GEAR) {
        test_append(text, ", 'a': 'j%d', 'b': 'j%d', 'ratio': %.9g}", joint->a, joint->b,
                    joint->ratio);
        return;
    }
    if (joint->a != THE_WORLD)
        test_append(text, ", 'a': 'p%d'", joint->a);
    test_append(text, ", 'b': 'p%d'", joint->b);
    write_place(joint, text);
    if (joint->is_limited)
        test_append(text, ", '%s': [%.9g, %.9g]", joint->type == LINK_BALL ? "twist" : "limits",
                    joint->low, joint->high);
    if (joint->cone > 0)
        test_append(text, ", 'cone': %.9g", joint->cone);
    if (joint->hold == HOLD_SERVO)
        test_append(text, ", 'motor': {'position': 0}");
    if (joint->hold == HOLD_BRAKE)
        test_append(text, ", 'motor': {'speed': 0, 'max_force': %.9g}", joint->brake_force);
    if (joint->hold == HOLD_RUNNING_MOTOR)
        test_append(text, ", 'motor': {'speed': 40}");
    if (joint->stiffness > 0)
        test_append(text, ", 'stiffness': %.9g, 'damping': %.9g", joint->stiffness, joint->damping);
    if (joint->restitution > 0)
        test_append(text, ", 'restitution': %g", joint->restitution);
    test_append(text, "}");
}

void mechanism_write(const mechanism *machine, int rate, byte_buffer *text) {
    test_append(text, "{'cairn': 1, 'settings': {'rate': %d, 'gravity': [0, %g, 0]},\n'parts': [",
                rate, 0 - mechanism_gravity(machine));
    for (int i = 0; i < machine->part_count; i++) {
        test_append(text, "%s\n", i ? "," : "");
        write_part(machine, i, text);
    }
    if (mechanism_has_ground(machine))
        test_append(text, ",\n{'name': 'ground', 'shape': {'type': 'plane'}" TERRAIN "}");
    test_append(text, "],\n'constraints': [");
    for (int i = 0; i < machine->joint_count; i++) {
        test_append(text, "%s\n", i ? "," : "");
        write_joint(&machine->joints[i], i, text);
    }
    test_append(text, "]}\n");
}
