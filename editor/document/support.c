#include "document/support.h"

#include "document/shapes.h"

#include <formats/list.h>

/* m. A part stands on what is this near below it: a paste leaves a gap of half as much. */
static const double STANDING_GAP = 0.02;
/* m. A smaller change of height is rounding. */
static const double SAME_HEIGHT = 1e-6;

static double lowest_point(const cairn_value *points, dvec3 down) {
    double depth = points ? -INFINITY : 0;
    FOR_EACH_VALUE (point, points)
        depth = fmax(depth, dvec3_dot(vector_from_value(point), down));
    return depth;
}

/* How far a shape reaches from its origin along a unit vector in its own axes. */
static double reach_of(const cairn_value *shape, dvec3 way) {
    const char *type = text_of(shape, "type");
    dvec3 half = dvec3_scale(shape_size(shape), 0.5);
    if (!strcmp(type, "sphere") || !strcmp(type, "capsule"))
        return half.x + (half.y - half.x) * fabs(way.y);
    if (!strcmp(type, "cylinder"))
        return half.y * fabs(way.y) + half.x * hypot(way.x, way.z);
    if (!strcmp(type, "wedge")) /* it lacks the box's edge at +y and +z */
        return half.x * fabs(way.x) +
               fmax(fabs(half.y * way.y - half.z * way.z), -half.y * way.y - half.z * way.z);
    if (value_get(shape, "size"))
        return half.x * fabs(way.x) + half.y * fabs(way.y) + half.z * fabs(way.z);
    return lowest_point(value_get(shape, !strcmp(type, "hull") ? "points" : "vertices"), way);
}

static bool stands_on_something(const simulation_context *sim, const solid *part, double depth) {
    dbox3 box = DBOX3_EMPTY;
    dbox3_add_box(&box, part->frame, shape_bounds(&part->shape));
    dvec3 size = dbox3_size(box), foot = dbox3_centre(box);
    foot.y = part->frame.position.y - depth - STANDING_GAP / 2;
    /* It is narrower than the part, so as not to meet a wall beside it. */
    cairn_query_shape sole = {.type = CAIRN_SHAPE_BOX,
                              .size = {(float)fmax(size.x - STANDING_GAP, STANDING_GAP),
                                       (float)STANDING_GAP,
                                       (float)fmax(size.z - STANDING_GAP, STANDING_GAP)}};
    cairn_query_filter others = {
        .size = sizeof others, .ignored = &part->state.id, .ignored_count = 1};
    return sim->view->queries &&
           sim->view->queries->overlap(sim->view->world, &sole, DVEC3_ARRAY(foot), &others,
                                       &(cairn_id){0}, 1);
}

static bool is_joined(const draft *plan, cairn_id part, bool only_as_b) {
    arena memory = {0};
    byte_buffer constraints = context_constraints(plan->sim, &memory);
    bool joined = false;
    FOR_EACH_IN (cairn_constraint_state, constraint, &constraints)
        joined |= (constraint->b == part || (constraint->a == part && !only_as_b)) &&
                  strcmp(constraint->type, "no_collide") != 0 &&
                  world_whole_of(plan->sim, constraint->b) != constraint->a;
    arena_release(&memory);
    return joined;
}

/* One that hangs on a joint, as a wheel does, stays on its axle. */
void support_follow_shape(const draft *plan, cairn_id part, const cairn_value *own,
                          cairn_value *values) {
    const cairn_value *shape = value_find(values, "shape"), *moved = value_get(values, "position");
    solid before;
    if (!shape || value_get(values, "rotation") || !world_solid(plan->sim, part, &before))
        return;
    dvec3 position = moved ? vector_from_value(moved) : before.frame.position;
    dvec3 down = dquat_unrotate(before.frame.rotation, dvec3_scale(DVEC3_UP, -1));
    double depth = reach_of(value_get(own, "shape"), down), rise = reach_of(shape, down) - depth;
    if (fabs(position.y - before.frame.position.y) > SAME_HEIGHT || fabs(rise) < SAME_HEIGHT ||
        world_pieces(plan->sim, plan->memory, part).size ||
        world_whole_of(plan->sim, part) != part ||
        !stands_on_something(plan->sim, &before, depth) || is_joined(plan, part, true))
        return;
    position.y += rise;
    value_set(plan->memory, values, "position", vector_value(plan->memory, position));
}

void support_follow_sensor(const draft *plan, cairn_id part, cairn_value *values) {
    cairn_part_state state;
    const cairn_simulation_view *view = plan->sim->view;
    if (!value_is_true(value_get(values, "sensor")) || value_get(values, "motion") ||
        !view->physics->read_part(view->world, part, &state) ||
        !(state.flags & CAIRN_PART_DYNAMIC) || is_joined(plan, part, false))
        return;
    value_set(plan->memory, values, "motion", VALUE_TEXT("static"));
    host_log(plan->sim->tables.host, CAIRN_LOG_INFO,
             "A sensor would fall through the ground, so its Motion is now Static.");
}
