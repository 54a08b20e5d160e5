#include "viewport/picking.h"

#include <formats/list.h>

static bool cast_ray(const cairn_simulation_view *view, const cairn_ray *path,
                     const cairn_query_filter *filter, cairn_hit *hit) {
    return view->queries ? view->queries->cast_ray(view->world, path, filter, hit)
                         : cast_ray_at_shapes(view->physics, view->world, path, filter, hit);
}

surface world_pick(const simulation_context *sim, ray sight, const byte_buffer *ignored) {
    const cairn_simulation_view *view = sim->view;
    cairn_query_filter filter = {.size = sizeof filter, .sensors = !ignored};
    if (ignored) {
        filter.ignored = LIST_ITEMS(ignored, cairn_id);
        filter.ignored_count = LIST_COUNT(ignored, cairn_id);
    }
    cairn_ray path = {0};
    dvec3_store(path.origin, sight.origin);
    dvec3_store(path.direction, sight.direction);
    cairn_hit hit;
    if (!cast_ray(view, &path, &filter, &hit))
        return (surface){0};
    if (hit.distance == 0 && !ignored) {
        /* The eye is inside a part, which is invisible from there, so the ray is cast again through
         * it. */
        filter.ignored = &(cairn_id){hit.part};
        filter.ignored_count = 1;
        if (!cast_ray(view, &path, &filter, &hit))
            return (surface){0};
    }
    return (surface){world_whole_of(sim, hit.part), dvec3_load(hit.point),
                     dvec3_normalize(dvec3_load_floats(hit.normal))};
}

bool entity_frame(const document *shown, cairn_id id, dtransform *frame) {
    cairn_view_input input = snapshot_view_input(document_snapshot(shown));
    double position[3];
    float rotation[4];
    if (!shown->tables.views->locate(&input, id, position, rotation))
        return false;
    *frame = (dtransform){dvec3_load(position), dquat_load_floats(rotation)};
    return true;
}

static bool entity_pose(document *shown, cairn_id id, dtransform *frame) {
    cairn_entity_info entity;
    if (!shown->tables.scenes->read_entity(document_snapshot(shown)->scene, id, &entity) ||
        !entity_frame(shown, id, frame))
        return false;
    if (entity.components & (CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_CAMERA)) {
        const cairn_value *value = document_inspect_entity(shown, id);
        const cairn_value *component =
            value_get(value, value_get(value, "light") ? "light" : "camera");
        frame->position = dtransform_point(*frame, pose_from_value(component).position);
    }
    return true;
}

dquat constraint_rotation(const cairn_constraint_state *constraint) {
    dvec3 axis = dvec3_normalize(dvec3_load_floats(constraint->axis));
    return dvec3_length(axis) > 0 ? dquat_between(dvec3_axis(0), axis) : DQUAT_IDENTITY;
}

static bool constraint_pose(const snapshot *moment, cairn_id id, dtransform *frame) {
    const cairn_constraint_state *constraint = snapshot_constraint(moment, id);
    if (!constraint)
        return false;
    frame->position = dvec3_lerp(dvec3_load(constraint->at_a), dvec3_load(constraint->at_b), 0.5);
    frame->rotation = constraint_rotation(constraint);
    return true;
}

bool item_pose(document *shown, item subject, dtransform *frame) {
    const snapshot *moment = document_snapshot(shown);
    if (subject.kind == ITEM_ENTITY)
        return entity_pose(shown, subject.id, frame);
    if (subject.kind == ITEM_CONSTRAINT)
        return constraint_pose(moment, subject.id, frame);
    const catalog_entry *force =
        subject.kind == ITEM_FORCE ? snapshot_entry(moment, subject) : NULL;
    const cairn_part_state *part = snapshot_part(moment, force                       ? force->part
                                                         : subject.kind == ITEM_PART ? subject.id
                                                                                     : 0);
    if (!part)
        return false;
    *frame = part_pose(part);
    if (force)
        frame->position = dtransform_point(*frame, dvec3_load(force->at));
    return true;
}

static void add_part(dbox3 *box, const document *shown, cairn_id part, dtransform frame) {
    solid found;
    if (snapshot_whole_solid(shown->tables.scenes, document_snapshot(shown), part, &found))
        dbox3_add_box(box, dtransform_relative(frame, found.frame), shape_bounds(&found.shape));
}

/* The parts of the selected entities and of their descendants. */
static void add_entity_parts(dbox3 *box, document *shown, dtransform frame) {
    const snapshot *moment = document_snapshot(shown);
    const cairn_scenes *scenes = shown->tables.scenes;
    byte_buffer entities = document_entities(shown);
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        cairn_entity_info above = *entity;
        bool selected = false;
        while (entity->part &&
               !(selected = selection_has(&shown->selection, (item){ITEM_ENTITY, above.id})) &&
               scenes->read_entity(moment->scene, above.parent, &above))
            ;
        if (selected)
            add_part(box, shown, entity->part, frame);
    }
}

dbox3 selection_bounds(document *shown, dtransform frame) {
    dbox3 solids = DBOX3_EMPTY, points = DBOX3_EMPTY;
    bool has_entities = false;
    FOR_EACH (next, shown->selection) {
        dtransform place;
        has_entities |= next->kind == ITEM_ENTITY;
        if (next->kind == ITEM_PART)
            add_part(&solids, shown, next->id, frame);
        else if (item_pose(shown, *next, &place))
            dbox3_add(&points, dtransform_local_point(frame, place.position));
    }
    if (has_entities)
        add_entity_parts(&solids, shown, frame);
    return dbox3_is_empty(solids) ? points : solids;
}
