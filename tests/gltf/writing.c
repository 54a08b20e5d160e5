/* Writing worlds and runs, and reading them back. */
#include "files.h"
#include "machine.h"
#include "system/files.h"

#include <formats/base64.h>
#include <formats/container.h>

#define RIGID "extensions/KHR_physics_rigid_bodies/"

TEST(every_sample_comes_back_to_the_bit) {
    static const char *const samples[] = {"arm",     "marbles", "boat",   "bridge",
                                          "car",     "crane",   "gears",  "glider",
                                          "ragdoll", "stack",   "walker", "catapult"};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        const char *path = i % 2 ? "sample.glb" : "sample.gltf";
        open_path(format(SAMPLES_FOLDER "/%s.json", samples[i]));
        export_to(path, NULL);
        step(40);
        uint64_t wanted = hash();
        size_t logged = strlen(whole_log());
        open_path(path);
        step(40);
        assert_int_equal(hash(), wanted);
        assert_string_equal(whole_log() + logged, "");
    }
}

static void strip_extras(cairn_value *value) {
    value_remove(&memory, value, "extras");
    EDIT_EACH_VALUE (each, &memory, value)
        strip_extras(each);
}

TEST(the_standard_data_alone_gives_the_same_machine) {
    open_text(with_quotes(MACHINE));
    export_to("a.gltf", NULL);
    cairn_value file = *parse(read_text("a.gltf"));
    strip_extras(&file);
    write_json("a.gltf", &file);
    step(90);
    const cairn_value *wanted = at(world(), "parts");
    assert_true(position_of("cart").x > 0.3);
    open_path("a.gltf");
    step(90);
    FOR_EACH_VALUE (each, wanted) {
        const char *name = value_text(value_get(each, "name"));
        check_close(dvec3_distance(position_of(name), vector_at(each, "position")), 0, 0.01, name,
                    __LINE__);
    }
}

TEST(a_body_states_the_mass_of_all_its_parts) {
    open_text(with_quotes("{'cairn': 1, 'settings': {'gravity': [0, -4.905, 0]}, 'shapes': "
                          "{'cube': {'type': 'box', 'size': [1, 1, 1]}},"
                          "'parts': [{'name': 'a', 'shape': 'cube', 'mass': 6}, {'name': 'b', "
                          "'shape': 'cube', 'mass': 6, 'position': [3, 4, 0]}],"
                          "'constraints': [{'type': 'attach', 'a': 'a', 'b': 'b'}]}"));
    export_to("a.gltf", NULL);
    const cairn_value *file = parse(read_text("a.gltf")),
                      *motion = at(file, "nodes/0/" RIGID "motion");
    assert_has(at(file, "nodes/0"), "{'name': 'a', 'children': [1]}");
    assert_has(motion, "{'mass': 12, 'centerOfMass': [1.5, 2, 0], 'gravityFactor': 0.5, "
                       "'inertiaDiagonal': [77, 2, 77]}");
    dquat axes = dquat_from_parts(vector_at(motion, "inertiaOrientation"),
                                  value_number(at(motion, "inertiaOrientation/3")));
    assert_at(dquat_rotate(axes, DVEC3_UP), 0.6, 0.8, 0, 1e-9);
}

static cairn_value *edit(cairn_value *value, const char *const *keys) {
    for (; *keys; keys++)
        value = value->type == CAIRN_VALUE_LIST ? &value_edit_items(&memory, value)[**keys - '0']
                                                : value_edit(&memory, value, *keys);
    return value;
}

