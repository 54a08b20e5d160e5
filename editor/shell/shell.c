/* Opening and closing the editor. */
#include "shell/shell.h"

#include "shell/file_actions.h"

#include <formats/buffer.h>
#include <formats/error.h>
#include <formats/json_reader.h>
#include <stdlib.h>

static void wake(void *context) {
    const display *screen = context;
    screen->windows->wake(screen->window);
}

static bool describe_scenes(shell *self, cairn_error *error) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    if (self->tables.scenes->describe(&sink))
        self->scene_description = json_parse(buffer_bytes(&text), error);
    else
        error_out_of_memory(error);
    buffer_release(&text);
    return self->scene_description != NULL;
}

static bool open_document(shell *self, const cairn_editor_start *start, cairn_error *error) {
    runner_start runner_options = {.physics_path = start->physics_path,
                                   .watch_physics = true,
                                   .keep_journal = true,
                                   .wake = wake,
                                   .context = &self->display};
    self->document = document_create(self->tables.host, &runner_options, error);
    if (!self->document)
        return false;
    self->viewport = viewport_create(self->document);
    self->toolbox = self->viewport ? toolbox_create(self->document, self->viewport) : NULL;
    return self->toolbox || error_out_of_memory(error);
}

static bool open_shell(shell *self, const cairn_host *host, const cairn_editor_start *start,
                       cairn_error *error) {
    self->program = host->find_interface(host, CAIRN_PROGRAM);
    if (!self->program)
        return error_set(error, "the editor needs %s, which this host lacks", CAIRN_PROGRAM);
    if (!services_find(&self->tables, host, error) || !describe_scenes(self, error))
        return false;
    preferences_load(&self->preferences, &self->tables);
    if (!display_open(self, error) || !open_document(self, start, error))
        return false;
    if (!panels_open(self))
        return error_out_of_memory(error);

    self->report_path = getenv("CAIRN_EDITOR_REPORT");
    if (self->report_path)
        gui_keep_landmarks();
    files_find_samples(self);
    actions_rebuild(self);
    files_begin(self, start->world_path);
    return true;
}

static void close_shell(shell *self) {
    dialog_release(&self->dialog);
    panels_close(self);
    toolbox_destroy(self->toolbox);
    viewport_destroy(self->viewport);
    document_destroy(self->document);
    display_close(self);
    json_decref(self->samples);
    json_decref(self->scene_description);
    free(self);
}

bool shell_run(const cairn_host *host, const cairn_editor_start *start, cairn_error *error) {
    shell *self = calloc(1, sizeof *self);
    if (!self)
        return error_out_of_memory(error);
    bool succeeded = open_shell(self, host, start, error);
    if (succeeded) {
        shell_loop(self);
        preferences_save(&self->preferences, &self->tables);
        document_settle(self->document, -1);
        /* The host keeps the journal of an editor that ends in failure. */
        succeeded = !self->leaves_work ||
                    error_set(error, "the editor could not draw its question about unsaved work; "
                                     "its next start offers that work");
    }
    close_shell(self);
    return succeeded;
}
