#include "resources/resources.h"

#define DEFAULT_ROUGHNESS 0.6f
#define DEFAULT_BUMP_HEIGHT 0.01f /* m */

static float nonzero_or(float value, float fallback) {
    return isnormal(value) ? value : fallback;
}

render_material material_from(const cairn_material_description *description) {
    render_material material = *description;
    material.roughness =
        lesser(positive_or(material.roughness, material.roughness_map ? 1 : DEFAULT_ROUGHNESS), 1);
    material.metalness = clamped(material.metalness, 0, 1);
    glm_vec3_copy(light_color_or(material.emission, glms_vec3_zero()).raw, material.emission);
    material.uv_scale[0] = nonzero_or(material.uv_scale[0], 1);
    material.uv_scale[1] = nonzero_or(material.uv_scale[1], 1);
    material.normal_scale = nonzero_or(material.normal_scale, 1);
    material.bump_height = nonzero_or(material.bump_height, DEFAULT_BUMP_HEIGHT);
    return material;
}

cairn_material material_create(render_resources *resources,
                               const cairn_material_description *description) {
    render_material material = material_from(description);
    return handles_add(resources->context, &resources->materials, &material, sizeof material);
}

void material_destroy(render_resources *resources, cairn_material handle) {
    if (handles_find(&resources->materials, handle)) {
        handles_remove(resources->context, &resources->materials, handle);
    }
}
