#include "model/links.h"

/* Where the members of one list keep their neighbours. */
typedef struct link_fields {
    uint32_t *previous, *next;
} link_fields;

typedef struct list {
    model *model;
    link_fields (*fields)(const struct list *list, uint32_t slot);
    uint32_t owner;
    uint32_t *first;
} list;

static link_fields fields_of_part(const list *list, uint32_t slot) {
    list_link *link = &list->model->parts.items[slot].of_named_shape;
    return (link_fields){&link->previous, &link->next};
}

static link_fields fields_of_force(const list *list, uint32_t slot) {
    list_link *link = &list->model->forces.items[slot].of_part;
    return (link_fields){&link->previous, &link->next};
}

static link_fields fields_of_constraint(const list *list, uint32_t slot) {
    constraint *member = &list->model->constraints.items[slot];
    return member->a == list->owner ? (link_fields){&member->previous_of_a, &member->next_of_a}
                                    : (link_fields){&member->previous_of_b, &member->next_of_b};
}

static void join(const list *list, uint32_t slot) {
    link_fields own = list->fields(list, slot);
    *own.previous = NONE;
    *own.next = *list->first;
    if (*list->first != NONE)
        *list->fields(list, *list->first).previous = slot;
    *list->first = slot;
}

static void leave(const list *list, uint32_t slot) {
    link_fields own = list->fields(list, slot);
    *(*own.previous == NONE ? list->first : list->fields(list, *own.previous).next) = *own.next;
    if (*own.next != NONE)
        *list->fields(list, *own.next).previous = *own.previous;
}

static void visit_lists(model *model, cairn_kind kind, uint32_t slot,
                        void (*visit)(const list *list, uint32_t slot)) {
    if (kind == CAIRN_PART) {
        uint32_t owner = model->parts.items[slot].named_shape;
        if (owner != NONE)
            visit(
                &(list){model, fields_of_part, owner, &model->shapes.names.items[owner].first_part},
                slot);
    } else if (kind == CAIRN_FORCE) {
        uint32_t owner = model->forces.items[slot].part;
        if (owner != NONE)
            visit(&(list){model, fields_of_force, owner, &model->parts.items[owner].first_force},
                  slot);
    } else {
        const constraint *member = &model->constraints.items[slot];
        const uint32_t ends[] = {member->b, member->a};
        for (size_t i = 0; i < 2 && ends[i] != NONE; i++) {
            uint32_t *first = member->type == CONSTRAINT_GEAR
                                  ? &model->constraints.items[ends[i]].first_gear
                                  : &model->parts.items[ends[i]].first_constraint;
            visit(&(list){model, fields_of_constraint, ends[i], first}, slot);
        }
    }
}

void links_make(cairn_world *world, cairn_kind kind, uint32_t slot) {
    model *model = &world->model;
    visit_lists(model, kind, slot, join);
    if (kind == CAIRN_PART) {
        model->layers.slots[model->parts.items[slot].layer].part_count++;
        shapes_hold(&model->shapes, model->parts.items[slot].shape);
    }
}

void links_break(cairn_world *world, cairn_kind kind, uint32_t slot) {
    model *model = &world->model;
    visit_lists(model, kind, slot, leave);
    if (kind == CAIRN_PART) {
        model->layers.slots[model->parts.items[slot].layer].part_count--;
        shapes_release(&world->heap, &model->shapes, model->parts.items[slot].shape);
    }
}

void links_carry_over(cairn_kind kind, const void *object, void *successor) {
    if (kind == CAIRN_PART) {
        ((part *)successor)->first_constraint = ((const part *)object)->first_constraint;
        ((part *)successor)->first_force = ((const part *)object)->first_force;
    } else if (kind == CAIRN_CONSTRAINT) {
        ((constraint *)successor)->first_gear = ((const constraint *)object)->first_gear;
    }
}
