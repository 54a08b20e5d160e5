/* An entity's scale cannot shear or mirror, and a part has none. So the tree of entities is rigid,
 * and a node's whole scale goes to its model: as a scale where it can, and else into the mesh. */
#include "gltf/read/entities.h"

#include "gltf/read/fixtures.h"
#include "gltf/read/ledger.h"
#include "gltf/read/materials.h"
#include "gltf/read/nodes.h"
#include "gltf/read/primitives.h"

#define MOST_ENTITIES 2000000
#define DEEPEST 60 /* of the scene's 64 levels, which leaves room for a node's models */
#define LEAST_SCALE 1e-6
#define GREATEST_SCALE 1e6
#define UNSCALED 1e-9 /* far above a double's rounding, and too small to see */

typedef struct entity {
    cairn_id id;
    cairn_value record;
    const cairn_value *kept; /* what Cairn wrote for it, or NULL */
    struct entity *parent, *next;
    int depth;
    dtransform pose;
    const part *carrier;
} entity;

typedef struct job {
    reader *self;
    entity *first, *last, *top;
    size_t count;
    material *materials; /* the file's, and then the default one */
    double daylight;
    bool hides_colliders;
} job;

static void set(job *work, entity *subject, const char *key, cairn_value value) {
    value_set(work->self->memory, &subject->record, key, value);
}

/* In its parent's place. `parent` and `kept` may be NULL, and so is the result after a failure. */
static entity *add_entity(job *work, entity *parent, const cairn_value *kept) {
    reader *self = work->self;
    if (++work->count > MOST_ENTITIES)
        refuse(&self->file, NULL, "the entities are past the limit of %d", MOST_ENTITIES);
    entity *made = is_good(self) ? arena_allocate(self->memory, sizeof *made) : NULL;
    if (!made)
        return NULL;
    *made = (entity){ledger_give_id(self, ENTITY_IDS, kept),
                     RECORD_WITHOUT(self->memory, kept, "id", "name", "parent", "part"),
                     kept,
                     parent,
                     .depth = parent ? parent->depth + 1 : 0,
                     .pose = parent ? parent->pose : DTRANSFORM_IDENTITY,
                     .carrier = parent ? parent->carrier : NULL};
    *(work->first ? &work->last->next : &work->first) = made;
    work->last = made;
    return made;
}

static void set_in_transform(job *work, entity *subject, const char *key, cairn_value value) {
    cairn_value local = value_or(value_get(&subject->record, "transform"), EMPTY_RECORD);
    value_set(work->self->memory, &local, key, value);
    set(work, subject, "transform", local);
}

static void put_on_part(job *work, entity *subject, part *carrier) {
    set(work, subject, "part", VALUE_INTEGER(carrier->id));
    subject->carrier = carrier;
    subject->pose = carrier->node->pose;
    carrier->has_entity = true;
}

/* Models */

static const material *material_of(job *work, const cairn_value *primitive) {
    document *file = &work->self->file;
    const cairn_value *json = get_item(file, primitive, "material", MATERIALS);
    material *known = &work->materials[json ? index_of(file, json, MATERIALS)
                                            : value_count(file->lists[MATERIALS])];
    if (!known->record.type)
        *known = material_read(work->self, json);
    return known;
}

/* What Cairn made the mesh from: "part" for the shape of the node's own part, or a built-in model's
 * shape. "" for any other mesh. */
static const char *origin_of_mesh(const reader *self, const node *owner, const cairn_value *mesh) {
    const char *origin = self->own ? text_or(extras_of(mesh), "shape", "") : "";
    bool is_stale = !strcmp(origin, "part") && !(owner->first_part && owner->first_part->is_sealed);
    return is_stale ? "" : origin;
}

/* The mesh keeps only the signs of a scale, so that nodes of all sizes share it. */
static dmat3 split_stretch(dmat3 stretch, dvec3 *scale) {
    if (!basis_is_scale(stretch, scale)) {
        *scale = DVEC3_ONE;
        return stretch;
    }
    dvec3 signs = {copysign(1, scale->x), copysign(1, scale->y), copysign(1, scale->z)};
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(scale, axis) =
            dclamp(fabs(dvec3_at(*scale, axis)), LEAST_SCALE, GREATEST_SCALE);
    return basis_of_scale(signs);
}

