/* Reading the tree of nodes, meshes, materials, lights and cameras. */
#include "files.h"

static dvec3 corner_of(cairn_resource_view mesh, size_t corner) {
    const cairn_vertex *vertices = mesh.data.data;
    const uint32_t *indices = (const uint32_t *)(vertices + mesh.vertex_count);
    return dvec3_load_floats(vertices[indices[corner]].position);
}

/* Negative for a mesh that is inside out. */
static double volume_of(cairn_resource_view mesh) {
    double sum = 0;
    for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i += 3)
        sum += dvec3_dot(corner_of(mesh, i),
                         dvec3_cross(corner_of(mesh, i + 1), corner_of(mesh, i + 2)));
    return sum / 6;
}

TEST(the_tree_follows_its_bodies) {
    write_gltf("a.gltf",
               "%s, 'nodes': [{'name': 'group', 'translation': [1, 0, 0], 'scale': [2, 2, 2], "
               "'children': [1]},"
               "{'name': 'body', 'children': [2], " PHYSICS("'motion': {}, " COLLIDER(
                   0)) "},"
                       "{'name': 'look', 'mesh': 0, 'translation': [0, 1, 0], 'scale': [-1, 2, 3]},"
                       "{'name': 'twin', 'mesh': 0, 'scale': [-5, 1, 1]}], 'extensions': {" SHAPES(
                           UNIT_BOX) "}",
               box_mesh(false, ""));
    open_path("a.gltf");
    assert_has(entity("body"),
               "{'parent': 'group', 'part': 1, 'material': {'color': [1, 1, 1, 0]}}");
    assert_has(entity("look"), "{'parent': 'body', 'part': null, 'transform': {'position': [0, 2, "
                               "0], 'scale': [2, 4, 6]}}");
    assert_has(at(world(), "app/cairn.scene/resources"), "[{'name': 'box', 'triangles': 12}]");
    cairn_resource_view mesh = resource(at(entity("twin"), "model/mesh"));
    assert_close(volume_of(mesh), 1, 1e-6);
    const cairn_vertex *first = mesh.data.data;
    assert_at(dvec3_load_floats(first->normal), 0, -1, 0, 0);
}

TEST(a_tree_too_deep_keeps_its_places) {
    const char *nodes = "";
    for (int i = 1; i < 100; i++)
        nodes = format("%s{'translation': [1, 0, 0], 'children': [%d]}, ", nodes, i);
    write_gltf("a.gltf", "'nodes': [%s{'name': 'leaf'}]", nodes);
    open_path("a.gltf");
    assert_has(entity("leaf"), "{'parent': 60, 'transform': {'position': [39, 0, 0]}}");
    assert_contains(whole_log(), "is moved up");
}

TEST(materials_keep_their_meaning_there_and_back) {
    write_gltf(
        "a.gltf",
        "%s, %s, 'nodes': [{'name': 'box', 'mesh': 0}], 'materials': [{'name': 'paint', "
        "'doubleSided': true, "
        "'alphaMode': 'MASK', 'alphaCutoff': 0.2, 'emissiveFactor': [1, 0.5, 0], "
        "'occlusionTexture': {'index': 0},"
        "'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.5], 'metallicFactor': 0.25, "
        "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': "
        "{'offset': [10, 20], 'scale': [2, 4], 'rotation': 1.5707963}}}},"
        "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}]",
        box_mesh(false, "'material': 0,"),
        one_texture("'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728"));
    open_path("a.gltf");
    assert_contains(whole_log(), "occlusion maps are left out: material \"paint\"");
    for (int trip = 0; trip < 2; trip++) {
        const cairn_value *box = entity("box");
        assert_has(at(box, "material"),
                   "{'color': [0.1, 0.2, 0.3, 1], 'metalness': 0.25, 'roughness': 1, 'emission': "
                   "[4, 2, 0], 'alpha_cutoff': 0.4, "
                   "'color_map': 'dots', 'wrap_u': 'clamp', 'wrap_v': 'mirror', 'pixelated': true, "
                   "'double_sided': true}");
        assert_memory_equal(resource(&VALUE_TEXT("dots")).data.data,
                            ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 9}), 8);
        /* (-0.5, -0.5) is scaled to (-1, -2), and turned a quarter anticlockwise as the picture is
         * seen. */
        const cairn_vertex *first = resource(at(box, "model/mesh")).data.data;
        assert_close(first->uv[0], 10 - 2, 1e-5);
        assert_close(first->uv[1], 20 + 1, 1e-5);
        export_to("b.glb", NULL);
        open_path("b.glb");
    }
}