TEST(a_change_in_another_program_outweighs_the_extras) {
    open_text(with_quotes("{'cairn': 1, 'settings': {'gravity': [0, -2, 0]}, "
                          "'parts': [{'name': 'door', 'shape': {'type': 'wedge', "
                          "'size': [1, 1, 1]}, 'linear_damping': 2}],"
                          "'constraints': [{'name': 'pin', 'type': 'hinge', 'b': 'door', 'limits': "
                          "[0, 1], 'break_force': 500}]}"));
    export_to("a.gltf", NULL);
    assert_contains(whole_log(), "only Cairn will read back \"linear_damping\": part \"door\"");
    assert_contains(whole_log(), "only Cairn will read back \"break_force\": constraint \"pin\"");
    cairn_value file = *parse(read_text("a.gltf"));
    value_set(&memory, edit(&file, (const char *[]){"nodes", "0", NULL}), "name",
              VALUE_TEXT("gate"));
    write_json("a.gltf", &file);
    open_path("a.gltf");
    assert_has(world(), "{'parts': [{'name': 'gate', 'linear_damping': 2, 'shape': {'type': "
                        "'wedge'}}], 'constraints': [{'break_force': 500}]}");

    value_set(&memory,
              edit(&file, (const char *[]){"extensions", "KHR_physics_rigid_bodies",
                                           "physicsJoints", "0", "limits", "2", NULL}),
              "max", VALUE_NUMBER(2));
    value_set(&memory,
              edit(&file, (const char *[]){"nodes", "0", "extensions", "KHR_physics_rigid_bodies",
                                           "motion", NULL}),
              "mass", VALUE_NUMBER(7));
    write_json("a.gltf", &file);
    open_path("a.gltf");
    assert_has(
        world(),
        "{'parts': [{'mass': 7, 'gravity_scale': null, 'linear_damping': null}], 'constraints': "
        "[{'limits': [0, 2], 'break_force': null}]}");
    assert_contains(whole_log(), "its extras are left out: node \"gate\", node \"pin\"");
}

TEST(a_model_still_hides_its_part_and_pieces) {
    open_text(with_quotes(
        "{'cairn': 1, 'shapes': {'ball': {'type': 'sphere', 'radius': 1}}, "
        "'parts': [{'name': 'cup', 'shape': 'ball'}, {'name': 'rim', 'shape': 'ball'}], "
        "'constraints': [{'type': 'attach', 'a': 'cup', 'b': 'rim'}], 'app': {'cairn.scene': "
        "{'entities': ["
        "{'name': 'cup', 'part': 'cup', 'model': {}, 'transform': {'scale': [2, 2, 2]}}, "
        "{'name': 'handle', 'parent': 'cup', 'model': {}}, {'name': 'rim', 'parent': 'cup', "
        "'part': 'rim', 'piece': true}]}}}"));
    export_to("a.gltf", NULL);
    assert_has(at(parse(read_text("a.gltf")), "meshes"),
               "[{'extras': {'cairn': {'shape': 'box'}}}]");
    open_path("a.gltf");
    assert_has(entity("cup"), "{'part': 1, 'material': {'color': [1, 1, 1, 0]}}");
    assert_has(entity("handle"), "{'parent': 'cup', 'transform': {'scale': [2, 2, 2]}}");
    assert_has(entity("rim"), "{'parent': 'cup', 'part': 2, 'piece': true, 'material': null}");
}

