/* Saving the document, and the questions that keep it from writing over somebody's work. */
#include "shell/file_actions.h"

#include "shell/shell.h"

static void go_on(shell *self) {
    if (self->after_saving)
        shell_defer(self, self->after_saving, 0, NULL);
}

/* No path means the document's own. */
static void write_over(shell *self, const request *asked) {
    document_save(self->document, *asked->path ? asked->path : NULL);
    go_on(self);
}

static void choose_another_file(shell *self, const request *asked) {
    (void)asked;
    file_dialog_open(self, &(file_question){"Save this version beside the other", "Save",
                                            WORLD_EXTENSIONS, write_over, .saving = true,
                                            .suffix = "-copy"});
}

static void ask_about_change(shell *self, const request *asked) {
    (void)asked;
    question_ask(
        self,
        &(question){
            .title =
                phrase_of("%s has changed on disk", path_name(shell_snapshot(self)->file.path)),
            .text = {"Another program or editor has written it since this world was opened or "
                     "last saved. Overwriting it loses those changes."},
            .answers = {{"Save as…", choose_another_file}, {"Overwrite", write_over}, {"Cancel"}}});
}

static void after_conflict_check(void *context, bool changed) {
    if (changed)
        shell_defer(context, ask_about_change, 0, NULL);
    else
        go_on(context);
}

/* The file dialog has asked before replacing a file, but does not know whether another program has
 * changed the document's own. */
static void save_as(shell *self, const request *asked) {
    if (shell_is_document(self, asked->path))
        document_save_if_unchanged(self->document, after_conflict_check, self);
    else
        write_over(self, asked);
}

void saving_begin(shell *self, bool choose, request_handler *next) {
    self->after_saving = next;
    if (choose || !*shell_snapshot(self)->file.path)
        file_dialog_open(self, &(file_question){"Save the world as built", "Save", WORLD_EXTENSIONS,
                                                save_as, .saving = true});
    else
        document_save_if_unchanged(self->document, after_conflict_check, self);
}
