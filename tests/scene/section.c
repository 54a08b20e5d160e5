/* Reading, refusing, listing and writing the section. */
#include "fixture.h"

#include <jansson.h>

static const char example[] =
    "{'entities': ["
    "{'camera': {'fov': 0.9, 'position': [0, 3, 8], 'target': [0, 0, 0]}, 'name': 'eye'},"
    "{'name': 'brick', 'parent': 'toys', 'part': 'bob', 'material': {'color': [1, 0, 0, 1]},"
    " 'scripts': [{'source': 'a = 1'}, {'source': 'b = 2'}]},"
    "{'name': 'toys'}, {'id': 9, 'part': 4}, {'parent': 9, 'scripts': [{'source': 'c = 3'}]}]}";

static void writing_keeps_the_json_and_is_stable(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(example);
    char *first = section_text(scene);
    json_t *given = json_loads(json_text("%s", example), 0, NULL);
    json_t *written = json_loads(first, 0, NULL);
    assert_true(json_equal(given, written));

    cairn_scene *reopened = open_scene(first);
    char *second = section_text(reopened);
    assert_string_equal(first, second);
    json_decref(given);
    json_decref(written);
    free(first);
    free(second);
    scene_table.close(scene);
    scene_table.close(reopened);
}

static void a_section_is_neither_invented_nor_lost(void **state) {
    (void)state;
    const char *sections[] = {"", "{}"};
    for (size_t i = 0; i < COUNT(sections); i++) {
        cairn_scene *scene = open_scene(sections[i]);
        char *text = section_text(scene);
        assert_int_equal(*text != 0, *sections[i] != 0);
        free(text);
        scene_table.close(scene);
    }
}

static void entities_and_scripts_are_listed(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(example);
    cairn_entity_info entities[5];
    assert_int_equal(scene_table.read_entities(scene, entities, 2), 5);
    scene_table.read_entities(scene, entities, 5);
    assert_int_equal(entities[1].parent, scene_table.find(scene, CAIRN_ENTITY, "toys"));
    assert_string_equal(entities[1].part_name, "bob");
    assert_int_equal(entities[1].components,
                     CAIRN_COMPONENT_PART | CAIRN_COMPONENT_MATERIAL | CAIRN_COMPONENT_SCRIPTS);
    assert_int_equal(entities[4].id, 10);
    assert_int_equal(scene_table.find_by_part(scene, 4, NULL), 9);
    assert_int_equal(scene_table.find_by_part(scene, 4, "bob"), 2);
    assert_int_equal(scene_table.find_by_part(scene, 5, "rob"), 0);

    cairn_scene_script scripts[3];
    assert_int_equal(scene_table.read_scripts(scene, scripts, 3), 3);
    assert_string_equal(scripts[1].entity.name, "brick");
    assert_int_equal(scripts[1].index, 1);
    assert_true(text_equals(scripts[2].source, "c = 3"));
    scene_table.close(scene);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"[]", "must be an object", ""},
        {"{'entites': []}", "\"entites\"", "\"entities\""},
        {"{'entities': {}}", "entities", "list"},
        {"{'entities': [{}, 3]}", "entities[1]", "object"},
        {"{'entities': [{'name': 'a', 'material': {'colour': 1}}]}", "(\"a\"): material",
         "\"color\""},
        {"{'entities': [{'light': {'type': 'son'}}]}", "\"son\"", "\"sun\""},
        {"{'entities': [{'light': {'direction': [0, 0, 0]}}]}", "direction", "cannot be zero"},
        {"{'entities': [{'camera': {'fov': 60}}]}", "fov", "from 0.001 to 3.1 rad"},
        {"{'entities': [{'camera': {'target': [1, 2]}}]}", "target", "3 numbers"},
        {"{'entities': [{'scripts': [{}]}]}", "scripts: item 0", "source"},
        {"{'entities': [{'bindings': [{'key': 'w', 'property': 'winch'}]}]}", "bindings", "force"},
        {"{'entities': [{'name': 'a'}, {'name': 'a'}]}", "entities[1]", "name"},
        {"{'entities': [{}, {'id': 1}]}", "entities[1]", "id 1"},
        {"{'entities': [{'id': 1.5}]}", "id", "whole"},
        {"{'entities': [{'id': 9007199254740991}, {}]}", "entities[1]", "no ids left"},
        {"{'entities': [{'name': 'a', 'parent': 'b'}]}", "entity \"a\"", "\"b\""},
        {"{'entities': [{'parent': 2}, {'parent': 1}]}", "entity 1", "ancestor"},
        {"{'entities': [{'parent': 2}, {'parent': 2}]}", "entity 1", "loop"},
        {"{'resources': [{'name': 'a', 'type': 'mesh', 'data': ''}]}", "(\"a\")", "vertices"},
        {"{'resources': [{'name': 'a', 'path': 'a.png'}]}", "unknown key", "\"path\""},
        {"{'held_keys': [1]}", "held_keys[0]", "name of a key"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *message = refusal_to_open(cases[i][0]);
        assert_contains(message, cases[i][1]);
        assert_contains(message, cases[i][2]);
    }
}

