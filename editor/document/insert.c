/* Puts a fragment into a world, under ids and names that are free there. */
#include "document/fragment.h"

#include "document/references.h"
#include "runner/list.h"

typedef struct newcomer {
    cairn_id old_id, new_id;
    const char *name;
} newcomer;

typedef struct inserter {
    fragment *piece;
    draft *plan;
    byte_buffer newcomers[ITEM_KIND_COUNT]; /* by ascending old id */
    json_t *renamed;                        /* {kind: {old: new}} */
} inserter;

/* Layers */

static bool lists(const json_t *layers, const char *layer, const char *other) {
    size_t index;
    json_t *name;
    json_array_foreach (json_object_get(layers, layer), index, name)
        if (!strcmp(json_string_value(name), other))
            return true;
    return false;
}

static void set_layer(draft *plan, const char *name, json_t *collides) {
    draft_command(plan, json_pack("{ssssso}", "op", "set", "layer", name, "collides", collides));
}

/* A layer that the world has stays as it is. A new one meets what it met, of those that exist. */
static void insert_layers(const inserter *work) {
    const json_t *wanted = work->piece->layers;
    json_t *present = context_inspect_table(work->plan->sim, CAIRN_LAYERS), *part, *unused;
    size_t index;
    json_array_foreach (work->piece->objects[ITEM_PART], index, part) {
        const char *layer = text_of(part, "layer"), *other;
        if (json_object_get(present, layer) || !json_object_get(wanted, layer))
            continue;
        json_t *collides = json_array();
        json_object_set_new(present, layer, json_array());
        json_object_foreach (present, other, unused)
            if (lists(wanted, layer, other) || lists(wanted, other, layer))
                json_array_append_new(collides, json_string(other));
        set_layer(work->plan, layer, collides);
    }
    json_decref(present);
}

/* Names and ids */

static void rename_object(inserter *work, item_kind kind, json_t *object, json_t *name) {
    json_object_set(json_object_get(work->renamed, item_key(kind)), text_of(object, "name"), name);
    json_object_set_new(object, "name", name);
}

static void enrol(inserter *work, item_kind kind, json_t *object) {
    newcomer entry = {id_of(object, "id"), draft_reserve_id(work->plan, kind), NULL};
    json_object_set_new(object, "id", id_to_json(entry.new_id));
    if (*text_of(object, "name")) {
        rename_object(work, kind, object,
                      draft_reserve_name(work->plan, kind, text_of(object, "name")));
        entry.name = text_of(object, "name");
    }
    work->plan->failed |= !LIST_ADD(&work->newcomers[kind], entry);
}

/* What is not in the fragment is in the world already, and keeps its id. */
static json_t *refer_to_newcomer(void *context, item_kind kind, json_t *target) {
    const inserter *work = context;
    if (kind == ITEM_RESOURCE) {
        json_t *name = json_object_get(json_object_get(work->renamed, item_key(kind)),
                                       json_string_value(target));
        return json_incref(name ? name : target);
    }
    const byte_buffer *list = &work->newcomers[kind];
    const newcomer *found = find_id(list->data, LIST_COUNT(list, newcomer), sizeof *found,
                                    (cairn_id)json_integer_value(target));
    if (!found)
        return json_incref(target);
    return found->name ? json_string(found->name) : id_to_json(found->new_id);
}

static void remap(inserter *work, json_t *object, const char *key, item_kind kind) {
    json_t *target = json_object_get(object, key);
    if (target)
        json_object_set_new(object, key, refer_to_newcomer(work, kind, target));
}

/* Objects */

/* The name of a resource with the same content, or NULL. */
static json_t *find_twin(const simulation_context *sim, const json_t *resource) {
    const json_t *data = json_object_get(resource, "data");
    byte_buffer present = {0};
    json_t *name = NULL;
    world_resources(sim, &present);
    FOR_EACH (cairn_resource_info, candidate, &present) {
        if (name || candidate->stored_bytes != json_string_length(data))
            continue;
        json_t *other = context_inspect(sim, (item){ITEM_RESOURCE, candidate->id});
        if (json_equal(json_object_get(other, "data"), data) &&
            id_of(other, "width") == id_of(resource, "width"))
            name = json_string(candidate->name);
        json_decref(other);
    }
    buffer_release(&present);
    return name;
}

static void insert_resource(inserter *work, json_t *resource) {
    json_t *twin = find_twin(work->plan->sim, resource);
    if (twin) {
        rename_object(work, ITEM_RESOURCE, resource, twin);
        return;
    }
    enrol(work, ITEM_RESOURCE, resource);
    draft_add(work->plan, ITEM_RESOURCE, json_incref(resource));
}

static void insert_constraints(inserter *work, bool gears) {
    size_t index;
    json_t *constraint;
    json_array_foreach (work->piece->objects[ITEM_CONSTRAINT], index, constraint) {
        if (gears != !strcmp(text_of(constraint, "type"), "gear"))
            continue;
        remap(work, constraint, "a", gears ? ITEM_CONSTRAINT : ITEM_PART);
        remap(work, constraint, "b", gears ? ITEM_CONSTRAINT : ITEM_PART);
        draft_add(work->plan, ITEM_CONSTRAINT, json_incref(constraint));
    }
}

/* A parent may come after its child, so the tree is joined up once all are there. */
static void insert_entities(inserter *work) {
    json_t *entities = work->piece->objects[ITEM_ENTITY], *entity;
    size_t index;
    json_array_foreach (entities, index, entity) {
        references_map(entity, refer_to_newcomer, work);
        references_rename_in_scripts(entity, work->renamed);
        json_t *orphan = json_copy(entity);
        json_object_del(orphan, "parent");
        draft_add(work->plan, ITEM_ENTITY, orphan);
    }
    json_array_foreach (entities, index, entity)
        if (json_object_get(entity, "parent"))
            draft_set(work->plan, (item){ITEM_ENTITY, id_of(entity, "id")},
                      json_pack("{sO}", "parent", json_object_get(entity, "parent")));
}

void fragment_insert(fragment *piece, draft *plan) {
    inserter work = {.piece = piece, .plan = plan, .renamed = json_object()};
    size_t index;
    json_t *object;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        json_object_set_new(work.renamed, item_key(kind), json_object());
    for (item_kind kind = 0; kind < ITEM_RESOURCE; kind++)
        json_array_foreach (piece->objects[kind], index, object)
            enrol(&work, kind, object);

    insert_layers(&work);
    json_array_foreach (piece->objects[ITEM_PART], index, object)
        draft_add(plan, ITEM_PART, json_incref(object));
    insert_constraints(&work, false);
    insert_constraints(&work, true);
    json_array_foreach (piece->objects[ITEM_FORCE], index, object) {
        remap(&work, object, "part", ITEM_PART);
        draft_add(plan, ITEM_FORCE, json_incref(object));
    }
    json_array_foreach (piece->objects[ITEM_RESOURCE], index, object)
        insert_resource(&work, object);
    insert_entities(&work);

    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        buffer_release(&work.newcomers[kind]);
    json_decref(work.renamed);
}
