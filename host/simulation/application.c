#include "simulation/application.h"

#include "formats/error.h"
#include "formats/plugin.h"
#include "formats/text.h"
#include "host.h"
#include "simulation/rules.h"
#include "simulation/sections.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* No scene has this revision, so it makes the scripts reload their sources. */
#define UNKNOWN_REVISION UINT64_MAX

static bool open_scene(application *app, cairn_bytes section, cairn_scene **scene,
                       cairn_error *error) {
    if (!app->scenes)
        app->scenes = host_require(app->host, CAIRN_SCENE, error);
    if (!app->scenes)
        return false;
    *scene = app->scenes->open(app->host, section, error);
    return *scene || error_prefix(error, "app[\"" CAIRN_SCENE_SECTION "\"]");
}

static void replace_scene(application *app, cairn_scene *scene) {
    if (app->scene)
        app->scenes->close(app->scene);
    app->scene = scene;
    app->scene_has_changed = true;
    app->script_revision = UNKNOWN_REVISION;
}

static void replace_scripts(application *app, cairn_scripts *scripts) {
    if (app->scripts)
        app->script->close(app->scripts);
    app->scripts = scripts;
}

bool application_need_scene(application *app, cairn_error *error) {
    if (app->scene)
        return true;
    cairn_scene *scene = NULL;
    if (!open_scene(app, section_get(&app->extras.sections, CAIRN_SCENE_SECTION), &scene, error))
        return false;
    replace_scene(app, scene);
    return true;
}

static cairn_script_source *read_sources(const application *app, size_t *count) {
    *count = app->scenes->read_scripts(app->scene, NULL, 0);
    cairn_scene_script *found = calloc(*count + 1, sizeof *found);
    cairn_script_source *sources = found ? calloc(*count + 1, sizeof *sources) : NULL;
    if (sources)
        app->scenes->read_scripts(app->scene, found, *count);
    for (size_t i = 0; sources && i < *count; i++) {
        const cairn_entity_info *entity = &found[i].entity;
        sources[i] = (cairn_script_source){.entity = entity->name,
                                           .index = found[i].index,
                                           .part = entity->part_name,
                                           .part_id = entity->part,
                                           .text = found[i].source};
    }
    free(found);
    return sources;
}

static bool open_scripts(const application *app, cairn_bytes saved, cairn_scripts **scripts,
                         cairn_error *error) {
    size_t count;
    cairn_script_source *sources = read_sources(app, &count);
    if (!sources)
        return error_out_of_memory(error);
    *scripts = app->script->open(app->host, sources, count, saved, error);
    free(sources);
    return *scripts || error_prefix(error, "app[\"" CAIRN_SCRIPT_SECTION "\"]");
}

static bool renew_sources(const application *app, cairn_error *error) {
    size_t count;
    cairn_script_source *sources = read_sources(app, &count);
    bool done = sources ? app->script->set_sources(app->scripts, sources, count, error)
                        : error_out_of_memory(error);
    free(sources);
    return done;
}

static bool start_scripts(application *app, cairn_error *error) {
    cairn_error reason;
    if (!app->script)
        app->script = host_require(app->host, CAIRN_SCRIPT, &reason);
    if (app->script)
        return open_scripts(app, section_get(&app->extras.sections, CAIRN_SCRIPT_SECTION),
                            &app->scripts, error);
    host_log(app->host, CAIRN_LOG_WARNING, "the world's scripts do not run: %s", reason.message);
    return true;
}

static bool stop_scripts(application *app, cairn_error *error) {
    if (!app->scripts)
        return true;
    replace_scripts(app, NULL);
    return section_set(&app->extras.sections, CAIRN_SCRIPT_SECTION, (cairn_bytes){0}, error);
}

bool application_update_scripts(application *app, cairn_error *error) {
    if (!app->scene)
        return true;
    if (!rules_follow_scene(app, error))
        return false;
    cairn_scene_status status = {.size = sizeof status};
    app->scenes->status(app->scene, &status);
    if (status.script_revision == app->script_revision)
        return true;
    bool done = !status.script_count ? stop_scripts(app, error)
                : app->scripts       ? renew_sources(app, error)
                                     : start_scripts(app, error);
    if (done)
        app->script_revision = status.script_revision;
    return done;
}

bool application_open(application *app, const cairn_host *host, world_extras *extras,
                      cairn_error *error) {
    *app = (application){.host = host, .extras = *extras};
    *extras = (world_extras){0};
    if (!section_get(&app->extras.sections, CAIRN_SCENE_SECTION).data)
        return true;
    cairn_error reason;
    app->scenes = host_require(host, CAIRN_SCENE, &reason);
    if (app->scenes)
        return application_need_scene(app, error) && application_update_scripts(app, error);
    host_log(host, CAIRN_LOG_WARNING, "the world's scene is kept but not used: %s", reason.message);
    return true;
}

void application_close(application *app) {
    replace_scripts(app, NULL);
    rules_replace(app, NULL);
    replace_scene(app, NULL);
    extras_release(&app->extras);
}

/* A plugin that writes nothing wants no section. */
static bool store(application *app, const char *name, byte_buffer *json, cairn_error *error) {
    while (json->size && json->data[json->size - 1] == '\n')
        json->size--;
    bool done = section_set(&app->extras.sections, name,
                            json->size ? buffer_bytes(json) : (cairn_bytes){0}, error);
    buffer_clear(json);
    return done;
}

