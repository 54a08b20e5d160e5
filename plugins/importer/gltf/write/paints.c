#include "gltf/write/paints.h"

#include <formats/default_color.h>
#include <formats/png.h>

#define STANDARD_GREY 0.8 /* these are the scene's defaults */
#define STANDARD_ROUGHNESS 0.6

/* The mapping is in the mesh's coordinates, and a grid is no part of a look. */
#define CARRIED_KEYS                                                                           \
    " color roughness metalness emission color_map normal_map roughness_map metalness_map "    \
    "emission_map mapping uv_scale wrap_u wrap_v pixelated normal_scale alpha_cutoff blended " \
    "double_sided unlit grid bump_height sound "

typedef struct job {
    writer *self;
    label owner;
    const cairn_value *source;
    bool has_maps;
} job;

static uint64_t key_of_resource(const char *name) {
    return hash_text(hash_text(0, "resource"), name);
}

bool paints_has_read(const writer *self, const char *name) {
    return name && map_get(&self->known, key_of_resource(name)).type;
}

bool paints_read_resource(writer *self, label owner, const char *name, bool is_mesh,
                          cairn_resource_view *view) {
    cairn_id id = self->scenes->find(self->view->scene, CAIRN_RESOURCE, name);
    map_put(&self->known, key_of_resource(name), VALUE_BOOLEAN(true));
    if (id && self->scenes->read_resource(self->view->scene, id, view) && !view->problem &&
        (is_mesh ? view->triangle_count : view->width))
        return true;
    losses_add(&self->lost, owner, "a resource that is missing or damaged is left out");
    return false;
}

/* Images */

static cairn_value add_image(writer *self, const char *name, const uint8_t *pixels, uint32_t width,
                             uint32_t height) {
    bool is_opaque = true;
    for (size_t i = 0; is_opaque && i < (size_t)width * height; i++)
        is_opaque = pixels[4 * i + 3] == UINT8_MAX;
    byte_buffer png = {0};
    self->failed |=
        !(is_opaque ? png_encode : png_encode_with_alpha)(pixels, width, height, &png, self->error);
    cairn_value image =
        RECORD_OF(&self->memory, {"name", VALUE_TEXT(name)}, {"mimeType", VALUE_TEXT("image/png")},
                  {"bufferView", output_view(&self->file, buffer_bytes(&png), 0)});
    buffer_release(&png);
    return output_add(&self->file, IMAGES, image);
}

/* Null if there is none. */
static cairn_value image_of(writer *self, label owner, const char *name) {
    cairn_resource_view view;
    if (!name || !paints_read_resource(self, owner, name, false, &view))
        return VALUE_NULL;
    uint64_t key = hash_text(hash_text(0, "image"), name);
    cairn_value index = map_get(&self->known, key);
    return index.type ? index
                      : map_put(&self->known, key,
                                add_image(self, name, view.data.data, view.width, view.height));
}

void paints_keep_texture(writer *self, label owner, const char *name) {
    image_of(self, owner, name);
}

static uint8_t nearest_texel(const cairn_resource_view *picture, double u, double v, int channel) {
    if (!picture->width)
        return UINT8_MAX;
    size_t texel = (size_t)(v * picture->height) * picture->width + (size_t)(u * picture->width);
    return ((const uint8_t *)picture->data.data)[4 * texel + (size_t)channel];
}

/* glTF has one image for both: roughness in its green, and metalness in its blue. */
static cairn_value surface_image(const job *work) {
    writer *self = work->self;
    const char *names[] = {text_or(work->source, "roughness_map", NULL),
                           text_or(work->source, "metalness_map", NULL)};
    if (names[0] && names[1] && !strcmp(names[0], names[1]))
        return image_of(self, work->owner, names[0]);
    cairn_resource_view maps[2] = {0};
    uint64_t key = hash_text(0, "surface");
    for (int i = 0; i < 2; i++) {
        if (names[i] && !paints_read_resource(self, work->owner, names[i], false, &maps[i]))
            maps[i].width = maps[i].height = 0;
        key = hash_text(key, maps[i].width && names[i] ? names[i] : "");
    }
    uint32_t width = maps[maps[1].width > maps[0].width].width;
    uint32_t height = maps[maps[1].height > maps[0].height].height;
    if (!width || map_get(&self->known, key).type)
        return map_get(&self->known, key);
    byte_buffer pixels = {0};
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            double u = (x + 0.5) / width, v = (y + 0.5) / height;
            uint8_t texel[] = {UINT8_MAX, nearest_texel(&maps[0], u, v, 1),
                               nearest_texel(&maps[1], u, v, 2), UINT8_MAX};
            buffer_append(&pixels, texel, sizeof texel);
        }
    self->memory.failed |= pixels.failed;
    if (!pixels.failed)
        map_put(&self->known, key,
                add_image(self, "roughness and metalness", pixels.data, width, height));
    buffer_release(&pixels);
    return map_get(&self->known, key);
}

/* Materials */

static cairn_value wrap_of(const job *work, const char *key) {
    const char *wrap = text_or(work->source, key, "");
    return VALUE_INTEGER(!strcmp(wrap, "clamp")    ? WRAP_CLAMP
                         : !strcmp(wrap, "mirror") ? WRAP_MIRROR
                                                   : WRAP_REPEAT);
}

