/* The names and numbers that glTF 2.0 and its extensions fix. */
#ifndef IMPORTER_GLTF_STANDARD_H
#define IMPORTER_GLTF_STANDARD_H

#define RIGID_BODIES "KHR_physics_rigid_bodies"
#define IMPLICIT_SHAPES "KHR_implicit_shapes"
#define LIGHTS "KHR_lights_punctual"
#define UNLIT "KHR_materials_unlit"
#define EMISSIVE_STRENGTH "KHR_materials_emissive_strength"
#define TEXTURE_TRANSFORM "KHR_texture_transform"
#define NODE_VISIBILITY "KHR_node_visibility"
#define WEBP_TEXTURE "EXT_texture_webp"
#define QUANTIZATION "KHR_mesh_quantization"

/* A GLB file is a header of three words, and then chunks that each have a header of two. */
#define GLB_MAGIC 0x46546C67u
#define GLB_JSON_CHUNK 0x4E4F534Au
#define GLB_BINARY_CHUNK 0x004E4942u
enum { GLB_VERSION = 2, GLB_HEADER_SIZE = 12, GLB_CHUNK_HEADER_SIZE = 8 };

/* By the number of components. */
static const char *const accessor_types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};

/* These are OpenGL's. */
typedef enum component_type {
    COMPONENT_BYTE = 5120,
    COMPONENT_UNSIGNED_BYTE,
    COMPONENT_SHORT,
    COMPONENT_UNSIGNED_SHORT,
    COMPONENT_UNSIGNED_INT = 5125,
    COMPONENT_FLOAT
} component_type;
enum { MODE_TRIANGLES = 4, MODE_TRIANGLE_STRIP, MODE_TRIANGLE_FAN };
enum { TARGET_VERTICES = 34962, TARGET_INDICES };
enum { WRAP_REPEAT = 10497, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648, FILTER_NEAREST = 9728 };

#define STANDARD_FRICTION 0.6 /* in both */

/* m/s². The standard has no gravity; this is what a reader of it assumes. */
#define STANDARD_GRAVITY 9.81

/* The illuminance of a Cairn light of intensity 1, in lux: that under which Blender, with its 683
 * lumens to the watt, shows a white surface as white. A lamp gives it at LAMP_DISTANCE metres. */
#define DAYLIGHT (683 * PI)
#define LAMP_DISTANCE 3.0

/* The rules that combine two frictions or restitutions, in glTF's words and in Cairn's. */
static const struct combine_name {
    const char *gltf, *cairn;
} combine_names[] = {
    {"average", "mean"}, {"minimum", "least"}, {"maximum", "greatest"}, {"multiply", "product"}};

/* A general joint's keys, and a part's locks. glTF numbers each three from zero. */
enum { FIRST_ANGULAR_AXIS = 3, AXIS_COUNT = 6 };
static const char *const axis_keys[AXIS_COUNT] = {"linear_x",  "linear_y",  "linear_z",
                                                  "angular_x", "angular_y", "angular_z"};

#endif
