#include "placement.h"

#include <formats/dvector.h>
#include <formats/list.h>

/* In doubles, since an entity with no part may be placed far from the origin. */
void scaled_pose_point(const scaled_pose *frame, const double local[3], double world[3]) {
    dtransform rigid = {dvec3_load(frame->position), quat_widen(frame->rotation)};
    dvec3 scaled = dvec3_multiply(dvec3_load(local), vec3_widen(frame->scale));
    dvec3_store(world, dtransform_point(rigid, scaled));
}

scaled_pose scaled_pose_compose(const scaled_pose *parent, const scaled_pose *child) {
    scaled_pose result = {.rotation = quat_multiply(parent->rotation, child->rotation),
                          .scale = vec3_multiply(parent->scale, child->scale)};
    scaled_pose_point(parent, child->position, result.position);
    return result;
}

void scaled_pose_to_instance(const scaled_pose *placed, cairn_render_instance *instance) {
    memcpy(instance->position, placed->position, sizeof instance->position);
    memcpy(instance->rotation, &placed->rotation, sizeof instance->rotation);
    memcpy(instance->scale, &placed->scale, sizeof instance->scale);
}

scaled_pose part_pose(const cairn_part_state *now, const cairn_part_state *before,
                      double fraction) {
    scaled_pose result = SCALED_POSE_IDENTITY;
    memcpy(result.position, now->position, sizeof result.position);
    result.rotation = quat_load(now->rotation);
    if (!before || !(fraction < 1))
        return result;
    for (int i = 0; i < 3; i++)
        result.position[i] += (before->position[i] - now->position[i]) * (1 - fraction);
    result.rotation = quat_nlerp(quat_load(before->rotation), result.rotation, (float)fraction);
    return result;
}

static const cairn_part_state *search(const cairn_part_state *parts, size_t count, cairn_id id) {
    return find_id(parts, count, sizeof *parts, id);
}

const cairn_part_state *find_part(const cairn_view_input *input, cairn_id id) {
    const cairn_part_state *part = search(input->parts, input->part_count, id);
    return part ? part : search(input->static_parts, input->static_count, id);
}

scaled_pose drawn_pose(const cairn_view_input *input, const cairn_part_state *part) {
    const cairn_part_state *before = part->flags & CAIRN_PART_STATIC
                                         ? NULL
                                         : search(input->previous, input->previous_count, part->id);
    return part_pose(part, before, input->fraction);
}

static scaled_pose pose_of_transform(const transform_component *local) {
    scaled_pose result = {.rotation = quat_load(local->rotation), .scale = vec3_load(local->scale)};
    memcpy(result.position, local->position, sizeof result.position);
    return result;
}

lineage trace_lineage(const cairn_scene *scene, const entity *subject) {
    lineage line = {.local = SCALED_POSE_IDENTITY, .visible = true};
    for (; subject; subject = catalog_entity(&scene->version, subject->parent)) {
        const entity_values *values = &subject->values;
        line.visible &= values->visible;
        if (!line.material)
            line.material = values->material;
        if (line.is_carried)
            continue;
        if (values->transform) {
            scaled_pose outer = pose_of_transform(values->transform);
            line.local = scaled_pose_compose(&outer, &line.local);
        }
        line.is_carried = is_given(values->part);
        line.part = survey_part_of(&scene->world, subject);
        const entity *owner =
            values->piece ? catalog_entity(&scene->version, subject->parent) : subject;
        line.has_model = line.is_carried && owner && owner->values.model;
        line.shows_shape = line.has_model && owner->values.model->show_shape;
    }
    return line;
}

bool is_omitted(const cairn_view_input *input, cairn_id id) {
    return CAIRN_HAS(cairn_view_input, input, omitted_count) &&
           find_id(input->omitted, input->omitted_count, sizeof id, id);
}

bool place_entity(const cairn_view_input *input, const entity *subject, placement *place) {
    lineage line = trace_lineage(scene_of(input), subject);
    line.visible &= !is_omitted(input, subject->id);
    *place = (placement){line.local, line.part ? find_part(input, line.part) : NULL, line.visible};
    if (place->part) {
        scaled_pose carrier = drawn_pose(input, place->part);
        place->world = scaled_pose_compose(&carrier, &line.local);
    }
    return place->part || !line.is_carried;
}

const cairn_scene *scene_of(const cairn_view_input *input) {
    static const cairn_scene empty;
    return input->scene ? input->scene : &empty;
}