static void resources_cannot_claim_all_memory(void **state) {
    (void)state;
    cairn_scene *scene = open_scene("");
    for (int i = 0; i <= 16; i++) {
        const char *add = json_text("{'op': 'add', 'resource': {'name': '%d', 'type': 'texture',"
                                    " 'width': 4096, 'height': 4096, 'data': ''}}",
                                    i);
        if (i < 16)
            apply(scene, add);
        else
            assert_contains(refusal_to_apply(scene, add), "1024 MiB");
    }
    scene_table.close(scene);
}

static void a_resource_unpacks_to_its_bytes_or_says_why_not(void **state) {
    (void)state;
    struct {
        cairn_vertex vertices[3];
        uint32_t indices[3];
    } mesh = {{{.position = {1, 2, 3}}, {.normal = {0, 1, 0}}, {.uv = {0.25f, -7}}}, {0, 1, 2}};
    const char *problems[] = {NULL, "names a vertex", "not finite", "damaged", "base64"};
    for (size_t i = 0; i < COUNT(problems); i++) {
        mesh.indices[2] = i == 1 ? 3 : 2;
        mesh.vertices[1].position[1] = i == 2 ? NAN : 0;
        char *data = packed_text(&mesh, mesh_layout(3, 1));
        cairn_scene *scene = open_scene(
            json_text("{'resources': [{'name': 'a', 'type': 'mesh', 'vertices': %d, 'triangles': 1,"
                      " 'data': '%s%s'}]}",
                      i == 3 ? 4 : 3, i == 4 ? "?" : "", data));
        cairn_resource_view view;
        assert_true(scene_table.read_resource(scene, 1, &view));
        if (problems[i]) {
            assert_contains(view.problem, problems[i]);
        } else {
            assert_int_equal(view.data.size, sizeof mesh);
            assert_memory_equal(view.data.data, &mesh, sizeof mesh);
        }
        free(data);
        scene_table.close(scene);
    }
}

/* An editor adds a component with the defaults that it is told of. */
static void every_described_default_is_accepted(void **state) {
    (void)state;
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    assert_true(scene_table.describe(&sink));
    json_t *description = json_loads(buffer_text(&text), 0, NULL), *component, *row;
    cairn_scene *scene = open_scene("{'entities': [{'rule': {'when': {'type': 'start'}}}]}");
    size_t i, k, tried = 0;
    json_array_foreach (json_object_get(description, "entity"), i, component) {
        if (strcmp(json_string_value(json_object_get(component, "type")), "object") != 0)
            continue;
        json_array_foreach (json_object_get(component, "properties"), k, row) {
            if (json_is_true(json_object_get(row, "required")))
                continue;
            char *standard = json_dumps(json_object_get(row, "default"), JSON_ENCODE_ANY);
            apply(scene, json_text("{'op': 'set', 'entity': 1, 'values': {'%s': {'%s': %s}}}",
                                   json_string_value(json_object_get(component, "name")),
                                   json_string_value(json_object_get(row, "name")),
                                   standard ? standard : "null"));
            tried += standard != NULL;
            free(standard);
        }
    }
    assert_true(tried > 40);
    scene_table.close(scene);
    json_decref(description);
    buffer_release(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_keeps_the_json_and_is_stable),
        cmocka_unit_test(a_section_is_neither_invented_nor_lost),
        cmocka_unit_test(entities_and_scripts_are_listed),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(resources_cannot_claim_all_memory),
        cmocka_unit_test(a_resource_unpacks_to_its_bytes_or_says_why_not),
        cmocka_unit_test(every_described_default_is_accepted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
