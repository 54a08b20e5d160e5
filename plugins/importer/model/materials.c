#include "model/materials.h"

#include "gltf/standard.h"
#include "model/mtl_dialect.h"
#include "model/textures.h"

#include <assimp/GltfMaterial.h>

/* The ranges of a scene's material. */
#define BRIGHTEST_EMISSION 1000.0f
#define LEAST_UV_SCALE 1e-6f
#define MOST_UV_SCALE 1e6f
#define LEAST_NORMAL_SCALE 1e-3f
#define MOST_NORMAL_SCALE 100.0f

/* An opacity map is nearly always a stencil, which a cut-out draws in the right order. */
#define MASK_CUTOFF 0.5f
/* What a dielectric reflects head on. */
#define DIELECTRIC_SPECULAR 0.04f

typedef enum aiTextureType slot;

typedef struct material_reader {
    model_reader *model;
    const struct aiMaterial *material;
    const struct aiMesh *mesh;
    struct aiString given_name;
    label name;
    slot lead; /* the map whose coordinates the mesh gets, once there is one */
} material_reader;

/* In these three, `key`, `type` and `index` come from one of assimp's AI_MATKEY macros. */

static float number_of(const material_reader *reader, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    float value;
    bool given = aiGetMaterialFloatArray(reader->material, key, type, index, &value, NULL) ==
                 aiReturn_SUCCESS;
    return given && isfinite(value) ? value : otherwise;
}

static int integer_of(const material_reader *reader, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(reader->material, key, type, index, &value, NULL);
    return value;
}

static bool color_of(const material_reader *reader, const char *key, unsigned type, unsigned index,
                     float *color, int channels, float most) {
    struct aiColor4D given;
    if (aiGetMaterialColor(reader->material, key, type, index, &given) != aiReturn_SUCCESS)
        return false;
    for (int i = 0; i < channels; i++)
        color[i] = fminf(fmaxf(((float[]){given.r, given.g, given.b, given.a})[i], 0), most);
    return true;
}

static float share(float value) {
    return clamp(value, 0, 1);
}

static bool find_map(const material_reader *reader, slot type, struct aiString *file) {
    return aiGetMaterialString(reader->material, AI_MATKEY_TEXTURE(type, 0), file) ==
               aiReturn_SUCCESS &&
           file->length;
}

static bool has_map(const material_reader *reader, slot type) {
    struct aiString file;
    return find_map(reader, type, &file);
}

/* Texture coordinates */

static struct aiUVTransform transform_of(const material_reader *reader, slot type) {
    float n[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(reader->material, AI_MATKEY_UVTRANSFORM(type, 0), n,
                            &(unsigned){COUNT_OF(n)});
    struct aiUVTransform found = {{n[0], n[1]}, {n[2], n[3]}, n[4]};
    struct aiString file;
    if (find_map(reader, type, &file))
        mtl_dialect_find(reader->model, reader->given_name.data, file.data, &found);
    return found;
}

/* assimp's v runs up the picture, and a world's runs down. */
static uv_mapping mapping_of(const material_reader *reader, slot type) {
    unsigned set = (unsigned)integer_of(reader, AI_MATKEY_UVWSRC(type, 0));
    set = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && reader->mesh->mTextureCoords[set] ? set : 0;
    struct aiUVTransform given = transform_of(reader, type);
    double c = cairn_cos(given.mRotation), s = cairn_sin(given.mRotation);
    double sx = given.mScaling.x, sy = given.mScaling.y, tx = given.mTranslation.x,
           ty = given.mTranslation.y;
    if (reader->model->is_gltf) {
        /* assimp's conversion holds only for an even scale. This undoes it, and then applies
         * KHR_texture_transform's own matrix. */
        double right = tx - sx * (1 - c - s) / 2, down = sy * (c - s - 1) / 2 + 1 - sy - ty;
        return (uv_mapping){set,
                            {{c * sx, s * sy, right - s * sy}, {s * sx, -c * sy, down + c * sy}}};
    }
    /* It is scaled and moved, and then turned about the picture's middle. */
    tx -= 0.5;
    ty -= 0.5;
    return (uv_mapping){
        set, {{c * sx, -s * sy, 0.5 + c * tx - s * ty}, {-s * sx, -c * sy, 0.5 - s * tx - c * ty}}};
}

static bool lies_like_lead(const material_reader *reader, slot type) {
    const double rounding = 1e-6;
    uv_mapping a = mapping_of(reader, reader->lead), b = mapping_of(reader, type);
    for (int i = 0; i < 6; i++)
        if (fabs(a.rows[i / 3][i % 3] - b.rows[i / 3][i % 3]) > rounding)
            return false;
    return a.set == b.set;
}

static cairn_wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Mirror                                    ? CAIRN_WRAP_MIRROR
           : mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? CAIRN_WRAP_CLAMP
                                                                              : CAIRN_WRAP_REPEAT;
}

