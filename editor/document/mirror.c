/* A mirror image. A reflection is no rotation, so each frame is reflected twice: across the mirror,
 * and across one of its own axis planes. What is given in that frame takes the second as well. */
#include "document/fragment.h"

#include "document/shapes.h"
#include "runner/list.h"

#include <formats/error.h>

typedef struct mirror {
    const fragment *piece;
    const simulation_context *sim;
    int axis;
    double level;
} mirror;

static vector flip(vector v, int axis) {
    v.at[axis] = -v.at[axis];
    return v;
}

/* Spins and the axes of turning are pseudovectors. */
static vector flip_axial(vector v, int axis) {
    return times(flip(v, axis), -1);
}

static void flip_member(json_t *object, const char *key, int axis, vector (*how)(vector, int)) {
    json_t *value = json_object_get(object, key);
    if (value)
        json_object_set_new(object, key, vector_to_json(how(vector_from_json(value), axis)));
}

static pose reflect(const mirror *glass, pose frame, int local_axis) {
    turn rotation = {flip_axial(frame.rotation.axis, glass->axis), frame.rotation.w};
    if (local_axis != glass->axis)
        rotation = turn_after(rotation, (turn){unit_axis(3 - local_axis - glass->axis), 0});
    frame.position.at[glass->axis] = 2 * glass->level - frame.position.at[glass->axis];
    return (pose){frame.position, rotation};
}

/* The part's own axis that is nearest the mirror's normal, so that it turns as little as it can.
 * A wedge is its own image only across x. */
static int own_axis(const mirror *glass, const json_t *part) {
    if (!strcmp(text_of(json_object_get(part, "shape"), "type"), "wedge"))
        return 0;
    return longest_axis(
        turned(turn_inverse(pose_from_json(part).rotation), unit_axis(glass->axis)));
}

static void mirror_frame(const mirror *glass, json_t *constraint, const char *end, const char *key,
                         int frame_axis) {
    json_t *frame = json_object_get(constraint, key);
    const json_t *part = fragment_find(glass->piece, ITEM_PART, id_of(constraint, end));
    pose before = part ? pose_from_json(part) : world_part_pose(glass->sim, id_of(constraint, end));
    pose after = part ? reflect(glass, before, own_axis(glass, part)) : before;
    pose image = reflect(glass, pose_within(before, pose_from_json(frame)), frame_axis);
    if (frame)
        json_object_update_new(frame, pose_to_json(pose_relative(after, image)));
}

static void negate_member(json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (value)
        json_object_set_new(object, key, number_to_json(-json_number_value(value)));
}

static json_t *negated_limit(const json_t *limits, size_t end) {
    const json_t *limit = json_array_get(limits, end);
    return json_is_number(limit) ? number_to_json(-json_number_value(limit)) : json_null();
}

/* Of a general joint. A servo's speed is its top speed, and has no sign. */
static void reverse_axis(json_t *axis) {
    json_t *spring = json_object_get(axis, "spring"), *motor = json_object_get(axis, "motor");
    const json_t *limits = json_object_get(axis, "limits");
    if (limits)
        json_object_set_new(axis, "limits",
                            json_pack("[oo]", negated_limit(limits, 1), negated_limit(limits, 0)));
    negate_member(spring, "position");
    negate_member(spring, "speed");
    negate_member(motor, json_object_get(motor, "position") ? "position" : "speed");
}

static void mirror_point(const mirror *glass, json_t *object, const char *key) {
    pose point = {vector_from_json(json_object_get(object, key)), NO_TURN};
    json_object_set_new(object, key, vector_to_json(reflect(glass, point, glass->axis).position));
}

/* A frame's x is its axis. One of travel is mirrored, and one of turning is also reversed, so that
 * the same coordinate and speed give the mirrored motion: wheels on both sides drive forwards. */
