#include "shell/file_actions.h"

#include "document/stopping.h"
#include "shell/shell.h"
#include "shell/view_actions.h"

#include <cairn/gltf.h>
#include <formats/import.h>
#include <stdio.h>

/* Unsaved work */

static request_handler save_and_go_on, check_again;

static void go_on(shell *self, const request *asked) {
    (void)asked;
    file_sequel sequel = self->guarded.number;
    if (sequel == THEN_QUIT)
        self->closing = true;
    else if (sequel == THEN_JOIN)
        room_join(self, &self->guarded);
    else if (sequel == THEN_NEW)
        document_new(self->document);
    else
        document_open(self->document, self->guarded.path, sequel == THEN_OPEN_SAMPLE);
}

/* The request's number is a stop_choice. */
static void stop_and_go_on(shell *self, const request *asked) {
    document_stop(self->document, asked->number);
    check_again(self, asked);
}

static void ask_if_unsaved(shell *self, const request *asked) {
    const snapshot *moment = shell_snapshot(self);
    const char *name = *moment->file.path ? path_name(moment->file.path) : "this world";
    if (self->display.graphics.is_down && self->guarded.number == THEN_QUIT) {
        self->leaves_work = moment->run.edits > 0 || moment->file.dirty;
        go_on(self, asked);
    } else if (moment->run.edits > 0) {
        question_ask(self, &(question){.title = {"Keep the edits made during this run?"},
                                       .text = {"They can be made to the world as it was built."},
                                       .answers = {{"Keep", stop_and_go_on, STOP_KEEPING_CHANGES},
                                                   {"Discard", stop_and_go_on, STOP_DISCARDING},
                                                   {"Cancel"}}});
    } else if (moment->file.dirty) {
        question_ask(
            self,
            &(question){.title = phrase_of("Save the changes to %s?", name),
                        .text = {"They are lost unless you save them."},
                        .answers = {{"Save", save_and_go_on}, {"Discard", go_on}, {"Cancel"}}});
    } else {
        go_on(self, asked);
    }
}

static void ask_now(job *work) {
    shell_defer(work->context, ask_if_unsaved, 0, NULL);
}

/* The check queues behind every edit and save that still waits, so that its answer is up to
 * date. */
static void check_again(shell *self, const request *asked) {
    (void)asked;
    runner_post(self->document->runner, &(job){.finish = ask_now, .context = self});
}

static void save_and_go_on(shell *self, const request *asked) {
    (void)asked;
    saving_begin(self, false, check_again);
}

void files_leave(shell *self, const request *asked) {
    self->guarded = *asked;
    if (asked->number != THEN_QUIT || !self->exporting.is_busy || self->display.graphics.is_down) {
        check_again(self, asked);
        return;
    }
    question_ask(self, &(question){.title = phrase_of("%s is still being written",
                                                      self->exporting.name.text),
                                   .text = {"If you quit now, that is cancelled."},
                                   .answers = {{"Wait"}, {"Quit", check_again}}});
}

/* What a chosen file is for */

static void open_world(shell *self, const request *asked) {
    shell_defer(self, files_leave, THEN_OPEN, asked->path);
}

static void insert_world(shell *self, const request *asked) {
    double place[3];
    document_insert(self->document, asked->path,
                    toolbox_surface(self->toolbox, place) ? place : NULL);
}

static void ask_about_file(shell *self, const request *asked, question *about) {
    about->title = phrase_of("What is %s for?", path_name(asked->path));
    snprintf(about->path, sizeof about->path, "%s", asked->path);
    question_ask(self, about);
}

static void import_file(shell *self, const request *asked) {
    if (path_has_extension(asked->path, IMPORT_FONT_EXTENSIONS " " IMPORT_SHADER_EXTENSIONS))
        document_import(self->document, asked->path, CAIRN_IMPORT_AUTO, NULL);
    else
        import_dialog_open(self, asked);
}

static void import_gltf(shell *self, const request *asked) {
    ask_about_file(
        self, asked,
        &(question){
            .text = {"Open it as a world, with its bodies and joints. Or insert those here, "
                     "without its ground plane, water, sun and cameras. Or take it as one model."},
            .answers = {{"Open", files_leave, THEN_OPEN},
                        {"Insert", insert_world},
                        {"One model…", import_file},
                        {"Cancel"}}});
}