/* The scale stays in the material, where the user can change it. */
static uv_mapping read_sampling(const material_reader *reader, submesh *made) {
    slot lead = reader->lead;
    uv_mapping mapping = mapping_of(reader, lead);
    struct aiVector2D scale = transform_of(reader, lead).mScaling;
    for (int k = 0; k < 2; k++) {
        float size = fabsf(k ? scale.y : scale.x);
        made->uv_scale[k] = size >= LEAST_UV_SCALE && size <= MOST_UV_SCALE ? size : 1;
        for (int i = 0; i < 3; i++)
            mapping.rows[k][i] /= made->uv_scale[k];
    }
    made->has_uv = reader->mesh->mTextureCoords[mapping.set];
    made->wrap[0] = wrap_of(integer_of(reader, AI_MATKEY_MAPPINGMODE_U(lead, 0)));
    made->wrap[1] = wrap_of(integer_of(reader, AI_MATKEY_MAPPINGMODE_V(lead, 0)));
    made->pixelated =
        integer_of(reader, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(lead, 0)) == FILTER_NEAREST;
    return mapping;
}

/* Maps */

static const char *const slot_names[] = {[aiTextureType_DIFFUSE] = "colour",
                                         [aiTextureType_BASE_COLOR] = "colour",
                                         [aiTextureType_SPECULAR] = "specular",
                                         [aiTextureType_AMBIENT] = "ambient",
                                         [aiTextureType_EMISSIVE] = "emission",
                                         [aiTextureType_EMISSION_COLOR] = "emission",
                                         [aiTextureType_HEIGHT] = "bump",
                                         [aiTextureType_NORMALS] = "normal",
                                         [aiTextureType_NORMAL_CAMERA] = "normal",
                                         [aiTextureType_SHININESS] = "gloss",
                                         [aiTextureType_OPACITY] = "opacity",
                                         [aiTextureType_DISPLACEMENT] = "displacement",
                                         [aiTextureType_LIGHTMAP] = "occlusion",
                                         [aiTextureType_AMBIENT_OCCLUSION] = "occlusion",
                                         [aiTextureType_REFLECTION] = "reflection",
                                         [aiTextureType_METALNESS] = "metalness",
                                         [aiTextureType_DIFFUSE_ROUGHNESS] = "roughness",
                                         [aiTextureType_SHEEN] = "sheen",
                                         [aiTextureType_CLEARCOAT] = "clear coat",
                                         [aiTextureType_TRANSMISSION] = "transmission",
                                         [aiTextureType_UNKNOWN] = "other"};

/* The slots that may hold each of a scene's maps, by preference. */
static const slot slots[MAP_COUNT][2] = {
    [COLOR_MAP] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
    [NORMAL_MAP] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [BUMP_MAP] = {aiTextureType_HEIGHT},
    [ROUGHNESS_MAP] = {aiTextureType_DIFFUSE_ROUGHNESS},
    [METALNESS_MAP] = {aiTextureType_METALNESS},
    [EMISSION_MAP] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}};

static slot slot_of(const material_reader *reader, int map) {
    return slots[map][!has_map(reader, slots[map][0])];
}