/* One entity has the first primitive, and its children have the others. */
static void add_models(job *work, const node *owner, const cairn_value *mesh) {
    reader *self = work->self;
    const cairn_value *primitives = get_list(&self->file, mesh, "primitives", CAIRN_VALUE_RECORD);
    const char *origin = origin_of_mesh(self, owner, mesh);
    if (!strcmp(origin, "part")) {
        set(work, owner->entity, "material", material_of(work, value_at(primitives, 0))->record);
        return;
    }
    dvec3 scale;
    dmat3 baked = split_stretch(owner->stretch, &scale);
    bool is_scaled = dvec3_distance(scale, DVEC3_ONE) > UNSCALED;
    entity *first = NULL;
    spend_elements(self, owner->json, true, value_count(primitives));
    for (size_t i = 0; is_good(self) && i < value_count(primitives); i++) {
        const material *look = material_of(work, value_at(primitives, i));
        const char *name =
            *origin ? origin : resources_mesh(self, mesh, value_at(primitives, i), baked, look->uv);
        if (!name)
            continue;
        entity *holder = first ? add_entity(work, first, NULL)
                         : is_scaled && owner->has_child_entity
                             ? add_entity(work, owner->entity, NULL)
                             : owner->entity;
        if (!holder)
            return;
        set(work, holder, "model",
            RECORD_OF(self->memory, {*origin ? "shape" : "mesh", VALUE_TEXT(name)}));
        set(work, holder, "material", look->record);
        if (!first && is_scaled)
            set_in_transform(work, holder, "scale", vector_value(self->memory, scale));
        first = first ? first : holder;
    }
}

/* The tree */

static const cairn_value *kept_entity(const node *subject) {
    const cairn_value *kept = value_get(subject->own, "entity");
    return value_is(kept, CAIRN_VALUE_RECORD) ? kept : NULL;
}

/* Cairn writes the entity of a part below that part's node, whatever its parent. */
static bool names_its_part(const node *subject) {
    return subject->carrier && value_is_true(value_get(kept_entity(subject), "part"));
}

static bool has_content(reader *self, const node *subject) {
    document *file = &self->file;
    const cairn_value *mesh = get_item(file, subject->json, "mesh", MESHES);
    if (kept_entity(subject))
        return true;
    if (subject->first_part && subject->first_part->is_sealed) {
        const cairn_value *paint =
            get_item(file, value_at(value_get(mesh, "primitives"), 0), "material", MATERIALS);
        return mesh && !value_get(extras_of(paint), "default");
    }
    if (fixtures_kept(self, subject).type || value_get(subject->own, "tether"))
        return false;
    return !subject->is_joint_end || mesh || subject->first_part ||
           value_find(subject->json, "camera") || get_extension(file, subject->json, LIGHTS);
}

static void choose_nodes(reader *self) {
    for (size_t i = LIST_COUNT(&self->order, node *); i-- > 0;) {
        node *each = LIST_ITEMS(&self->order, node *)[i];
        each->needs_entity = each->has_child_entity || has_content(self, each);
        if (each->parent && each->needs_entity && !names_its_part(each))
            each->parent->has_child_entity = true;
    }
}

static void place(job *work, entity *subject, const node *owner) {
    arena *memory = work->self->memory;
    if (owner->carrier &&
        (owner->carrier != subject->carrier || owner->first_part || names_its_part(owner)))
        put_on_part(work, subject, owner->carrier);
    dtransform local = dtransform_relative(subject->pose, owner->pose);
    subject->pose = owner->pose;
    if (dvec3_length(local.position) > UNSCALED)
        set_in_transform(work, subject, "position", vector_value(memory, local.position));
    if (dvec3_length(dquat_vector(local.rotation)) > UNSCALED)
        set_in_transform(work, subject, "rotation", rotation_value(memory, local.rotation));
}

static void read_node(job *work, node *owner, entity *parent) {
    reader *self = work->self;
    document *file = &self->file;
    const cairn_value *kept = kept_entity(owner);
    while (parent && parent->depth >= DEEPEST) {
        losses_add(&file->lost, label_of_node(self, owner),
                   "what lies deeper in the tree than 60 is moved up");
        parent = parent->parent;
    }
    entity *made = owner->entity =
        add_entity(work, names_its_part(owner) ? work->top : parent, kept);
    if (!made)
        return;
    /* The node of a part that Cairn wrote has the part's name. */
    bool is_kept_part = owner->first_part && owner->first_part->is_sealed;
    ledger_name(
        self, CAIRN_SUBJECT_ENTITY,
        text_or(kept, "name", is_kept_part ? NULL : get_text(file, owner->json, "name", NULL)),
        &made->record);
    place(work, made, owner);
    value_merge(self->memory, &made->record, fixtures_read(self, owner, work->daylight));
    if (!get_flag(file, get_extension(file, owner->json, NODE_VISIBILITY), "visible", true))
        set(work, made, "visible", VALUE_BOOLEAN(false));
    const cairn_value *mesh = get_item(file, owner->json, "mesh", MESHES);
    if (mesh)
        add_models(work, owner, mesh);
    /* Clear paint hides the part's shape, and leaves the entity's children in sight. */
    if (value_get(&made->record, "part") && !value_get(&made->record, "material") &&
        !owner->carrier->is_sealed && (work->hides_colliders || owner->carrier->is_marker))
        set(work, made, "material",
            RECORD_OF(self->memory,
                      {"color", value_of_doubles(self->memory, (double[]){1, 1, 1, 0}, 4)}));
}

