#include "tools/array_joints.h"

#include "document/carry.h"
#include "document/references.h"
#include "tools/fitting.h"

#include <formats/list.h>

/* Two poses count as one within this, in metres and in the sine of half the angle. It is well above
 * the error of floats, and too little for a joint to jump when it closes the gap. */
static const double SAME_POSE = 1e-3;
/* Mortar between copies bears this many times a part's weight, besides the layers above it. */
static const double MORTAR_WEIGHTS = 30;

/* Each pattern is tried on every part, so a machine of many unlike joints has to be cut short. */
enum { MOST_PATTERNS = 64 };

/* A part of the unit. */
typedef struct site {
    double key; /* see sort_key */
    size_t index;
    cairn_part_state state;
} site;

typedef struct pattern {
    cairn_value joint;
    cairn_part_state ends[2];
} pattern;

typedef struct finder {
    const simulation_context *sim;
    arena *memory;
    const array_layout *layout;
    byte_buffer sites; /* by ascending key */
    byte_buffer offsets, patterns, bridges;
} finder;

/* The distance along a slanting line, on which no two parts of a regular lattice coincide. */
static double sort_key(dvec3 position) {
    return dvec3_dot(position, dvec3_normalize(DVEC3(1, sqrt(2), PI)));
}

static int compare_sites(const void *first, const void *second) {
    const site *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : compare_ids(&a->state, &b->state);
}

static bool read_part(const finder *work, cairn_id id, cairn_part_state *part) {
    return id && work->sim->view->physics->read_part(work->sim->view->world, id, part);
}

static void list_sites(finder *work, const cairn_value *parts) {
    for (size_t index = 0; index < value_count(parts); index++) {
        site next = {.index = index};
        if (!read_part(work, id_of(value_at(parts, index), "id"), &next.state))
            continue;
        next.key = sort_key(dvec3_load(next.state.position));
        LIST_ADD(&work->sites, next);
    }
    LIST_SORT(&work->sites, site, compare_sites);
}

/* From a copy to each of those round it, diagonals included. */
static void list_offsets(finder *work) {
    const int *counts = work->layout->counts;
    for (int code = 0; code < 27; code++) {
        array_place offset = {{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1}};
        bool is_used = offset.along[0] || offset.along[1] || offset.along[2];
        for (int direction = 0; direction < 3; direction++)
            is_used &= !offset.along[direction] || counts[direction] > 1;
        /* In a ring of two, the copy before is the copy after. */
        if (is_used && !(work->layout->is_closed && counts[0] == 2 && offset.along[0] < 0))
            LIST_ADD(&work->offsets, offset);
    }
}

static bool same_pose(dtransform a, dtransform b) {
    return poses_are_within(a, b, SAME_POSE);
}

/* The part, like `model`, whose copy at an offset has this pose; or NULL. */
static const site *site_at(const finder *work, array_place offset, dtransform frame,
                           const cairn_part_state *model) {
    dtransform wanted = dtransform_relative(array_motion(work->layout, offset), frame);
    const site *sites = LIST_ITEMS(&work->sites, site);
    size_t count = LIST_COUNT(&work->sites, site), low = 0;
    double key = sort_key(wanted.position);
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (sites[middle].key < key - SAME_POSE)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < count && sites[low].key <= key + SAME_POSE; low++)
        if (parts_are_alike(&sites[low].state, model) &&
            same_pose(part_pose(&sites[low].state), wanted))
            return &sites[low];
    return NULL;
}

/* Patterns */

/* Whether the array, if it went on, would have a copy where this part outside it is. */
static bool is_neighbour(const finder *work, const cairn_part_state *part) {
    FOR_EACH_IN (array_place, offset, &work->offsets)
        if (site_at(work, *offset, part_pose(part), part))
            return true;
    return false;
}

static dtransform pattern_span(const pattern *joined, int from) {
    return dtransform_relative(part_pose(&joined->ends[from]), part_pose(&joined->ends[!from]));
}

static dvec3 pattern_anchor(const pattern *joined, int end) {
    return pose_from_value(value_get(&joined->joint, frame_key(end))).position;
}

