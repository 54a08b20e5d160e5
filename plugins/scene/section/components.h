/* What an entity can have. components.c describes each member, with its unit and its default. */
#ifndef SCENE_COMPONENTS_H
#define SCENE_COMPONENTS_H

#include "properties.h"

typedef struct transform_component {
    double position[3];
    float rotation[4];
    float scale[3];
} transform_component;

typedef enum model_shape {
    MODEL_BOX,
    MODEL_SPHERE,
    MODEL_CYLINDER,
    MODEL_CONE,
    MODEL_WEDGE
} model_shape;

typedef struct model_component {
    char *mesh;
    uint32_t shape;
} model_component;

typedef enum material_mapping { MAPPING_AUTO, MAPPING_UV, MAPPING_BOX } material_mapping;

typedef struct material_component {
    float color[4], emission[3], uv_scale[2];
    float roughness, metalness, normal_scale, bump_height;
    char *color_map, *normal_map, *bump_map, *roughness_map, *metalness_map;
    uint32_t mapping;
    bool blended, double_sided, unlit, shadow, grid;
} material_component;

typedef enum light_type { LIGHT_POINT, LIGHT_SPOT, LIGHT_SUN } light_type;

typedef struct light_component {
    uint32_t type;
    double position[3];
    float direction[3], color[3];
    float intensity, range, angle, softness;
    bool shadows;
} light_component;

typedef enum camera_follow { FOLLOW_HEADING, FOLLOW_POSITION, FOLLOW_POSE } camera_follow;

typedef struct camera_component {
    double position[3], target[3];
    float fov;
    uint32_t follow;
    char *caption;
} camera_component;

typedef struct emitter_component {
    float rate, lifetime, spread, glow, carry;
    float velocity[3], acceleration[3];
    float size[2], color[4], end_color[4];
    char *texture, *key;
} emitter_component;

typedef struct environment_component {
    float zenith[3], horizon[3], ground[3], water[4];
    float ambient, haze, exposure, waves;
} environment_component;

typedef struct script_component {
    char *name, *source;
} script_component;

typedef struct binding_component {
    char *key, *property;
    reference constraint, force;
    double value, rest;
} binding_component;

/* Each pointer is NULL in an entity that lacks the component. */
typedef struct entity_values {
    char *name;
    reference parent, part;
    bool visible;
    transform_component *transform;
    model_component *model;
    material_component *material;
    light_component *light;
    camera_component *camera;
    emitter_component *emitter;
    environment_component *environment;
    property_list scripts, bindings;
} entity_values;

extern const property_table entity_properties;

#endif