/* False if there is none, or it cannot share the coordinates of those before it. */
static bool take_map(material_reader *reader, slot type, struct aiString *file) {
    if (!find_map(reader, type, file))
        return false;
    reader->lead = reader->lead ? reader->lead : type;
    if (lies_like_lead(reader, type))
        return true;
    losses_add(&reader->model->lost, reader->name,
               "%s maps are left out where their coordinates differ from the %s map's",
               slot_names[type], slot_names[reader->lead]);
    return false;
}

static void read_maps(material_reader *reader, submesh *made) {
    struct aiString file, mask;
    for (int map = 0; map < MAP_COUNT; map++) {
        bool is_given = take_map(reader, slot_of(reader, map), &file);
        bool is_masked = map == COLOR_MAP && take_map(reader, aiTextureType_OPACITY, &mask);
        made->maps[map] =
            is_masked  ? texture_read_masked(reader->model, is_given ? file.data : NULL, mask.data)
            : is_given ? texture_read(reader->model, file.data)
                       : NO_ITEM;
        if (is_masked && made->maps[map] != NO_ITEM)
            made->alpha_cutoff = MASK_CUTOFF;
    }
}

static void note_other_maps(const material_reader *reader) {
    for (slot type = aiTextureType_DIFFUSE; type < COUNT_OF(slot_names); type++) {
        /* assimp lists glTF's map of metalness and roughness a third time, as unknown. */
        bool is_read = type == aiTextureType_OPACITY ||
                       (type == aiTextureType_UNKNOWN && reader->model->is_gltf);
        for (int map = 0; map < MAP_COUNT; map++)
            is_read |= type == slots[map][0] || type == slots[map][1];
        if (aiGetMaterialTextureCount(reader->material, type) > is_read)
            losses_add(&reader->model->lost, reader->name, "%s%s maps are left out",
                       is_read ? "further layers of " : "", slot_names[type]);
    }
}

/* Factors */

static bool is_map_lost(const material_reader *reader, const submesh *made, int map) {
    return made->maps[map] == NO_ITEM && has_map(reader, slot_of(reader, map));
}

