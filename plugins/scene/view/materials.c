#include "materials.h"

#include <formats/pattern.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MIRROR_ROUGHNESS 0.02f /* the least: to the renderer, zero means its default */
#define PATTERN_SIDE 512       /* pixels to the metre */

typedef enum marking { MARKING_STRIPES, MARKING_CHECKS } marking;

const resource *usable_resource(assets *store, const catalog *version, const char *name,
                                resource_type type) {
    const resource *found = catalog_resource_named(version, name);
    const char *problem = !found                       ? "the world has no such resource"
                          : found->values.type != type ? "that resource is of another type"
                                                       : resource_unpack(found)->view.problem;
    if (problem)
        assets_warn_once(store, "%s \"%s\" is drawn as a placeholder: %s", resource_type_name(type),
                         name, problem);
    return problem ? NULL : found;
}

static cairn_texture add_texture(assets *store, uint64_t key, cairn_texture_kind kind,
                                 uint32_t width, uint32_t height, const uint8_t *pixels) {
    cairn_texture_description description = {sizeof description, kind, width, height, pixels};
    cairn_error error;
    cairn_texture texture = store->rendering->create_texture(store->renderer, &description, &error);
    if (!texture)
        assets_warn_once(store, "a texture cannot be drawn: %s", error.message);
    return assets_add(store, (asset){.key = key, .kind = ASSET_TEXTURE, .handles = {texture}})
        ->handles[0];
}

static cairn_texture marking_texture(assets *store, marking which) {
    enum { SIDE = 64, CELL = SIDE / 4 };
    static const uint8_t colors[2][2][4] = {
        [MARKING_STRIPES] = {{255, 255, 255, 255}, {205, 205, 205, 255}},
        [MARKING_CHECKS] = {{255, 0, 255, 255}, {30, 30, 30, 255}}};
    uint64_t key = asset_key(ASSET_TEXTURE, &which, sizeof which);
    const asset *found = assets_find(store, key);
    if (found)
        return found->handles[0];
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memcpy(pixels[y][x], colors[which][(x / CELL + which * (y / CELL)) % 2], 4);
    return add_texture(store, key, CAIRN_TEXTURE_COLOR, SIDE, SIDE, (const uint8_t *)pixels);
}

static cairn_texture pattern_texture(assets *store, surface_pattern which) {
    uint64_t key = asset_key(ASSET_TEXTURE, pattern_names[which], strlen(pattern_names[which]));
    const asset *found = assets_find(store, key);
    if (found)
        return found->handles[0];
    uint8_t *pixels = malloc((size_t)4 * PATTERN_SIDE * PATTERN_SIDE);
    if (!pixels) {
        store->out_of_memory = true;
        return 0;
    }
    pattern_draw(which, PATTERN_SIDE, pixels);
    cairn_texture made =
        add_texture(store, key, CAIRN_TEXTURE_COLOR, PATTERN_SIDE, PATTERN_SIDE, pixels);
    free(pixels);
    return made;
}

cairn_texture texture_named(assets *store, const catalog *version, const char *name,
                            cairn_texture_kind kind) {
    if (!name)
        return 0;
    const resource *source = usable_resource(store, version, name, RESOURCE_TEXTURE);
    if (!source) /* checks would make no sense as normals or heights */
        return kind == CAIRN_TEXTURE_COLOR ? marking_texture(store, MARKING_CHECKS) : 0;
    uint64_t content[] = {source->content, kind};
    uint64_t key = asset_key(ASSET_TEXTURE, content, sizeof content);
    const asset *found = assets_find(store, key);
    if (found)
        return found->handles[0];
    const cairn_resource_view *view = &resource_unpack(source)->view;
    return add_texture(store, key, kind, view->width, view->height, view->data.data);
}

static cairn_material material_for(assets *store, cairn_material_description *description) {
    description->size = sizeof *description;
    uint64_t key = asset_key(ASSET_MATERIAL, description, sizeof *description);
    const asset *found = assets_find(store, key);
    if (found)
        return found->handles[0];
    cairn_error error;
    cairn_material made = store->rendering->create_material(store->renderer, description, &error);
    if (!made)
        assets_warn_once(store, "a material cannot be drawn: %s", error.message);
    return assets_add(store, (asset){.key = key, .kind = ASSET_MATERIAL, .handles = {made}})
        ->handles[0];
}

