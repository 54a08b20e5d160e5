/* Reading the world, for planners. [the simulation's thread, where they take a context] */
#ifndef EDITOR_DOCUMENT_QUERIES_H
#define EDITOR_DOCUMENT_QUERIES_H

#include "document/space.h"
#include "runner/context.h"

dtransform part_pose(const cairn_part_state *part);
dbox3 shape_bounds(const cairn_shape_view *shape);
/* A plane, mesh or heightfield: it has no volume, so its part cannot be dynamic. */
bool shape_is_ground(cairn_shape_type type);

/* A part of id zero is the world itself, which stands at the origin. */
dtransform world_part_pose(const simulation_context *sim, cairn_id part);
/* False if there is no such part. */
bool world_part(const simulation_context *sim, cairn_id id, cairn_part_state *part,
                cairn_shape_view *shape);
bool world_part_can_move(const simulation_context *sim, cairn_id id);
/* Adds the parts that constraints join to those in a list, which is left in ascending order. A
 * static part does not join anything. */
bool world_add_joined(const simulation_context *sim, byte_buffer *parts);

/* Of a part and all that is joined to it, in kg. */
double world_machine_mass(const simulation_context *sim, cairn_id part);

/* Appends every cairn_entity_info. [any thread that may read the scene] */
bool scene_entities(const cairn_scenes *scenes, const cairn_scene *scene, byte_buffer *entities);
/* The first entity that has a camera, or zero. [likewise] */
cairn_id scene_first_camera(const cairn_scenes *scenes, const cairn_scene *scene);
/* In a snapshot, the part that an entity moves with: its own or its nearest ancestor's, or zero. */
cairn_id scene_carrier(const cairn_scenes *scenes, const cairn_scene *scene, cairn_id entity);

typedef struct graph_link {
    cairn_id part;
    const cairn_constraint_state *constraint;
    bool visited;
} graph_link;

/* The constraints of each part, gears aside. */
typedef struct graph {
    byte_buffer constraints, links;
} graph;

/* Release it even if this fails. */
bool graph_build(graph *links, const simulation_context *sim);
void graph_release(graph *links);
/* The part's other links follow it, up to one of another part. NULL if it has none. */
graph_link *graph_first(const graph *links, cairn_id part);
static inline cairn_id graph_other_end(const graph_link *link) {
    return link->constraint->a == link->part ? link->constraint->b : link->constraint->a;
}

/* True the first time, for a part that has links. */
bool graph_visit(graph *links, cairn_id part);

/* A list of ids, as a set. */
void ids_sort(byte_buffer *ids);
bool ids_have(const byte_buffer *ids, cairn_id id);

static inline const char *text_of(const cairn_value *object, const char *key) {
    const char *text = value_text(value_get(object, key));
    return text ? text : "";
}

/* In a plugin's list of property descriptions; or NULL. */
static inline const cairn_value *find_property(const cairn_value *properties, const char *name) {
    FOR_EACH_VALUE (property, properties)
        if (!strcmp(text_of(property, "name"), name))
            return property;
    return NULL;
}

/* Whether a layer, in the world's table of them, lists another as one that it collides with. */
static inline bool layer_lists(const cairn_value *layers, const char *layer, const char *other) {
    FOR_EACH_VALUE (name, value_get(layers, layer))
        if (value_equal(name, &VALUE_TEXT(other)))
            return true;
    return false;
}

static inline cairn_id id_of(const cairn_value *object, const char *key) {
    return value_id(value_get(object, key));
}

#endif
