/* Models, through assimp. */
#include "reading.h"

#include "image.h"
#include "model_files.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <formats/error.h>
#include <formats/path.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CREASE_DEGREES 40.0f /* for a model with no normals: faces that meet at more stay apart */
#define LABEL_CAPACITY 32

typedef struct reading {
    const services *tools;
    const char *path;
    const struct aiScene *scene;
    source *file;
    cairn_error *error;
} reading;

/* Finds a texture that the model embeds, by its index ("*0") or by its original file name. */
static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name,
                                                unsigned *index) {
    for (*index = 0; *index < scene->mNumTextures; ++*index) {
        const struct aiTexture *texture = scene->mTextures[*index];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == *index
                           : !strcmp(texture->mFilename.data, name))
            return texture;
    }
    return NULL;
}

static bool decode_embedded(const struct aiTexture *texture, image *picture, cairn_error *error) {
    if (texture->mHeight == 0) /* assimp's mark of a whole image file */
        return image_decode((cairn_bytes){texture->pcData, texture->mWidth}, texture->achFormatHint,
                            picture, error);
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    if (!count)
        return error_set(error, "the image is empty");
    *picture = (image){texture->mWidth, texture->mHeight, malloc(4 * count)};
    for (size_t i = 0; picture->pixels && i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy(picture->pixels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return picture->pixels || error_out_of_memory(error);
}

/* Models often name a place on their author's machine, so the model's own folder is tried too. */
static void locate_texture(const reading *model, char *name, char path[CAIRN_PATH_CAPACITY]) {
    for (char *letter = name; *letter; letter++)
        *letter = *letter == '\\' ? '/' : *letter;
    int folder_length = (int)(path_name(model->path) - model->path);
    cairn_file_status status;
    snprintf(path, CAIRN_PATH_CAPACITY, "%.*s%s", folder_length, model->path, name);
    if (!model->tools->files->status(path, &status))
        snprintf(path, CAIRN_PATH_CAPACITY, "%.*s%s", folder_length, model->path, path_name(name));
}

static size_t read_texture(const reading *model, char *name) {
    char path[CAIRN_PATH_CAPACITY], label[LABEL_CAPACITY] = "";
    unsigned index;
    const struct aiTexture *embedded = embedded_texture(model->scene, name, &index);
    if (embedded) {
        snprintf(path, sizeof path, "%s", model->path);
        snprintf(label, sizeof label, "texture %u", index + 1);
    } else {
        locate_texture(model, name, path);
    }
    size_t known = source_find(model->file, path, label);
    if (known != NO_ITEM)
        return known;

    image picture = {0};
    cairn_error error;
    bool done = (embedded ? decode_embedded(embedded, &picture, &error)
                          : image_read(model->tools, path, &picture, &error)) &&
                source_add_image(model->tools, model->file, &picture, path, label, &error);
    free(picture.pixels);
    if (!done)
        host_log(model->tools->host, CAIRN_LOG_WARNING, "%s: a texture is left out: %s",
                 model->path, error.message);
    return done ? item_count(model->file) - 1 : NO_ITEM;
}

static size_t read_map(const reading *model, const struct aiMaterial *material,
                       enum aiTextureType type) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS)
        return NO_ITEM;
    return read_texture(model, name.data);
}

/* `key`, `type` and `index` come from one of assimp's AI_MATKEY macros. */
static float share_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, float otherwise) {
    float value;
    bool given =
        aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return given && value >= 0 ? fminf(value, 1) : otherwise;
}

static bool color_of(const struct aiMaterial *material, const char *key, unsigned type,
                     unsigned index, float *color, int channels) {
    struct aiColor4D given;
    if (aiGetMaterialColor(material, key, type, index, &given) != aiReturn_SUCCESS)
        return false;
    for (int i = 0; i < channels; i++)
        color[i] = fminf(fmaxf(((float[]){given.r, given.g, given.b, given.a})[i], 0), 1);
    return true;
}

/* A material that is not physically based gives Blinn-Phong's exponent instead: see Walter et al.,
 * "Microfacet models for refraction through rough surfaces", 2007. */
static float roughness_from_shininess(const struct aiMaterial *material) {
    float exponent = 0;
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS, &exponent, NULL);
    return exponent > 0 ? powf(2 / (exponent + 2), 0.25f) : 0.7f;
}

