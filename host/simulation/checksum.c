#include "simulation/checksum.h"

#include "formats/error.h"
#include "formats/list.h"
#include "formats/plugin.h"
#include "formats/text.h"
#include "simulation/simulation.h"

#include <cairn/rules.h>
#include <xxhash.h>

static void add(uint64_t *sum, cairn_bytes bytes) {
    *sum = XXH3_64bits_withSeed(bytes.data, bytes.size, *sum);
}

static bool add_chunk(void *context, const cairn_chunk *chunk) {
    uint64_t *sums = context;
    add(&sums[chunk->flags & CAIRN_CHUNK_REQUIRED ? CAIRN_ASPECT_MODEL : CAIRN_ASPECT_SOLVER],
        chunk->content);
    return true;
}

static bool sum_physics(const cairn_simulation *simulation, cairn_checksum *checksum,
                        cairn_error *error) {
    const cairn_simulation_view *view = &simulation->view;
    cairn_world_status status = simulation_status(simulation);
    const uint64_t counts[] = {status.step, status.next_id, status.part_count,
                               status.constraint_count, status.force_count};
    checksum->sums[CAIRN_ASPECT_MOTION] = view->physics->hash(view->world);
    add(&checksum->sums[CAIRN_ASPECT_MODEL], (cairn_bytes){counts, sizeof counts});
    return checksum->is_brief ||
           view->physics->save(view->world, &(cairn_chunk_sink){checksum->sums, add_chunk}, error);
}

/* A resource stands in by the hash of its content, which spares writing out megabytes. */
static bool sum_scene_content(const application *app, uint64_t *sum, cairn_error *error) {
    byte_buffer entities = {0}, resources = {0}, text = {0};
    cairn_sink sink = buffer_sink(&text);
    LIST_READ(&entities, cairn_entity_info, app->scenes->read_entities, app->scene);
    LIST_READ(&resources, cairn_resource_info, app->scenes->read_resources, app->scene);
    bool done = !(entities.failed || resources.failed) || error_out_of_memory(error);
    *sum = 0;
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        buffer_clear(&text);
        done = done && app->scenes->inspect(app->scene, CAIRN_ENTITY, entity->id, &sink, error);
        add(sum, buffer_bytes(&text));
    }
    FOR_EACH_IN (cairn_resource_info, resource, &resources) {
        const uint64_t numbers[] = {resource->id, resource->content};
        add(sum, (cairn_bytes){numbers, sizeof numbers});
        add(sum, text_bytes(resource->name ? resource->name : ""));
    }
    buffer_release(&entities);
    buffer_release(&resources);
    buffer_release(&text);
    return done;
}

static bool sum_scene(const cairn_simulation *simulation, cairn_checksum *checksum,
                      cairn_error *error) {
    const application *app = &simulation->app;
    cairn_scene_status status = {.size = sizeof status};
    app->scenes->status(app->scene, &status);
    if (checksum->scene_generation != simulation->view.generation ||
        checksum->scene_revision != status.revision) {
        checksum->scene_generation = 0; /* which no world that has been loaded has */
        if (!sum_scene_content(app, &checksum->scene_content, error))
            return false;
        checksum->scene_generation = simulation->view.generation;
        checksum->scene_revision = status.revision;
    }
    uint64_t *sum = &checksum->sums[CAIRN_ASPECT_SCENE];
    *sum = checksum->scene_content;
    byte_buffer keys = {0};
    if (OFFERS(cairn_scenes, app->scenes, read_player_keys))
        LIST_READ(&keys, cairn_held_key, app->scenes->read_player_keys, app->scene);
    FOR_EACH_IN (cairn_held_key, key, &keys) {
        const double numbers[] = {key->amount, key->player};
        add(sum, (cairn_bytes){numbers, sizeof numbers});
        add(sum, text_bytes(key->name));
    }
    bool done = !keys.failed || error_out_of_memory(error);
    buffer_release(&keys);
    return done;
}

static cairn_aspect aspect_of_section(const char *name) {
    if (!strcmp(name, CAIRN_SCENE_SECTION))
        return CAIRN_ASPECT_SCENE;
    if (!strcmp(name, CAIRN_SCRIPT_SECTION))
        return CAIRN_ASPECT_SCRIPTS;
    return !strcmp(name, CAIRN_RULES_SECTION) ? CAIRN_ASPECT_RULES : CAIRN_ASPECT_SECTIONS;
}

/* An open scene is summed as it is, so its section is left out of date. */
static bool sum_sections(application *app, uint64_t *sums, cairn_error *error) {
    bool scene_has_changed = app->scene_has_changed;
    app->scene_has_changed = false;
    bool done = application_update_sections(app, error);
    app->scene_has_changed = scene_has_changed;
    FOR_EACH_OF (section, app->extras.sections.chunks, app->extras.sections.count) {
        cairn_aspect aspect = aspect_of_section(section->owner);
        if (aspect == CAIRN_ASPECT_SCENE && app->scene)
            continue;
        add(&sums[aspect], text_bytes(section->owner));
        add(&sums[aspect], section->content);
    }
    return done;
}

bool simulation_checksum(cairn_simulation *simulation, cairn_checksum *checksum,
                         cairn_error *error) {
    const cairn_simulation_view *view = &simulation->view;
    memset(checksum->sums, 0, sizeof checksum->sums);
    if (view->is_lost)
        return error_set(error, "the world was lost in a step that failed");
    return sum_physics(simulation, checksum, error) &&
           sum_sections(&simulation->app, checksum->sums, error) &&
           (!simulation->app.scene || sum_scene(simulation, checksum, error));
}
