/* What a model means, and whether it still does once it is imported. */
#include "importing.h"

#include <formats/array.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"
#define ONE_NODE "{'mesh': 0}"
#define COLOR_MAP(members) "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" members "}}"
#define TRANSFORM(members) ", 'extensions': {'KHR_texture_transform': {" members "}}"

/* Gives its entity, which is the only one. */
static const cairn_value *import_box(const char *node, const char *material, const char *sampler) {
    write_gltf("box.gltf",
               "%s, %s, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s], 'materials': "
               "[{'name': 'paint', %s}], "
               "'extensionsUsed': ['KHR_texture_transform', 'KHR_materials_unlit', "
               "'KHR_materials_pbrSpecularGlossiness']",
               box_mesh(false, "'material': 0,"), one_texture(sampler), node, material);
    open_text("{\"cairn\": 1}");
    IMPORT(.path = "box.gltf");
    return entity("box");
}

static cairn_resource_view mesh_of(const cairn_value *holder) {
    return resource(at(holder, "model/mesh"));
}

static const cairn_vertex *vertices_of(const cairn_resource_view *mesh) {
    return mesh->data.data;
}

TEST(a_mirrored_node_faces_outward) {
    cairn_resource_view mesh =
        mesh_of(import_box("{'mesh': 0, 'scale': [-1, 2, 1]}", "'doubleSided': false", ""));
    const cairn_vertex *vertices = vertices_of(&mesh);
    const uint32_t *corners = (const uint32_t *)(vertices + mesh.vertex_count);
    assert_int_equal(mesh.triangle_count, 12);
    for (int i = 0; i < 36; i += 3) {
        dvec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = dvec3_load_floats(vertices[corners[i + k]].position);
        dvec3 facing = dvec3_normalize(dvec3_cross(dvec3_sub(p[1], p[0]), dvec3_sub(p[2], p[0])));
        assert_true(dvec3_dot(facing, p[0]) > 0);
        assert_close(dvec3_dot(facing, dvec3_load_floats(vertices[corners[i]].normal)), 1, 1e-6);
    }
}

TEST(a_texture_transform_moves_each_coordinate_as_gltf_says) {
    const cairn_value *box = import_box(
        ONE_NODE, COLOR_MAP(TRANSFORM("'offset': [0.25, 0.5], 'rotation': 0.7, 'scale': [3, -2]")),
        "");
    assert_has(box, "{'material': {'uv_scale': [3, 2]}}");
    cairn_resource_view mesh = mesh_of(box);
    FOR_EACH_OF (vertex, vertices_of(&mesh), mesh.vertex_count) {
        double u = 3 * vertex->position[0], v = -2 * vertex->position[2];
        assert_close(3 * vertex->uv[0], cos(0.7) * u + sin(0.7) * v + 0.25, 1e-5);
        assert_close(2 * vertex->uv[1], cos(0.7) * v - sin(0.7) * u + 0.5, 1e-5);
    }
}

/* Set 1 is the same for every vertex, as in a model that takes its colour from a palette. */
TEST(a_map_takes_the_set_of_coordinates_that_it_names) {
    const float data[] = {0, 0, 0, 1, 0,     0,    0,     1,    0,     0,   0,
                          1, 0, 0, 1, 0.75f, 0.5f, 0.75f, 0.5f, 0.75f, 0.5f};
    static const char *const ways[] = {COLOR_MAP(", 'texCoord': 1"),
                                       COLOR_MAP(TRANSFORM("'texCoord': 1"))};
    for (int i = 0; i < 2; i++) {
        write_gltf(
            "t.gltf",
            "%s, 'buffers': [{'byteLength': 84, 'uri': '%s'}], 'bufferViews': [{'buffer': 0, "
            "'byteLength': 84}], "
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}, "
            "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': "
            "'VEC2'}, "
            "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': "
            "'VEC2'}], "
            "'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0, "
            "'TEXCOORD_0': 1, 'TEXCOORD_1': 2}}]}], "
            "'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'extensionsUsed': "
            "['KHR_texture_transform', 'EXT_odd'], "
            "'materials': [{'name': 'paint', %s, 'normalTexture': {'index': 0}}]",
            one_texture(""), data_uri((cairn_bytes){data, sizeof data}), ways[i]);
        IMPORT(.path = "t.gltf", .name = i ? "b" : "a");
        const cairn_value *made = entity(i ? "b" : "a");
        assert_has(made, "{'material': {'mapping': 'uv', 'normal_map': null}}");
        cairn_resource_view mesh = mesh_of(made);
        for (int k = 0; k < 3; k++)
            assert_at(DVEC3(vertices_of(&mesh)[k].uv[0], vertices_of(&mesh)[k].uv[1], 0), 0.75, 0.5,
                      0, 1e-6);
        assert_contains(notes, "normal maps are left out where their coordinates differ from the "
                               "colour map's: material \"paint\"");
        assert_contains(notes, "extension \"EXT_odd\"");
    }
}

