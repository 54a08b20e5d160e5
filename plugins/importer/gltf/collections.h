/* The lists of a glTF file, whose items it refers to by index. */
#ifndef IMPORTER_GLTF_COLLECTIONS_H
#define IMPORTER_GLTF_COLLECTIONS_H

#include "gltf/standard.h"

#include <stddef.h>

typedef enum collection {
    ACCESSORS,
    ANIMATIONS,
    BUFFERS,
    BUFFER_VIEWS,
    CAMERAS,
    IMAGES,
    MATERIALS,
    MESHES,
    NODES,
    SAMPLERS,
    SCENES,
    SKINS,
    TEXTURES,
    LIGHT_SOURCES,
    SHAPES,
    PHYSICS_MATERIALS,
    COLLISION_FILTERS,
    PHYSICS_JOINTS,
    COLLECTION_COUNT
} collection;

typedef struct collection_place {
    const char *extension; /* NULL for a list at the top of the file */
    const char *key, *noun;
} collection_place;

static const collection_place collection_places[COLLECTION_COUNT] = {
    [ACCESSORS] = {NULL, "accessors", "accessor"},
    [ANIMATIONS] = {NULL, "animations", "animation"},
    [BUFFERS] = {NULL, "buffers", "buffer"},
    [BUFFER_VIEWS] = {NULL, "bufferViews", "buffer view"},
    [CAMERAS] = {NULL, "cameras", "camera"},
    [IMAGES] = {NULL, "images", "image"},
    [MATERIALS] = {NULL, "materials", "material"},
    [MESHES] = {NULL, "meshes", "mesh"},
    [NODES] = {NULL, "nodes", "node"},
    [SAMPLERS] = {NULL, "samplers", "sampler"},
    [SCENES] = {NULL, "scenes", "scene"},
    [SKINS] = {NULL, "skins", "skin"},
    [TEXTURES] = {NULL, "textures", "texture"},
    [LIGHT_SOURCES] = {LIGHTS, "lights", "light"},
    [SHAPES] = {IMPLICIT_SHAPES, "shapes", "shape"},
    [PHYSICS_MATERIALS] = {RIGID_BODIES, "physicsMaterials", "physics material"},
    [COLLISION_FILTERS] = {RIGID_BODIES, "collisionFilters", "collision filter"},
    [PHYSICS_JOINTS] = {RIGID_BODIES, "physicsJoints", "joint"}};

#endif
