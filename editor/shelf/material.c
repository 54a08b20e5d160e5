#include "shelf/material.h"

#include "document/insert.h"
#include "document/mass.h"
#include "document/paint.h"
#include "shelf/assembly.h"
#include "shelf/stock.h"

#include <formats/error.h>
#include <formats/list.h>

static const double WATER_DENSITY = 1000; /* kg/m³: that of a part which gives none */
static const double SAMPLE_RADIUS = 0.3;  /* m */

static const char *const physical_keys[] = {
    "density",           "friction", "restitution", "friction_combine", "restitution_combine",
    "rolling_resistance"};

static cairn_value physical_keys_of(arena *memory, const cairn_value *part) {
    cairn_value keys = EMPTY_RECORD;
    FOR_EACH_OF (key, physical_keys, COUNT_OF(physical_keys))
        value_add(memory, &keys, *key, value_or(value_get(part, *key), VALUE_NULL));
    return keys;
}

static double volume_of(const simulation_context *sim, cairn_id part) {
    const cairn_simulation_view *view = sim->view;
    cairn_part_state state;
    cairn_shape_view shape;
    if (!view->physics->read_part(view->world, part, &state) ||
        !view->physics->read_shape(view->world, state.shape, &shape) || shape_is_ground(shape.type))
        return 0;
    double disc = PI * shape.radius * shape.radius, ball = 4 * disc * shape.radius / 3;
    if (shape.type == CAIRN_SHAPE_BOX)
        return (double)shape.size[0] * shape.size[1] * shape.size[2];
    if (shape.type <= CAIRN_SHAPE_CYLINDER)
        return disc * shape.length + (shape.type == CAIRN_SHAPE_CYLINDER ? 0 : ball);
    double volume = 0; /* of the signed tetrahedra between the origin and each face */
    for (size_t index = 0; index < 3 * (size_t)shape.triangle_count; index += 3) {
        dvec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++)
            corners[corner] =
                dvec3_load_floats(shape.vertices + 3 * (size_t)shape.triangles[index + corner]);
        volume += dvec3_dot(corners[0], dvec3_cross(corners[1], corners[2])) / 6;
    }
    return volume;
}

static double volume_with_pieces(const simulation_context *sim, arena *memory, cairn_id part) {
    double volume = volume_of(sim, part);
    byte_buffer pieces = world_pieces(sim, memory, part);
    FOR_EACH_IN (cairn_id, piece, &pieces)
        volume += volume_of(sim, *piece);
    return volume;
}

/* Files */

static const cairn_value *entity_of(const fragment *piece, const cairn_value *part) {
    FOR_EACH_VALUE (entity, &piece->objects[ITEM_ENTITY])
        if (id_of(entity, "part") == id_of(part, "id"))
            return entity;
    return NULL;
}

static cairn_value look_of(arena *memory, const cairn_value *entity) {
    return RECORD_OF(memory, {"material", value_or(value_get(entity, "material"), VALUE_NULL)});
}

bool material_load(draft *plan, const char *path, shelf_material *loaded, cairn_error *error) {
    assembly specimen;
    if (!assembly_load(&specimen, plan->memory, plan->sim, path, error))
        return false;
    const cairn_value *part = value_at(&specimen.piece.objects[ITEM_PART], 0);
    cairn_value entity = look_of(plan->memory, entity_of(&specimen.piece, part));
    insert_resources_of(&specimen.piece, plan, &entity);
    *loaded = (shelf_material){physical_keys_of(plan->memory, part),
                               value_or(value_get(&entity, "material"), VALUE_NULL)};
    return true;
}

bool material_load_standard(draft *plan, const char *name, shelf_material *loaded,
                            cairn_error *error) {
    path_text path = stock_path(plan->sim->tables.files, SHELF_MATERIAL, false, name);
    return material_load(plan, path.text, loaded, error);
}

double material_density(const shelf_material *stuff) {
    const cairn_value *density = value_get(&stuff->physical, "density");
    return value_is_number(density) ? value_number(density) : WATER_DENSITY;
}

/* Of a part that no entity paints. */
static cairn_value default_look(arena *memory, const simulation_context *sim, cairn_id part) {
    solid bare = {0};
    world_solid(sim, part, &bare);
    return paint_default(memory, &bare);
}

bool material_sample(fragment *specimen, arena *memory, const simulation_context *sim,
                     cairn_id part, cairn_error *error) {
    family members;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        members.ids[kind] = (byte_buffer){.memory = memory};
    cairn_id entity = context_entity_of(sim, part);
    LIST_ADD(&members.ids[ITEM_PART], part);
    if (entity)
        LIST_ADD(&members.ids[ITEM_ENTITY], entity);
    if (!fragment_gather(specimen, memory, sim, &members, FRAGMENT_PORTABLE, error))
        return false;

    const cairn_value *own = value_at(&specimen->objects[ITEM_PART], 0);
    cairn_value ball = physical_keys_of(memory, own),
                look = look_of(memory, entity_of(specimen, own));
    double mass = value_number(value_get(own, "mass")),
           volume = volume_with_pieces(sim, memory, part);
    if (mass > 0 && volume > 0)
        value_set(memory, &ball, "density", VALUE_FLOAT(mass / volume));
    value_merge(memory, &ball,
                RECORD_OF(memory, {"name", VALUE_TEXT("sample")},
                          {"shape", RECORD_OF(memory, {"type", VALUE_TEXT("sphere")},
                                              {"radius", VALUE_NUMBER(SAMPLE_RADIUS)})}));
    if (!value_find(&look, "material"))
        value_set(memory, &look, "material", default_look(memory, sim, part));
    value_set(memory, &look, "part", VALUE_TEXT("sample"));

    cairn_value textures = EMPTY_LIST;
    FOR_EACH_VALUE (resource, &specimen->objects[ITEM_RESOURCE])
        if (!strcmp(text_of(resource, "type"), "texture"))
            value_add(memory, &textures, NULL, *resource);
    specimen->objects[ITEM_PART] = LIST_OF(memory, ball);
    specimen->objects[ITEM_CONSTRAINT] = specimen->objects[ITEM_FORCE] = EMPTY_LIST;
    specimen->objects[ITEM_ENTITY] = LIST_OF(memory, look);
    specimen->objects[ITEM_RESOURCE] = textures;
    return true;
}

