/* An instance, checked and measured: the step that batches and frames share. */
#ifndef RENDERER_INSTANCES_H
#define RENDERER_INSTANCES_H

#include "resources/resources.h"

#include <string.h>

/* The low bits of a state key are the caller's. */
#define STATE_KEY_SHIFT 16

typedef struct placed_instance {
    const cairn_render_instance *source;
    const render_mesh *mesh;
    const render_material *material;
    vec3 centre; /* of its bounding sphere, from the origin that it was placed about */
    float radius;
    bool transparent;
    bool mirrored; /* its scale turns it inside out, and so reverses its winding */
} placed_instance;

/* False if there is nothing to draw: its mesh is gone, or one of its numbers is not finite. */
static inline bool instance_place(const render_resources *resources,
                                  const cairn_render_instance *source, const double origin[3],
                                  placed_instance *placed) {
    const render_mesh *mesh = handles_find(&resources->meshes, source->mesh);
    if (!mesh)
        return false;
    const render_material *material = material_find(resources, source->material);
    vec3 scale = vector_or(source->scale, vec3_all(1));
    vec3 off_centre =
        quat_rotate(rotation_from(source->rotation), vec3_multiply(mesh->centre, scale));
    *placed =
        (placed_instance){.source = source,
                          .mesh = mesh,
                          .material = material,
                          .centre = vec3_add(offset_between(origin, source->position), off_centre),
                          .radius = vec3_length(vec3_multiply(mesh->half_size, scale)),
                          .transparent = color_from(source->color).w < 1 ||
                                         (material->flags & CAIRN_MATERIAL_BLENDED),
                          .mirrored = scale.x * scale.y * scale.z < 0};
    return isfinite(vec3_length_squared(placed->centre) + placed->radius) &&
           color_is_finite(source->color);
}

/* Instances with one key can share a draw call. Changing material costs most, so it is on top. */
static inline uint64_t instance_state_key(const placed_instance *placed) {
    uint64_t material = placed->material->rank;
    uint64_t mesh = placed->source->mesh & HANDLE_INDEX_MASK;
    return (material << 24 | (uint64_t)placed->mirrored << HANDLE_INDEX_BITS | mesh)
           << STATE_KEY_SHIFT;
}

static inline bool instances_share_state(const placed_instance *a, const placed_instance *b) {
    return a->mesh == b->mesh && a->material == b->material && a->mirrored == b->mirrored;
}

static inline void instance_pack(const cairn_render_instance *source, packed_instance *packed) {
    quat rotation = rotation_from(source->rotation);
    vec3 scale = vector_or(source->scale, vec3_all(1));
    vec4s color = color_from(source->color);
    split_position(source->position, packed->position_high, packed->position_low);
    memcpy(packed->rotation, &rotation, sizeof packed->rotation);
    memcpy(packed->scale, &scale, sizeof packed->scale);
    memcpy(packed->color, color.raw, sizeof packed->color);
}

#endif
