#include "model/instances.h"

/* Allowed for each triangle, to find normals, join vertices and pack the result. Each is about ten
 * times what that takes. */
#define SECONDS_A_TRIANGLE 1e-4
#define BYTES_A_TRIANGLE 4000.0

/* Deeper than any real tree, and shallow enough for the stack. It also ends a loop of nodes. */
#define MOST_NODE_DEPTH 2048

typedef struct placed_node {
    const struct aiNode *node;
    affine placement;
} placed_node;

static affine affine_of(const struct aiMatrix4x4 *m) {
    return (affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                    {m->a4, m->b4, m->c4}};
}

static bool place_nodes(model_reader *reader, const struct aiNode *node, const affine *parent,
                        int depth, byte_buffer *nodes) {
    if (!node)
        return true;
    if (depth > MOST_NODE_DEPTH)
        return error_set(reader->error, "its nodes nest past the limit of %d deep",
                         MOST_NODE_DEPTH);
    placed_node placed = {node, affine_compose(*parent, affine_of(&node->mTransformation))};
    if (!LIST_ADD(nodes, placed))
        return error_out_of_memory(reader->error);
    FOR_EACH_OF (index, node->mMeshes, node->mNumMeshes)
        if (*index >= reader->scene->mNumMeshes)
            return error_set(reader->error, "%s has a mesh that is not there",
                             label_of("node", node->mName.data, 0).text);
    FOR_EACH_OF (child, node->mChildren, node->mNumChildren)
        if (!place_nodes(reader, *child, &placed.placement, depth + 1, nodes))
            return false;
    return true;
}

static uint64_t count_triangles(const struct aiMesh *mesh) {
    uint64_t count = 0;
    FOR_EACH_OF (face, mesh->mFaces, mesh->mNumFaces)
        count += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
    return count;
}

bool instances_check_size(model_reader *reader) {
    byte_buffer nodes = {.memory = &reader->memory};
    if (!place_nodes(reader, reader->scene->mRootNode, &AFFINE_IDENTITY, 0, &nodes))
        return false;
    uint64_t count = 0;
    FOR_EACH_IN (placed_node, each, &nodes) {
        FOR_EACH_OF (index, each->node->mMeshes, each->node->mNumMeshes) {
            count += count_triangles(reader->scene->mMeshes[*index]);
            if (count > MAX_MODEL_TRIANGLES)
                return error_set(reader->error, "the model is past the limit of %u triangles",
                                 MAX_MODEL_TRIANGLES);
        }
    }
    reader_allow(reader, SECONDS_A_TRIANGLE * (double)count, BYTES_A_TRIANGLE * (double)count);
    return count || error_set(reader->error, "the model has no triangles");
}

static void add_weighted(affine *sum, const affine *term, double weight) {
    sum->basis.x = dvec3_add_scaled(sum->basis.x, term->basis.x, weight);
    sum->basis.y = dvec3_add_scaled(sum->basis.y, term->basis.y, weight);
    sum->basis.z = dvec3_add_scaled(sum->basis.z, term->basis.z, weight);
    sum->origin = dvec3_add_scaled(sum->origin, term->origin, weight);
}

/* In glTF a skinned mesh is placed by its joints alone, whatever its own node says. assimp names
 * each bone after its joint's node. NULL unless every name finds exactly one. */
static const affine *pose_skin(model_reader *reader, const struct aiMesh *mesh,
                               const byte_buffer *nodes) {
    affine *blends = arena_allocate(&reader->memory, mesh->mNumVertices * sizeof *blends);
    if (!blends)
        return NULL;
    memset(blends, 0, mesh->mNumVertices * sizeof *blends);
    FOR_EACH_OF (bone, mesh->mBones, mesh->mNumBones) {
        affine joint = AFFINE_IDENTITY;
        unsigned matches = 0;
        FOR_EACH_IN (placed_node, each, nodes) {
            if (!strcmp(each->node->mName.data, (*bone)->mName.data)) {
                joint = affine_compose(each->placement, affine_of(&(*bone)->mOffsetMatrix));
                matches++;
            }
        }
        if (matches != 1)
            return NULL;
        FOR_EACH_OF (pull, (*bone)->mWeights, (*bone)->mNumWeights)
            if (pull->mVertexId < mesh->mNumVertices)
                add_weighted(&blends[pull->mVertexId], &joint, pull->mWeight);
    }
    return blends;
}

bool instances_list(model_reader *reader, const affine *root, byte_buffer *instances) {
    byte_buffer nodes = {.memory = &reader->memory};
    if (!place_nodes(reader, reader->scene->mRootNode, root, 0, &nodes))
        return false;
    FOR_EACH_IN (placed_node, each, &nodes) {
        FOR_EACH_OF (index, each->node->mMeshes, each->node->mNumMeshes) {
            const struct aiMesh *mesh = reader->scene->mMeshes[*index];
            instance made = {mesh, each->placement, .order = LIST_COUNT(instances, instance)};
            if (reader->is_gltf && mesh->mNumBones)
                made.by_vertex = pose_skin(reader, mesh, &nodes);
            if (count_triangles(mesh))
                LIST_ADD(instances, made);
        }
    }
    if (reader->memory.failed)
        return error_out_of_memory(reader->error);
    return instances->size || error_set(reader->error, "the model has no triangles");
}
