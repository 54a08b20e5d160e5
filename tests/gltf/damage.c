/* Damaged files are refused with their place and cause, and the world stays as it was. */
#include "files.h"
#include "machine.h"

#include <stdlib.h>

#define MESH_NODE \
    "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
#define POSITIONS(members) \
    MESH_NODE "'accessors': [{'componentType': 5126, 'type': 'VEC3', " members "}]"
#define STORED(view, uri)                                                                          \
    POSITIONS("'count': 3, 'bufferView': 0")                                                       \
    ", 'bufferViews': [{'buffer': 0, " view "}], 'buffers': [{'byteLength': 36, 'uri': '" uri "'}" \
    "]"
#define FETCHED(uri) STORED("'byteLength': 36", uri)

TEST(each_fault_is_named) {
    static const char *const cases[][2] = {
        {"'nodes': 7", "a.gltf: nodes: it must be an array, not a number"},
        {"'nodes': [{'mesh': 3}]", "nodes[0].mesh: there is no mesh 3"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "nodes[0]: its parents form a cycle"},
        {"'nodes': [{'children': [0]}]", "cycle"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]",
         "nodes[1].children[0]: node 2 is a child of node 0 already"},
        {"'nodes': [{'rotation': [0, 1]}]", "nodes[0].rotation: it must have 4 numbers"},
        {"'nodes': [{'translation': [1e30, 0, 0]}]", "past the limit"},
        {"'extensionsRequired': ['KHR_draco_mesh_compression']",
         "without \"KHR_draco_mesh_compression\""},
        {"'nodes': [{" PHYSICS("'motion': {'mass': -1}") "}]",
         "rigid_bodies.motion.mass: it must not be negative"},
        {"'nodes': [{" PHYSICS("'collider': {}") "}]", "collider: it has no \"geometry\""},
        {POSITIONS("'count': 4000000000"), "meshes[0].primitives[0]: 4000000000 vertices"},
        {STORED("'byteLength': 35", "zeros.bin"),
         "accessors[0]: 3 elements from byte 0 do not lie in a buffer view of 35"},
        {STORED("'byteLength': 36, 'byteOffset': 4294967295", "zeros.bin"),
         "bufferViews[0]: 36 bytes from byte 4294967295"},
        {STORED("'byteLength': 36, 'byteStride': 4", "zeros.bin"), "byteStride"},
        {FETCHED("ones.bin"), "accessors[0]: element 0 is not finite"},
        {FETCHED("gone.bin"), "buffers[0]: \"gone.bin\": there is no such file"},
        {FETCHED("data:;base64,AAAA"), "its byteLength is 36, but it has only 3 bytes"},
        {FETCHED("../zeros.bin"), "buffers[0].uri: \"../zeros.bin\" is not in the file's folder"},
        {FETCHED("a/%2e%2E%2f%2e%2e/zeros.bin"), "is not in the file's folder"},
        {FETCHED("..\\\\zeros.bin"), "is not in the file's folder"},
        {FETCHED("/zeros.bin"), "is not in the file's folder"},
        {FETCHED("https://example.invalid/zeros.bin"), "is not in the file's folder"}};
    uint8_t bytes[36] = {0};
    write_file("zeros.bin", (cairn_bytes){bytes, sizeof bytes});
    write_file("ones.bin", (cairn_bytes){memset(bytes, 0xFF, sizeof bytes), sizeof bytes});
    open_text(heap_text());
    uint64_t before = hash();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_gltf("a.gltf", "%s", cases[i][0]);
        assert_refused(try_path("a.gltf"), cases[i][1]);
        assert_int_equal(hash(), before);
    }
    write_gltf("a.gltf", "%s", FETCHED("zeros.bin"));
    open_path("a.gltf");

    write_file("a.glb", BYTES("glTF\2\0\0\0\xFF\0\0\0"));
    assert_refused(try_path("a.glb"),
                   "a.glb: byte 8: the file has 12 bytes, and its header says 255");
    write_file("a.glb", BYTES("glTF\2\0\0\0\x14\0\0\0\xFF\0\0\0JSON"));
    assert_refused(try_path("a.glb"), "byte 12: the chunk runs past the end");
    write_file("a.gltf", BYTES("\xEF\xBB\xBF{\"asset\":\r\n{\"version\": \"1.0\"}}"));
    assert_refused(try_path("a.gltf"), "this is glTF \"1.0\"");
}

