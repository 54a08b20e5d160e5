#include "shell/shell.h"

#include "panels/rule_marks.h"

#include <cairn/rules.h>
#include <formats/list.h>
#include <formats/plugin.h>

typedef struct rule_mark {
    cairn_id entity;
    cairn_error problem;
} rule_mark;

static bool judge(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    const cairn_simulation_view *view = sim->view;
    byte_buffer *found = work->data;
    *found = (byte_buffer){.memory = &work->memory};
    byte_buffer entities = scene_entities(sim->tables.scenes, view->scene, &work->memory);
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        rule_mark mark;
        mark.entity = entity->id;
        if (entity->components & CAIRN_COMPONENT_RULE &&
            !sim->tables.scenes->rules->check(view->scene, entity->id, view->physics, view->world,
                                              &mark.problem))
            LIST_ADD(found, mark);
    }
    return true;
}

static void take_marks(job *work) {
    rule_marks *known = work->context;
    const byte_buffer *found = work->data;
    buffer_clear(&known->marks);
    if (work->succeeded)
        buffer_append(&known->marks, found->data, found->size);
}

/* What a run itself removes is no fault of a rule, so during one only an edit counts as a change.
 */
void rule_marks_update(rule_marks *known, shell *self) {
    const snapshot *moment = shell_snapshot(self);
    bool is_running = moment->run.state != CAIRN_RUN_STOPPED;
    uint64_t revision = is_running ? moment->run.revision : panels_revision(self);
    if (known->revision == revision || (is_running && !*moment->file.undo && !*moment->file.redo))
        return;
    known->revision = revision;
    const cairn_scenes *scenes = self->tables.scenes;
    if (!OFFERS(cairn_scenes, scenes, rules) ||
        (!scenes->rules->has_rules(moment->scene) && !known->marks.size))
        return;
    job work = {.run = judge, .finish = take_marks, .context = known, .series = 1};
    runner_post_data(self->document->runner, work, &(byte_buffer){0}, sizeof(byte_buffer));
}

const char *rule_marks_find(const rule_marks *known, cairn_id entity) {
    const rule_mark *mark =
        find_id(known->marks.data, rule_marks_count(known), sizeof *mark, entity);
    return mark ? mark->problem.message : NULL;
}

size_t rule_marks_count(const rule_marks *known) {
    return LIST_COUNT(&known->marks, rule_mark);
}

void rule_marks_release(rule_marks *known) {
    buffer_release(&known->marks);
}
