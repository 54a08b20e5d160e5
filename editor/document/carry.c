#include "document/carry.h"

#include "document/shapes.h"

#include <formats/list.h>

/* Two poses count as the same if they differ by less than this, both in metres and in the sine of
 * half the angle. It is about the error of a float rotation over a few metres. */
static const double SAME_PLACE = 1e-6;
/* A joint within this many metres of its part's origin is taken for an axle, and stays there. */
static const double ON_THE_AXLE = 1e-3;

static bool is_among(const char *type, const char *const *types) {
    while (*types && strcmp(type, *types) != 0)
        types++;
    return *types;
}

#define IS_AMONG(type, ...) is_among(type, (const char *const[]){__VA_ARGS__, NULL})

bool constraint_spans(const char *type) {
    return IS_AMONG(type, "rod", "rope", "spring", "bungee", "magnet", "pulley");
}

int constraint_frame_count(const char *type) {
    if (IS_AMONG(type, "attach", "gear", "no_collide"))
        return 0;
    return IS_AMONG(type, "fixed", "motor", "piston") ? 1 : 2;
}

void constraint_frames(const simulation_context *sim, const cairn_constraint_state *constraint,
                       const cairn_value *text, dtransform frames[2]) {
    const cairn_id ends[2] = {constraint->a, constraint->b};
    for (int end = 0; end < 2; end++) {
        int given = constraint_frame_count(constraint->type) == 2 ? end : 0;
        frames[end] = dtransform_compose(world_part_pose(sim, ends[given]),
                                         pose_from_value(value_get(text, frame_key(given))));
    }
}

static bool same_pose(dtransform a, dtransform b) {
    return poses_are_within(a, b, SAME_PLACE);
}

/* Where a frame that rides on a part ends up. What lies within the part stretches with it, and what
 * stands out keeps its distance from the surface. `change` may be NULL. */
static dtransform carried_frame(const simulation_context *sim, const part_change *change,
                                dtransform frame) {
    solid part;
    if (!change || !world_solid(sim, change->id, &part))
        return frame;
    dtransform local = dtransform_relative(part.frame, frame);
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(&local.position, axis) +=
            dclamp(dvec3_at(local.position, axis), part.shape.low[axis], part.shape.high[axis]) *
            (dvec3_at(change->scale, axis) - 1);
    return dtransform_compose(change->after, local);
}

bool constraint_is_a_mount(const cairn_constraint_state *constraint) {
    return !constraint_spans(constraint->type) && strcmp(constraint->type, "no_collide") != 0;
}

static void add_followers(draft *plan, graph *links, byte_buffer *changes) {
    FOR_EACH_IN (part_change, change, changes)
        graph_visit(links, change->id);
    for (size_t index = 0; index < LIST_COUNT(changes, part_change); index++) {
        part_change leader = LIST_ITEMS(changes, part_change)[index];
        for (const graph_link *link = graph_first(links, leader.id);
             link && link->part == leader.id; link++) {
            const cairn_constraint_state *joint = link->constraint;
            if (joint->a != leader.id || !constraint_is_a_mount(joint) ||
                !world_part_can_move(plan->sim, joint->b) || !graph_visit(links, joint->b))
                continue;
            dtransform before = world_part_pose(plan->sim, joint->b), mount = before;
            if (strcmp(joint->type, "attach") != 0)
                mount.position = dvec3_load(joint->at_a);
            part_change follower = {
                joint->b,
                dtransform_carried(before, mount, carried_frame(plan->sim, &leader, mount)),
                DVEC3_ONE};
            draft_set(plan, (item){ITEM_PART, follower.id},
                      pose_value(plan->memory, follower.after));
            LIST_ADD(changes, follower);
        }
    }
}

/* A rope keeps its share of slack, and a spring its share of stretch. */
static void adjust_length(arena *memory, cairn_value *values,
                          const cairn_constraint_state *constraint, const dtransform before[2],
                          const dtransform after[2]) {
    double was = dvec3_distance(before[0].position, before[1].position);
    double is = dvec3_distance(after[0].position, after[1].position);
    if (constraint->length > 0 && was > SAME_PLACE && fabs(is - was) > SAME_PLACE)
        value_set(memory, values, "length", number_value(constraint->length * is / was));
}