/* Dressing */

/* A part takes the density in place of its mass. One with its own inertia, such as an imported
 * solid, takes the mass that the density gives it, and its inertia follows. */
static void dress_body(draft *plan, cairn_id part, const shelf_material *stuff) {
    arena *memory = plan->memory;
    const cairn_value *own = draft_inspect(plan, (item){ITEM_PART, part});
    const cairn_value *density = value_find(&stuff->physical, "density");
    cairn_value values = stuff->physical;
    double volume = volume_with_pieces(plan->sim, memory, part);
    if (world_whole_of(plan->sim, part) != part || !(volume > 0)) {
        value_remove(memory, &values, "density");
    } else if (value_get(own, "inertia") && value_get(own, "mass")) {
        value_remove(memory, &values, "density");
        value_set(memory, &values, "mass",
                  VALUE_FLOAT(volume * (density ? value_number(density) : WATER_DENSITY)));
        mass_follow_change(memory, own, &values);
    } else if (value_get(own, "mass")) {
        value_set(memory, &values, "mass", VALUE_NULL);
    }
    draft_set(plan, (item){ITEM_PART, part}, values);
}

/* A "set" merges a component's keys, so the old ones are cleared by name. */
static void dress_entity(draft *plan, cairn_id id, const shelf_material *stuff) {
    item target = {ITEM_ENTITY, id};
    cairn_value look = stuff->look;
    cairn_value worn = value_or(value_get(draft_inspect(plan, target), "material"), EMPTY_RECORD);
    FOR_EACH_VALUE (old, &worn)
        if (look.type && !value_get(&look, old->key))
            value_set(plan->memory, &look, old->key, VALUE_NULL);
    draft_set(plan, target, RECORD_OF(plan->memory, {"material", look}));
}

/* With the models that ride on it in materials of their own, as those of an import do. */
static void dress_with_models(draft *plan, cairn_id id, const shelf_material *stuff) {
    const uint32_t painted_model = CAIRN_COMPONENT_MODEL | CAIRN_COMPONENT_MATERIAL;
    byte_buffer children = {.memory = plan->memory};
    dress_entity(plan, id, stuff);
    LIST_READ(&children, cairn_entity_info, plan->sim->tables.scenes->read_children,
              plan->sim->view->scene, id);
    FOR_EACH_IN (cairn_entity_info, child, &children)
        if ((child->components & (painted_model | CAIRN_COMPONENT_PART)) == painted_model)
            dress_with_models(plan, child->id, stuff);
}

static void dress_part(draft *plan, cairn_id part, const shelf_material *stuff) {
    cairn_id entity = context_entity_of(plan->sim, part);
    dress_body(plan, part, stuff);
    if (world_whole_of(plan->sim, part) != part)
        return;
    if (entity)
        dress_with_models(plan, entity, stuff);
    else if (stuff->look.type)
        draft_add(
            plan, ITEM_ENTITY,
            RECORD_OF(plan->memory, {"part", VALUE_INTEGER(part)}, {"material", stuff->look}));
}

/* The selected parts and their pieces, and every part under a selected entity. */
static byte_buffer parts_to_dress(const draft *plan) {
    selection entities = plan->chosen;
    while (entities.count && entities.items->kind < ITEM_ENTITY) {
        entities.items++;
        entities.count--;
    }
    byte_buffer parts = family_of(plan->sim, plan->memory, &entities).ids[ITEM_PART];
    FOR_EACH (next, plan->chosen) {
        if (next->kind != ITEM_PART)
            continue;
        byte_buffer pieces = world_pieces(plan->sim, plan->memory, next->id);
        LIST_ADD(&parts, next->id);
        buffer_append(&parts, pieces.data, pieces.size);
    }
    LIST_SORT_UNIQUE(&parts, cairn_id, compare_ids);
    return parts;
}

static bool plan_dress(draft *plan, cairn_error *error) {
    shelf_material stuff;
    if (!material_load(plan, plan->request, &stuff, error))
        return false;
    size_t textures = plan->commands.count;
    byte_buffer parts = parts_to_dress(plan);
    FOR_EACH_IN (cairn_id, part, &parts)
        dress_part(plan, *part, &stuff);
    FOR_EACH (next, plan->chosen) {
        cairn_entity_info entity;
        if (next->kind == ITEM_ENTITY &&
            plan->sim->tables.scenes->read_entity(plan->sim->view->scene, next->id, &entity) &&
            (entity.components & (CAIRN_COMPONENT_MODEL | CAIRN_COMPONENT_PART)) ==
                CAIRN_COMPONENT_MODEL)
            dress_with_models(plan, next->id, &stuff);
    }
    return plan->commands.count > textures || error_set(error, "select the parts to dress");
}

void document_dress(document *self, const char *path) {
    document_plan(
        self, &(edit){plan_dress, "Material", .request = path, .request_size = strlen(path) + 1});
}
