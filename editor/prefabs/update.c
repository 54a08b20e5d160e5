#include "prefabs/update.h"

#include "document/references.h"
#include "prefabs/twins.h"

#include <formats/list.h>

typedef struct updater {
    draft *plan;
    arena *memory;
    const selection *spared;
    twins pairs;
    fragment was, is;                   /* as the revision's, but where the copy stands */
    cairn_value names[ITEM_KIND_COUNT]; /* records, from the source's name to the copy's */
} updater;

/* From the source's place to the copy's. False if the copy has no part left to tell by. */
static bool find_motion(const updater *work, const revision *change, dtransform *motion) {
    FOR_EACH_IN (cairn_id, landmark, &change->landmarks) {
        cairn_id copy = twins_copy_of(&work->pairs, ITEM_PART, *landmark);
        if (!copy)
            continue;
        *motion =
            dtransform_carried(DTRANSFORM_IDENTITY,
                               pose_from_value(fragment_find(change->before, ITEM_PART, *landmark)),
                               world_part_pose(work->plan->sim, copy));
        return true;
    }
    return false;
}

/* Entities keep their transforms, since each is placed within a part or within the root. */
static fragment moved(fragment objects, dtransform motion) {
    cairn_value entities = objects.objects[ITEM_ENTITY];
    objects.objects[ITEM_ENTITY] = EMPTY_LIST;
    fragment_move(&objects, motion);
    objects.objects[ITEM_ENTITY] = entities;
    fragment_turn_launches(&objects, motion);
    return objects;
}

static bool is_added(const updater *work, item_kind kind, const cairn_value *object) {
    return !fragment_find(&work->was, kind, id_of(object, "id"));
}

/* Whether the copy has all that the object hangs on. */
static bool has_its_ends(const updater *work, item_kind kind, const cairn_value *object) {
    static const char *const keys[] = {"a", "b", "part"};
    item_kind ends = is_gear(object) ? ITEM_CONSTRAINT : ITEM_PART;
    FOR_EACH_OF (key, keys, kind == ITEM_PART ? 0 : COUNT_OF(keys)) {
        const twin *end = twins_find(&work->pairs, ends, id_of(object, *key));
        if (end && !end->copy)
            return false;
    }
    return true;
}

static void reserve(updater *work, item_kind kind, const cairn_value *object) {
    twin *pair = twins_find(&work->pairs, kind, id_of(object, "id"));
    if (!pair || !is_added(work, kind, object) || !has_its_ends(work, kind, object))
        return;
    pair->copy = draft_reserve_id(work->plan, kind);
    if (*text_of(object, "name"))
        pair->name = draft_reserve_name(work->plan, kind, text_of(object, "name"));
}

/* Gives each added object a twin, so that others can refer to it before it is drafted. */
static void reserve_additions(updater *work) {
    for (item_kind kind = 0; kind < ITEM_RESOURCE; kind++) {
        FOR_EACH_VALUE (object, &work->is.objects[kind])
            if (is_added(work, kind, object))
                LIST_ADD(&work->pairs.of_kind[kind], ((twin){.original = id_of(object, "id")}));
        LIST_SORT(&work->pairs.of_kind[kind], twin, compare_ids);
        for (int gears = 0; gears < 2; gears++)
            FOR_EACH_VALUE (object, &work->is.objects[kind])
                if (gears == is_gear(object))
                    reserve(work, kind, object);
    }
}

static void list_names(updater *work) {
    const cairn_simulation_view *view = work->plan->sim->view;
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++) {
        work->names[kind] = EMPTY_RECORD;
        FOR_EACH_IN (twin, pair, &work->pairs.of_kind[kind]) {
            const char *name = view->physics->name(view->world, pair->original);
            if (name && pair->name)
                value_add(work->memory, &work->names[kind], name, VALUE_TEXT(pair->name));
        }
    }
}

/* What lies outside the source is the same for the copy. */
static cairn_value refer_to_twin(void *context, item_kind kind, const cairn_value *target) {
    const twin *pair = twins_find(&((const updater *)context)->pairs, kind, value_id(target));
    return !pair ? *target : pair->copy ? VALUE_INTEGER(pair->copy) : VALUE_NULL;
}

/* One of the source's objects, as the copy would have it. */
static cairn_value translated(updater *work, item_kind kind, cairn_value object) {
    static const char *const keys[] = {"a", "b", "part"};
    if (kind == ITEM_ENTITY) {
        references_map(work->memory, &object, refer_to_twin, work);
        references_rename_in_scripts(work->memory, &object, work->names);
        return object;
    }
    item_kind ends = is_gear(&object) ? ITEM_CONSTRAINT : ITEM_PART;
    FOR_EACH_OF (key, keys, COUNT_OF(keys))
        if (value_get(&object, *key))
            value_set(work->memory, &object, *key,
                      refer_to_twin(work, ends, value_get(&object, *key)));
    return object;
}

