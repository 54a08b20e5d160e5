#include "shell/shell.h"
#include "widgets/controls.h"

void *dialog_open(shell *self, dialog shown, size_t state_size) {
    dialog_release(&self->dialog);
    shown.state = arena_allocate(&shown.memory, state_size);
    if (shown.state) {
        memset(shown.state, 0, state_size);
        self->dialog = shown;
    }
    self->stale = true;
    return shown.state;
}

void dialog_release(dialog *shown) {
    if (!shown->state)
        return;
    if (shown->close)
        shown->close(shown->state);
    arena_release(&shown->memory);
    *shown = (dialog){0};
    gui_close_popups();
}

void dialog_draw(shell *self) {
    dialog *shown = &self->dialog;
    if (!shown->state || !gui_begin_dialog(shown->id, gui_scaled(shown->width),
                                           gui_scaled(shown->height), shown->aside))
        return;
    shown->draw(self, shown->state);
    shown->closing |= shown->light && gui_pressed_outside();
    gui_end_popup();
}

void dialog_answer(shell *self, request_handler *run, int number, const char *path) {
    self->dialog.closing = true;
    if (run)
        shell_defer(self, run, number, path);
}

static void draw_question(shell *self, void *state) {
    const question *asked = state;
    control_heading(asked->title.text);
    gui_paragraph(GUI_FAINT_TEXT, asked->text.message);
    gui_space(0, 2 * GAP);

    size_t count = 0;
    float width = 0;
    for (; count < ANSWER_LIMIT && asked->answers[count].label; count++)
        width += control_button_width(asked->answers[count].label) + (count ? GAP : 0);
    control_align_right(width);
    for (size_t i = 0; i < count; i++) {
        const answer *offered = &asked->answers[i];
        if (i > 0)
            gui_same_line(GAP);
        if (i > 0 ? control_button(offered->label)
                  : control_main_button(offered->label) || input_pressed(&self->input, "enter"))
            dialog_answer(self, offered->run, offered->number, asked->path);
    }
}

void question_ask(shell *self, const question *asked) {
    question *kept = dialog_open(
        self, (dialog){.id = "question", .width = 480, .decides = true, .draw = draw_question},
        sizeof *kept);
    if (kept)
        *kept = *asked;
}
