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

static dtransform reflect(const mirror *glass, dtransform frame, int local_axis) {
    dquat rotation =
        dquat_from_parts(flip_axial(dquat_vector(frame.rotation), glass->axis), frame.rotation.w);
    if (local_axis != glass->axis)
        rotation =
            dquat_multiply(rotation, dquat_from_parts(dvec3_axis(3 - local_axis - glass->axis), 0));
    *dvec3_element(&frame.position, glass->axis) =
        2 * glass->level - dvec3_at(frame.position, glass->axis);
    return (dtransform){frame.position, rotation};
}

/* The part's own axis that is nearest the mirror's normal, so that it turns as little as it can.
 * A wedge is its own image only across x. */
static int own_axis(const mirror *glass, const cairn_value *part) {
    if (!strcmp(text_of(value_get(part, "shape"), "type"), "wedge"))
        return 0;
    return dvec3_longest_axis(
        dquat_rotate(dquat_conjugate(pose_from_value(part).rotation), dvec3_axis(glass->axis)));
}

static void mirror_frame(const mirror *glass, cairn_value *constraint, const char *end,
                         const char *key, int frame_axis) {
    cairn_value *frame = value_edit(glass->memory, constraint, key);
    const cairn_value *part = fragment_find(glass->piece, ITEM_PART, id_of(constraint, end));
    dtransform before =
        part ? pose_from_value(part) : world_part_pose(glass->sim, id_of(constraint, end));
    dtransform after = part ? reflect(glass, before, own_axis(glass, part)) : before;
    dtransform image =
        reflect(glass, dtransform_compose(before, pose_from_value(frame)), frame_axis);
    value_merge(glass->memory, frame, pose_value(glass->memory, dtransform_relative(after, image)));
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

/* Of a general joint. A servo's speed is its top speed, and has no sign. */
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

static void mirror_point(const mirror *glass, cairn_value *object, const char *key) {
    dtransform point = {vector_from_value(value_get(object, key)), DQUAT_IDENTITY};
    value_set(glass->memory, object, key,
              vector_value(glass->memory, reflect(glass, point, glass->axis).position));
}

/* A frame's x is its axis. One of travel is mirrored, and one of turning is also reversed, so that
 * the same coordinate and speed give the mirrored motion: wheels on both sides drive forwards. */
static void mirror_constraint(const mirror *glass, cairn_value *constraint) {
    const char *type = text_of(constraint, "type");
    bool turns = !strcmp(type, "hinge") || !strcmp(type, "motor") || !strcmp(type, "ball");
    int frame_axis = turns ? 0 : 2;
    mirror_frame(glass, constraint, "a", "frame_a", frame_axis);
    mirror_frame(glass, constraint, "b", "frame_b", frame_axis);
    flip_member(glass->memory, constraint, "frame_wheel_axis", frame_axis, flip_axial);
    /* A general joint's frames are reflected across z, which reverses these three of its axes. */
    reverse_axis(glass->memory, value_edit(glass->memory, constraint, "linear_z"));
    reverse_axis(glass->memory, value_edit(glass->memory, constraint, "angular_x"));
    reverse_axis(glass->memory, value_edit(glass->memory, constraint, "angular_y"));
    if (!strcmp(type, "pulley")) {
        mirror_point(glass, constraint, "over_a");
        mirror_point(glass, constraint, "over_b");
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

static void mirror_entity(arena *memory, cairn_value *entity, int axis) {
    cairn_value *placing = value_edit(memory, entity, "transform");
    dtransform local = pose_from_value(placing);
    value_merge(memory, placing, pose_value(memory, reflect(&(mirror){.axis = axis}, local, axis)));
    flip_member(memory, value_edit(memory, entity, "light"), "position", axis, flip);
    flip_member(memory, value_edit(memory, entity, "light"), "direction", axis, flip);
    flip_member(memory, value_edit(memory, entity, "emitter"), "velocity", axis, flip);
}

/* Reflects the pose that two keys give. A key that is absent stays so. */
static void reflect_keys(const mirror *glass, cairn_value *part, const char *position_key,
                         const char *rotation_key, int local_axis) {
    arena *memory = glass->memory;
    const cairn_value *position = value_get(part, position_key);
    const cairn_value *rotation = value_get(part, rotation_key);
    cairn_value given = RECORD_OF(memory, {"position", value_or(position, VALUE_NULL)},
                                  {"rotation", value_or(rotation, VALUE_NULL)});
    dtransform image = reflect(glass, pose_from_value(&given), local_axis);
    if (position)
        value_set(memory, part, position_key, vector_value(memory, image.position));
    if (rotation)
        value_set(memory, part, rotation_key, rotation_value(memory, image.rotation));
}

static bool mirror_part(const mirror *glass, cairn_value *part, cairn_error *error) {
    arena *memory = glass->memory;
    int axis = own_axis(glass, part);
    cairn_value shape = shape_mirrored(memory, value_get(part, "shape"), axis);
    if (shape.type == CAIRN_VALUE_NULL)
        return error_set(error, "a %s has no mirror image",
                         text_of(value_get(part, "shape"), "type"));
    value_set(memory, part, "shape", shape);
    value_merge(memory, part, pose_value(memory, reflect(glass, pose_from_value(part), axis)));
    reflect_keys(glass, part, "target_position", "target_rotation", axis);
    reflect_keys(&(mirror){.axis = axis, .memory = memory}, part, "centre_of_mass",
                 "inertia_rotation", axis);
    flip_member(glass->memory, part, "surface_velocity", axis, flip);
    flip_member(glass->memory, part, "velocity", glass->axis, flip);
    flip_member(glass->memory, part, "spin", glass->axis, flip_axial);
    return true;
}

bool fragment_mirror(fragment *piece, const simulation_context *sim, int axis, double level,
                     cairn_error *error) {
    mirror glass = {piece, sim, axis, level, piece->memory};
    EDIT_EACH_VALUE (object, glass.memory, &piece->objects[ITEM_CONSTRAINT])
        mirror_constraint(&glass, object);
    EDIT_EACH_VALUE (object, glass.memory, &piece->objects[ITEM_FORCE]) {
        const cairn_value *part = fragment_find(piece, ITEM_PART, id_of(object, "part"));
        if (part)
            mirror_force(glass.memory, object, own_axis(&glass, part));
    }
    EDIT_EACH_VALUE (object, glass.memory, &piece->objects[ITEM_ENTITY]) {
        const cairn_value *part = fragment_find(piece, ITEM_PART, id_of(object, "part"));
        if (part)
            mirror_entity(glass.memory, object, own_axis(&glass, part));
    }
    EDIT_EACH_VALUE (object, glass.memory, &piece->objects[ITEM_PART])
        if (!mirror_part(&glass, object, error))
            return false;
    return true;
}