static void mirror_constraint(const mirror *glass, json_t *constraint) {
    const char *type = text_of(constraint, "type");
    bool turns = !strcmp(type, "hinge") || !strcmp(type, "motor") || !strcmp(type, "ball");
    int frame_axis = turns ? 0 : 2;
    mirror_frame(glass, constraint, "a", "frame_a", frame_axis);
    mirror_frame(glass, constraint, "b", "frame_b", frame_axis);
    flip_member(constraint, "frame_wheel_axis", frame_axis, flip_axial);
    /* A general joint's frames are reflected across z, which reverses these three of its axes. */
    reverse_axis(json_object_get(constraint, "linear_z"));
    reverse_axis(json_object_get(constraint, "angular_x"));
    reverse_axis(json_object_get(constraint, "angular_y"));
    if (!strcmp(type, "pulley")) {
        mirror_point(glass, constraint, "over_a");
        mirror_point(glass, constraint, "over_b");
    }
}

static void mirror_force(json_t *force, int axis) {
    static const char *const tensors[] = {"tensor", "tensor_low", "tensor_high"};
    flip_member(force, "at", axis, flip);
    flip_member(force, "force", axis, flip);
    for (size_t which = 0; which < COUNT_OF(tensors); which++) {
        json_t *tensor = json_object_get(force, tensors[which]), *element;
        size_t index;
        json_array_foreach (tensor, index, element)
            if (((int)index / 3 == axis) != ((int)index % 3 == axis))
                json_array_set_new(tensor, index, number_to_json(-json_number_value(element)));
    }
}

static void mirror_entity(json_t *entity, int axis) {
    json_t *transform = json_object_get(entity, "transform");
    pose local = pose_from_json(transform);
    json_object_update_new(transform, pose_to_json(reflect(&(mirror){.axis = axis}, local, axis)));
    flip_member(json_object_get(entity, "light"), "position", axis, flip);
    flip_member(json_object_get(entity, "light"), "direction", axis, flip);
    flip_member(json_object_get(entity, "emitter"), "velocity", axis, flip);
}

/* Reflects the pose that two keys give. A key that is absent stays so. */
static void reflect_keys(const mirror *glass, json_t *part, const char *position_key,
                         const char *rotation_key, int local_axis) {
    json_t *position = json_object_get(part, position_key),
           *rotation = json_object_get(part, rotation_key);
    json_t *given = json_pack("{sO*sO*}", "position", position, "rotation", rotation);
    pose image = reflect(glass, pose_from_json(given), local_axis);
    json_decref(given);
    if (position)
        json_object_set_new(part, position_key, vector_to_json(image.position));
    if (rotation)
        json_object_set_new(part, rotation_key, turn_to_json(image.rotation));
}

static bool mirror_part(const mirror *glass, json_t *part, cairn_error *error) {
    int axis = own_axis(glass, part);
    json_t *shape = shape_mirrored(json_object_get(part, "shape"), axis);
    if (!shape)
        return error_set(error, "a %s has no mirror image",
                         text_of(json_object_get(part, "shape"), "type"));
    json_object_set_new(part, "shape", shape);
    json_object_update_new(part, pose_to_json(reflect(glass, pose_from_json(part), axis)));
    reflect_keys(glass, part, "target_position", "target_rotation", axis);
    reflect_keys(&(mirror){.axis = axis}, part, "centre_of_mass", "inertia_rotation", axis);
    flip_member(part, "surface_velocity", axis, flip);
    flip_member(part, "velocity", glass->axis, flip);
    flip_member(part, "spin", glass->axis, flip_axial);
    return true;
}

bool fragment_mirror(fragment *piece, const simulation_context *sim, int axis, double level,
                     cairn_error *error) {
    mirror glass = {piece, sim, axis, level};
    size_t index;
    json_t *object;
    json_array_foreach (piece->objects[ITEM_CONSTRAINT], index, object)
        mirror_constraint(&glass, object);
    json_array_foreach (piece->objects[ITEM_FORCE], index, object) {
        const json_t *part = fragment_find(piece, ITEM_PART, id_of(object, "part"));
        if (part)
            mirror_force(object, own_axis(&glass, part));
    }
    json_array_foreach (piece->objects[ITEM_ENTITY], index, object) {
        const json_t *part = fragment_find(piece, ITEM_PART, id_of(object, "part"));
        if (part)
            mirror_entity(object, own_axis(&glass, part));
    }
    json_array_foreach (piece->objects[ITEM_PART], index, object)
        if (!mirror_part(&glass, object, error))
            return false;
    return true;
}
