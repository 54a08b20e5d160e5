/* What an entity can have. A component is one file in components/, which defines its
 * component_type, and one line in the table here. Its struct is here only if other files read it.
 */
#ifndef SCENE_COMPONENTS_H
#define SCENE_COMPONENTS_H

#include "properties.h"

#include <cairn/scene.h>

/* In the order of their keys in text. An entity has at most one of each ONE, and a list of MANY. */
#define COMPONENTS(ONE, MANY) \
    ONE(transform)            \
    ONE(model)                \
    ONE(material)             \
    ONE(light)                \
    ONE(camera)               \
    ONE(emitter)              \
    ONE(environment)          \
    ONE(play)                 \
    ONE(text)                 \
    ONE(rule)                 \
    ONE(driver)               \
    MANY(scripts)             \
    MANY(bindings)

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
    const char *mesh;
    uint32_t shape;
    bool show_shape;
    uint32_t mirror; /* a bit for each axis */
} model_component;

typedef enum material_mapping { MAPPING_AUTO, MAPPING_UV, MAPPING_BOX } material_mapping;

typedef struct material_component {
    float color[4], emission[3], uv_scale[2];
    float roughness, metalness, normal_scale, bump_height, alpha_cutoff;
    const char *color_map, *normal_map, *bump_map, *roughness_map, *metalness_map, *emission_map;
    uint32_t mapping;
    uint32_t pattern;        /* surface_pattern */
    uint32_t sound;          /* only the sound plugin reads it, by its name */
    uint32_t wrap_u, wrap_v; /* cairn_wrap */
    bool blended, double_sided, unlit, pixelated, shadow, grid;
} material_component;

typedef enum camera_follow { FOLLOW_HEADING, FOLLOW_POSITION, FOLLOW_POSE } camera_follow;

typedef struct camera_component {
    double position[3], target[3];
    float fov;
    uint32_t follow;
    const char *caption;
    double priority;
} camera_component;

typedef enum text_anchor {
    ANCHOR_CENTER,
    ANCHOR_TOP_LEFT,
    ANCHOR_TOP,
    ANCHOR_TOP_RIGHT,
    ANCHOR_LEFT,
    ANCHOR_RIGHT,
    ANCHOR_BOTTOM_LEFT,
    ANCHOR_BOTTOM,
    ANCHOR_BOTTOM_RIGHT
} text_anchor;

typedef enum text_align { ALIGN_AUTO, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } text_align;

#define LONGEST_TEXT 4096 /* bytes of one text's content */

typedef struct text_component {
    const char *content, *font;
    float size, width, offset[2], color[4], background[4];
    uint32_t anchor, align;
    bool on_screen, face_camera;
} text_component;

typedef struct driver_component {
    uint32_t player;
} driver_component;

typedef struct script_component {
    const char *name, *source;
} script_component;

typedef struct binding_component {
    const char *key, *property;
    reference constraint, force;
    double value, rest;
    uint32_t player;
} binding_component;

#define COMPONENT_POINTER(name) const struct name##_component *(name);
#define COMPONENT_LIST(name) component_list name;

/* Each pointer is NULL in an entity that lacks the component. */
typedef struct entity_values {
    const char *name;
    reference parent, part, constraint, follows;
    bool visible, piece, locked, prefab;
    COMPONENTS(COMPONENT_POINTER, COMPONENT_LIST)
} entity_values;

#define DECLARE_COMPONENT(name) extern const component_type name##_type;
COMPONENTS(DECLARE_COMPONENT, DECLARE_COMPONENT)

/* Both end with NULL. */
extern const component_type *const component_types[];
extern const property *const entity_properties[];

/* Each starts the initialiser of a component_type, whose struct is OWNER. */
#define COMPONENT_AS(name, type, shown, properties, text)                           \
    .key = {CAIRN_PROPERTY_AS(#name, type, entity_values, name, CAIRN_SCALAR_BYTE), \
            .shown_as = (shown), .members = (properties), .help = (text)},          \
    .size = sizeof(OWNER)
#define COMPONENT(name, properties, text) \
    COMPONENT_AS(name, PROPERTY_COMPONENT, "object", properties, text)
#define COMPONENTS_LISTED(name, properties, text) \
    COMPONENT_AS(name, PROPERTY_COMPONENT_LIST, "list", properties, text)

#define FAR 1e12  /* m: as far as a double still resolves a millimetre */
#define LARGE 1e6 /* keeps every product of two or three of these within a float */

#endif
