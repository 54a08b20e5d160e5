#include "resources/resources.h"

#define DEFAULT_ROUGHNESS 0.6f
#define DEFAULT_BUMP_HEIGHT 0.01f /* m */

static float nonzero_or(float value, float fallback) {
    return isnormal(value) ? value : fallback;
}

static cairn_wrap known_wrap(uint32_t wrap) {
    return wrap < WRAP_COUNT ? wrap : CAIRN_WRAP_REPEAT;
}

render_material material_from(const cairn_material_description *description) {
    float usual_roughness = description->roughness_map ? 1 : DEFAULT_ROUGHNESS;
    return (render_material){
        .flags = description->flags,
        .emission = light_color_or(description->emission, vec3_all(0)),
        .roughness = minimum(positive_or(description->roughness, usual_roughness), 1),
        .metalness = clamp(description->metalness, 0, 1),
        .uv_scale = {nonzero_or(description->uv_scale[0], 1),
                     nonzero_or(description->uv_scale[1], 1)},
        .normal_scale = nonzero_or(description->normal_scale, 1),
        .bump_height = nonzero_or(description->bump_height, DEFAULT_BUMP_HEIGHT),
        .color_map = description->color_map,
        .normal_map = description->normal_map,
        .bump_map = description->bump_map,
        .roughness_map = description->roughness_map,
        .metalness_map = description->metalness_map,
        .emission_map = description->emission_map,
        .alpha_cutoff = positive_or(description->alpha_cutoff, 0),
        .sampler =
            material_sampler(known_wrap(description->wrap[0]), known_wrap(description->wrap[1]),
                             description->flags & CAIRN_MATERIAL_PIXELATED)};
}

cairn_material material_create(render_resources *resources,
                               const cairn_material_description *description) {
    render_material material = material_from(description);
    cairn_material handle = handles_add(&resources->materials, &material, sizeof material);
    render_material *kept = handles_find(&resources->materials, handle);
    if (kept)
        kept->rank = (handle & HANDLE_INDEX_MASK) + 1; /* zero is the plain material's */
    return handle;
}