/* Either may be the other with its ends swapped. */
static bool same_pattern(const pattern *a, const pattern *b) {
    const char *type = text_of(&a->joint, "type");
    if (strcmp(type, text_of(&b->joint, "type")) != 0 || !parts_are_alike(a->ends, b->ends))
        return false;
    for (int from = 0; from < 2; from++)
        if (same_pose(pattern_span(a, 0), pattern_span(b, from)) &&
            dvec3_distance(pattern_anchor(a, 0), pattern_anchor(b, from)) < SAME_POSE &&
            dvec3_distance(pattern_anchor(a, 1), pattern_anchor(b, !from)) < SAME_POSE)
            return true;
    return false;
}

static void add_pattern(finder *work, const pattern *found) {
    FOR_EACH_IN (pattern, known, &work->patterns)
        if (same_pattern(known, found))
            return;
    if (LIST_COUNT(&work->patterns, pattern) < MOST_PATTERNS)
        LIST_ADD(&work->patterns, *found);
}

/* Notes the joint if it is a pattern. True if each copy is to have it all the same. */
static bool sort_joint(finder *work, const fragment *unit, const cairn_value *joint) {
    pattern found = {.joint = *joint};
    if (!read_part(work, id_of(joint, "a"), &found.ends[0]) ||
        !read_part(work, id_of(joint, "b"), &found.ends[1]))
        return true;
    bool has_a = fragment_find(unit, ITEM_PART, found.ends[0].id);
    bool has_b = fragment_find(unit, ITEM_PART, found.ends[1].id);
    bool is_inside = has_a && has_b;
    if (parts_are_alike(&found.ends[0], &found.ends[1]) &&
        (is_inside || is_neighbour(work, &found.ends[has_a]))) {
        add_pattern(work, &found);
        return is_inside;
    }
    /* A part outside cannot be driven exactly by every copy at once. */
    return has_b || constraint_frame_count(text_of(joint, "type")) != 1;
}

static void match_pattern(finder *work, const pattern *wanted) {
    cairn_value joint = wanted->joint;
    value_remove(work->memory, &joint, "id");
    FOR_EACH_IN (site, from, &work->sites) {
        if (!parts_are_alike(&from->state, &wanted->ends[0]))
            continue;
        dtransform frame = dtransform_compose(part_pose(&from->state), pattern_span(wanted, 0));
        FOR_EACH_IN (array_place, offset, &work->offsets) {
            const site *to = site_at(work, *offset, frame, &wanted->ends[1]);
            if (to)
                LIST_ADD(&work->bridges, ((array_bridge){from->index, to->index, *offset, joint,
                                                         id_of(&wanted->joint, "id")}));
        }
    }
}

/* New joints */

static const site *nearest_site(const finder *work, dvec3 point) {
    const site *nearest = LIST_ITEMS(&work->sites, site);
    FOR_EACH_IN (site, next, &work->sites)
        if (dvec3_distance(dvec3_load(next->state.position), point) <
            dvec3_distance(dvec3_load(nearest->state.position), point))
            nearest = next;
    return nearest;
}

/* A ring bends in its own plane, and a row sags. */
static dvec3 hinge_axis(const array_layout *layout, dvec3 reach) {
    dvec3 level = dvec3_cross(DVEC3_UP, dvec3_normalize(reach));
    return layout->turn != 0                 ? layout->axis
           : dvec3_length(level) > SAME_POSE ? fitting_axle(dvec3_normalize(level))
                                             : dvec3_axis(2);
}

static cairn_value make_joint(const finder *work, const site *from, double reach) {
    static const char *const types[] = {
        [ARRAY_ATTACHED] = "attach", [ARRAY_HINGED] = "hinge", [ARRAY_BALL_JOINTED] = "ball"};
    const array_layout *layout = work->layout;
    return layout->joint == ARRAY_MORTARED
               ? fitting_mortar(work->memory, from->state.mass, reach,
                                MORTAR_WEIGHTS + 2 * layout->counts[2])
               : RECORD_OF(work->memory, {"type", VALUE_TEXT(types[layout->joint])});
}

