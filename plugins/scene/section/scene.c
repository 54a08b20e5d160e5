#include "scene.h"

#include "hearing.h"
#include "keys.h"
#include "rules/check.h"
#include "rules/engine.h"
#include "text.h"

#include <formats/error.h>
#include <formats/text.h>
#include <stdlib.h>

void scene_copy(cairn_scene *copy, const cairn_scene *original) {
    *copy = *original;
    copy->version = catalog_copy(&original->version);
    shared_hold(copy->world.links);
    shared_hold(copy->world.pulleys);
}

void scene_release(cairn_scene *scene) {
    catalog_release(&scene->version);
    shared_release(scene->world.links);
    shared_release(scene->world.pulleys);
    *scene = (cairn_scene){0};
}

static bool finish_writing(json_writer *writer, cairn_error *error) {
    return json_writer_finish(writer) || error_set(error, "the scene could not be written out");
}

static bool describe(const cairn_sink *json) {
    json_writer writer;
    json_writer_start(&writer, json, JSON_LINES);
    json_begin_object(&writer, JSON_LINES);
    json_write_key(&writer, "entity");
    properties_describe(&writer, entity_properties);
    json_write_key(&writer, "resource");
    properties_describe(&writer, resource_properties);
    json_end_object(&writer);
    return json_writer_finish(&writer);
}

static bool is_empty(const catalog *version) {
    size_t held;
    keys_list(version, &held);
    return !version->entity_count && !version->resource_count && !held;
}

static void close_scene(cairn_scene *scene) {
    if (scene)
        scene_release(scene);
    free(scene);
}

static cairn_scene *open_scene(const cairn_host *host, cairn_bytes section, cairn_error *error) {
    (void)host;
    cairn_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        error_out_of_memory(error);
    if (!scene || !section.size)
        return scene;
    if (!cairn_json_read(section, section_read, &scene->version, error)) {
        close_scene(scene);
        return NULL;
    }
    scene->keeps_empty_section = is_empty(&scene->version);
    scene->version.revision = scene->version.script_revision = 0;
    return scene;
}

static bool write_scene(const cairn_scene *scene, const cairn_sink *json, cairn_error *error) {
    if (is_empty(&scene->version) && !scene->keeps_empty_section)
        return true;
    json_writer writer;
    json_writer_start(&writer, json, JSON_LINES);
    section_write(&scene->version, &writer);
    return finish_writing(&writer, error);
}

static bool apply_command(cairn_scene *scene, const cairn_command *command,
                          const cairn_command_sink *inverse, const cairn_command_sink *effects,
                          cairn_error *error) {
    if (scene->is_snapshot)
        return error_set(error, "a snapshot of a scene cannot be changed");
    catalog changed = catalog_copy(&scene->version);
    bool done = commands_apply(&changed, command, inverse, effects, error);
    catalog_release(done ? &scene->version : &changed);
    if (done)
        scene->version = changed;
    return done;
}

static bool apply_json(cairn_scene *scene, cairn_bytes text, const cairn_sink *inverse,
                       const cairn_sink *effects, cairn_error *error) {
    kept_command parsed = {0};
    cairn_command_sink encode_inverse = command_encoder(inverse);
    cairn_command_sink encode_effects = command_encoder(effects);
    bool done = command_parse(&parsed.memory, text, &parsed.command, error) &&
                apply_command(scene, &parsed.command, inverse ? &encode_inverse : NULL,
                              effects ? &encode_effects : NULL, error);
    arena_release(&parsed.memory);
    return done;
}

static cairn_scene *snapshot(cairn_scene *scene, const cairn_physics *physics, cairn_world *world) {
    if (world && !scene->is_snapshot &&
        !survey_update(&scene->world, &scene->version, physics, world))
        return NULL;
    cairn_scene *copy = malloc(sizeof *copy);
    if (copy) {
        scene_copy(copy, scene);
        copy->is_snapshot = true;
    }
    return copy;
}

static void read_status(const cairn_scene *scene, cairn_scene_status *status) {
    const catalog *version = &scene->version;
    const entity *camera = catalog_main_camera(version);
    cairn_scene_status whole = {.size = status->size,
                                .entity_count = version->entity_count,
                                .resource_count = version->resource_count,
                                .script_count = version->script_count,
                                .next_entity = catalog_next_id(version, ENTITIES),
                                .next_resource = catalog_next_id(version, RESOURCES),
                                .revision = version->revision,
                                .script_revision = version->script_revision,
                                .main_camera = camera ? camera->id : 0};
    memcpy(status, &whole, status->size < sizeof whole ? status->size : sizeof whole);
}

static cairn_id find(const cairn_scene *scene, cairn_scene_kind kind, const char *name) {
    return catalog_find(&scene->version, kind == CAIRN_ENTITY ? ENTITIES : RESOURCES, name);
}

static cairn_id find_by_part(const cairn_scene *scene, cairn_id part, const char *part_name) {
    const entity *found = catalog_entity_of_part(&scene->version, part, part_name);
    return found ? found->id : 0;
}

static bool inspect(const cairn_scene *scene, cairn_scene_kind kind, cairn_id id,
                    const cairn_sink *json, cairn_error *error) {
    catalog_index index = kind == CAIRN_ENTITY ? ENTITIES : RESOURCES;
    if (!catalog_has(&scene->version, index, id, error))
        return false;
    json_writer writer;
    json_writer_start(&writer, json, JSON_ONE_LINE);
    object_write(&scene->version, index, id, true, &writer);
    return finish_writing(&writer, error);
}