bool application_update_sections(application *app, cairn_error *error) {
    byte_buffer json = {0};
    cairn_sink sink = buffer_sink(&json);
    if (app->scene && app->scene_has_changed)
        app->scene_has_changed = !(app->scenes->write(app->scene, &sink, error) &&
                                   store(app, CAIRN_SCENE_SECTION, &json, error));
    bool done = !(app->scene && app->scene_has_changed) &&
                (!app->scripts || (app->script->save(app->scripts, &sink, error) &&
                                   store(app, CAIRN_SCRIPT_SECTION, &json, error))) &&
                (!app->rules || (app->scenes->rules->save(app->rules, &sink, error) &&
                                 store(app, CAIRN_RULES_SECTION, &json, error)));
    buffer_release(&json);
    return done;
}

static bool warn_of_loose_end(void *context, const void *text, size_t size) {
    const application *app = context;
    host_log(app->host, CAIRN_LOG_WARNING, "%.*s", (int)size, (const char *)text);
    return true;
}

void application_check_names(application *app, const cairn_physics *physics, cairn_world *world) {
    if (app->has_unchecked_names && app->scene &&
        CAIRN_HAS(cairn_scenes, app->scenes, find_loose_ends))
        app->scenes->find_loose_ends(app->scene, physics, world,
                                     &(cairn_sink){app, warn_of_loose_end});
    app->has_unchecked_names = false;
}

void application_warn_of_binding(application *app, const char *refusal) {
    uint64_t hash = XXH3_64bits(refusal, strlen(refusal));
    for (size_t i = 0; i < REMEMBERED_REFUSALS; i++)
        if (app->last_refusals[i] == hash)
            return;
    app->last_refusals[app->refusal_count++ % REMEMBERED_REFUSALS] = hash;
    host_log(app->host, CAIRN_LOG_WARNING, "a key's binding does nothing: %s", refusal);
}

/* As section_set, wholly or not at all. If the section is that of the scene, the scripts or the
 * rules, they are reopened from its new content. */
static bool set_section(application *app, const char *name, cairn_bytes content,
                        cairn_error *error) {
    cairn_scene *scene = NULL;
    cairn_scripts *scripts = NULL;
    cairn_rules *rules = NULL;
    if (!strcmp(name, CAIRN_SCENE_SECTION) && !open_scene(app, content, &scene, error))
        return false;
    if (!strcmp(name, CAIRN_SCRIPT_SECTION) && app->scripts &&
        !open_scripts(app, content, &scripts, error))
        return false;
    if (!strcmp(name, CAIRN_RULES_SECTION) && app->rules &&
        !rules_open(app, content, &rules, error))
        return false;
    if (!section_set(&app->extras.sections, name, content, error)) {
        if (rules)
            app->scenes->rules->close(rules);
        if (scene)
            app->scenes->close(scene);
        if (scripts)
            app->script->close(scripts);
        return false;
    }
    if (scene)
        replace_scene(app, scene);
    if (scripts)
        replace_scripts(app, scripts);
    if (rules)
        rules_replace(app, rules);
    return true;
}

static bool apply_to_section(application *app, const cairn_command *command,
                             const cairn_command_sink *inverse, cairn_error *error) {
    const char *name = command->name;
    bool sets = command->op == CAIRN_OP_SET;
    if (command->op == CAIRN_OP_UNKNOWN)
        return error_set(error, "%s", command->unknown.refusal);
    if (!sets && command->op != CAIRN_OP_REMOVE)
        return error_set(error, "op: a section takes \"set\" or \"remove\"");
    if (!section_check_name(name, error) || !application_update_sections(app, error))
        return false;
    cairn_bytes old = section_get(&app->extras.sections, name), content = {0};
    if (!sets && !old.data)
        return error_set(error, "the world has no section \"%s\"", name);
    if (sets)
        content = command->content.size ? command->content : text_bytes("");

    /* The inverse is given first, while the old content is there to copy. */
    cairn_command undo = section_command(name, old);
    if (inverse && !inverse->take(inverse->context, &undo))
        return error_out_of_memory(error);
    return set_section(app, name, content, error);
}

typedef struct json_scene {
    const application *app;
    const cairn_command_sink *effects;
} json_scene;

static bool apply_json_to_scene(void *context, cairn_bytes command, const cairn_sink *inverse,
                                cairn_error *error) {
    const json_scene *target = context;
    cairn_sink effects = command_decoder(target->effects);
    return target->app->scenes->apply(target->app->scene, command, inverse,
                                      target->effects ? &effects : NULL, error);
}

bool application_apply(application *app, const cairn_command *command,
                       const cairn_command_sink *inverse, const cairn_command_sink *effects,
                       cairn_error *error) {
    if (command->subject == CAIRN_SUBJECT_SECTION)
        return apply_to_section(app, command, inverse, error);
    if (!application_need_scene(app, error))
        return false;
    app->scene_has_changed = true;
    if (OFFERS(cairn_scenes, app->scenes, apply_command))
        return app->scenes->apply_command(app->scene, command, inverse, effects, error);
    return command_apply_as_json(apply_json_to_scene, &(json_scene){app, effects}, command, inverse,
                                 error);
}
