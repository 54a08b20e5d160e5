/* Entities scale their children along the children's own axes, where nodes would shear them. So the
 * tree of nodes is rigid, and a model's whole scale is on a node that has no children. */
#include "gltf/write/looks.h"

#include "gltf/write/optics.h"
#include "gltf/write/surfaces.h"

#define CARRIED_KEYS " id name parent part visible piece transform model material light camera "

typedef struct look {
    cairn_entity_info info; /* first, for find_id */
    cairn_value record;
    struct look *parent;
    collider *part; /* that it names */
    size_t node;
    bool has_children;

    /* What it has from its ancestors. */
    dtransform local; /* within the part that carries it, or the world */
    dvec3 scale;
    const cairn_value *material;
    bool is_visible, is_adrift; /* the part that should carry it is not there */
} look;

/* How a part's own shape is drawn. */
typedef struct coat {
    look *painter;
    bool is_hidden;
} coat;

typedef struct job {
    writer *self;
    byte_buffer looks;
    coat *coats; /* by part */
} job;

static bool names_a_part(const look *subject) {
    return value_find(&subject->record, "part");
}

static void gather(job *work) {
    writer *self = work->self;
    const cairn_simulation_view *view = self->view;
    byte_buffer infos = {.memory = &self->memory};
    if (self->scenes)
        LIST_READ(&infos, cairn_entity_info, self->scenes->read_entities, view->scene);
    FOR_EACH_IN (cairn_entity_info, info, &infos) {
        cairn_id part = info->part_name
                            ? view->physics->find(view->world, CAIRN_PART, info->part_name)
                            : info->part;
        look made = {*info, writer_inspect_entity(self, info->id),
                     .part = writer_find_part(self, part), .node = NO_NODE};
        LIST_ADD(&work->looks, made);
    }
    FOR_EACH_IN (look, each, &work->looks) {
        each->parent = (look *)find_id(work->looks.data, LIST_COUNT(&work->looks, look),
                                       sizeof(look), each->info.parent);
        if (each->parent && !names_a_part(each))
            each->parent->has_children = true;
    }
}

/* As the scene's trace_lineage. */
static void inherit(look *subject) {
    subject->local = DTRANSFORM_IDENTITY;
    subject->scale = DVEC3_ONE;
    subject->is_visible = true;
    bool is_carried = false;
    for (const look *each = subject; each; each = each->parent) {
        const cairn_value *visible = value_find(&each->record, "visible");
        subject->is_visible &= !visible || value_is_true(visible);
        if (!subject->material)
            subject->material = value_find(&each->record, "material");
        if (is_carried)
            continue;
        const cairn_value *own = value_get(&each->record, "transform");
        const cairn_value *given = value_find(own, "scale");
        dvec3 scale = given ? vector_of(given) : DVEC3_ONE;
        subject->local.position = dvec3_multiply(subject->local.position, scale);
        subject->local = dtransform_compose((dtransform){vector_of(value_get(own, "position")),
                                                         rotation_of(value_get(own, "rotation"))},
                                            subject->local);
        subject->scale = dvec3_multiply(subject->scale, scale);
        is_carried = names_a_part(each);
        subject->is_adrift = is_carried && !each->part;
    }
}

/* As the scene's gather_looks. */
static void find_coats(job *work) {
    FOR_EACH_IN (look, each, &work->looks) {
        if (!each->part)
            continue;
        coat *own = &work->coats[writer_node_of(work->self, each->part)];
        uint32_t has = each->info.components;
        bool only_rides =
            !(has & CAIRN_COMPONENT_MATERIAL) &&
            has & (CAIRN_COMPONENT_CAMERA | CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_EMITTER);
        const look *owner = has & CAIRN_COMPONENT_PIECE && each->parent ? each->parent : each;
        if ((has | owner->info.components) & CAIRN_COMPONENT_MODEL ||
            (!each->is_visible && !only_rides))
            own->is_hidden = true;
        else if (each->material && !own->painter)
            own->painter = each;
    }
}

static bool is_clear(const cairn_value *material) {
    const cairn_value *alpha = value_at(value_get(material, "color"), 3);
    return alpha && value_number(alpha) == 0;
}

static void set_mesh(writer *self, size_t node, cairn_value mesh) {
    if (mesh.type)
        value_set(&self->memory, output_node_record(&self->file, node), "mesh", mesh);
}

/* A painter that adds no transform shares its part's node. */
static void write_shape(job *work, const collider *part) {
    writer *self = work->self;
    size_t node = writer_node_of(self, part);
    look *painter = work->coats[node].painter;
    if (work->coats[node].is_hidden || (painter && is_clear(painter->material)))
        return;
    if (painter && !(painter->info.components & CAIRN_COMPONENT_TRANSFORM))
        painter->node = node;
    paint chosen = painter ? paints_write(self, writer_label("entity", &painter->record),
                                          painter->material, false)
                           : paints_write_default(self, part);
    set_mesh(self, node, surfaces_of_shape(self, part, chosen));
}

/* Parents first. The scene's tree is at most 64 deep. */
static size_t node_for(job *work, look *subject) {
    writer *self = work->self;
    if (subject->node != NO_NODE)
        return subject->node;
    look *parent = names_a_part(subject) ? NULL : subject->parent;
    size_t above = parent ? node_for(work, parent) : writer_node_of(self, subject->part);
    dtransform local = parent ? dtransform_relative(parent->local, subject->local) : subject->local;
    return subject->node =
               output_node(&self->file, above, text_or(&subject->record, "name", NULL), local);
}