static void read_material(const reading *model, const struct aiMaterial *material, piece *made) {
    static const enum aiTextureType map_types[MAP_COUNT] = {
        aiTextureType_DIFFUSE, aiTextureType_NORMALS, aiTextureType_HEIGHT,
        aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_METALNESS};
    for (int map = 0; map < MAP_COUNT; map++)
        made->maps[map] = read_map(model, material, map_types[map]);

    memcpy(made->color, (float[]){0.8f, 0.8f, 0.8f, 1}, sizeof made->color);
    struct aiString alpha_mode;
    if (color_of(material, AI_MATKEY_BASE_COLOR, made->color, 4) &&
        aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &alpha_mode) ==
            aiReturn_SUCCESS) {
        made->blended = strcmp(alpha_mode.data, "OPAQUE") != 0;
        made->color[3] = made->blended ? made->color[3] : 1;
    } else {
        /* In older formats a colour map takes the colour's place, and some write 0 for opaque. */
        if (made->maps[COLOR_MAP] == NO_ITEM)
            color_of(material, AI_MATKEY_COLOR_DIFFUSE, made->color, 3);
        else
            made->color[0] = made->color[1] = made->color[2] = 1;
        float opacity = share_of(material, AI_MATKEY_OPACITY, 1);
        made->color[3] = opacity > 0 ? opacity : 1;
    }
    if (!aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE))
        color_of(material, AI_MATKEY_COLOR_EMISSIVE, made->emission, 3);
    made->roughness =
        share_of(material, AI_MATKEY_ROUGHNESS_FACTOR, roughness_from_shininess(material));
    made->metalness = share_of(material, AI_MATKEY_METALLIC_FACTOR, 0);
    made->double_sided = share_of(material, AI_MATKEY_TWOSIDED, 0) > 0;
}

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static bool copy_vertices(const reading *model, const struct aiMesh *mesh, cairn_vertex *vertices) {
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D at = mesh->mVertices[i];
        struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0};
        struct aiVector3D uv =
            mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][i] : (struct aiVector3D){0};
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z))
            return error_set(model->error, "a vertex has a number that is not finite");
        float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
        vertices[i] = (cairn_vertex){
            {at.x, at.y, at.z}, {0, 1, 0}, {finite_or_zero(uv.x), finite_or_zero(uv.y)}};
        if (isnormal(length))
            memcpy(vertices[i].normal,
                   (float[]){normal.x / length, normal.y / length, normal.z / length},
                   sizeof vertices[i].normal);
        buffer_append(&model->file->points, vertices[i].position, sizeof vertices[i].position);
    }
    return true;
}

static uint32_t copy_triangles(const reading *model, const struct aiMesh *mesh,
                               uint32_t first_point, uint32_t *indices) {
    uint32_t count = 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            uint32_t point = first_point + face->mIndices[corner];
            buffer_append(&model->file->triangles, &point, sizeof point);
            indices[count++] = face->mIndices[corner];
        }
    }
    return count / 3;
}

static bool read_mesh(const reading *model, const struct aiMesh *mesh, const char *label) {
    if (mesh->mNumVertices > MAX_MESH_VERTICES || mesh->mNumFaces > MAX_MESH_TRIANGLES)
        return error_set(model->error, "a mesh has more than %u vertices or triangles",
                         MAX_MESH_VERTICES);
    cairn_vertex *vertices = malloc(layout_size(mesh_layout(mesh->mNumVertices, mesh->mNumFaces)));
    if (!vertices)
        return error_out_of_memory(model->error);
    uint32_t first_point = (uint32_t)(model->file->points.size / sizeof(float[3]));
    uint32_t triangles =
        copy_triangles(model, mesh, first_point, (uint32_t *)(vertices + mesh->mNumVertices));
    item form = {.type = "mesh",
                 .sizes = {{"vertices", mesh->mNumVertices}, {"triangles", triangles}}};
    bool done = copy_vertices(model, mesh, vertices) &&
                source_add(model->file, &form, vertices, mesh_layout(mesh->mNumVertices, triangles),
                           model->path, label, model->error);
    free(vertices);
    return done;
}

static bool has_triangles(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == 3)
            return true;
    return false;
}

static bool read_pieces(const reading *model) {
    source *file = model->file;
    for (unsigned i = 0; i < model->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = model->scene->mMeshes[i];
        if (!has_triangles(mesh))
            continue;
        char label[LABEL_CAPACITY] = "";
        if (file->pieces.size)
            snprintf(label, sizeof label, "%zu", file->pieces.size / sizeof(piece) + 1);
        piece made = {.mesh = item_count(file), .has_uv = mesh->mTextureCoords[0] != NULL};
        if (!read_mesh(model, mesh, label))
            return false;
        read_material(model, model->scene->mMaterials[mesh->mMaterialIndex], &made);
        buffer_append(&file->pieces, &made, sizeof made);
    }
    if (file->pieces.failed || file->points.failed || file->triangles.failed)
        return error_out_of_memory(model->error);
    return file->pieces.size || error_set(model->error, "the model has no triangles");
}

bool model_read(const services *tools, const char *path, source *file, cairn_error *error) {
    cairn_file_status status;
    if (!tools->files->status(path, &status) || status.is_folder)
        return error_set(error, "there is no such file");
    if (!status.size)
        return error_set(error, "the file is empty");

    /* Flattening the nodes also joins the meshes of each material into one. */
    const unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
        aiProcess_PreTransformVertices | aiProcess_FindInvalidData | aiProcess_GenSmoothNormals |
        aiProcess_JoinIdenticalVertices | aiProcess_GenUVCoords | aiProcess_FlipUVs;
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    struct aiFileIO system = model_files(tools->files);
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, &system, options);
    aiReleasePropertyStore(options);
    if (!scene)
        return error_set(error, "not a model that can be read: %s", aiGetErrorString());
    bool done = read_pieces(&(reading){tools, path, scene, file, error});
    aiReleaseImport(scene);
    return done;
}
