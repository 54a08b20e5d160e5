/* A mirror image. A reflection is no rotation, so each frame is reflected twice: across the mirror,
 * and across one of its own axis planes. What is given in that frame takes the second as well. */
#include "document/fragment.h"

#include "document/shapes.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct mirror {
    const fragment *piece;
    const simulation_context *sim;
    int axis;
    double level;
    arena *memory;
} mirror;

static dvec3 flip(dvec3 v, int axis) {
    *dvec3_element(&v, axis) = -dvec3_at(v, axis);
    return v;
}

/* Spins and the axes of turning are pseudovectors. */
static dvec3 flip_axial(dvec3 v, int axis) {
    return dvec3_scale(flip(v, axis), -1);
}

static void flip_member(arena *memory, cairn_value *object, const char *key, int axis,
                        dvec3 (*how)(dvec3, int)) {
    const cairn_value *value = value_get(object, key);
    if (value)
        value_set(memory, object, key, vector_value(memory, how(vector_from_value(value), axis)));
}

static dtransform reflect(const mirror *plane, dtransform frame, int local_axis) {
    dquat rotation =
        dquat_from_parts(flip_axial(dquat_vector(frame.rotation), plane->axis), frame.rotation.w);
    if (local_axis != plane->axis)
        rotation =
            dquat_multiply(rotation, dquat_from_parts(dvec3_axis(3 - local_axis - plane->axis), 0));
    *dvec3_element(&frame.position, plane->axis) =
        2 * plane->level - dvec3_at(frame.position, plane->axis);
    return (dtransform){frame.position, rotation};
}

/* The part's own axis that is nearest the mirror's normal, so that it turns as little as it can.
 * A wedge is its own image only across x. */
static int own_axis(const mirror *plane, const cairn_value *part) {
    if (!strcmp(text_of(value_get(part, "shape"), "type"), "wedge"))
        return 0;
    return dvec3_longest_axis(
        dquat_rotate(dquat_conjugate(pose_from_value(part).rotation), dvec3_axis(plane->axis)));
}

static void mirror_frame(const mirror *plane, cairn_value *constraint, const char *end,
                         const char *key, int frame_axis) {
    cairn_value *frame = value_edit(plane->memory, constraint, key);
    const cairn_value *part = fragment_find(plane->piece, ITEM_PART, id_of(constraint, end));
    dtransform before =
        part ? pose_from_value(part) : world_part_pose(plane->sim, id_of(constraint, end));
    dtransform after = part ? reflect(plane, before, own_axis(plane, part)) : before;
    dtransform image =
        reflect(plane, dtransform_compose(before, pose_from_value(frame)), frame_axis);
    value_merge(plane->memory, frame, pose_value(plane->memory, dtransform_relative(after, image)));
}

static void negate_member(arena *memory, cairn_value *object, const char *key) {
    const cairn_value *value = value_get(object, key);
    if (value)
        value_set(memory, object, key, number_value(-value_number(value)));
}

static cairn_value negated_limit(const cairn_value *limits, size_t end) {
    const cairn_value *limit = value_at(limits, end);
    return value_is_number(limit) ? number_value(-value_number(limit)) : VALUE_NULL;
}

/* Reverses one axis of a general joint. A servo's speed is its top speed, and has no sign. */
static void reverse_axis(arena *memory, cairn_value *axis) {
    const cairn_value *limits = value_get(axis, "limits");
    if (limits)
        value_set(memory, axis, "limits",
                  LIST_OF(memory, negated_limit(limits, 1), negated_limit(limits, 0)));
    cairn_value *spring = value_edit(memory, axis, "spring");
    negate_member(memory, spring, "position");
    negate_member(memory, spring, "speed");
    cairn_value *motor = value_edit(memory, axis, "motor");
    negate_member(memory, motor, value_get(motor, "position") ? "position" : "speed");
}

static void mirror_point(const mirror *plane, cairn_value *object, const char *key) {
    dtransform point = {vector_from_value(value_get(object, key)), DQUAT_IDENTITY};
    value_set(plane->memory, object, key,
              vector_value(plane->memory, reflect(plane, point, plane->axis).position));
}