TEST(what_cannot_be_carried_is_named) {
    open_text(with_quotes(
        "{'cairn': 1, 'settings': {'rate': 120}, 'parts': [{'name': 'speck', 'shape': {'type': "
        "'point'}}],"
        "'constraints': [{'name': 'pull', 'type': 'magnet', 'b': 'speck', 'at_a': [0, 1, 0]}],"
        "'forces': [{'name': 'air', 'type': 'drag', 'part': 'speck'}], 'app': "
        "{'org.example.notes': 1, 'cairn.scene': "
        "{'entities': [{'name': 'smoke', 'emitter': {}}, {'name': 'shy', 'visible': false, "
        "'model': {}}]}}}"));
    export_to("a.glb", NULL);
    static const char *const names[] = {"setting \"rate\"",
                                        "part \"speck\"",
                                        "constraint \"pull\"",
                                        "force \"air\"",
                                        "section \"org.example.notes\"",
                                        "entity \"smoke\"",
                                        "entity \"shy\""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(whole_log(), names[i]);
    open_path("a.glb");
    assert_has(world(), "{'settings': {'rate': 120}, 'parts': [{'shape': {'type': 'point'}}], "
                        "'constraints': [{'type': 'magnet'}], 'forces': [{'part': 'speck'}]}");
}

TEST(a_chunk_of_an_unknown_type_is_named) {
    static const char text[] = "{\"cairn\": 1}";
    cairn_chunk chunks[] = {
        {CAIRN_TEXT_CHUNK, 1, CAIRN_CHUNK_REQUIRED, CAIRN_PHYSICS_OWNER, text_bytes(text)},
        {"NOTE", 1, CAIRN_CHUNK_SAFE_TO_COPY, "org.example", text_bytes("x")}};
    byte_buffer file = {.memory = &memory};
    assert_done(container_write(&(chunk_list){chunks, 2}, CONTAINER_FAST, &file, &error));
    assert_done(file_write("a.cairn", buffer_bytes(&file), &error));
    open_path("a.cairn");
    export_to("a.glb", NULL);
    assert_contains(whole_log(), "left out: chunk of \"org.example\"");
}

static const float *floats_of(const cairn_value *file, const cairn_value *index) {
    byte_buffer bytes = {.memory = &memory};
    assert_done(base64_decode(text_bytes(strchr(value_text(at(file, "buffers/0/uri")), ',') + 1),
                              &bytes, &error));
    const cairn_value *accessor = value_at(at(file, "accessors"), value_id(index));
    const cairn_value *view =
        value_at(at(file, "bufferViews"), value_id(at(accessor, "bufferView")));
    return (const float *)(bytes.data + value_id(at(view, "byteOffset")));
}

static bool advance(void *context, uint64_t frame, cairn_error *problem) {
    (void)context, (void)problem;
    step(10);
    if (frame == 2)
        apply(ADD_BALL("late"));
    return true;
}

TEST(a_run_is_baked_as_the_motion_of_its_nodes) {
    open_text(with_quotes(
        "{'cairn': 1, 'parts': [{'name': 'floor', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
        "{'name': 'top', 'shape': {'type': 'sphere', 'radius': 1}, 'position': [5, 9, 0], 'spin': "
        "[0, 12, 0]}]}"));
    export_to("a.gltf", &(cairn_gltf_run){sizeof(cairn_gltf_run), 3, advance, NULL});
    const cairn_value *file = parse(read_text("a.gltf")), *run = at(file, "animations/0");
    assert_has(at(file, "nodes/1"), "{'translation': [5, 9, 0]}");
    assert_has(at(run, "channels"), "[{'target': {'node': 1, 'path': 'translation'}}, {'target': "
                                    "{'node': 1, 'path': 'rotation'}}]");
    assert_close(floats_of(file, at(run, "samplers/0/input"))[3], 0.5, 1e-6);
    assert_close(floats_of(file, at(run, "samplers/0/output"))[3 * 3 + 1], position_of("top").y,
                 1e-6);
    /* Almost a whole turn, which each keyframe takes the short way. */
    assert_close(floats_of(file, at(run, "samplers/1/output"))[3 * 4 + 3], cos(3), 1e-2);
    assert_contains(whole_log(), "what is added during the run is left out: part \"late\"");

    const cairn_gltf *gltf = host->find_interface(host, CAIRN_GLTF);
    cairn_gltf_run endless = {sizeof endless, 1ull << 40, advance, NULL};
    assert_refused(gltf->write(host, simulation, &endless, "a.gltf", &error), "past the limit");
    assert_true(value_equal(parse(read_text("a.gltf")), file));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(every_sample_comes_back_to_the_bit),
        GLTF_TEST(the_standard_data_alone_gives_the_same_machine),
        GLTF_TEST(a_body_states_the_mass_of_all_its_parts),
        GLTF_TEST(a_change_in_another_program_outweighs_the_extras),
        GLTF_TEST(a_model_still_hides_its_part_and_pieces),
        GLTF_TEST(what_cannot_be_carried_is_named),
        GLTF_TEST(a_chunk_of_an_unknown_type_is_named),
        GLTF_TEST(a_run_is_baked_as_the_motion_of_its_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