TEST(one_mesh_cannot_be_multiplied_without_limit) {
    const char *nodes = "{'mesh': 0}";
    for (int i = 0; i < 50; i++)
        nodes = format("%s, {" PHYSICS("'collider': {'geometry': {'node': 0}}") "}", nodes);
    write_gltf(
        "a.gltf",
        "'nodes': [%s], 'meshes': [{'primitives': [{'mode': 6, 'attributes': {'POSITION': 0}}]}],"
        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 4194304}]",
        nodes);
    assert_refused(try_path("a.gltf"), "colliders are past the limit");
}

/* Mutation */

static size_t count_values(const cairn_value *value) {
    size_t count = 1;
    FOR_EACH_VALUE (each, value)
        count += count_values(each);
    return count;
}

/* The value at that place in a walk, to be changed. The original stays as it is. */
static cairn_value *value_to_edit(arena *scratch, cairn_value *value, size_t place) {
    if (!place--)
        return value;
    EDIT_EACH_VALUE (each, scratch, value) {
        if (place < count_values(each))
            return value_to_edit(scratch, each, place);
        place -= count_values(each);
    }
    return value;
}

static void mutate(arena *scratch, cairn_value *file, uint64_t *seed) {
    static const double numbers[] = {0,     1,   2,     3,          5,    -1,    0.5,
                                     1e-30, 255, 65536, 4294967295, 1e38, -1e300};
    size_t below = count_values(file) - 1;
    if (!below)
        return;
    cairn_value other = *file;
    cairn_value donor = *value_to_edit(scratch, &other, 1 + next_random(seed) % below);
    cairn_value *victim = value_to_edit(scratch, file, 1 + next_random(seed) % below);
    const cairn_value choices[] = {VALUE_NULL,   donor,           EMPTY_LIST,
                                   EMPTY_RECORD, VALUE_TEXT("x"), VALUE_BOOLEAN(true)};
    const char *key = victim->key;
    if (value_is_number(victim) && next_random(seed) % 4)
        *victim = VALUE_NUMBER(numbers[next_random(seed) % (sizeof numbers / sizeof *numbers)]);
    else
        *victim = choices[next_random(seed) % (sizeof choices / sizeof *choices)];
    victim->key = key;
}

/* Either way it must not crash, and what opens must step. */
static bool opens_or_is_refused(const char *path) {
    uint64_t before = hash();
    if (try_path(path)) {
        if (!simulations->step(simulation, &error))
            assert_contains(error.message, "limit");
        return true;
    }
    assert_memory_equal(error.message, path, strlen(path));
    assert_null(strstr(error.message, "out of memory"));
    assert_int_equal(hash(), before);
    return false;
}

/* CAIRN_MUTATIONS in the environment asks for a longer search. */
static int rounds(void) {
    const char *asked = getenv("CAIRN_MUTATIONS");
    return asked ? (int)strtol(asked, NULL, 10) : 250;
}

static void mutate_often(const cairn_value *original, uint64_t seed) {
    int opened = 0;
    for (int round = 0; round < rounds(); round++) {
        arena kept = memory;
        memory = (arena){0};
        cairn_value file = *original;
        for (int changes = 1 + round % 3; changes--;)
            mutate(&memory, &file, &seed);
        write_json("mutant.gltf", &file);
        arena_release(&memory);
        memory = kept;
        opened += opens_or_is_refused("mutant.gltf");
    }
    assert_in_range(opened, rounds() / 10, rounds() * 9 / 10);
}

TEST(mutants_of_what_cairn_writes_do_no_harm) {
    open_text(with_quotes(MACHINE));
    export_to("a.gltf", NULL);
    mutate_often(parse(read_text("a.gltf")), 1);
}

