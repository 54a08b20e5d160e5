#include "model/model.h"

#include "model/complaints.h"
#include "model/conventions.h"
#include "model/files.h"
#include "model/instances.h"
#include "model/meshes.h"
#include "model/omissions.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

static bool load(model_reader *reader, model_files *files, cairn_import_up up) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    /* Otherwise it makes up a mesh for a file that has only nodes. */
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                               up != CAIRN_UP_AS_STATED);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    reader->scene = aiImportFileExWithProperties(reader->path, 0, &files->system, options);
    aiReleasePropertyStore(options);
    if (*reader->damage.message)
        return error_set(reader->error, "%s", reader->damage.message);
    if (reader->scene)
        return true;
    const char *cause = aiGetErrorString();
    if (strstr(cause, "bad_alloc") || strstr(cause, "bad_array_new_length"))
        cause = "it asks for memory past the limit for a file of its size";
    return error_set(reader->error, "not a model that can be read: %s", cause);
}

/* assimp's own validation refuses a whole file for an empty mesh or a stray light. This checks only
 * what is used. */
static bool check_meshes(const model_reader *reader) {
    const struct aiScene *scene = reader->scene;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        label name = label_of("mesh", mesh->mName.data, i + 1);
        if (mesh->mMaterialIndex >= scene->mNumMaterials)
            return error_set(reader->error, "%s has a material that is not there", name.text);
        FOR_EACH_OF (at, mesh->mVertices, mesh->mNumVertices)
            if (!isfinite(at->x) || !isfinite(at->y) || !isfinite(at->z))
                return error_set(reader->error, "%s has a vertex that is not finite", name.text);
        FOR_EACH_OF (face, mesh->mFaces, mesh->mNumFaces) {
            if (!face->mNumIndices || !face->mIndices)
                return error_set(reader->error,
                                 "%s lacks faces that it declares; the file may be cut short",
                                 name.text);
            FOR_EACH_OF (index, face->mIndices, face->mNumIndices)
                if (*index >= mesh->mNumVertices || !mesh->mVertices)
                    return error_set(reader->error, "%s has %u vertices, and a face uses number %u",
                                     name.text, mesh->mNumVertices, *index);
        }
    }
    return true;
}

static bool join_vertices(model_reader *reader) {
    const unsigned steps = aiProcess_JoinIdenticalVertices | aiProcess_GenUVCoords;
    /* On failure this releases the scene, and keeps no message. */
    reader->scene = aiApplyPostProcessing(reader->scene, steps);
    return reader->scene || error_set(reader->error, "the model has no triangles that can be used");
}

bool model_read(const services *tools, const cairn_isolation *isolation, const char *path,
                cairn_import_up up, source *file, cairn_error *error) {
    cairn_file_status status;
    if (!tools->files->status(path, &status) || status.is_folder)
        return error_set(error, "there is no such file");
    if (!status.size)
        return error_set(error, "the file is empty");

    model_reader reader = {tools, isolation, path, .file = file, .error = error};
    reader.lost.causes.memory = reader.map_transforms.memory = &reader.memory;
    complaints_listen(&reader);
    model_files files = model_files_for(&reader);
    byte_buffer instances = {.memory = &reader.memory};
    bool done = load(&reader, &files, up) && check_meshes(&reader) && instances_check_size(&reader);
    if (done) {
        affine upright = conventions_read(&reader, up);
        omissions_note(&reader);
        done = join_vertices(&reader) && instances_list(&reader, &upright, &instances) &&
               meshes_read(&reader, &instances);
    }
    if (done)
        losses_report(&reader.lost, tools->host, path);
    aiReleaseImport(reader.scene);
    arena_release(&reader.memory);
    return done;
}
