/* The dialog that asks for an invite. */
#include "panels/players.h"
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <stdio.h>

typedef struct join_question {
    char invite[CAIRN_INVITE_CAPACITY];
    bool was_drawn;
} join_question;

static void draw_join(shell *self, void *state) {
    join_question *asked = state;
    control_heading("Join a world");
    gui_paragraph(GUI_FAINT_TEXT, "Paste the invite that its host sent you.");
    gui_edit edit = gui_text_field(&(gui_field){.id = "invite",
                                                .text = asked->invite,
                                                .placeholder = INVITE_SCHEME,
                                                .focus = !asked->was_drawn});
    asked->was_drawn = true;
    if (edit.text)
        snprintf(asked->invite, sizeof asked->invite, "%s", edit.text);
    players_draw_name_field(self);
    gui_space(0, 2 * GAP);
    control_align_right(control_button_width("Join") + GAP + control_button_width("Cancel"));
    gui_begin_disabled(!*asked->invite);
    if (control_main_button("Join") || (edit.entered && *asked->invite))
        dialog_answer(self, files_leave, THEN_JOIN, asked->invite);
    gui_end_disabled();
    gui_same_line(GAP);
    if (control_button("Cancel"))
        dialog_answer(self, NULL, 0, NULL);
}

void join_dialog_open(shell *self, const request *asked) {
    (void)asked;
    dialog_open(self, (dialog){.id = "join", .width = 520, .decides = true, .draw = draw_join},
                sizeof(join_question));
}