TEST(mutants_of_what_others_write_do_no_harm) {
    write_gltf(
        "a.gltf",
        "%s, %s, 'scene': 0, 'scenes': [{'nodes': [0, 3, 4, 5]}], 'skins': [{'joints': [1]}], "
        "'nodes': ["
        "{'name': 'a', 'children': [1, 2], 'scale': [1, 2, -1], " PHYSICS(
            "'motion': {'mass': 2, "
            "'centerOfMass': [0, 1, "
            "0], 'inertiaDiagonal': "
            "[1, 0, 1], "
            "'angularVelocity': [1, "
            "0, 0]}") "},"
                      "{'mesh': 0, "
                      "'rotation': "
                      "[0.1, 0, 0, "
                      "1], " PHYSICS(
                          "'collider'"
                          ": "
                          "{'"
                          "geometry':"
                          " {'node': "
                          "1, "
                          "'convexHul"
                          "l': "
                          "true}, "
                          "'physicsMa"
                          "terial': "
                          "0, "
                          "'collision"
                          "Filter': "
                          "0}") "},"
                                "{'"
                                "came"
                                "ra':"
                                " 0,"
                                " " PHYSICS(
                                    "'trigger': {'geometry': {'shape': 1}}, 'joint': "
                                    "{'connectedNode': 3, 'joint': 0}") "},"
                                                                        "{'matrix': [1, 0, 0, 0, "
                                                                        "0, 1, 0, 0, 0, 0, 1, 0, "
                                                                        "0, -3, 0, 1], " PHYSICS(
                                                                            "'collider': "
                                                                            "{'geometry': {'mesh': "
                                                                            "0}}") "},"
                                                                                   "{'mesh': 0, "
                                                                                   "'skin': 0, "
                                                                                   "'extensions': "
                                                                                   "{'KHR_lights_"
                                                                                   "punctual': "
                                                                                   "{'light': "
                                                                                   "0}}}, "
                                                                                   "{" PHYSICS(COLLIDER(
                                                                                       0)) "}],"
                                                                                           "'camera"
                                                                                           "s': "
                                                                                           "[{'"
                                                                                           "orthogr"
                                                                                           "aphic':"
                                                                                           " {'"
                                                                                           "ymag': "
                                                                                           "2}}], "
                                                                                           "'materi"
                                                                                           "als': "
                                                                                           "[{'"
                                                                                           "alphaMo"
                                                                                           "de': "
                                                                                           "'MASK',"
                                                                                           " '"
                                                                                           "normalT"
                                                                                           "exture'"
                                                                                           ": "
                                                                                           "{'"
                                                                                           "index':"
                                                                                           " 0, "
                                                                                           "'scale'"
                                                                                           ": 2},"
                                                                                           "'pbrMet"
                                                                                           "allicRo"
                                                                                           "ughness"
                                                                                           "': "
                                                                                           "{'"
                                                                                           "baseCol"
                                                                                           "orFacto"
                                                                                           "r': "
                                                                                           "[1, 1, "
                                                                                           "1, 1], "
                                                                                           "'baseCo"
                                                                                           "lorText"
                                                                                           "ure': "
                                                                                           "{'"
                                                                                           "index':"
                                                                                           " 0, "
                                                                                           "'texCoo"
                                                                                           "rd': 0,"
                                                                                           "'extens"
                                                                                           "ions': "
                                                                                           "{'KHR_"
                                                                                           "texture"
                                                                                           "_transf"
                                                                                           "orm': "
                                                                                           "{'"
                                                                                           "rotatio"
                                                                                           "n': 1, "
                                                                                           "'scale'"
                                                                                           ": [1, "
                                                                                           "2]}}}}}"
                                                                                           "],"
                                                                                           "'extens"
                                                                                           "ions': "
                                                                                           "{'KHR_"
                                                                                           "lights_"
                                                                                           "punctua"
                                                                                           "l': "
                                                                                           "{'"
                                                                                           "lights'"
                                                                                           ": "
                                                                                           "[{'"
                                                                                           "type': "
                                                                                           "'spot',"
                                                                                           " '"
                                                                                           "intensi"
                                                                                           "ty': "
                                                                                           "5, "
                                                                                           "'spot':"
                                                                                           " {'"
                                                                                           "outerCo"
                                                                                           "neAngle"
                                                                                           "': "
                                                                                           "1}}]},"
                                                                                           " " SHAPES("{'type': 'plane', 'plane': {'sizeX': 2, 'sizeZ': 3}}, {'type': 'cylinder', 'cylinder': {'radiusTop': 0, 'height': 1}}") ", " RULES(
                                                                                               "'ph"
                                                                                               "ysi"
                                                                                               "csM"
                                                                                               "ate"
                                                                                               "ria"
                                                                                               "ls'"
                                                                                               ": "
                                                                                               "[{'"
                                                                                               "res"
                                                                                               "tit"
                                                                                               "uti"
                                                                                               "on'"
                                                                                               ": "
                                                                                               "1, "
                                                                                               "'fr"
                                                                                               "ict"
                                                                                               "ion"
                                                                                               "Com"
                                                                                               "bin"
                                                                                               "e':"
                                                                                               " '"
                                                                                               "ave"
                                                                                               "rag"
                                                                                               "e'}"
                                                                                               "],"
                                                                                               "'co"
                                                                                               "lli"
                                                                                               "sio"
                                                                                               "nFi"
                                                                                               "lte"
                                                                                               "rs'"
                                                                                               ": "
                                                                                               "[{'"
                                                                                               "col"
                                                                                               "lis"
                                                                                               "ion"
                                                                                               "Sys"
                                                                                               "tem"
                                                                                               "s':"
                                                                                               " ['"
                                                                                               "a']"
                                                                                               ", "
                                                                                               "'no"
                                                                                               "tCo"
                                                                                               "lli"
                                                                                               "deW"
                                                                                               "ith"
                                                                                               "Sys"
                                                                                               "tem"
                                                                                               "s':"
                                                                                               " ['"
                                                                                               "a']"
                                                                                               "}],"
                                                                                               "'ph"
                                                                                               "ysi"
                                                                                               "csJ"
                                                                                               "oin"
                                                                                               "ts'"
                                                                                               ": "
                                                                                               "[{'"
                                                                                               "lim"
                                                                                               "its"
                                                                                               "': "
                                                                                               "[{'"
                                                                                               "lin"
                                                                                               "ear"
                                                                                               "Axe"
                                                                                               "s':"
                                                                                               " ["
                                                                                               "0, "
                                                                                               "1, "
                                                                                               "2],"
                                                                                               " '"
                                                                                               "max"
                                                                                               "': "
                                                                                               "4},"
                                                                                               " {'"
                                                                                               "ang"
                                                                                               "ula"
                                                                                               "rAx"
                                                                                               "es'"
                                                                                               ": "
                                                                                               "[0,"
                                                                                               " 1]"
                                                                                               ", "
                                                                                               "'mi"
                                                                                               "n':"
                                                                                               " 0,"
                                                                                               " '"
                                                                                               "max"
                                                                                               "': "
                                                                                               "1}]"
                                                                                               ","
                                                                                               "'dr"
                                                                                               "ive"
                                                                                               "s':"
                                                                                               " [{"
                                                                                               "'ty"
                                                                                               "pe'"
                                                                                               ": "
                                                                                               "'an"
                                                                                               "gul"
                                                                                               "ar'"
                                                                                               ", "
                                                                                               "'mo"
                                                                                               "de'"
                                                                                               ": "
                                                                                               "'ac"
                                                                                               "cel"
                                                                                               "era"
                                                                                               "tio"
                                                                                               "n',"
                                                                                               " '"
                                                                                               "axi"
                                                                                               "s':"
                                                                                               " 2,"
                                                                                               " '"
                                                                                               "dam"
                                                                                               "pin"
                                                                                               "g':"
                                                                                               " 1,"
                                                                                               " '"
                                                                                               "vel"
                                                                                               "oci"
                                                                                               "tyT"
                                                                                               "arg"
                                                                                               "et'"
                                                                                               ": "
                                                                                               "1}]"
                                                                                               "}]") "}",
        box_mesh(false, "'material': 0, 'mode': 4,"), one_texture("'wrapS': 33071"));
    open_path("a.gltf");
    mutate_often(parse(read_text("a.gltf")), 2);
}

TEST(damaged_bytes_do_no_harm) {
    open_path(SAMPLES_FOLDER "/gears.json");
    export_to("a.glb", NULL);
    cairn_bytes original = read_file("a.glb");
    uint8_t *bytes = arena_allocate(&memory, original.size);
    uint64_t seed = 3;
    for (int round = 0; round < rounds() / 10; round++) {
        memcpy(bytes, original.data, original.size);
        for (int i = 0; i < 4; i++)
            bytes[next_random(&seed) % (round % 4 ? original.size : 32)] =
                (uint8_t)next_random(&seed);
        write_file(
            "mutant.glb",
            (cairn_bytes){bytes, round % 5 ? original.size : next_random(&seed) % original.size});
        opens_or_is_refused("mutant.glb");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(each_fault_is_named),
        GLTF_TEST(one_mesh_cannot_be_multiplied_without_limit),
        GLTF_TEST(mutants_of_what_cairn_writes_do_no_harm),
        GLTF_TEST(mutants_of_what_others_write_do_no_harm),
        GLTF_TEST(damaged_bytes_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