/* A frame's x is the joint's axis. A sliding axis is mirrored, and a turning axis is also reversed,
 * so that the same coordinate and speed give the mirrored motion: wheels on both sides drive
 * forwards. */
static void mirror_constraint(const mirror *plane, cairn_value *constraint) {
    const char *type = text_of(constraint, "type");
    bool turns = !strcmp(type, "hinge") || !strcmp(type, "motor") || !strcmp(type, "ball");
    int frame_axis = turns ? 0 : 2;
    mirror_frame(plane, constraint, "a", "frame_a", frame_axis);
    mirror_frame(plane, constraint, "b", "frame_b", frame_axis);
    flip_member(plane->memory, constraint, "frame_wheel_axis", frame_axis, flip_axial);
    /* A general joint's frames are reflected across z, which reverses these three of its axes. */
    reverse_axis(plane->memory, value_edit(plane->memory, constraint, "linear_z"));
    reverse_axis(plane->memory, value_edit(plane->memory, constraint, "angular_x"));
    reverse_axis(plane->memory, value_edit(plane->memory, constraint, "angular_y"));
    if (!strcmp(type, "pulley")) {
        mirror_point(plane, constraint, "over_a");
        mirror_point(plane, constraint, "over_b");
    }
}

static void mirror_force(arena *memory, cairn_value *force, int axis) {
    static const char *const tensors[] = {"tensor", "tensor_low", "tensor_high"};
    flip_member(memory, force, "at", axis, flip);
    flip_member(memory, force, "force", axis, flip);
    for (size_t which = 0; which < COUNT_OF(tensors); which++) {
        cairn_value *tensor = value_edit(memory, force, tensors[which]);
        EDIT_EACH_VALUE (element, memory, tensor) {
            ptrdiff_t index = element - tensor->items;
            if ((index / 3 == axis) != (index % 3 == axis))
                *element = number_value(-value_number(element));
        }
    }
}

static void mirror_model(arena *memory, cairn_value *model, int axis) {
    const char *before = text_of(model, "mirror");
    char axes[sizeof "xyz"] = "", *next = axes;
    for (int each = 0; each < 3; each++)
        if ((strchr(before, 'x' + each) != NULL) != (each == axis))
            *next++ = (char)('x' + each);
    if (*axes)
        value_set(memory, model, "mirror", value_copy_text(memory, axes));
    else
        value_remove(memory, model, "mirror");
}

static bool binds_speed(const cairn_value *binding, const char *key) {
    return !strcmp(text_of(binding, "key"), key) &&
           !strcmp(text_of(binding, "property"), "motor.speed");
}

/* A wheel steers by skidding if A and D add to the speed that W gives it. Its image across its axle
 * is on the vehicle's other side, and so must speed up when the original slows. */
static void swap_skid_sides(arena *memory, cairn_value *entity) {
    const cairn_value *before = value_get(entity, "bindings");
    cairn_value *bindings = value_edit(memory, entity, "bindings");
    EDIT_EACH_VALUE (turn, memory, bindings) {
        bool is_driven = false;
        FOR_EACH_VALUE (drive, before)
            is_driven |=
                binds_speed(drive, "w") && id_of(drive, "constraint") == id_of(turn, "constraint");
        if (is_driven && (binds_speed(turn, "a") || binds_speed(turn, "d")))
            negate_member(memory, turn, "value");
    }
}

/* An entity is reflected within the part that carries it, or else within the world. One that rides
 * on a part which is not mirrored stays as it is. */