static void add_twin(updater *work, item_kind kind, const cairn_value *original) {
    const twin *pair = twins_find(&work->pairs, kind, id_of(original, "id"));
    if (!pair || !pair->copy || !is_added(work, kind, original))
        return;
    cairn_value object = translated(work, kind, *original);
    value_set(work->memory, &object, "id", VALUE_INTEGER(pair->copy));
    if (pair->name)
        value_set(work->memory, &object, "name", VALUE_TEXT(pair->name));
    if (kind == ITEM_ENTITY) {
        value_set(work->memory, &object, "follows", VALUE_INTEGER(pair->original));
        value_remove(work->memory, &object, "parent"); /* which may not have been added yet */
    }
    draft_add(work->plan, kind, object);
}

static void set_twin(updater *work, item_kind kind, const cairn_value *original) {
    const cairn_value *old = fragment_find(&work->was, kind, id_of(original, "id"));
    item target = {kind, twins_copy_of(&work->pairs, kind, id_of(original, "id"))};
    if (!old || !target.id || selection_has(work->spared, target) ||
        !has_its_ends(work, kind, original))
        return;
    cairn_value was = translated(work, kind, *old), is = translated(work, kind, *original);
    cairn_value patch = revision_patch(work->memory, kind, &was, &is);
    if (value_is(value_get(&patch, "parent"), CAIRN_VALUE_NULL))
        value_remove(work->memory, &patch, "parent"); /* it stays within the copy */
    if (patch.count)
        draft_set(work->plan, target, patch);
}

static void add_and_set(updater *work, item_kind kind, bool gears) {
    FOR_EACH_VALUE (object, &work->is.objects[kind])
        if (gears == is_gear(object))
            add_twin(work, kind, object);
    FOR_EACH_VALUE (object, &work->is.objects[kind])
        if (gears == is_gear(object))
            set_twin(work, kind, object);
}

static void give_parents(updater *work, cairn_id copy_root) {
    FOR_EACH_VALUE (entity, &work->is.objects[ITEM_ENTITY]) {
        item target = {ITEM_ENTITY, twins_copy_of(&work->pairs, ITEM_ENTITY, id_of(entity, "id"))};
        cairn_id parent = twins_copy_of(&work->pairs, ITEM_ENTITY, id_of(entity, "parent"));
        if (target.id && is_added(work, ITEM_ENTITY, entity))
            draft_set(
                work->plan, target,
                RECORD_OF(work->memory, {"parent", VALUE_INTEGER(parent ? parent : copy_root)}));
    }
}

/* The twin of an object that the source has lost, or zero. */
static cairn_id doomed_twin(const updater *work, item_kind kind, const cairn_value *old) {
    cairn_id id = id_of(old, "id");
    return fragment_find(&work->is, kind, id) ? 0 : twins_copy_of(&work->pairs, kind, id);
}

static void remove_twins(updater *work, item_kind kind, bool gears) {
    FOR_EACH_VALUE (old, &work->was.objects[kind])
        if (gears == is_gear(old) && doomed_twin(work, kind, old))
            draft_remove(work->plan, (item){kind, doomed_twin(work, kind, old)});
}

/* An entity takes its descendants with it, and removing one twice fails. So each is first taken out
 * of its parent, in whatever way the user has rearranged the copy. */
static void remove_entities(updater *work) {
    FOR_EACH_VALUE (old, &work->was.objects[ITEM_ENTITY])
        if (doomed_twin(work, ITEM_ENTITY, old))
            draft_set(work->plan, (item){ITEM_ENTITY, doomed_twin(work, ITEM_ENTITY, old)},
                      RECORD_OF(work->memory, {"parent", VALUE_NULL}));
    remove_twins(work, ITEM_ENTITY, false);
}

void prefab_update_copy(draft *plan, const census *taken, const revision *change,
                        cairn_id copy_root, const selection *spared) {
    updater work = {.plan = plan,
                    .memory = plan->memory,
                    .spared = spared,
                    .pairs = twins_pair(taken, change->before, copy_root)};
    dtransform motion;
    cairn_entity_info root;
    if (!plan->sim->tables.scenes->read_entity(plan->sim->view->scene, copy_root, &root) ||
        !find_motion(&work, change, &motion))
        return;
    work.was = moved(change->was, motion);
    work.is = moved(change->is, motion);
    reserve_additions(&work);
    list_names(&work);

    /* Old joints go first, since a new one might close a loop with them. */
    remove_twins(&work, ITEM_CONSTRAINT, true);
    remove_twins(&work, ITEM_CONSTRAINT, false);
    remove_twins(&work, ITEM_FORCE, false);
    add_and_set(&work, ITEM_PART, false);
    add_and_set(&work, ITEM_CONSTRAINT, false);
    add_and_set(&work, ITEM_CONSTRAINT, true);
    add_and_set(&work, ITEM_FORCE, false);
    add_and_set(&work, ITEM_ENTITY, false);
    give_parents(&work, copy_root);
    remove_entities(&work);
    remove_twins(&work, ITEM_PART, false);
}
