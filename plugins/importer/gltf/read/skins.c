#include "gltf/read/skins.h"

#include "gltf/read/accessors.h"
#include "gltf/read/nodes.h"
#include "gltf/read/primitives.h"

/* Leaves `matrix` as it is if the skin has none. */
static void read_first_matrix(reader *self, const cairn_value *skin, double matrix[16]) {
    document *file = &self->file;
    const cairn_value *accessor = get_item(file, skin, "inverseBindMatrices", ACCESSORS);
    uint32_t count = get_whole(file, accessor, "count", 0);
    if (!count || !spend_elements(self, accessor, true, 2 * (uint64_t)count))
        return;
    float(*all)[16] = malloc(count * sizeof *all);
    self->memory->failed |= !all;
    if (all && accessor_read_vectors(file, accessor, count, 16, all, sizeof *all))
        for (int i = 0; i < 16; i++)
            matrix[i] = all[0][i];
    free(all);
}

/* A skinned mesh is where its joints put it, whatever its own node's transform is. */
void skins_read(reader *self) {
    document *file = &self->file;
    FOR_EACH_NODE(each, self) {
        const cairn_value *skin = get_item(file, each->json, "skin", SKINS);
        const cairn_value *joints = get_list(file, skin, "joints", CAIRN_VALUE_NUMBER);
        const cairn_value *first = follow(file, value_at(joints, 0), NODES);
        spend_elements(self, each->json, true, value_count(joints));
        if (skin)
            losses_add(&file->lost, label_of_node(self, each), "a mesh with a skin does not bend");
        if (!first || each->first_child || each->physics || each->is_joint_end)
            continue;
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        read_first_matrix(self, skin, matrix);
        const node *joint = &self->nodes[index_of(file, first, NODES)];
        nodes_place_at(self, each, joint, matrix);
        each->carrier = joint->carrier;
    }
}