/* Joins each copy to the next in one direction, half-way between the parts that face each other. */
static void add_new_joint(finder *work, dvec3 middle, int direction) {
    array_place offset = {{direction == 0, direction == 1, direction == 2}};
    FOR_EACH_IN (array_bridge, known, &work->bridges)
        if (abs(known->offset.along[direction]) == 1 && !known->offset.along[(direction + 1) % 3] &&
            !known->offset.along[(direction + 2) % 3])
            return;
    dtransform motion = array_motion(work->layout, offset);
    const site *from = nearest_site(work, dtransform_point(motion, middle));
    const site *to =
        nearest_site(work, dtransform_local_point(motion, dvec3_load(from->state.position)));
    dtransform ends[2] = {part_pose(&from->state),
                          dtransform_compose(motion, part_pose(&to->state))};
    dvec3 reach = dvec3_sub(ends[1].position, ends[0].position);
    dtransform anchor = {dvec3_lerp(ends[0].position, ends[1].position, 0.5),
                         dquat_between(dvec3_axis(0), hinge_axis(work->layout, reach))};
    array_bridge bridge = {from->index, to->index, offset,
                           make_joint(work, from, dvec3_length(reach)), 0};
    for (int end = 0; end < constraint_frame_count(text_of(&bridge.joint, "type")); end++)
        value_set(work->memory, &bridge.joint, frame_key(end),
                  pose_value(work->memory, dtransform_relative(ends[end], anchor)));
    LIST_ADD(&work->bridges, bridge);
}

/* What the copies do not get */

typedef struct omission {
    byte_buffer joints; /* ascending */
    bool is_named;      /* by the entity in hand */
} omission;

static cairn_value omit_reference(void *context, item_kind kind, const cairn_value *target) {
    omission *left = context;
    bool is_omitted = kind == ITEM_CONSTRAINT && ids_have(&left->joints, value_id(target));
    left->is_named |= is_omitted;
    return is_omitted ? VALUE_NULL : *target;
}

/* Or else each copy would have one more look, binding or rule for the original joint. */
static void omit_from_scene(fragment *unit, omission *left) {
    cairn_value kept = EMPTY_LIST;
    FOR_EACH_VALUE (original, &unit->objects[ITEM_ENTITY]) {
        cairn_value entity = *original;
        left->is_named = false;
        references_map(unit->memory, &entity, omit_reference, left);
        bool is_look_or_rule = value_get(original, "constraint") || value_get(original, "rule");
        if (!left->is_named || !is_look_or_rule || value_get(original, "part"))
            value_add(unit->memory, &kept, NULL, entity);
    }
    unit->objects[ITEM_ENTITY] = kept;
}

byte_buffer array_find_bridges(const draft *plan, fragment *unit, const array_layout *layout) {
    byte_buffer empty = {.memory = plan->memory};
    finder work = {plan->sim, plan->memory, layout, empty, empty, empty, empty};
    list_sites(&work, &unit->objects[ITEM_PART]);
    list_offsets(&work);

    cairn_value kept = EMPTY_LIST;
    omission left = {.joints = empty};
    FOR_EACH_VALUE (joint, &unit->objects[ITEM_CONSTRAINT]) {
        cairn_id id = id_of(joint, "id");
        if (sort_joint(&work, unit, joint))
            value_add(plan->memory, &kept, NULL, *joint);
        else
            LIST_ADD(&left.joints, id);
    }
    unit->objects[ITEM_CONSTRAINT] = kept;
    omit_from_scene(unit, &left);

    FOR_EACH_IN (pattern, wanted, &work.patterns)
        match_pattern(&work, wanted);
    for (int direction = 0; direction < 3; direction++)
        if (layout->joint != ARRAY_LOOSE && layout->counts[direction] > 1 &&
            !dbox3_is_empty(unit->extent) && work.sites.size)
            add_new_joint(&work, dbox3_centre(unit->extent), direction);
    return work.bridges;
}