static void set_map(job *work, cairn_value *holder, const char *key, cairn_value image) {
    output *file = &work->self->file;
    arena *memory = file->memory;
    if (!image.type)
        return;
    work->has_maps = true;
    cairn_value sampler =
        RECORD_OF(memory, {"wrapS", wrap_of(work, "wrap_u")}, {"wrapT", wrap_of(work, "wrap_v")});
    if (value_is_true(value_get(work->source, "pixelated")))
        value_set(memory, &sampler, "magFilter", VALUE_INTEGER(FILTER_NEAREST));
    cairn_value texture =
        RECORD_OF(memory, {"source", image}, {"sampler", output_share(file, SAMPLERS, sampler)});
    cairn_value info = RECORD_OF(memory, {"index", output_share(file, TEXTURES, texture)});
    if (value_find(work->source, "uv_scale"))
        output_extend(file, &info, TEXTURE_TRANSFORM, "scale",
                      *value_get(work->source, "uv_scale"));
    if (!strcmp(key, "normalTexture") && value_find(work->source, "normal_scale"))
        value_set(memory, &info, "scale", *value_get(work->source, "normal_scale"));
    value_set(memory, holder, key, info);
}

static cairn_value image_for(const job *work, const char *key) {
    return image_of(work->self, work->owner, text_or(work->source, key, NULL));
}

static void describe_surface(job *work, cairn_value *made) {
    arena *memory = &work->self->memory;
    const cairn_value *source = work->source, *given = value_find(source, "color");
    double color[4] = {STANDARD_GREY, STANDARD_GREY, STANDARD_GREY, 1};
    for (size_t i = 0; i < value_count(given) && i < COUNT_OF(color); i++)
        color[i] = value_number(value_at(given, i));
    cairn_value surface = RECORD_OF(
        memory, {"baseColorFactor", value_of_doubles(memory, color, 4)},
        {"roughnessFactor", VALUE_NUMBER(number_or(source, "roughness", STANDARD_ROUGHNESS))},
        {"metallicFactor", VALUE_NUMBER(number_or(source, "metalness", 0))});
    set_map(work, &surface, "baseColorTexture", image_for(work, "color_map"));
    set_map(work, &surface, "metallicRoughnessTexture", surface_image(work));
    value_set(memory, made, "pbrMetallicRoughness", surface);

    double cutoff = number_or(source, "alpha_cutoff", 0);
    if (color[3] < 1 || value_is_true(value_get(source, "blended"))) {
        value_set(memory, made, "alphaMode", VALUE_TEXT("BLEND"));
        if (cutoff > 0)
            losses_add(&work->self->lost, work->owner,
                       "a transparent material's cut-outs are left out");
    } else if (cutoff > 0) {
        value_set(memory, made, "alphaMode", VALUE_TEXT("MASK"));
        value_set(memory, made, "alphaCutoff", VALUE_NUMBER(cutoff));
    }
}

static void describe_emission(job *work, cairn_value *made) {
    output *file = &work->self->file;
    dvec3 emission = vector_of(value_get(work->source, "emission"));
    double strength = fmax(1, dvec3_at(emission, dvec3_longest_axis(emission)));
    if (dvec3_length(emission) > 0)
        value_set(file->memory, made, "emissiveFactor",
                  vector_value(file->memory, DVEC3(emission.x / strength, emission.y / strength,
                                                   emission.z / strength)));
    if (strength > 1)
        output_extend(file, made, EMISSIVE_STRENGTH, "emissiveStrength", VALUE_NUMBER(strength));
    set_map(work, made, "emissiveTexture", image_for(work, "emission_map"));
}

static cairn_value describe(job *work) {
    static const char *const kept_keys[] = {"mapping", "bump_map", "bump_height", "shadow",
                                            "grid",    "pattern",  "sound"};
    writer *self = work->self;
    cairn_value made = EMPTY_RECORD;
    describe_surface(work, &made);
    describe_emission(work, &made);
    set_map(work, &made, "normalTexture", image_for(work, "normal_map"));
    if (value_is_true(value_get(work->source, "double_sided")))
        value_set(&self->memory, &made, "doubleSided", VALUE_BOOLEAN(true));
    if (value_is_true(value_get(work->source, "unlit")))
        output_extend(&self->file, &made, UNLIT, NULL, VALUE_NULL);
    for (size_t i = 0; i < COUNT_OF(kept_keys); i++)
        if (value_find(work->source, kept_keys[i]))
            extras_set(&self->memory, &made, kept_keys[i], *value_get(work->source, kept_keys[i]));
    /* A bump map needs what the other maps would have carried. */
    if (image_for(work, "bump_map").type && !work->has_maps && value_find(work->source, "uv_scale"))
        extras_set(&self->memory, &made, "uv_scale", *value_get(work->source, "uv_scale"));
    writer_note_keys(self, work->owner, work->source, CARRIED_KEYS);
    return made;
}

paint paints_write(writer *self, label owner, const cairn_value *material, bool on_model) {
    job work = {self, owner, material, false};
    cairn_value index = output_share(&self->file, MATERIALS, describe(&work));
    const char *mapping = text_or(material, "mapping", "auto");
    bool is_box = !strcmp(mapping, "auto") ? !on_model : !strcmp(mapping, "box");
    return (paint){index, work.has_maps && is_box};
}

paint paints_write_default(writer *self, const collider *part) {
    arena *memory = &self->memory;
    cairn_shape_type type = part->shape.type;
    float color[4];
    default_color(&part->state, type, color);
    cairn_value source =
        RECORD_OF(memory, {"color", value_of_floats(memory, color, 4)},
                  {"double_sided",
                   VALUE_BOOLEAN(type == CAIRN_SHAPE_MESH || type == CAIRN_SHAPE_HEIGHTFIELD)});
    cairn_value made = describe(&(job){.self = self, .source = &source});
    extras_set(memory, &made, "default", VALUE_BOOLEAN(true));
    return (paint){.material = output_share(&self->file, MATERIALS, made)};
}
