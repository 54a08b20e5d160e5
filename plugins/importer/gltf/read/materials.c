#include "gltf/read/materials.h"

#define BRIGHTEST_EMISSION 1000 /* these are the scene's ranges */
#define LEAST_NORMAL_SCALE 1e-3
#define GREATEST_NORMAL_SCALE 100
#define LEAST_UV_SCALE 1e-6
#define GREATEST_UV_SCALE 1e6

static const uv_mapping plain_uv = {.rows = {1, 0, 0, 0, 1, 0}};

/* How a map lies on a surface. It has no padding, so two can be compared as bytes. */
typedef struct layout {
    uv_mapping uv;
    uint32_t wraps[2];
} layout;

typedef struct job {
    reader *self;
    const cairn_value *json;
    cairn_value record;
    bool has_map;
    layout first; /* of the first map */
} job;

static void set(job *work, const char *key, cairn_value value) {
    value_set(work->self->memory, &work->record, key, value);
}

static void note(const job *work, const char *cause) {
    document *file = &work->self->file;
    losses_add(&file->lost, label_of_item(file, work->json, MATERIALS), "%s", cause);
}

/* KHR_texture_transform: scale, then rotation, then offset. v points down the picture. */
static uv_mapping read_uv(document *file, const cairn_value *info) {
    const cairn_value *change = get_extension(file, info, TEXTURE_TRANSFORM);
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    get_numbers(file, change, "offset", offset, 2);
    get_numbers(file, change, "scale", scale, 2);
    double angle = fmod(get_number(file, change, "rotation", 0), 2 * PI);
    double cosine = cairn_cos(angle), sine = cairn_sin(angle);
    return (uv_mapping){{cosine * scale[0], sine * scale[1] + 0.0, offset[0], 0.0 - sine * scale[0],
                         cosine * scale[1], offset[1]},
                        get_whole(file, change, "texCoord", get_whole(file, info, "texCoord", 0))};
}

static void read_layout(job *work, const cairn_value *info, const cairn_value *sampler) {
    document *file = &work->self->file;
    layout own = {read_uv(file, info),
                  {get_whole(file, sampler, "wrapS", WRAP_REPEAT),
                   get_whole(file, sampler, "wrapT", WRAP_REPEAT)}};
    if (work->has_map) {
        if (hash_bytes(0, &own, sizeof own) != hash_bytes(0, &work->first, sizeof own))
            note(work, "all of a material's maps lie and wrap as its first does");
        return;
    }
    work->has_map = true;
    work->first = own;
    for (int i = 0; i < 2; i++)
        if (own.wraps[i] != WRAP_REPEAT)
            set(work, i ? "wrap_v" : "wrap_u",
                VALUE_TEXT(own.wraps[i] == WRAP_CLAMP ? "clamp" : "mirror"));
    if (get_whole(file, sampler, "magFilter", 0) == FILTER_NEAREST)
        set(work, "pixelated", VALUE_BOOLEAN(true));
}

static void read_map(job *work, const cairn_value *holder, const char *key, const char *own_key) {
    document *file = &work->self->file;
    const cairn_value *info = get_record(file, holder, key);
    if (!require(file, info, "index"))
        return;
    const cairn_value *texture = get_item(file, info, "index", TEXTURES);
    const cairn_value *image = get_item(file, texture, "source", IMAGES);
    if (!image)
        image = get_item(file, get_extension(file, texture, WEBP_TEXTURE), "source", IMAGES);
    const char *name = image ? resources_image(work->self, image) : NULL;
    if (!image)
        note(work, "a texture with no image that can be read is left out");
    if (!name)
        return;
    set(work, own_key, VALUE_TEXT(name));
    read_layout(work, info, get_item(file, texture, "sampler", SAMPLERS));
}

static cairn_value color_value(arena *memory, double *channels, size_t count, double factor,
                               double most) {
    for (size_t i = 0; i < count; i++)
        channels[i] = dclamp(channels[i] * factor, 0, most);
    return value_of_doubles(memory, channels, count);
}