static void carry_constraint(draft *plan, const cairn_constraint_state *constraint,
                             const part_change *const changes[2]) {
    const simulation_context *sim = plan->sim;
    const cairn_id ends[2] = {constraint->a, constraint->b};
    const cairn_value *text = draft_inspect(plan, (item){ITEM_CONSTRAINT, constraint->id});
    cairn_value values = EMPTY_RECORD;
    dtransform before[2], after[2];
    constraint_frames(sim, constraint, text, before);
    for (int end = 0; end < 2; end++)
        after[end] = carried_frame(sim, changes[end], before[end]);

    if (!constraint_spans(constraint->type)) {
        dvec3 origin = world_part_pose(sim, constraint->b).position;
        int leader = changes[1] || dvec3_distance(before[1].position, origin) < ON_THE_AXLE;
        after[!leader] = dtransform_carried(before[!leader], before[leader], after[leader]);
    } else if (!strcmp(constraint->type, "pulley")) {
        /* Its fixed points stay where they are, so the rope is made just taut again. */
        if (!same_pose(before[0], after[0]) || !same_pose(before[1], after[1]))
            value_set(plan->memory, &values, "length", VALUE_NULL);
    } else if (!constraint->a) {
        after[0].position =
            dvec3_add(before[0].position, dvec3_sub(after[1].position, before[1].position));
    } else {
        adjust_length(plan->memory, &values, constraint, before, after);
    }

    bool changed = value_count(&values);
    for (int end = 0; end < constraint_frame_count(constraint->type); end++) {
        const cairn_value *old = value_get(text, frame_key(end));
        dtransform owner = changes[end] ? changes[end]->after : world_part_pose(sim, ends[end]);
        dtransform local = dtransform_relative(owner, after[end]);
        changed |= !same_pose(pose_from_value(old), local);
        value_set(plan->memory, &values, frame_key(end), pose_value(plan->memory, local));
    }
    if (changed)
        draft_set(plan, (item){ITEM_CONSTRAINT, constraint->id}, values);
}

/* A model is drawn in place of its part's shape, so it has to stretch with it. */
static void stretch_model(draft *plan, const part_change *change) {
    if (dvec3_distance(change->scale, DVEC3_ONE) == 0)
        return;
    item target = {ITEM_ENTITY, context_entity_of(plan->sim, change->id)};
    const cairn_value *entity = target.id ? draft_inspect(plan, target) : NULL;
    const cairn_value *placing = value_get(entity, "transform");
    const cairn_value *scale = value_get(placing, "scale");
    if (!value_get(entity, "model"))
        return;
    arena *memory = plan->memory;
    dvec3 position = dvec3_multiply(pose_from_value(placing).position, change->scale);
    dvec3 factors = dvec3_multiply(scale ? vector_from_value(scale) : DVEC3_ONE, change->scale);
    cairn_value stretched = RECORD_OF(memory, {"position", vector_value(memory, position)},
                                      {"scale", vector_value(memory, factors)});
    draft_set(plan, target, RECORD_OF(memory, {"transform", stretched}));
}

void carry_note_change(arena *memory, byte_buffer *changes, cairn_id id, const cairn_value *values,
                       const cairn_value *own) {
    const cairn_value *shape = value_get(values, "shape");
    if (!shape && !value_get(values, "position") && !value_get(values, "rotation"))
        return;
    cairn_value merged = *own;
    value_merge(memory, &merged, *values);
    part_change change = {id, pose_from_value(&merged), DVEC3_ONE};
    dvec3 before = shape_size(value_get(own, "shape")), after = shape_size(shape);
    for (int axis = 0; axis < 3; axis++)
        if (dvec3_at(before, axis) > 0 && dvec3_at(after, axis) > 0)
            *dvec3_element(&change.scale, axis) = dvec3_at(after, axis) / dvec3_at(before, axis);
    LIST_ADD(changes, change);
}

bool carry_follows_parts(item_kind kind, const cairn_value *values) {
    if (kind == ITEM_ENTITY)
        return value_get(values, "transform");
    return kind == ITEM_CONSTRAINT && value_get(values, frame_key(0));
}

void carry_along(draft *plan, byte_buffer *changes, bool followers) {
    if (!changes->size)
        return;
    graph links = graph_of(plan->sim, plan->memory);
    if (followers)
        add_followers(plan, &links, changes);

    size_t count = LIST_COUNT(changes, part_change);
    LIST_SORT(changes, part_change, compare_ids);
    FOR_EACH_IN (cairn_constraint_state, constraint, &links.constraints) {
        const part_change *ends[2] = {
            find_id(changes->data, count, sizeof(part_change), constraint->a),
            find_id(changes->data, count, sizeof(part_change), constraint->b)};
        if ((ends[0] || ends[1]) && constraint_frame_count(constraint->type))
            carry_constraint(plan, constraint, ends);
    }
    FOR_EACH_IN (part_change, change, changes)
        stretch_model(plan, change);
}