TEST(accessors_may_be_quantized_and_sparse) {
    byte_buffer data = {.memory = &memory};
    buffer_append(&data, (int8_t[]){0, 0, 0, 0, 127, 0, 0, 0, 0, -128, 0, 0, 9, 9, 9, 0}, 16);
    buffer_append(&data, (int8_t[]){3, 127, -127, 0}, 4);
    write_file("side car.bin", buffer_bytes(&data));
    write_gltf("a.gltf",
               "'buffers': [{'uri': './side%%20car.bin', 'byteLength': 20}], 'bufferViews': ["
               "{'buffer': 0, 'byteLength': 16, 'byteStride': 4}, {'buffer': 0, 'byteOffset': 16, "
               "'byteLength': 4}],"
               "'accessors': [{'bufferView': 0, 'componentType': 5120, 'normalized': true, "
               "'count': 4, 'type': 'VEC3',"
               "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5121}, "
               "'values': {'bufferView': 1, 'byteOffset': 1}}}],"
               "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0}}]}], 'nodes': "
               "[{'name': 'strip', 'mesh': 0}]");
    open_path("a.gltf");
    cairn_resource_view mesh = resource(at(entity("strip"), "model/mesh"));
    assert_int_equal(mesh.triangle_count, 2);
    assert_at(corner_of(mesh, 3), 1, 0, 0, 0);
    assert_at(corner_of(mesh, 4), 1, -1, 0, 0);
    assert_at(corner_of(mesh, 5), 0, -1, 0, 0);
}

TEST(the_strongest_light_is_daylight) {
    write_gltf(
        "a.gltf",
        "'nodes': [{'name': 'sun', 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        "{'name': 'lamp', 'translation': [0, 5, 0], 'extensions': {'KHR_lights_punctual': "
        "{'light': 1}}},"
        "{'name': 'eye', 'translation': [0, 0, 7], 'camera': 0}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 1, 'zfar': 9}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional', "
        "'intensity': 50},"
        "{'type': 'spot', 'intensity': 900, 'color': [1, 0, 0], 'spot': {'innerConeAngle': "
        "0.2, 'outerConeAngle': 0.8}}]}}");
    open_path("a.gltf");
    assert_has(at(entity("sun"), "light"),
               "{'type': 'sun', 'intensity': 1, 'direction': [0, 0, -1]}");
    assert_has(at(entity("lamp"), "light"),
               "{'type': 'spot', 'intensity': 2, 'angle': 0.8, 'softness': 0.75}");
    assert_has(at(entity("eye"), "camera"),
               "{'fov': 0.5, 'position': [0, 0, 0], 'target': [0, 0, -7]}");
    assert_contains(whole_log(), "clipping planes of the viewer: node \"eye\"");
}

TEST(a_skinned_mesh_rides_its_first_joint) {
    write_gltf("a.gltf",
               "%s, 'skins': [{'joints': [1]}], 'nodes': [{'name': 'skin', 'mesh': 0, 'skin': 0, "
               "'translation': [9, 9, 9]},"
               "{'translation': [0, 2, 0], " PHYSICS("'motion': {}") "}]",
               box_mesh(false, ""));
    open_path("a.gltf");
    assert_has(entity("skin"), "{'part': 1, 'transform': null}");
    assert_contains(whole_log(), "does not bend: node \"skin\"");
}

TEST(what_is_left_out_is_named) {
    write_gltf("a.gltf",
               "%s, 'scenes': [{'nodes': [0]}, {'name': 'attic', 'nodes': [1]}], 'nodes': "
               "[{'name': 'tagged', 'mesh': 0, "
               "'extras': {'team': 2}}, {'name': 'trunk'}], 'animations': [{'name': 'walk'}], "
               "'extensionsUsed': ['KHR_materials_sheen'], 'images': [{'uri': 'gone.png'}], "
               "'textures': [{'source': 0}], "
               "'materials': [{'normalTexture': {'index': 0}}]",
               box_mesh(false, "'material': 0, 'targets': [{}],"));
    open_path("a.gltf");
    static const char *const names[] = {"scene \"attic\"",
                                        "node \"trunk\"",
                                        "node \"tagged\"",
                                        "animation \"walk\"",
                                        "KHR_materials_sheen",
                                        "gone.png",
                                        "morph targets are left out: mesh \"box\""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(whole_log(), names[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(the_tree_follows_its_bodies),
        GLTF_TEST(a_tree_too_deep_keeps_its_places),
        GLTF_TEST(materials_keep_their_meaning_there_and_back),
        GLTF_TEST(accessors_may_be_quantized_and_sparse),
        GLTF_TEST(the_strongest_light_is_daylight),
        GLTF_TEST(a_skinned_mesh_rides_its_first_joint),
        GLTF_TEST(what_is_left_out_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
