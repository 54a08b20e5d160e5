/* Puts a fragment into a world, under ids and names that are free there. */
#include "document/insert.h"

#include "document/references.h"
#include "prefabs/wholes.h"

#include <formats/list.h>

typedef struct id_mapping {
    cairn_id old_id, new_id;
    const char *name;
} id_mapping;

typedef struct inserter {
    fragment *piece;
    draft *plan;
    arena *memory;
    byte_buffer inserted[ITEM_KIND_COUNT]; /* by ascending old id */
    cairn_value renamed[ITEM_KIND_COUNT];  /* records, from old name to new */
    const cairn_id *originals;             /* as prefab_find_originals gives them */
} inserter;

/* Layers */

/* A layer that the world has stays as it is. A new one collides with the same layers as in the
 * fragment, as far as the world has them. */
static void insert_layers(const inserter *work) {
    const cairn_value *wanted = work->piece->layers;
    cairn_value present =
        value_or(context_inspect_table(work->plan->sim, work->memory, CAIRN_LAYERS), EMPTY_RECORD);
    FOR_EACH_VALUE (part, &work->piece->objects[ITEM_PART]) {
        const char *layer = text_of(part, "layer");
        if (value_get(&present, layer) || !value_get(wanted, layer))
            continue;
        cairn_command set = {CAIRN_OP_SET, CAIRN_SUBJECT_LAYER, .name = layer,
                             .values = EMPTY_LIST};
        value_set(work->memory, &present, layer, EMPTY_LIST);
        FOR_EACH_VALUE (other, &present)
            if (layer_lists(wanted, layer, other->key) || layer_lists(wanted, other->key, layer))
                value_add(work->memory, &set.values, NULL, VALUE_TEXT(other->key));
        draft_command(work->plan, &set);
    }
}

/* Names and ids */

static void rename_object(inserter *work, item_kind kind, cairn_value *object, const char *name) {
    value_add(work->memory, &work->renamed[kind], text_of(object, "name"), VALUE_TEXT(name));
    value_set(work->memory, object, "name", VALUE_TEXT(name));
}

static void assign_id_and_name(inserter *work, item_kind kind, cairn_value *object) {
    id_mapping entry = {id_of(object, "id"), draft_reserve_id(work->plan, kind), NULL};
    value_set(work->memory, object, "id", VALUE_INTEGER(entry.new_id));
    if (*text_of(object, "name")) {
        entry.name = draft_reserve_name(work->plan, kind, text_of(object, "name"));
        rename_object(work, kind, object, entry.name);
    }
    LIST_ADD(&work->inserted[kind], entry);
}

/* What is not in the fragment is in the world already, and keeps its id. */
static cairn_value remap_reference(void *context, item_kind kind, const cairn_value *target) {
    const inserter *work = context;
    if (kind == ITEM_RESOURCE && value_text(target))
        return value_or(value_get(&work->renamed[kind], target->text), *target);
    const byte_buffer *list = &work->inserted[kind];
    const id_mapping *found =
        find_id(list->data, LIST_COUNT(list, id_mapping), sizeof *found, value_id(target));
    if (!found)
        return *target;
    return found->name ? VALUE_TEXT(found->name) : VALUE_INTEGER(found->new_id);
}

static void remap(inserter *work, cairn_value *object, const char *key, item_kind kind) {
    const cairn_value *target = value_get(object, key);
    if (target)
        value_set(work->memory, object, key, remap_reference(work, kind, target));
}

/* Objects */

/* The name of a resource with the same content, or NULL. */
static const char *find_duplicate(const draft *plan, const cairn_value *resource) {
    const char *data = text_of(resource, "data");
    size_t size = strlen(data);
    byte_buffer present =
        scene_resources(plan->sim->tables.scenes, plan->sim->view->scene, plan->memory);
    FOR_EACH_IN (cairn_resource_info, candidate, &present) {
        if (candidate->stored_bytes != size)
            continue;
        const cairn_value *other = draft_inspect(plan, (item){ITEM_RESOURCE, candidate->id});
        if (!strcmp(text_of(other, "data"), data) &&
            id_of(other, "width") == id_of(resource, "width"))
            return candidate->name;
    }
    return NULL;
}