static void mirror_entity(const mirror *plane, const byte_buffer *placed_roots,
                          cairn_value *entity) {
    arena *memory = plane->memory;
    /* The edits of a prefab's source would not fit a mirror image. */
    value_remove(memory, entity, "prefab");
    value_remove(memory, entity, "follows");
    cairn_value *actions = value_edit(memory, value_edit(memory, entity, "rule"), "do");
    EDIT_EACH_VALUE (action, memory, actions)
        flip_member(memory, action, "velocity", plane->axis, flip);
    const cairn_value *top = fragment_carrier_of(plane->piece, entity);
    const cairn_value *part = fragment_find(plane->piece, ITEM_PART, id_of(top, "part"));
    if (!part && (value_get(top, "part") || value_get(top, "parent")))
        return;
    int axis = part ? own_axis(plane, part) : plane->axis;
    if (part && axis == 1) /* a cylinder's own axis */
        swap_skid_sides(memory, entity);
    mirror within = {.axis = axis, .level = !part && top == entity ? plane->level : 0};
    if (within.level != 0 && !value_get(entity, "transform") &&
        ids_have(placed_roots, id_of(entity, "id")))
        value_set(memory, entity, "transform", EMPTY_RECORD);
    cairn_value *placing = value_edit(memory, entity, "transform");
    value_merge(memory, placing,
                pose_value(memory, reflect(&within, pose_from_value(placing), axis)));
    mirror_model(memory, value_edit(memory, entity, "model"), axis);
    flip_member(memory, value_edit(memory, entity, "light"), "position", axis, flip);
    flip_member(memory, value_edit(memory, entity, "light"), "direction", axis, flip);
    flip_member(memory, value_edit(memory, entity, "camera"), "position", axis, flip);
    flip_member(memory, value_edit(memory, entity, "camera"), "target", axis, flip);
    flip_member(memory, value_edit(memory, entity, "emitter"), "velocity", axis, flip);
}

/* Reflects the pose that two keys give. A key that is absent stays so. */
static void reflect_keys(const mirror *plane, cairn_value *part, const char *position_key,
                         const char *rotation_key, int local_axis) {
    arena *memory = plane->memory;
    const cairn_value *position = value_get(part, position_key);
    const cairn_value *rotation = value_get(part, rotation_key);
    cairn_value given = RECORD_OF(memory, {"position", value_or(position, VALUE_NULL)},
                                  {"rotation", value_or(rotation, VALUE_NULL)});
    dtransform image = reflect(plane, pose_from_value(&given), local_axis);
    if (position)
        value_set(memory, part, position_key, vector_value(memory, image.position));
    if (rotation)
        value_set(memory, part, rotation_key, rotation_value(memory, image.rotation));
}

static bool mirror_part(const mirror *plane, cairn_value *part, cairn_error *error) {
    arena *memory = plane->memory;
    int axis = own_axis(plane, part);
    cairn_value shape = shape_mirrored(memory, value_get(part, "shape"), axis);
    if (shape.type == CAIRN_VALUE_NULL)
        return error_set(error, "a %s has no mirror image",
                         text_of(value_get(part, "shape"), "type"));
    value_set(memory, part, "shape", shape);
    value_merge(memory, part, pose_value(memory, reflect(plane, pose_from_value(part), axis)));
    reflect_keys(plane, part, "target_position", "target_rotation", axis);
    reflect_keys(&(mirror){.axis = axis, .memory = memory}, part, "centre_of_mass",
                 "inertia_rotation", axis);
    flip_member(plane->memory, part, "surface_velocity", axis, flip);
    flip_member(plane->memory, part, "velocity", plane->axis, flip);
    flip_member(plane->memory, part, "spin", plane->axis, flip_axial);
    return true;
}

bool fragment_mirror(fragment *piece, const simulation_context *sim, int axis, double level,
                     cairn_error *error) {
    mirror plane = {piece, sim, axis, level, piece->memory};
    EDIT_EACH_VALUE (object, plane.memory, &piece->objects[ITEM_CONSTRAINT])
        mirror_constraint(&plane, object);
    EDIT_EACH_VALUE (object, plane.memory, &piece->objects[ITEM_FORCE]) {
        const cairn_value *part = fragment_find(piece, ITEM_PART, id_of(object, "part"));
        if (part)
            mirror_force(plane.memory, object, own_axis(&plane, part));
    }
    byte_buffer placed_roots = fragment_placed_roots(piece);
    EDIT_EACH_VALUE (object, plane.memory, &piece->objects[ITEM_ENTITY])
        mirror_entity(&plane, &placed_roots, object);
    EDIT_EACH_VALUE (object, plane.memory, &piece->objects[ITEM_PART])
        if (!mirror_part(&plane, object, error))
            return false;
    return true;
}
