#include "shell/edit_actions.h"

#include "document/groups.h"
#include "document/space.h"
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "viewport/picking.h"

#include <math.h>

static void select_nothing(document *edited) {
    document_select(edited, SELECT_ONLY, NULL, 0);
}

void edit_run(shell *self, const request *asked) {
    static void (*const verbs[])(document *) = {
        [EDIT_UNDO] = document_undo,
        [EDIT_REDO] = document_redo,
        [EDIT_CUT] = document_cut,
        [EDIT_COPY] = NULL,
        [EDIT_DUPLICATE] = document_duplicate,
        [EDIT_DELETE] = document_delete,
        [EDIT_ATTACH] = document_attach,
        [EDIT_DETACH] = document_detach,
        [EDIT_UNGROUP] = document_ungroup,
        [EDIT_SELECT_ALL] = document_select_all,
        [EDIT_SELECT_MACHINE] = document_select_machine,
        [EDIT_SELECT_NOTHING] = select_nothing,
    };
    if (asked->number == EDIT_CUT || asked->number == EDIT_COPY)
        document_copy(self->document, display_copy, self);
    if (verbs[asked->number])
        verbs[asked->number](self->document);
}

void edit_mirror(shell *self, const request *asked) {
    document_mirror(self->document, asked->number);
}

void edit_paste(shell *self, const request *asked) {
    (void)asked;
    const char *text = display_paste(self);
    double place[3];
    bool pointed = self->input.over_view && toolbox_surface(self->toolbox, place);
    if (text && room_text_is_invite(text))
        shell_defer(self, files_leave, THEN_JOIN, text);
    else if (text)
        document_paste(self->document, text, pointed ? place : NULL);
}

void edit_group(shell *self, const request *asked) {
    (void)asked;
    dbox3 bounds = selection_bounds(self->document, DTRANSFORM_IDENTITY);
    document_group(self->document, dbox3_is_empty(bounds) ? DVEC3_ZERO : dbox3_centre(bounds));
}

void edit_add_entity(shell *self, const request *asked) {
    static const char *const names[] = {"light", "camera", "emitter"};
    const double lamp_height = 2; /* m above what the user is looking at */
    const char *name = names[asked->number];
    double focus[3];
    viewport_focus(self->viewport, focus);

    arena *memory = shell_scratch(self);
    cairn_value entity = EMPTY_RECORD;
    if (asked->number == ADD_CAMERA) {
        value_set(memory, &entity, name, viewport_as_component(self->viewport, memory));
    } else {
        focus[1] += asked->number == ADD_LIGHT ? lamp_height : 0;
        value_set(memory, &entity, "transform",
                  RECORD_OF(memory, {"position", vector_value(memory, dvec3_load(focus))}));
        value_set(memory, &entity, name, EMPTY_RECORD);
    }
    if (asked->number == ADD_LIGHT)
        panels_keep_daylight(self);
    panels_add_entity(self, name, entity);
}

void tool_choose(shell *self, const request *asked) {
    toolbox_choose(self->toolbox, (size_t)asked->number);
}

void tool_choose_making(shell *self, const request *asked) {
    size_t tool = (size_t)asked->number % toolbox_count(self->toolbox),
           choice = (size_t)asked->number / toolbox_count(self->toolbox);
    toolbox_choose(self->toolbox, tool);
    toolbox_set_option(self->toolbox, tool, 0, (double)choice);
}

bool tool_is_current(const shell *self, int tool) {
    return toolbox_current(self->toolbox) == (size_t)tool;
}

void run_toggle(shell *self, const request *asked) {
    (void)asked;
    if (shell_snapshot(self)->run.state == CAIRN_RUN_PLAYING)
        runner_pause(self->document->runner);
    else
        runner_play(self->document->runner);
}

void run_end(shell *self, const request *asked) {
    document_stop(self->document, asked->number);
}

void run_stop(shell *self, const request *asked) {
    (void)asked;
    size_t edits = shell_snapshot(self)->run.edits;
    if (!edits) {
        runner_stop(self->document->runner, false);
        return;
    }
    runner_pause(self->document->runner);
    question_ask(self,
                 &(question){.title = phrase_of("You made %s during this run",
                                                phrase_count(edits, "edit").text),
                             .text = {"The world can return to its start with your changes, or "
                                      "without them; or this moment can become its start."},
                             .answers = {{"Keep the changes", run_end, STOP_KEEPING_CHANGES},
                                         {"Keep the result", run_end, STOP_KEEPING_RESULT},
                                         {"Discard", run_end, STOP_DISCARDING},
                                         {"Cancel"}}});
}

void run_step(shell *self, const request *asked) {
    const cairn_recorder_status *run = &shell_snapshot(self)->run;
    if (asked->number > 0)
        runner_step(self->document->runner, 1);
    else if (run->now > run->first)
        runner_seek(self->document->runner, run->now - 1);
}

void run_rewind(shell *self, const request *asked) {
    (void)asked;
    runner_seek(self->document->runner, shell_snapshot(self)->run.first);
}

void run_set_speed(shell *self, const request *asked) {
    runner_set_speed(self->document->runner, asked->number / 100.0);
}

bool run_has_speed(const shell *self, int per_cent) {
    return lround(shell_snapshot(self)->speed * 100) == per_cent;
}

void run_wake(shell *self, const request *asked) {
    (void)asked;
    runner_send(self->document->runner, (cairn_command){.op = CAIRN_OP_WAKE});
}

void run_retry_physics(shell *self, const request *asked) {
    (void)asked;
    runner_offer_physics(self->document->runner, NULL);
}