static dvec3 model_scale(const look *subject) {
    const char *mirror = text_or(value_get(&subject->record, "model"), "mirror", "");
    return dvec3_multiply(subject->scale,
                          DVEC3(strchr(mirror, 'x') ? -1 : 1, strchr(mirror, 'y') ? -1 : 1,
                                strchr(mirror, 'z') ? -1 : 1));
}

static bool is_scaled(const look *subject) {
    return dvec3_distance(model_scale(subject), DVEC3_ONE) > 0;
}

/* Whether its model needs a node of its own, so that the scale reaches nothing else. */
static bool has_model_apart(const look *subject) {
    uint32_t has = subject->info.components;
    return has & CAIRN_COMPONENT_MODEL && is_scaled(subject) &&
           (subject->has_children || has & (CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_CAMERA));
}

static void write_model(writer *self, const look *subject, label name) {
    arena *memory = &self->memory;
    cairn_value plain =
        RECORD_OF(memory, {"color", value_of_doubles(memory, (double[]){.7, .7, .7}, 3)});
    paint chosen = paints_write(self, name, subject->material ? subject->material : &plain, true);
    cairn_value mesh =
        surfaces_of_model(self, name, value_get(&subject->record, "model"), subject->scale, chosen);
    size_t node = has_model_apart(subject)
                      ? output_node(&self->file, subject->node, NULL, DTRANSFORM_IDENTITY)
                      : subject->node;
    if (is_scaled(subject))
        value_set(memory, output_node_record(&self->file, node), "scale",
                  vector_value(memory, model_scale(subject)));
    set_mesh(self, node, mesh);
    if (value_is_true(value_get(value_get(&subject->record, "model"), "show_shape")))
        losses_add(&self->lost, name, "its model is written, and not the shape that it shows");
}

static void keep_entity(job *work, const look *subject, label name) {
    writer *self = work->self;
    arena *memory = &self->memory;
    cairn_value kept = RECORD_WITHOUT(memory, &subject->record, "parent", "part", "transform",
                                      "model", "material", "light", "camera");
    if (subject->part) {
        value_set(memory, &kept, "part", VALUE_BOOLEAN(true));
        if (subject->parent)
            value_set(memory, &kept, "parent", VALUE_INTEGER(subject->parent->info.id));
        /* A model that comes back on a child no longer hides the part's shape, so clear paint must.
         */
        if (is_clear(subject->material) || has_model_apart(subject))
            value_set(
                memory, &kept, "material",
                RECORD_OF(memory, {"color", value_of_doubles(memory, (double[]){1, 1, 1, 0}, 4)}));
    }
    extras_set(memory, output_node_record(&self->file, subject->node), "entity", kept);
    paints_keep_texture(self, name, text_or(value_get(&kept, "emitter"), "texture", NULL));
    writer_note_keys(self, name, &subject->record, CARRIED_KEYS);
}

static void write_entity(job *work, look *subject) {
    writer *self = work->self;
    label name = writer_label("entity", &subject->record);
    uint32_t has = subject->info.components;
    size_t node = node_for(work, subject);
    keep_entity(work, subject, name);
    if (subject->is_adrift) {
        losses_add(&self->lost, name, "its part is not there, so its looks are left out");
        return;
    }
    if (has & CAIRN_COMPONENT_CAMERA)
        optics_write_camera(self, node, &subject->record);
    if (!subject->is_visible) {
        if (has & (CAIRN_COMPONENT_MODEL | CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_MATERIAL))
            losses_add(&self->lost, name, "the looks of what is hidden are left out");
        return;
    }
    if (has & CAIRN_COMPONENT_LIGHT)
        optics_write_light(self, node, &subject->record, subject->scale);
    if (has & CAIRN_COMPONENT_MODEL)
        write_model(self, subject, name);
}

static void note_unused_resources(writer *self) {
    byte_buffer resources = {.memory = &self->memory};
    if (self->scenes)
        LIST_READ(&resources, cairn_resource_info, self->scenes->read_resources, self->view->scene);
    FOR_EACH_IN (cairn_resource_info, each, &resources)
        if (!paints_has_read(self, each->name))
            losses_add(&self->lost, label_of(each->type, each->name, each->id),
                       "resources that nothing shows are left out");
}

static void note_held_keys(writer *self) {
    byte_buffer keys = {.memory = &self->memory};
    if (self->scenes)
        LIST_READ(&keys, const char *, self->scenes->read_held_keys, self->view->scene);
    FOR_EACH_IN (const char *, key, &keys)
        losses_add(&self->lost, label_of("key", *key, 0), "that it is held down is left out");
}

void looks_write(writer *self) {
    size_t size = (LIST_COUNT(&self->colliders, collider) + 1) * sizeof(coat);
    job work = {self, {.memory = &self->memory}, arena_allocate(&self->memory, size)};
    if (!work.coats)
        return;
    memset(work.coats, 0, size);
    gather(&work);
    FOR_EACH_IN (look, each, &work.looks)
        inherit(each);
    find_coats(&work);
    FOR_EACH_IN (collider, each, &self->colliders)
        write_shape(&work, each);
    FOR_EACH_IN (look, each, &work.looks)
        write_entity(&work, each);
    note_unused_resources(self);
    note_held_keys(self);
}
