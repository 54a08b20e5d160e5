#include "tools/align.h"

#include "document/carry.h"
#include "document/transform.h"
#include "tools/features.h"

#include <formats/error.h>
#include <formats/list.h>

/* A thing that is within this of its place, in m and in the sine of half the angle, stays. It is
 * about the error of a float's bounds and rotation. */
static const double IN_PLACE = 1e-6;

/* A selected item, and how it is to move. */
typedef struct unit {
    item subject;
    dtransform pose;
    bool is_inside; /* another selected item, with which it goes */
    dbox3 box;      /* in world axes */
    selection_transform change;
} unit;

typedef struct aligning {
    alignment kind;
    int axis;
    size_t count;
    unit units[]; /* one for each item of the selection, in its order */
} aligning;

/* A part, and the unit that it goes with. */
typedef struct member {
    cairn_id part;
    unit *owner;
} member;

/* Who goes with whom */

static unit *find_unit(const draft *plan, unit *units, item subject) {
    const item *found = selection_find(&plan->chosen, subject);
    return found ? &units[found - plan->chosen.items] : NULL;
}

/* The outermost selected item that an entity is, or lies within; or NULL. */
static unit *owner_of(const draft *plan, unit *units, const byte_buffer *entities,
                      const cairn_entity_info *entity) {
    unit *owner = NULL;
    for (; entity; entity = entities_find(entities, entity->parent)) {
        unit *outer = find_unit(plan, units, (item){ITEM_PART, entity->part});
        outer = outer ? outer : find_unit(plan, units, (item){ITEM_ENTITY, entity->id});
        if (outer && owner && outer != owner)
            owner->is_inside = true;
        owner = outer ? outer : owner;
    }
    return owner;
}

static byte_buffer list_members(const draft *plan, unit *units) {
    byte_buffer entities = world_entities(plan->sim, plan->memory);
    byte_buffer members = {.memory = plan->memory};
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        member next = {entity->part, owner_of(plan, units, &entities, entity)};
        if (next.part && next.owner)
            LIST_ADD(&members, next);
    }
    FOR_EACH_OF (each, units, plan->chosen.count) {
        member next = {each->subject.id, each};
        if (each->subject.kind == ITEM_PART && !each->is_inside)
            LIST_ADD(&members, next);
    }
    LIST_SORT_UNIQUE(&members, member, compare_ids);
    return members;
}

static void measure_members(const draft *plan, const byte_buffer *members) {
    const cairn_simulation_view *view = plan->sim->view;
    FOR_EACH_IN (member, each, members) {
        solid part;
        dvec3 low = DVEC3_ZERO, high = DVEC3_ZERO;
        if (!view->physics->read_part(view->world, each->part, &part.state) ||
            !view->physics->read_shape(view->world, part.state.shape, &part.shape))
            continue;
        part.frame = part_pose(&part.state);
        for (int axis = 0; axis < 3; axis++) {
            *dvec3_element(&low, axis) = -features_reach(&part, dvec3_scale(dvec3_axis(axis), -1));
            *dvec3_element(&high, axis) = features_reach(&part, dvec3_axis(axis));
        }
        dbox3_add(&each->owner->box, low);
        dbox3_add(&each->owner->box, high);
    }
}

/* Where each goes */

/* `share` runs from 0, the low side, to 1. */
static double coordinate(const unit *subject, int axis, double share) {
    return dvec3_at(dvec3_lerp(subject->box.low, subject->box.high, share), axis);
}

static void shift_along(unit *subject, int axis, double distance) {
    *dvec3_element(&subject->change.to.position, axis) += distance;
}

typedef struct ranked {
    double centre;
    unit *subject;
} ranked;

static int compare_centres(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->centre != b->centre ? (a->centre < b->centre ? -1 : 1)
                                  : (a->subject > b->subject) - (a->subject < b->subject);
}

static void equalise_gaps(byte_buffer *order, int axis) {
    LIST_SORT(order, ranked, compare_centres);
    size_t count = LIST_COUNT(order, ranked);
    const ranked *row = LIST_ITEMS(order, ranked);
    double next = coordinate(row->subject, axis, 0);
    double room = coordinate(row[count - 1].subject, axis, 1) - next;
    FOR_EACH_OF (each, row, count)
        room -= dvec3_at(dbox3_size(each->subject->box), axis);
    FOR_EACH_OF (each, row, count) {
        shift_along(each->subject, axis, next - coordinate(each->subject, axis, 0));
        next += dvec3_at(dbox3_size(each->subject->box), axis) + room / (double)(count - 1);
    }
}