/* A mask cuts by the product of the two alphas, and the scene by the map's alone. */
static void read_color(job *work, const cairn_value *surface) {
    document *file = &work->self->file;
    double color[4] = {1, 1, 1, 1};
    get_numbers(file, surface, "baseColorFactor", color, 4);
    read_map(work, surface, "baseColorTexture", "color_map");
    const char *mode = get_text(file, work->json, "alphaMode", "OPAQUE");
    if (!strcmp(mode, "BLEND")) {
        set(work, "blended", VALUE_BOOLEAN(work->has_map));
    } else if (!strcmp(mode, "MASK")) {
        double cutoff = get_amount(file, work->json, "alphaCutoff", 0.5);
        if (work->has_map && cutoff > 0 && color[3] >= cutoff)
            set(work, "alpha_cutoff", VALUE_NUMBER(cutoff / color[3]));
        color[3] = color[3] >= cutoff;
    } else {
        color[3] = 1;
    }
    set(work, "color", color_value(work->self->memory, color, 4, 1, 1));
}

static void read_shading(job *work, const cairn_value *surface) {
    document *file = &work->self->file;
    const cairn_value *json = work->json;
    set(work, "roughness",
        VALUE_NUMBER(dclamp(get_number(file, surface, "roughnessFactor", 1), 0, 1)));
    set(work, "metalness",
        VALUE_NUMBER(dclamp(get_number(file, surface, "metallicFactor", 1), 0, 1)));
    read_map(work, surface, "metallicRoughnessTexture", "roughness_map");
    read_map(work, surface, "metallicRoughnessTexture", "metalness_map");
    read_map(work, json, "normalTexture", "normal_map");
    double relief = get_number(file, get_record(file, json, "normalTexture"), "scale", 1);
    if (relief != 1)
        set(work, "normal_scale",
            VALUE_NUMBER(dclamp(relief, LEAST_NORMAL_SCALE, GREATEST_NORMAL_SCALE)));

    double emission[3] = {0};
    get_numbers(file, json, "emissiveFactor", emission, 3);
    double strength =
        get_amount(file, get_extension(file, json, EMISSIVE_STRENGTH), "emissiveStrength", 1);
    if (dvec3_length(dvec3_load(emission)) > 0)
        set(work, "emission",
            color_value(work->self->memory, emission, 3, strength, BRIGHTEST_EMISSION));
    read_map(work, json, "emissiveTexture", "emission_map");
    if (value_find(json, "occlusionTexture"))
        note(work, "occlusion maps are left out");
    if (get_flag(file, json, "doubleSided", false))
        set(work, "double_sided", VALUE_BOOLEAN(true));
    if (get_extension(file, json, UNLIT))
        set(work, "unlit", VALUE_BOOLEAN(true));
}

material material_read(reader *self, const cairn_value *json) {
    job work = {self, json, EMPTY_RECORD, .first.uv = plain_uv};
    const cairn_value *surface = get_record(&self->file, json, "pbrMetallicRoughness");
    read_color(&work, surface);
    read_shading(&work, surface);
    if (self->own) {
        value_merge(self->memory, &work.record,
                    RECORD_WITHOUT(self->memory, extras_of(json), "default"));
        resources_restore_texture(self, &work.record, "bump_map");
    }
    /* The scene has a key for a plain scale, so such a mesh can stay as it is. */
    double *m = work.first.uv.rows;
    if (m[1] == 0 && m[2] == 0 && m[3] == 0 && m[5] == 0 && fmin(m[0], m[4]) >= LEAST_UV_SCALE &&
        fmax(m[0], m[4]) <= GREATEST_UV_SCALE) {
        if (m[0] != 1 || m[4] != 1)
            set(&work, "uv_scale", value_of_doubles(self->memory, (double[]){m[0], m[4]}, 2));
        m[0] = m[4] = 1;
    }
    return (material){work.record, work.first.uv};
}