static cairn_entity_info info_of(const cairn_scene *scene, const entity *subject) {
    uint32_t marks = (subject->values.visible ? 0 : CAIRN_ENTITY_HIDDEN) |
                     (subject->values.locked ? CAIRN_ENTITY_LOCKED : 0);
    return (cairn_entity_info){.id = subject->id,
                               .parent = subject->parent,
                               .name = subject->values.name,
                               .part_name = subject->values.part.name,
                               .part = scene->is_snapshot ? survey_part_of(&scene->world, subject)
                                                          : subject->values.part.id,
                               .components = subject->components | marks};
}

static size_t read_entities(const cairn_scene *scene, cairn_entity_info *entities,
                            size_t capacity) {
    size_t count = 0;
    FOR_EACH_INDEXED (entity, each, &scene->version, ENTITIES, 0) {
        if (count == capacity)
            break;
        entities[count++] = info_of(scene, each);
    }
    return scene->version.entity_count;
}

static size_t read_children(const cairn_scene *scene, cairn_id parent, cairn_entity_info *children,
                            size_t capacity) {
    size_t count = 0;
    FOR_EACH_INDEXED (entity, each, &scene->version, ENTITIES_BY_PARENT, parent) {
        if (count < capacity)
            children[count] = info_of(scene, each);
        count++;
    }
    return count;
}

static size_t read_resources(const cairn_scene *scene, cairn_resource_info *resources,
                             size_t capacity) {
    size_t count = 0;
    FOR_EACH_INDEXED (resource, each, &scene->version, RESOURCES, 0)
        if (count < capacity)
            resources[count++] = (cairn_resource_info){each->id, each->values.name,
                                                       resource_type_name(each->values.type),
                                                       each->content, each->stored_size};
    return scene->version.resource_count;
}

static size_t read_scripts(const cairn_scene *scene, cairn_scene_script *scripts, size_t capacity) {
    size_t count = 0;
    FOR_EACH_INDEXED (entity, owner, &scene->version, ENTITIES_BY_COMPONENT,
                      CAIRN_COMPONENT_SCRIPTS) {
        const script_component *items = owner->values.scripts.items;
        for (uint32_t i = 0; i < owner->values.scripts.count && count < capacity; i++)
            scripts[count++] =
                (cairn_scene_script){info_of(scene, owner), i, text_bytes(items[i].source)};
    }
    return scene->version.script_count;
}

static bool read_entity(const cairn_scene *scene, cairn_id id, cairn_entity_info *info) {
    const entity *found = catalog_entity(&scene->version, id);
    if (found)
        *info = info_of(scene, found);
    return found;
}

static bool read_resource(const cairn_scene *scene, cairn_id id, cairn_resource_view *view) {
    const resource *found = catalog_resource(&scene->version, id);
    if (found)
        *view = resource_unpack(found)->view;
    return found;
}

static bool key_is_held(const cairn_scene *scene, const char *key) {
    return keys_held(&scene->version, key);
}

static size_t read_held_keys(const cairn_scene *scene, const char **keys, size_t capacity) {
    size_t count, names = 0;
    const cairn_held_key *held = keys_list(&scene->version, &count);
    for (size_t i = 0; i < count; i++) {
        if (i && !strcmp(held[i - 1].name, held[i].name))
            continue;
        if (names < capacity)
            keys[names] = held[i].name;
        names++;
    }
    return names;
}

static size_t read_player_keys(const cairn_scene *scene, cairn_held_key *keys, size_t capacity) {
    size_t count;
    const cairn_held_key *held = keys_list(&scene->version, &count);
    for (size_t i = 0; i < count && i < capacity; i++)
        keys[i] = held[i];
    return count;
}

static bool key_is_bound(const cairn_scene *scene, const char *key) {
    return keys_bound(&scene->version, key) || rules_want_key(&scene->version, key);
}

static bool hears(const cairn_scene *scene, cairn_id id, uint32_t player) {
    const entity *listener = catalog_entity(&scene->version, id);
    return !listener || entity_hears(&scene->version, listener, player);
}

static void find_loose_ends(const cairn_scene *scene, const cairn_physics *physics,
                            cairn_world *world, const cairn_sink *problems) {
    loose_ends_find(&scene->version, physics, world, problems);
}

const cairn_scenes scene_table = {
    .size = sizeof scene_table,
    .describe = describe,
    .open = open_scene,
    .close = close_scene,
    .write = write_scene,
    .apply = apply_json,
    .snapshot = snapshot,
    .status = read_status,
    .find = find,
    .find_by_part = find_by_part,
    .inspect = inspect,
    .read_entities = read_entities,
    .read_resources = read_resources,
    .read_scripts = read_scripts,
    .read_entity = read_entity,
    .read_resource = read_resource,
    .key_is_held = key_is_held,
    .read_held_keys = read_held_keys,
    .key_is_bound = key_is_bound,
    .find_loose_ends = find_loose_ends,
    .apply_command = apply_command,
    .read_children = read_children,
    .read_player_keys = read_player_keys,
    .rules = &rule_engine,
    .hears = hears,
};
