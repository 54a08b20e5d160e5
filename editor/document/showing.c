#include "document/showing.h"

#include "document/draft.h"
#include "runner/context.h"

#include <formats/list.h>
#include <formats/text.h>

static bool take_over(job *work, simulation_context *sim, cairn_error *error) {
    (void)work;
    return watching_take_over(sim, error);
}

void document_take_over(document *self) {
    runner_post(self->runner, &(job){.run = take_over, .activity = "Taking over"});
}

static bool return_to_replay(job *work, simulation_context *sim, cairn_error *error) {
    (void)work;
    return watching_begin(sim, error);
}

void document_return_to_replay(document *self) {
    runner_post(self->runner, &(job){.run = return_to_replay});
}

/* Exports */

typedef struct posted_export {
    const char *path;
    cairn_video video;
    void (*started)(void *context, cairn_export *work);
    cairn_export *result;
} posted_export;

static bool start_export(job *work, simulation_context *sim, cairn_error *error) {
    posted_export *asked = work->data;
    cairn_export_request request = {
        sizeof request, asked->path,
        sim->watching.state == REPLAY_WATCHED ? sim->watching.replay : NULL, &asked->video};
    asked->result = sim->tables.exports->start(sim->recorder, &request, error);
    return asked->result != NULL;
}

static void tell_of_export(job *work) {
    const posted_export *asked = work->data;
    asked->started(work->context, asked->result);
}

void document_export(document *self, const char *path, const cairn_video *video,
                     void (*started)(void *context, cairn_export *work), void *context) {
    job work = {.run = start_export, .finish = tell_of_export, .context = context};
    posted_export asked = {.path = arena_copy(&work.memory, text_bytes(path)),
                           .video = video ? *video : (cairn_video){.size = sizeof *video},
                           .started = started};
    runner_post_data(self->runner, work, &asked, sizeof asked);
}

/* Opening into play */

/* Its id is zero if there is none. */
static cairn_entity_info find_play_entity(document *self) {
    byte_buffer entities = document_entities(self);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        if (entity->components & CAIRN_COMPONENT_PLAY)
            return *entity;
    return (cairn_entity_info){0};
}

bool document_opens_into_play(document *self) {
    cairn_id id = find_play_entity(self).id;
    const cairn_value *play = id ? value_get(document_inspect_entity(self, id), "play") : NULL;
    const cairn_value *on_open = value_find(play, "on_open");
    return play && (!on_open || value_is_true(on_open));
}

void document_set_opens_into_play(document *self, bool wanted) {
    static const char name[] = "play";
    arena *memory = &self->scratch;
    cairn_id id = find_play_entity(self).id;
    cairn_value values =
        RECORD_OF(memory, {"play", RECORD_OF(memory, {"on_open", VALUE_BOOLEAN(wanted)})});
    if (!id && !self->tables.scenes->find(document_snapshot(self)->scene, CAIRN_ENTITY, name))
        value_set(memory, &values, "name", VALUE_TEXT(name));
    document_plan(self, &(edit){.label = wanted ? "Open into play" : "Open into the editor",
                                .command = id ? set_command((item){ITEM_ENTITY, id}, values)
                                              : add_command(ITEM_ENTITY, values)});
}