/* A piece is drawn, or hidden, as its parent's part is. */
static void add_other_parts(job *work) {
    for (part *each = work->self->parts; each; each = each->next) {
        const part *first = each->node->first_part;
        bool is_piece = first && first == each->node->carrier &&
                        first->is_sensor == each->is_sensor && !each->is_marker;
        if (each->has_entity || each->is_sealed ||
            !(is_piece || work->hides_colliders || each->is_marker))
            continue;
        entity *made = add_entity(work, each->node->entity ? each->node->entity : work->top, NULL);
        if (!made)
            return;
        put_on_part(work, made, each);
        set(work, made, is_piece ? "piece" : "visible", VALUE_BOOLEAN(is_piece));
    }
}

/* What only Cairn's extras hold */

static void restore_bindings(reader *self, cairn_value *bindings) {
    static const cairn_subject subjects[] = {CAIRN_SUBJECT_CONSTRAINT, CAIRN_SUBJECT_FORCE};
    EDIT_EACH_VALUE (binding, self->memory, bindings)
        for (size_t i = 0; i < COUNT_OF(subjects); i++) {
            const char *key = command_subject_name(subjects[i]);
            const cairn_value *target = value_find(binding, key);
            if (value_text(target))
                value_set(self->memory, binding, key,
                          VALUE_TEXT(ledger_find_name(self, subjects[i], target->text)));
            else if (value_integer(target) > 0)
                value_set(self->memory, binding, key,
                          VALUE_INTEGER(value_id(target) + self->ids[PHYSICS_IDS].base));
        }
}

static void finish(job *work, entity *subject) {
    reader *self = work->self;
    cairn_id parent = subject->parent ? subject->parent->id : 0;
    if (subject->kept) {
        cairn_id kept = ledger_find_id(self, ENTITY_IDS, value_get(subject->kept, "parent"));
        parent = kept && value_get(&subject->record, "part") ? kept : parent;
        restore_bindings(self, value_edit(self->memory, &subject->record, "bindings"));
        resources_restore_texture(self, value_edit(self->memory, &subject->record, "emitter"),
                                  "texture");
    }
    if (self->has_renamed && value_get(&subject->record, "scripts"))
        losses_add(&self->file.lost,
                   label_of("entity", text_or(&subject->record, "name", NULL), subject->id),
                   "its scripts may use names that were taken, and now have numbers");
    if (self->has_renamed && value_get(&subject->record, "rule"))
        losses_add(&self->file.lost,
                   label_of("entity", text_or(&subject->record, "name", NULL), subject->id),
                   "its rule may use names that were taken, and now have numbers");
    set(work, subject, "id", VALUE_INTEGER(subject->id));
    if (parent)
        set(work, subject, "parent", VALUE_INTEGER(parent));
    value_add(self->memory, &self->entities, NULL, subject->record);
}

void entities_read(reader *self, const char *top_name) {
    document *file = &self->file;
    job work = {self, .daylight = fixtures_daylight(self),
                /* A file that draws nothing would otherwise look empty. */
                .hides_colliders = !dbox3_is_empty(self->bounds)};
    work.materials =
        document_allocate(file, value_count(file->lists[MATERIALS]) + 1, sizeof(material));
    if (top_name && (work.top = add_entity(&work, NULL, NULL)))
        ledger_name(self, CAIRN_SUBJECT_ENTITY, top_name, &work.top->record);
    resources_start(self);
    choose_nodes(self);
    FOR_EACH_NODE(each, self) {
        entity *parent = each->parent ? each->parent->entity : work.top;
        cairn_value components = fixtures_kept(self, each);
        each->entity = parent;
        if (each->needs_entity)
            read_node(&work, each, parent);
        else if (parent)
            value_merge(self->memory, &parent->record, components);
    }
    add_other_parts(&work);
    for (entity *each = work.first; each && is_good(self); each = each->next)
        finish(&work, each);
}