void files_drop(shell *self, const request *asked) {
    if (path_has_extension(asked->path, CAIRN_REPLAY_EXTENSION)) {
        shell_defer(self, files_leave, THEN_OPEN, asked->path);
        return;
    }
    if (path_has_extension(asked->path, CAIRN_GLTF_EXTENSIONS)) {
        import_gltf(self, asked);
        return;
    }
    if (!path_has_extension(asked->path, WORLD_EXTENSIONS)) {
        import_file(self, asked);
        return;
    }
    ask_about_file(
        self, asked,
        &(question){
            .text = {"Open it in place of this world, or insert its content here."},
            .answers = {{"Open", files_leave, THEN_OPEN}, {"Insert", insert_world}, {"Cancel"}}});
}

static void save_moment(shell *self, const request *asked) {
    document_save_moment(self->document, asked->path);
}

static void save_selection(shell *self, const request *asked) {
    document_save_selection(self->document, asked->path);
}

static void export_run(shell *self, const request *asked) {
    runner_export(self->document->runner, asked->path);
}

static void export_gltf(shell *self, const request *asked) {
    document_export_gltf(self->document, asked->path, false);
}

static void bake_gltf(shell *self, const request *asked) {
    document_export_gltf(self->document, asked->path, true);
}

static void save_screenshot(shell *self, const request *asked) {
    cairn_error error;
    if (display_save_screenshot(self, asked->path, &error))
        host_log(self->tables.host, CAIRN_LOG_INFO, "Saved %s", asked->path);
    else
        host_log(self->tables.host, CAIRN_LOG_ERROR, "%s", error.message);
    self->stale = true;
}

static void offer_physics(shell *self, const request *asked) {
    runner_offer_physics(self->document->runner, asked->path);
}

static const file_question file_questions[] = {
    [FILE_OPEN] = {"Open a world or a replay", "Open",
                   WORLD_EXTENSIONS " " CAIRN_REPLAY_EXTENSION " " CAIRN_GLTF_EXTENSIONS,
                   open_world},
    [FILE_INSERT] = {"Insert a world", "Insert", WORLD_EXTENSIONS " " CAIRN_GLTF_EXTENSIONS,
                     insert_world},
    [FILE_IMPORT] = {"Import a model, image, font or shader", "Import",
                     IMPORT_MODEL_EXTENSIONS " " IMPORT_IMAGE_EXTENSIONS " " IMPORT_FONT_EXTENSIONS
                                             " " IMPORT_SHADER_EXTENSIONS,
                     files_drop},
    [FILE_SAVE_MOMENT] = {"Save this moment", "Save", WORLD_EXTENSIONS, save_moment, .saving = true,
                          .suffix = "-moment"},
    [FILE_SAVE_SELECTION] = {"Save the selection", "Save", WORLD_EXTENSIONS, save_selection,
                             .saving = true, .suffix = "-selection"},
    [FILE_EXPORT_RUN] = {"Export the run", "Export", ".cairn", export_run, .saving = true,
                         .suffix = "-run", .companion = ".jsonl"},
    [FILE_EXPORT_GLTF] = {"Export the world as glTF", "Export", CAIRN_GLTF_EXTENSIONS, export_gltf,
                          .saving = true},
    [FILE_BAKE_GLTF] = {"Bake the run into a glTF animation", "Export", CAIRN_GLTF_EXTENSIONS,
                        bake_gltf, .saving = true, .suffix = "-run"},
    [FILE_SCREENSHOT] = {"Save a screenshot", "Save", ".png", save_screenshot, .saving = true},
    [FILE_OFFER_PHYSICS] = {"Swap in a physics library", "Swap", ".so", offer_physics},
    [FILE_GHOST] = {"Run a physics library as a ghost", "Run", ".so", ghost_choose},
};

void files_choose(shell *self, const request *asked) {
    file_dialog_open(self, &file_questions[asked->number]);
}

void files_save(shell *self, const request *asked) {
    saving_begin(self, asked->number, NULL);
}
