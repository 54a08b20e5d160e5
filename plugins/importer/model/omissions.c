#include "model/omissions.h"

static void note_mesh(losses *lost, const struct aiMesh *mesh, unsigned number) {
    label name = label_of("mesh", mesh->mName.data, number);
    if (!mesh->mNumVertices)
        losses_add(lost, name, "empty meshes are left out");
    else if (!mesh->mNumFaces ||
             mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
        losses_add(lost, name, "points and lines are left out");
    if (mesh->mNumBones)
        losses_add(lost, name, "skins are left out, and the mesh is rigid");
    if (mesh->mNumAnimMeshes)
        losses_add(lost, name, "morph targets are left out");
}

void omissions_note(model_reader *reader) {
    const struct aiScene *scene = reader->scene;
    losses *lost = &reader->lost;
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        losses_add(lost, label_of("animation", scene->mAnimations[i]->mName.data, i + 1),
                   "animations are left out");
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        losses_add(lost, label_of("camera", scene->mCameras[i]->mName.data, i + 1),
                   "cameras and lights are left out");
    for (unsigned i = 0; i < scene->mNumLights; i++)
        losses_add(lost, label_of("light", scene->mLights[i]->mName.data, i + 1),
                   "cameras and lights are left out");
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        note_mesh(lost, scene->mMeshes[i], i + 1);
}
