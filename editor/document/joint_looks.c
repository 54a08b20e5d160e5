#include "document/joint_looks.h"

#include "document/draft.h"
#include "document/joint_entities.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct bare_joint {
    cairn_id part, constraint; /* the part is its b */
} bare_joint;

static int compare_bare_joints(const void *first, const void *second) {
    const bare_joint *a = first, *b = second;
    return a->part != b->part ? compare_ids(a, b) : compare_ids(&a->constraint, &b->constraint);
}

/* Each new entity is a child of its part's, which keeps it out of the top of the tree. */
static void add_hiders(draft *plan, const byte_buffer *joints) {
    arena *memory = plan->memory;
    cairn_id part = 0, parent = 0;
    FOR_EACH_IN (bare_joint, joint, joints) {
        if (joint->part != part)
            parent = context_entity_of(plan->sim, part = joint->part);
        if (!parent)
            parent = draft_add(plan, ITEM_ENTITY, RECORD_OF(memory, {"part", VALUE_INTEGER(part)}));
        draft_add(plan, ITEM_ENTITY,
                  RECORD_OF(memory, {"name", VALUE_TEXT("joint look")},
                            {"parent", VALUE_INTEGER(parent)},
                            {"constraint", VALUE_INTEGER(joint->constraint)},
                            {"visible", VALUE_BOOLEAN(false)}));
    }
}

bool joint_has_look(const char *type) {
    static const char *const drawn[] = {"hinge", "motor",  "ball", "slider", "piston", "suspension",
                                        "rope",  "bungee", "rod",  "spring", "pulley"};
    FOR_EACH_OF (other, drawn, COUNT_OF(drawn))
        if (!strcmp(type, *other))
            return true;
    return false;
}

static bool is_chosen(const draft *plan, const cairn_constraint_state *joint) {
    return joint_has_look(joint->type) &&
           (selection_has(&plan->chosen, (item){ITEM_CONSTRAINT, joint->id}) ||
            selection_has(&plan->chosen, (item){ITEM_PART, joint->a}) ||
            selection_has(&plan->chosen, (item){ITEM_PART, joint->b}));
}

static bool plan_show(draft *plan, cairn_error *error) {
    bool shown = *(const bool *)plan->request;
    byte_buffer constraints = context_constraints(plan->sim, plan->memory);
    byte_buffer entities = joint_entities_list(plan->sim, plan->memory);
    byte_buffer chosen = {.memory = plan->memory}, bare = {.memory = plan->memory};
    FOR_EACH_IN (cairn_constraint_state, joint, &constraints) {
        if (!is_chosen(plan, joint))
            continue;
        LIST_ADD(&chosen, joint->id);
        if (!joint_entities_find(&entities, joint->id))
            LIST_ADD(&bare, ((bare_joint){joint->b, joint->id}));
    }
    FOR_EACH_IN (joint_entity, each, &entities) {
        item target = {ITEM_ENTITY, each->entity};
        if (!ids_have(&chosen, each->constraint))
            continue;
        if (shown && each->only_hides)
            draft_remove(plan, target);
        else
            draft_set(
                plan, target,
                RECORD_OF(plan->memory, {"visible", shown ? VALUE_NULL : VALUE_BOOLEAN(false)}));
    }
    LIST_SORT(&bare, bare_joint, compare_bare_joints);
    if (!shown)
        add_hiders(plan, &bare);
    return chosen.size || error_set(error, "select a joint, or a part that has one");
}

void document_show_joints(document *self, bool shown) {
    document_plan(self, &(edit){plan_show, shown ? "Show joints" : "Hide joints", .request = &shown,
                                .request_size = sizeof shown});
}

bool document_shows_joint(document *self, cairn_id constraint) {
    const catalog_entry *joint =
        snapshot_entry(document_snapshot(self), (item){ITEM_CONSTRAINT, constraint});
    byte_buffer all = document_entities(self);
    FOR_EACH_IN (cairn_entity_info, entity, &all) {
        if (!joint || !(entity->components & CAIRN_COMPONENT_CONSTRAINT))
            continue;
        const cairn_value *text = document_inspect_entity(self, entity->id);
        bool is_its_own = id_of(text, "constraint") == constraint ||
                          (joint->name && !strcmp(text_of(text, "constraint"), joint->name));
        if (is_its_own && value_equal(value_get(text, "visible"), &VALUE_BOOLEAN(false)))
            return false;
    }
    return true;
}

static cairn_id first_environment(const byte_buffer *entities) {
    FOR_EACH_IN (cairn_entity_info, entity, entities)
        if (entity->components & CAIRN_COMPONENT_ENVIRONMENT)
            return entity->id;
    return 0;
}

static bool plan_show_all(draft *plan, cairn_error *error) {
    bool shown = *(const bool *)plan->request;
    arena *memory = plan->memory;
    byte_buffer all = scene_entities(plan->sim->tables.scenes, plan->sim->view->scene, memory);
    item sky = {ITEM_ENTITY, first_environment(&all)};
    cairn_value environment =
        RECORD_OF(memory, {"joints", shown ? VALUE_NULL : VALUE_BOOLEAN(false)});
    (void)error;
    if (sky.id)
        draft_set(plan, sky, RECORD_OF(memory, {"environment", environment}));
    else if (!shown)
        draft_add(plan, ITEM_ENTITY,
                  RECORD_OF(memory, {"name", VALUE_TEXT("sky")}, {"environment", environment}));
    return true;
}

void document_show_all_joints(document *self, bool shown) {
    document_plan(self, &(edit){plan_show_all, shown ? "Show joints" : "Hide joints",
                                .request = &shown, .request_size = sizeof shown});
}

bool document_shows_all_joints(document *self) {
    byte_buffer all = document_entities(self);
    cairn_id sky = first_environment(&all);
    const cairn_value *text = sky ? document_inspect_entity(self, sky) : NULL;
    return !value_equal(value_get(value_get(text, "environment"), "joints"), &VALUE_BOOLEAN(false));
}
