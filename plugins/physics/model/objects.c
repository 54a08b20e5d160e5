#include "model/objects.h"

#include "model/links.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/text.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void model_start(model *model) {
    draft standard;
    draft_start(&standard, &settings_family, 0);
    model->settings = standard.settings;
    draft_start(&standard, &part_family, 0);
    model->standard_part = standard.part;
    model->next_id = 1;
    layers_start(&model->layers);
    layers_fill_matrix(&model->layers, model->layer_meets);
}

bool model_check_count(cairn_kind kind, size_t count, cairn_error *error) {
    return count <= MOST_OBJECTS ||
           error_set(error, "a world has at most %d %s", MOST_OBJECTS, family_of(kind)->plural);
}

bool model_reserve(cairn_world *world, cairn_kind kind, size_t count, cairn_error *error) {
    model *model = &world->model;
    if (!model_check_count(kind, count, error))
        return false;
    lookup_reserve(&world->heap, &model->catalogues[kind].by_id, count);
    if (kind == CAIRN_PART)
        ARRAY_RESERVE(&world->heap, model->parts, count);
    else if (kind == CAIRN_CONSTRAINT)
        ARRAY_RESERVE(&world->heap, model->constraints, count);
    else
        ARRAY_RESERVE(&world->heap, model->forces, count);
    return true;
}

void *object_at(const model *model, cairn_kind kind, uint32_t slot) {
    if (kind == CAIRN_PART)
        return &model->parts.items[slot];
    if (kind == CAIRN_CONSTRAINT)
        return &model->constraints.items[slot];
    return &model->forces.items[slot];
}

void draft_object(draft *draft, const cairn_world *world, cairn_kind kind, uint32_t slot) {
    if (kind == CAIRN_PART) {
        part present = world_part(world, slot);
        draft_copy(draft, &part_family, &present);
    } else {
        draft_copy(draft, family_of(kind), object_at(&world->model, kind, slot));
    }
}

cairn_id object_id(const model *model, cairn_kind kind, uint32_t slot) {
    return *(const cairn_id *)property_member(&id_property, object_at(model, kind, slot));
}

const char *object_name(const model *model, cairn_kind kind, uint32_t slot) {
    return property_text(&name_property, object_at(model, kind, slot));
}

uint32_t object_find(const model *model, cairn_kind kind, const char *name) {
    uint64_t key = lookup_text_key(name);
    uint32_t cursor = 0, slot;
    do
        slot = lookup_next(&model->catalogues[kind].by_name, key, &cursor);
    while (slot != NONE && strcmp(object_name(model, kind, slot), name) != 0);
    return slot;
}

uint32_t object_require(const model *model, cairn_kind kind, const char *name, cairn_error *error) {
    uint32_t found = object_find(model, kind, name);
    if (found == NONE) {
        word_hint hint = {.given = name};
        uint32_t slots = object_count(model, kind) + model->catalogues[kind].free_slots.count;
        for (uint32_t slot = 0; slot < slots && slot < MOST_HINT_CANDIDATES; slot++)
            if (object_name(model, kind, slot))
                hint_offer(&hint, object_name(model, kind, slot));
        hint_refuse(&hint, family_of(kind)->noun, error);
    }
    return found;
}

uint32_t object_require_id(const model *model, cairn_kind kind, cairn_id id, cairn_error *error) {
    uint32_t slot = lookup_find(&model->catalogues[kind].by_id, id);
    if (slot == NONE)
        error_set(error, "no %s has the id %" PRIu64, family_of(kind)->noun, id);
    return slot;
}

uint32_t object_find_id(const model *model, cairn_id id, cairn_kind *kind) {
    for (*kind = CAIRN_PART;; ++*kind) {
        uint32_t slot = lookup_find(&model->catalogues[*kind].by_id, id);
        if (slot != NONE || *kind == CAIRN_FORCE)
            return slot;
    }
}

roster_list objects_in_order(cairn_world *world, cairn_kind kind) {
    return roster_read(&world->heap, &world->model.catalogues[kind].order);
}

label make_label(const char *noun, const char *name, cairn_id id) {
    label made;
    if (name)
        snprintf(made.text, sizeof made.text, "%s %s", noun, text_quote(name).text);
    else
        snprintf(made.text, sizeof made.text, "%s %" PRIu64, noun, id);
    return made;
}

label object_label(const model *model, cairn_kind kind, uint32_t slot) {
    return make_label(family_of(kind)->noun, object_name(model, kind, slot),
                      object_id(model, kind, slot));
}

/* Where the object points to a text or a list, if `other` does not point to the same; else NULL. */
static void **unshared_pointer(const property *property, const void *object, const void *other) {
    if (property->type != CAIRN_PROPERTY_TEXT &&
        (property->type != CAIRN_PROPERTY_LIST || property->flags & CAIRN_PROPERTY_IN_PLACE))
        return NULL;
    void **member = property_member(property, object);
    return *member != *(void **)property_member(property, other) ? member : NULL;
}