static void read_gltf_color(const material_reader *reader, submesh *made) {
    struct aiString mode = {0};
    aiGetMaterialString(reader->material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    color_of(reader, AI_MATKEY_COLOR_DIFFUSE, made->color, 4, 1);
    made->blended = !strcmp(mode.data, "BLEND");
    if (made->blended)
        return;
    /* The cutoff is for the product of two alphas, and a scene's is for the map's alone. */
    float cutoff = strcmp(mode.data, "MASK") ? 0 : number_of(reader, AI_MATKEY_GLTF_ALPHACUTOFF, 0);
    bool is_clear = cutoff > made->color[3];
    made->alpha_cutoff = cutoff > 0 && !is_clear ? cutoff / made->color[3] : 0;
    made->color[3] = is_clear ? 0 : 1;
}

/* In older formats a colour map takes the colour's place, and some write 0 for opaque. */
static void read_plain_color(const material_reader *reader, submesh *made) {
    if (made->maps[COLOR_MAP] != NO_ITEM && has_map(reader, slot_of(reader, COLOR_MAP)))
        made->color[0] = made->color[1] = made->color[2] = 1;
    else if (!color_of(reader, AI_MATKEY_BASE_COLOR, made->color, 3, 1))
        color_of(reader, AI_MATKEY_COLOR_DIFFUSE, made->color, 3, 1);
    float opacity = share(number_of(reader, AI_MATKEY_OPACITY, 1));
    made->color[3] = opacity > 0 ? opacity : 1;
}

/* The metalness that reflects as much head on and scatters as much, by the conversion that Khronos
 * gives with KHR_materials_pbrSpecularGlossiness. */
static void convert_specular(const material_reader *reader, submesh *made) {
    const float f0 = DIELECTRIC_SPECULAR;
    float specular[3] = {0}, *color = made->color;
    if (!has_map(reader, aiTextureType_SPECULAR))
        color_of(reader, AI_MATKEY_COLOR_SPECULAR, specular, 3, 1);
    float reflected = fmaxf(fmaxf(specular[0], specular[1]), specular[2]);
    float scattered = fmaxf(fmaxf(color[0], color[1]), color[2]) * (1 - reflected) / (1 - f0);
    float b = scattered + reflected - 2 * f0;
    made->metalness =
        reflected > f0 ? share((sqrtf(b * b + 4 * f0 * (reflected - f0)) - b) / (2 * f0)) : 0;
    for (int i = 0; i < 3; i++)
        color[i] += (specular[i] - color[i]) * made->metalness * made->metalness;
}

static void read_finish(const material_reader *reader, submesh *made) {
    const float usual_roughness = 0.7f;
    float glossiness = number_of(reader, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    if (glossiness >= 0) {
        made->roughness =
            has_map(reader, aiTextureType_SPECULAR) ? usual_roughness : share(1 - glossiness);
        made->maps[ROUGHNESS_MAP] = made->maps[METALNESS_MAP] = NO_ITEM;
        convert_specular(reader, made);
        return;
    }
    /* A material that is not physically based gives Blinn-Phong's exponent instead: see Walter et
     * al., "Microfacet models for refraction through rough surfaces", 2007. */
    float exponent = number_of(reader, AI_MATKEY_SHININESS, 0);
    float roughness = made->maps[ROUGHNESS_MAP] != NO_ITEM ? 1
                      : exponent > 0                       ? sqrtf(sqrtf(2 / (exponent + 2)))
                                                           : usual_roughness;
    made->roughness = share(number_of(reader, AI_MATKEY_ROUGHNESS_FACTOR, roughness));
    /* A factor that was meant to scale a map says little without it. */
    if (!is_map_lost(reader, made, METALNESS_MAP))
        made->metalness = share(
            number_of(reader, AI_MATKEY_METALLIC_FACTOR, made->maps[METALNESS_MAP] != NO_ITEM));
}

static void read_emission(const material_reader *reader, submesh *made) {
    float *emission = made->emission;
    if (!is_map_lost(reader, made, EMISSION_MAP))
        color_of(reader, AI_MATKEY_COLOR_EMISSIVE, emission, 3,
                 reader->model->is_gltf ? BRIGHTEST_EMISSION : 1);
    if (reader->model->is_gltf)
        return;
    /* In older formats an emission map needs no colour, and the colour map tints all light. */
    bool glows = emission[0] + emission[1] + emission[2] > 0;
    if (!glows && made->maps[EMISSION_MAP] != NO_ITEM)
        emission[0] = emission[1] = emission[2] = 1;
    else if (glows && made->maps[EMISSION_MAP] == NO_ITEM)
        made->maps[EMISSION_MAP] = made->maps[COLOR_MAP];
}

submesh submesh_look(model_reader *model, const struct aiMesh *mesh, uv_mapping *mapping) {
    material_reader reader = {model, model->scene->mMaterials[mesh->mMaterialIndex], .mesh = mesh};
    aiGetMaterialString(reader.material, AI_MATKEY_NAME, &reader.given_name);
    reader.name = label_of("material", reader.given_name.data, mesh->mMaterialIndex + 1);

    submesh made = {.color = {0.8f, 0.8f, 0.8f, 1}};
    read_maps(&reader, &made);
    note_other_maps(&reader);
    *mapping = read_sampling(&reader, &made);
    (model->is_gltf ? read_gltf_color : read_plain_color)(&reader, &made);
    read_finish(&reader, &made);
    read_emission(&reader, &made);
    made.normal_scale =
        clamp(number_of(&reader, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1),
              LEAST_NORMAL_SCALE, MOST_NORMAL_SCALE);
    made.double_sided = integer_of(&reader, AI_MATKEY_TWOSIDED);
    /* Other readers say this of whatever has no lighting model that they know. */
    made.unlit =
        model->is_gltf && integer_of(&reader, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    return made;
}
