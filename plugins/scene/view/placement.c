#include "placement.h"

#include <string.h>

/* In doubles, since an entity with no part may be placed far from the origin. */
void pose_point(const pose *frame, const double local[3], double world[3]) {
    const float *q = frame->rotation.raw;
    double v[3], twice_cross[3];
    for (int i = 0; i < 3; i++)
        v[i] = local[i] * frame->scale.raw[i];
    for (int i = 0, j = 1, k = 2; i < 3; i++, j = k, k = i - 1)
        twice_cross[i] = 2 * (q[j] * v[k] - q[k] * v[j]);
    for (int i = 0, j = 1, k = 2; i < 3; i++, j = k, k = i - 1)
        world[i] = frame->position[i] + v[i] + q[3] * twice_cross[i] + q[j] * twice_cross[k] -
                   q[k] * twice_cross[j];
}

pose pose_within(const pose *parent, const pose *child) {
    pose result = {.rotation = glms_quat_mul(parent->rotation, child->rotation),
                   .scale = glms_vec3_mul(parent->scale, child->scale)};
    pose_point(parent, child->position, result.position);
    return result;
}

void pose_to_instance(const pose *placed, cairn_render_instance *instance) {
    memcpy(instance->position, placed->position, sizeof instance->position);
    memcpy(instance->rotation, placed->rotation.raw, sizeof instance->rotation);
    memcpy(instance->scale, placed->scale.raw, sizeof instance->scale);
}

pose part_pose(const cairn_part_state *now, const cairn_part_state *before, double fraction) {
    pose result = POSE_IDENTITY;
    memcpy(result.position, now->position, sizeof result.position);
    memcpy(result.rotation.raw, now->rotation, sizeof now->rotation);
    if (!before || !(fraction < 1))
        return result;
    for (int i = 0; i < 3; i++)
        result.position[i] += (before->position[i] - now->position[i]) * (1 - fraction);
    versors earlier;
    memcpy(earlier.raw, before->rotation, sizeof before->rotation);
    glm_quat_nlerp(earlier.raw, result.rotation.raw, (float)fraction, result.rotation.raw);
    return result;
}

static const cairn_part_state *search(const cairn_part_state *parts, size_t count, cairn_id id) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (parts[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && parts[low].id == id ? &parts[low] : NULL;
}

const cairn_part_state *find_part(const cairn_view_input *input, cairn_id id) {
    const cairn_part_state *part = search(input->parts, input->part_count, id);
    return part ? part : search(input->static_parts, input->static_count, id);
}

pose drawn_pose(const cairn_view_input *input, const cairn_part_state *part) {
    const cairn_part_state *before = part->flags & CAIRN_PART_STATIC
                                         ? NULL
                                         : search(input->previous, input->previous_count, part->id);
    return part_pose(part, before, input->fraction);
}

static pose pose_of_transform(const transform_component *transform) {
    pose result = {.scale = vector_of(transform->scale)};
    memcpy(result.position, transform->position, sizeof result.position);
    memcpy(result.rotation.raw, transform->rotation, sizeof transform->rotation);
    return result;
}

lineage trace_lineage(const cairn_scene *scene, const entity *subject) {
    lineage line = {.local = POSE_IDENTITY, .visible = true};
    for (; subject; subject = catalog_entity(&scene->version, subject->parent)) {
        const entity_values *values = &subject->values;
        line.visible &= values->visible;
        if (!line.material)
            line.material = values->material;
        if (line.is_carried)
            continue;
        if (values->transform) {
            pose outer = pose_of_transform(values->transform);
            line.local = pose_within(&outer, &line.local);
        }
        line.is_carried = is_given(values->part);
        line.part = survey_part_of(&scene->world, subject);
    }
    return line;
}

bool place_entity(const cairn_view_input *input, const entity *subject, placement *place) {
    lineage line = trace_lineage(scene_of(input), subject);
    *place = (placement){line.local, line.part ? find_part(input, line.part) : NULL, line.visible};
    if (place->part) {
        pose carrier = drawn_pose(input, place->part);
        place->world = pose_within(&carrier, &line.local);
    }
    return place->part || !line.is_carried;
}

const cairn_scene *scene_of(const cairn_view_input *input) {
    static const cairn_scene empty;
    return input->scene ? input->scene : &empty;
}