/* Gives the object its own copy of each text and list that is not `other`'s too. */
static void keep_borrowed(cairn_world *world, const schema *schema, void *object,
                          const void *other) {
    FOR_EACH_PROPERTY (each, schema->properties) {
        void **member = unshared_pointer(each, object, other);
        if (!member)
            continue;
        if (each->type == CAIRN_PROPERTY_TEXT) {
            *member = (void *)string_keep(&world->heap, &world->model.strings, *member);
        } else {
            size_t size = property_list(each, object).count * property_size(each);
            *member = size ? memcpy(heap_allocate(&world->heap, size), *member, size) : NULL;
        }
    }
}

/* Releases each text and list that is not `other`'s too. */
static void release_kept(cairn_world *world, const schema *schema, const void *object,
                         const void *other) {
    FOR_EACH_PROPERTY (each, schema->properties) {
        void **member = unshared_pointer(each, object, other);
        if (!member)
            continue;
        if (each->type == CAIRN_PROPERTY_TEXT)
            string_release(&world->model.strings, *member);
        else
            heap_release(&world->heap, *member);
    }
}

static void attach(cairn_world *world, cairn_kind kind, uint32_t slot) {
    const char *name = object_name(&world->model, kind, slot);
    if (name)
        lookup_add(&world->heap, &world->model.catalogues[kind].by_name, lookup_text_key(name),
                   slot);
    links_make(world, kind, slot);
}

static void detach(cairn_world *world, cairn_kind kind, uint32_t slot) {
    const char *name = object_name(&world->model, kind, slot);
    if (name)
        lookup_remove(&world->model.catalogues[kind].by_name, lookup_text_key(name), slot);
    links_break(world, kind, slot);
}

static bool is_moving_part(const model *model, cairn_kind kind, uint32_t slot) {
    return kind == CAIRN_PART && model->parts.items[slot].motion_type != MOTION_STATIC;
}

/* With NONE, the part has ceased to be one that moves. */
static void note_moving(cairn_world *world, cairn_id id, uint32_t slot) {
    roster_note(&world->heap, &world->model.moving_parts, id, slot);
    world->model.moving_part_count += slot == NONE ? -1 : 1;
}

uint32_t object_insert(cairn_world *world, cairn_kind kind, const draft *draft) {
    heap *heap = &world->heap;
    model *model = &world->model;
    catalogue *catalogue = &model->catalogues[kind];
    uint32_t slot = kind == CAIRN_PART ? SLOT_TAKE(heap, model->parts, catalogue->free_slots)
                    : kind == CAIRN_CONSTRAINT
                        ? SLOT_TAKE(heap, model->constraints, catalogue->free_slots)
                        : SLOT_TAKE(heap, model->forces, catalogue->free_slots);
    void *object = memcpy(object_at(model, kind, slot), draft, draft->family->size);
    keep_borrowed(world, draft->schema, object, draft->family->blank);
    attach(world, kind, slot);

    cairn_id id = draft_id(draft);
    lookup_add(heap, &catalogue->by_id, id, slot);
    roster_note(heap, &catalogue->order, id, slot);
    if (is_moving_part(model, kind, slot))
        note_moving(world, id, slot);
    if (model->next_id <= id)
        model->next_id = id + 1;
    return slot;
}

void object_replace(cairn_world *world, cairn_kind kind, uint32_t slot, const draft *draft) {
    model *model = &world->model;
    void *object = object_at(model, kind, slot);
    bool was_moving = is_moving_part(model, kind, slot);
    struct draft kept = *draft;
    keep_borrowed(world, draft->schema, &kept, object);
    detach(world, kind, slot);
    release_kept(world, draft->schema, object, &kept);
    links_carry_over(kind, object, &kept);
    memcpy(object, &kept, draft->family->size);
    attach(world, kind, slot);
    if (is_moving_part(model, kind, slot) != was_moving)
        note_moving(world, draft_id(draft), was_moving ? NONE : slot);
}

void object_erase(cairn_world *world, cairn_kind kind, uint32_t slot) {
    heap *heap = &world->heap;
    model *model = &world->model;
    catalogue *catalogue = &model->catalogues[kind];
    const family *family = family_of(kind);
    void *object = object_at(model, kind, slot);

    cairn_id id = object_id(model, kind, slot);
    lookup_remove(&catalogue->by_id, id, slot);
    roster_note(heap, &catalogue->order, id, NONE);
    if (is_moving_part(model, kind, slot))
        note_moving(world, id, NONE);

    detach(world, kind, slot);
    release_kept(world, family_schema(family, object), object, family->blank);
    memcpy(object, family->blank, family->size);
    *ARRAY_ADD(heap, catalogue->free_slots) = slot;
}
