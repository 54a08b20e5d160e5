#include "model/links.h"

/* The objects of one kind that refer to one owner. */
typedef struct list {
    model *model;
    cairn_kind kind;
    uint32_t owner;
    uint32_t *first;
} list;

static list_link *link_of(const list *list, uint32_t slot) {
    if (list->kind == CAIRN_PART)
        return &list->model->parts.items[slot].of_named_shape;
    if (list->kind == CAIRN_FORCE)
        return &list->model->forces.items[slot].of_part;
    constraint *member = &list->model->constraints.items[slot];
    return member->a == list->owner ? &member->of_a : &member->of_b;
}

static void join(const list *list, uint32_t slot) {
    *link_of(list, slot) = (list_link){NONE, *list->first};
    if (*list->first != NONE)
        link_of(list, *list->first)->previous = slot;
    *list->first = slot;
}

static void leave(const list *list, uint32_t slot) {
    list_link own = *link_of(list, slot);
    *(own.previous == NONE ? list->first : &link_of(list, own.previous)->next) = own.next;
    if (own.next != NONE)
        link_of(list, own.next)->previous = own.previous;
}

static void visit_lists(model *model, cairn_kind kind, uint32_t slot,
                        void (*visit)(const list *list, uint32_t slot)) {
    if (kind == CAIRN_PART) {
        uint32_t owner = model->parts.items[slot].named_shape;
        if (owner != NONE)
            visit(&(list){model, kind, owner, &model->shapes.names.items[owner].first_part}, slot);
    } else if (kind == CAIRN_FORCE) {
        uint32_t owner = model->forces.items[slot].part;
        if (owner != NONE)
            visit(&(list){model, kind, owner, &model->parts.items[owner].first_force}, slot);
    } else {
        const constraint *member = &model->constraints.items[slot];
        const uint32_t ends[] = {member->b, member->a};
        for (size_t i = 0; i < 2 && ends[i] != NONE; i++) {
            uint32_t *first = member->type == CONSTRAINT_GEAR
                                  ? &model->constraints.items[ends[i]].first_gear
                                  : &model->parts.items[ends[i]].first_constraint;
            visit(&(list){model, kind, ends[i], first}, slot);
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
