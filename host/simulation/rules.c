#include "simulation/rules.h"

#include "formats/error.h"
#include "formats/plugin.h"
#include "simulation/sections.h"

bool rules_open(const application *app, cairn_bytes saved, cairn_rules **rules,
                cairn_error *error) {
    *rules = app->scenes->rules->open(app->host, saved, error);
    return *rules || error_prefix(error, "app[\"" CAIRN_RULES_SECTION "\"]");
}

void rules_replace(application *app, cairn_rules *rules) {
    if (app->rules)
        app->scenes->rules->close(app->rules);
    app->rules = rules;
}

bool rules_follow_scene(application *app, cairn_error *error) {
    chunk_list *sections = &app->extras.sections;
    bool has_rules =
        OFFERS(cairn_scenes, app->scenes, rules) && app->scenes->rules->has_rules(app->scene);
    if (has_rules == (app->rules != NULL))
        return true;
    if (has_rules)
        return rules_open(app, section_get(sections, CAIRN_RULES_SECTION), &app->rules, error);
    rules_replace(app, NULL);
    return section_set(sections, CAIRN_RULES_SECTION, (cairn_bytes){0}, error);
}

void rules_note_keys(const application *app, const cairn_command *command) {
    if (app->rules && command->op == CAIRN_OP_KEY)
        app->scenes->rules->key(app->rules, app->scene, command);
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        rules_note_keys(app, &command->group.commands[i]);
}