static void match(unit *subject, const unit *model, alignment kind, int axis) {
    double share = kind == ALIGN_LOW_SIDES ? 0 : kind == ALIGN_CENTRES ? 0.5 : 1;
    if (kind == ALIGN_ROTATIONS)
        subject->change.to.rotation =
            dquat_multiply(model->pose.rotation, dquat_conjugate(subject->pose.rotation));
    else
        shift_along(subject, axis,
                    coordinate(model, axis, share) - coordinate(subject, axis, share));
}

static bool can_be_aligned(const unit *subject) {
    return !subject->is_inside &&
           (subject->subject.kind == ITEM_PART || subject->subject.kind == ITEM_ENTITY);
}

static bool choose_places(const draft *plan, unit *units, cairn_error *error) {
    const aligning *asked = plan->request;
    const unit *model = find_unit(plan, units, plan->chosen.active);
    byte_buffer order = {.memory = plan->memory};
    FOR_EACH_OF (each, units, asked->count) {
        if (dbox3_is_empty(each->box))
            dbox3_add(&each->box, each->pose.position);
        dtransform middle = {dbox3_centre(each->box), DQUAT_IDENTITY};
        each->change = (selection_transform){middle, middle, DVEC3_ONE, true};
        ranked entry = {coordinate(each, asked->axis, 0.5), each};
        if (can_be_aligned(each))
            LIST_ADD(&order, entry);
    }
    if (asked->kind == ALIGN_GAPS) {
        if (LIST_COUNT(&order, ranked) < 3)
            return error_set(error, "select three parts or more");
        equalise_gaps(&order, asked->axis);
        return true;
    }
    /* A joint can be the model too, to line parts up on it. */
    if (!model || model->is_inside || LIST_COUNT(&order, ranked) < 1u + can_be_aligned(model))
        return error_set(error, "select the parts to move, and then the one to line them up with");
    FOR_EACH_IN (ranked, each, &order)
        match(each->subject, model, asked->kind, asked->axis);
    return true;
}

/* Moving them */

static bool turns(const unit *subject) {
    return dvec3_length(dquat_vector(subject->change.to.rotation)) > IN_PLACE;
}

static bool moves(const unit *subject) {
    return turns(subject) ||
           dvec3_distance(subject->change.from.position, subject->change.to.position) > IN_PLACE;
}

/* Parts that stay are among the changes too, so that none is carried off as another's follower. */
static void move_members(draft *plan, const byte_buffer *members) {
    byte_buffer changes = {.memory = plan->memory};
    bool any_moves = false;
    FOR_EACH_IN (member, each, members) {
        const selection_transform *motion = &each->owner->change;
        part_change change = {each->part, world_part_pose(plan->sim, each->part), DVEC3_ONE};
        if (moves(each->owner)) {
            change.after = dtransform_carried(change.after, motion->from, motion->to);
            cairn_value values = pose_value(plan->memory, change.after);
            if (!turns(each->owner))
                value_remove(plan->memory, &values, "rotation");
            draft_set(plan, (item){ITEM_PART, each->part}, values);
            any_moves = true;
        }
        LIST_ADD(&changes, change);
    }
    if (any_moves)
        carry_along(plan, &changes, true);
}

static bool has_own_place(const draft *plan, item subject) {
    cairn_entity_info entity;
    return subject.kind == ITEM_ENTITY &&
           plan->sim->tables.scenes->read_entity(plan->sim->view->scene, subject.id, &entity) &&
           !(entity.components & CAIRN_COMPONENT_PART);
}

static bool plan_alignment(draft *plan, cairn_error *error) {
    const aligning *asked = plan->request;
    unit *units = arena_allocate(plan->memory, (asked->count + 1) * sizeof *units);
    if (!units || asked->count != plan->chosen.count)
        return error_out_of_memory(error);
    memcpy(units, asked->units, asked->count * sizeof *units);
    byte_buffer members = list_members(plan, units);
    measure_members(plan, &members);
    if (!choose_places(plan, units, error))
        return false;
    move_members(plan, &members);
    FOR_EACH_OF (each, units, asked->count)
        if (moves(each) && has_own_place(plan, each->subject))
            draft_transform_entity(plan, &each->change, each->subject);
    return true;
}

void align_selection(document *edited, alignment kind, int axis) {
    byte_buffer request = {.memory = &edited->scratch};
    buffer_append(&request, &(aligning){kind, axis, edited->selection.count}, sizeof(aligning));
    FOR_EACH (next, edited->selection) {
        unit entry = {.subject = *next, .pose = DTRANSFORM_IDENTITY, .box = DBOX3_EMPTY};
        item_pose(edited, *next, &entry.pose);
        LIST_ADD(&request, entry);
    }
    document_plan(edited, &(edit){plan_alignment, kind == ALIGN_GAPS ? "Space evenly" : "Align",
                                  .request = request.data, .request_size = request.size});
}