cairn_material builtin_material_handle(assets *store, builtin_material which) {
    static const cairn_material_description descriptions[BUILTIN_MATERIAL_COUNT] = {
        [MATERIAL_PLAIN] = {.roughness = 0.6f},
        [MATERIAL_STRIPED] = {.roughness = 0.4f},
        [MATERIAL_TWO_SIDED] = {.roughness = 0.8f, .flags = CAIRN_MATERIAL_DOUBLE_SIDED},
        [MATERIAL_METAL] = {.roughness = 0.4f, .metalness = 0.8f},
        [MATERIAL_PLACEHOLDER] = {.roughness = 1}};
    cairn_material_description description = descriptions[which];
    if (which == MATERIAL_STRIPED)
        description.color_map = marking_texture(store, MARKING_STRIPES);
    if (which == MATERIAL_PLACEHOLDER)
        description.color_map = marking_texture(store, MARKING_CHECKS);
    return material_for(store, &description);
}

static bool shows_pattern(const material_component *material) {
    return material->pattern != PATTERN_NONE && !material->color_map;
}

static uint32_t flags_of(const material_component *material, bool has_uv) {
    bool has_maps = material->color_map || material->normal_map || material->bump_map ||
                    material->roughness_map || material->metalness_map || material->emission_map;
    bool patterned = shows_pattern(material);
    /* A pattern has a size in metres, which a model's own coordinates know nothing of. */
    bool box_mapped = material->mapping == MAPPING_AUTO ? !has_uv || (patterned && !has_maps)
                                                        : material->mapping == MAPPING_BOX;
    /* Courses of bricks stay level, however tall the wall. */
    bool lengthwise = patterned && !has_maps && material->pattern != PATTERN_BRICKS;
    return (material->double_sided ? CAIRN_MATERIAL_DOUBLE_SIDED : 0) |
           (material->unlit ? CAIRN_MATERIAL_UNLIT : 0) |
           (material->pixelated ? CAIRN_MATERIAL_PIXELATED : 0) |
           (material->blended ? CAIRN_MATERIAL_BLENDED : 0) |
           ((has_maps || patterned) && box_mapped ? CAIRN_MATERIAL_BOX_MAPPED : 0) |
           (lengthwise ? CAIRN_MATERIAL_LENGTHWISE : 0) |
           (material->shadow ? 0 : CAIRN_MATERIAL_NO_SHADOW) |
           (material->grid ? 0 : CAIRN_MATERIAL_NO_GRID);
}

paint paint_of(assets *store, const catalog *version, const material_component *material,
               bool has_uv) {
    cairn_material_description description = {
        .flags = flags_of(material, has_uv),
        .roughness = fmaxf(material->roughness, MIRROR_ROUGHNESS),
        .metalness = material->metalness,
        .normal_scale = material->normal_scale,
        .bump_height = material->bump_height,
        .color_map = shows_pattern(material)
                         ? pattern_texture(store, material->pattern)
                         : texture_named(store, version, material->color_map, CAIRN_TEXTURE_COLOR),
        .normal_map = texture_named(store, version, material->normal_map, CAIRN_TEXTURE_DATA),
        .bump_map = texture_named(store, version, material->bump_map, CAIRN_TEXTURE_DATA),
        .roughness_map = texture_named(store, version, material->roughness_map, CAIRN_TEXTURE_DATA),
        .metalness_map = texture_named(store, version, material->metalness_map, CAIRN_TEXTURE_DATA),
        .emission_map = texture_named(store, version, material->emission_map, CAIRN_TEXTURE_COLOR),
        .alpha_cutoff = material->alpha_cutoff,
        .wrap = {material->wrap_u, material->wrap_v}};
    memcpy(description.emission, material->emission, sizeof description.emission);
    memcpy(description.uv_scale, material->uv_scale, sizeof description.uv_scale);
    paint result = {.material = material_for(store, &description)};
    memcpy(result.color, material->color, sizeof result.color);
    return result;
}