TEST(materials_keep_their_meaning) {
    static const char *const cases[][3] = {
        {COLOR_MAP("") ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3", "",
         "{'alpha_cutoff': 0.3, 'blended': false, 'color': [1, 1, 1, 1]}"},
        {COLOR_MAP("") ", 'alphaMode': 'BLEND', 'doubleSided': true",
         "'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728",
         "{'alpha_cutoff': 0, 'blended': true, 'double_sided': true, 'wrap_u': 'clamp', 'wrap_v': "
         "'mirror', 'pixelated': true}"},
        {"'emissiveTexture': {'index': 0}, 'emissiveFactor': [1, 0.5, 0], 'extensions': "
         "{'KHR_materials_emissive_strength': {'emissiveStrength': 4}}",
         "", "{'emission': [4, 2, 0], 'emission_map': 'box texture 1', 'double_sided': false}"},
        {"'normalTexture': {'index': 0, 'scale': 0.25}, 'extensions': {'KHR_materials_unlit': {}}",
         "", "{'normal_scale': 0.25, 'unlit': true}"},
        {"'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [1, 0, 0, 1], "
         "'specularFactor': [0, 0, 0], 'glossinessFactor': 0.25}}",
         "", "{'color': [1, 0, 0, 1], 'metalness': 0, 'roughness': 0.75}"},
        {"'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0, 0, 0, 1], "
         "'specularFactor': [1, 0.75, 0.25]}}",
         "", "{'color': [1, 0.75, 0.25, 1], 'metalness': 1}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_has(at(import_box(ONE_NODE, cases[i][0], cases[i][1]), "material"), cases[i][2]);
        assert_string_equal(notes, "");
    }
}

TEST(an_opacity_map_cuts_holes_and_files_are_found_by_loose_names) {
    text_file("Leaf Colour.ppm", "P3 1 1 255 0 200 0\n");
    text_file("holes.pgm", "P2 2 1 255 255 0\n");
    text_file("leaf.mtl",
              "newmtl m\nmap_Kd C:\\art\\leaf%20colour.PPM\nmap_d holes.pgm\nmap_Ks holes.pgm\n");
    IMPORT(.path = text_file("leaf.obj", "mtllib leaf.mtl\nusemtl m\n" TRIANGLE));
    assert_has(entity("leaf"), "{'material': {'alpha_cutoff': 0.5, 'double_sided': true}}");
    assert_memory_equal(resource(at(entity("leaf"), "material/color_map")).data.data,
                        ((uint8_t[]){0, 200, 0, 255, 0, 200, 0, 0}), 8);
    assert_contains(notes, "specular maps are left out: material \"m\"");
    IMPORT(.path = text_file("bare.obj", "mtllib gone.mtl\n" TRIANGLE));
    assert_contains(notes, "gone.mtl");
}

TEST(an_obj_map_is_scaled_and_moved) {
    text_file("a.pgm", "P2 1 1 255 9\n");
    text_file("t.mtl", "newmtl other\r\nmap_Kd -s 9 9 9 a.pgm\r\nnewmtl m\r\nmap_Kd -s 4 2 -clamp "
                       "on -o 0.5 0.25 0 a.pgm\r\n");
    IMPORT(.path = text_file(
               "t.obj",
               "mtllib t.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1\n"));
    assert_has(entity("t"),
               "{'material': {'color_map': 'a', 'uv_scale': [4, 2], 'wrap_u': 'clamp'}}");
    cairn_resource_view mesh = mesh_of(entity("t"));
    assert_close(4 * vertices_of(&mesh)->uv[0], 4.5, 1e-6);
    assert_close(2 * vertices_of(&mesh)->uv[1], 1 - 2.25, 1e-6);
}

#define PLY_HEADER(faces)                                                                          \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float " \
    "z\n"                                                                                          \
    "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face " #faces          \
    "\nproperty list uchar int vertex_indices\n"
#define PLY_BODY "end_header\n0 0 0 200 0 0\n1 0 0 0 100 0\n0 1 0 0 0 50\n3 0 1 2\n"

TEST(vertex_colours_become_a_map) {
    IMPORT(.path = text_file("scan.ply", PLY_HEADER(1) PLY_BODY));
    cairn_resource_view mesh = mesh_of(entity("scan")),
                        map = resource(at(entity("scan"), "material/color_map"));
    static const uint8_t colors[3][3] = {{200, 0, 0}, {0, 100, 0}, {0, 0, 50}};
    for (int i = 0; i < 3; i++) {
        const cairn_vertex *vertex = &vertices_of(&mesh)[i];
        size_t x = (size_t)(vertex->uv[0] * (float)map.width),
               y = (size_t)(vertex->uv[1] * (float)map.height);
        assert_memory_equal((const uint8_t *)map.data.data + 4 * (y * map.width + x),
                            colors[(int)(vertex->position[0] + 2 * vertex->position[1])], 3);
    }
}

TEST(a_face_is_wound_as_its_normals_say) {
    IMPORT(.path = text_file("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf 1//1 2//1 3//1\n"));
    cairn_resource_view mesh = mesh_of(entity("t"));
    assert_at(dvec3_load_floats(vertices_of(&mesh)->position), 0, 1, 0, 0);
}

/* Staircases on a lattice, where many corners lie on diagonals. Triangles that strayed outside, or
 * overlapped, would add up to more than the face. */
TEST(a_concave_face_is_covered_exactly) {
    uint64_t seed = 7;
    const char *text = "";
    double area = 0;
    for (int face = 0; face < 60; face++) {
        int columns = 2 + face % 7, count = 2 * columns + 2;
        text = format("%sv 0 0 %d\nv %d 0 %d\n", text, face, columns, face);
        for (int x = columns; x > 0; x--) {
            int height = 1 + (int)(next_random(&seed) % 3);
            text = format("%sv %d %d %d\nv %d %d %d\n", text, x, height, face, x - 1, height, face);
            area += height;
        }
        text = format("%sf", text);
        for (int i = 0; i < count; i++)
            text = format("%s %d", text,
                          face % 2 ? -1 - (i + face) % count : (i + face) % count - count);
        text = format("%s\n", text);
    }
    IMPORT(.path = text_file("t.obj", text), .role = CAIRN_IMPORT_LOOK);
    cairn_resource_view mesh = mesh_of(entity("t"));
    const cairn_vertex *vertices = vertices_of(&mesh);
    const uint32_t *corners = (const uint32_t *)(vertices + mesh.vertex_count);
    for (size_t i = 0; i < 3 * mesh.triangle_count; i += 3) {
        dvec3 first = dvec3_load_floats(vertices[corners[i]].position);
        area -= dvec3_length(dvec3_cross(
                    dvec3_sub(dvec3_load_floats(vertices[corners[i + 1]].position), first),
                    dvec3_sub(dvec3_load_floats(vertices[corners[i + 2]].position), first))) /
                2;
    }
    assert_close(area, 0, 1e-9);
}

TEST(shared_vertices_are_split_at_creases) {
    IMPORT(.path = MODELS "PLY/cube.ply");
    cairn_resource_view mesh = mesh_of(entity("cube"));
    assert_int_equal(mesh.vertex_count, 24);
    FOR_EACH_OF (vertex, vertices_of(&mesh), mesh.vertex_count)
        assert_close(fabsf(vertex->normal[0] + vertex->normal[1] + vertex->normal[2]), 1, 1e-6);
}

TEST(a_model_has_the_size_and_the_way_up_that_it_states) {
    IMPORT(.path = MODELS "3MF/box.3mf");
    assert_sides(0.01, 0.03, 0.02, 1e-6);
    assert_true(report.states_unit && report.states_up);
    IMPORT(.path = MODELS "AMF/test_with_mat.amf");
    assert_close(report.scale, 0.0254, 0);
    IMPORT(.path = MODELS "DXF/issue_2229.dxf", .role = CAIRN_IMPORT_LOOK);
    assert_close(report.scale, 0.0254, 0);
    IMPORT(.path = MODELS "BLEND/HUMAN.blend", .role = CAIRN_IMPORT_LOOK);
    assert_true(report.sides[1] > 2 * report.sides[0] && report.sides[0] > 2 * report.sides[2]);
    assert_contains(notes, "camera \"Camera\", light \"Lamp\"");
    assert_contains(notes, "node materials and scene unit are not read");

    IMPORT(.path = MODELS "OBJ/spider.obj", .role = CAIRN_IMPORT_LOOK);
    assert_false(report.states_unit || report.states_up);
    dvec3 spider = dvec3_load(report.sides);
    IMPORT(.path = MODELS "FBX/spider.fbx", .role = CAIRN_IMPORT_LOOK);
    assert_sides(spider.x, spider.y, spider.z, 0.01);
}

TEST(the_user_may_say_which_way_is_up) {
    IMPORT(.path = MODELS "DXF/wuson.dxf", .up = CAIRN_UP_Y, .role = CAIRN_IMPORT_LOOK);
    assert_sides(0.92, 1.516, 3.244, 0.002);
    static const double heights[] = {2, 1, 2, 3, -1, -2, -3};
    text_file("t.obj", TRIANGLE);
    for (uint32_t up = 0; up < COUNT_OF(heights); up++) {
        IMPORT(.path = "t.obj", .up = up, .name = format("t%u", up));
        cairn_resource_view mesh = mesh_of(entity(format("t%u", up)));
        assert_close(vertices_of(&mesh)[1].position[1] + vertices_of(&mesh)[2].position[1],
                     heights[up], 0);
    }
}

TEST(a_flat_model_has_a_thin_hull) {
    IMPORT(.path = MODELS "OBJ/multiple_spaces.obj");
    assert_false(has_part("multiple_spaces"));
    IMPORT(.path = text_file("t.obj", TRIANGLE), .role = CAIRN_IMPORT_HULL);
    assert_close(part("t").mass, 1000 * sqrt(13) / 2 * 0.004 * 3, 0.01);
    IMPORT(.path = MODELS "STL/triangle_with_empty_solid.stl", .role = CAIRN_IMPORT_SOLID);
    assert_int_equal(report.triangles, 1);
    assert_contains(notes, "empty meshes are left out: mesh \"emptySolid\"");
}

TEST(what_moves_or_is_no_surface_is_named) {
    IMPORT(.path = MODELS "glTF2/simple_skin/simple_skin.gltf");
    assert_contains(notes, "animations are left out");
    assert_contains(notes, "skins are left out");
    IMPORT(.path = text_file("t.obj", "o fence\n" TRIANGLE "l 1 2\n"));
    assert_contains(notes, "points and lines are left out: mesh \"fence\"");
}

TEST(damage_is_named) {
    assert_import_refused("a.ply: the model is cut short",
                          .path = text_file("a.ply", PLY_HEADER(2) PLY_BODY));
    assert_import_refused("end_header", .path = text_file("a.ply", PLY_HEADER(1)));
    assert_import_refused("not finite", .path = text_file("a.obj", "v nan 0 0\n" TRIANGLE));
    assert_import_refused("out-of-range",
                          .path = MODELS "glTF2/IndexOutOfRange/IndexOutOfRange.gltf");
    /* A sanitizer ends the reader where the C library would refuse it the memory. */
    assert_import_refused("not a model that can be read", .path = MODELS "invalid/OutOfMemory.off");
}

TEST(instances_count_towards_the_limit) {
    enum { SIDE = 150 };
    byte_buffer text = {.memory = &memory}, nodes = {.memory = &memory},
                roots = {.memory = &memory};
    uint8_t *indices = memset(buffer_extend(&text, 36 + 3 * SIDE * SIDE), 0, 36 + 3 * SIDE * SIDE);
    for (int i = 0; i < 200; i++) {
        buffer_append_text(&nodes, i ? ", " ONE_NODE : ONE_NODE);
        buffer_append_text(&roots, format("%s%d", i ? ", " : "", i));
    }
    write_gltf(
        "many.gltf",
        "'buffers': [{'byteLength': %zu, 'uri': '%s'}], 'bufferViews': [{'buffer': 0, "
        "'byteLength': %zu}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}, "
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': %d, 'type': "
        "'SCALAR'}], "
        "'meshes': [{'primitives': [{'indices': 1, 'attributes': {'POSITION': 0}}]}], 'scene': 0, "
        "'scenes': [{'nodes': [%s]}], 'nodes': [%s]",
        text.size, data_uri((cairn_bytes){indices, text.size}), text.size, 3 * SIDE * SIDE,
        buffer_text(&roots), buffer_text(&nodes));
    assert_import_refused("past the limit of 4194304 triangles", .path = "many.gltf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(a_mirrored_node_faces_outward),
        GLTF_TEST(a_texture_transform_moves_each_coordinate_as_gltf_says),
        GLTF_TEST(a_map_takes_the_set_of_coordinates_that_it_names),
        GLTF_TEST(materials_keep_their_meaning),
        GLTF_TEST(an_opacity_map_cuts_holes_and_files_are_found_by_loose_names),
        GLTF_TEST(vertex_colours_become_a_map),
        GLTF_TEST(a_face_is_wound_as_its_normals_say),
        GLTF_TEST(an_obj_map_is_scaled_and_moved),
        GLTF_TEST(a_concave_face_is_covered_exactly),
        GLTF_TEST(shared_vertices_are_split_at_creases),
        GLTF_TEST(a_model_has_the_size_and_the_way_up_that_it_states),
        GLTF_TEST(the_user_may_say_which_way_is_up),
        GLTF_TEST(a_flat_model_has_a_thin_hull),
        GLTF_TEST(what_moves_or_is_no_surface_is_named),
        GLTF_TEST(damage_is_named),
        GLTF_TEST(instances_count_towards_the_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