static void insert_resource(inserter *work, cairn_value resource) {
    const char *duplicate = find_duplicate(work->plan, &resource);
    if (duplicate) {
        rename_object(work, ITEM_RESOURCE, &resource, duplicate);
        return;
    }
    assign_id_and_name(work, ITEM_RESOURCE, &resource);
    draft_add(work->plan, ITEM_RESOURCE, resource);
}

static void insert_constraints(inserter *work, bool gears) {
    EDIT_EACH_VALUE (constraint, work->memory, &work->piece->objects[ITEM_CONSTRAINT]) {
        if (gears != !strcmp(text_of(constraint, "type"), "gear"))
            continue;
        remap(work, constraint, "a", gears ? ITEM_CONSTRAINT : ITEM_PART);
        remap(work, constraint, "b", gears ? ITEM_CONSTRAINT : ITEM_PART);
        draft_add(work->plan, ITEM_CONSTRAINT, *constraint);
    }
}

static void make_follow(const inserter *work, cairn_value *entity, cairn_id original) {
    if (value_is_true(value_get(entity, "prefab")))
        value_remove(work->memory, entity,
                     "visible"); /* a hidden source still has visible copies */
    value_remove(work->memory, entity, "prefab");
    value_remove(work->memory, entity, "locked");
    value_set(work->memory, entity, "follows", VALUE_INTEGER(original));
}

/* A parent may come after its child, so the tree is joined up once all are there. */
static void insert_entities(inserter *work) {
    cairn_value *entities = &work->piece->objects[ITEM_ENTITY];
    EDIT_EACH_VALUE (entity, work->memory, entities) {
        references_map(work->memory, entity, remap_reference, work);
        references_rename_in_scripts(work->memory, entity, work->renamed);
        if (work->originals && work->originals[entity - entities->items])
            make_follow(work, entity, work->originals[entity - entities->items]);
        cairn_value orphan = *entity;
        value_remove(work->memory, &orphan, "parent");
        draft_add(work->plan, ITEM_ENTITY, orphan);
    }
    FOR_EACH_VALUE (entity, entities)
        if (value_get(entity, "parent"))
            draft_set(work->plan, (item){ITEM_ENTITY, id_of(entity, "id")},
                      RECORD_OF(work->memory, {"parent", *value_get(entity, "parent")}));
}

static inserter start_inserting(fragment *piece, draft *plan) {
    inserter work = {.piece = piece, .plan = plan, .memory = plan->memory};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        work.inserted[kind].memory = work.memory;
        work.renamed[kind] = EMPTY_RECORD;
    }
    return work;
}

void insert_resources_of(fragment *piece, draft *plan, cairn_value *entity) {
    inserter work = start_inserting(piece, plan);
    FOR_EACH_VALUE (resource, &piece->objects[ITEM_RESOURCE])
        insert_resource(&work, *resource);
    references_map(work.memory, entity, remap_reference, &work);
}

void fragment_insert(fragment *piece, draft *plan) {
    inserter work = start_inserting(piece, plan);
    work.originals = prefab_find_originals(plan->sim, plan->memory, &piece->objects[ITEM_ENTITY]);
    for (item_kind kind = 0; kind < ITEM_RESOURCE; kind++)
        EDIT_EACH_VALUE (object, work.memory, &piece->objects[kind])
            assign_id_and_name(&work, kind, object);

    insert_layers(&work);
    FOR_EACH_VALUE (part, &piece->objects[ITEM_PART])
        draft_add(plan, ITEM_PART, *part);
    insert_constraints(&work, false);
    insert_constraints(&work, true);
    EDIT_EACH_VALUE (force, work.memory, &piece->objects[ITEM_FORCE]) {
        remap(&work, force, "part", ITEM_PART);
        draft_add(plan, ITEM_FORCE, *force);
    }
    FOR_EACH_VALUE (resource, &piece->objects[ITEM_RESOURCE])
        insert_resource(&work, *resource);
    insert_entities(&work);
}
