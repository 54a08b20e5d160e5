#include "panels/shelf_rows.h"

#include "document/joint_looks.h"
#include "prefabs/prefabs.h"
#include "shell/shelf_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

void prefab_row_draw(shell *self, item active) {
    prefab_place place = document_prefab_of(self->document, active);
    if (!place.root)
        return;
    bool is_source = place.root == place.source;
    phrase name = panels_item_name(self, (item){ITEM_ENTITY, place.source});
    gui_begin_scope("prefab");
    control_label("state", 0, GUI_ACCENT,
                  phrase_of(is_source ? "The source of %s" : "A copy of %s", name.text).text);
    gui_tooltip(is_source ? "An edit here reaches every copy."
                          : "An edit here stays here, until the source changes the same value.");
    if (control_button("Select all"))
        document_select(self->document, SELECT_ONLY, &(item){ITEM_ENTITY, place.root}, 1);
    gui_tooltip("Selects its root, to move, duplicate or delete it as one.");
    const char *label = is_source ? "Place a copy" : "Source";
    control_flow(1, control_button_width(label));
    if (control_button(label))
        shell_defer(self, is_source ? prefab_take : prefab_select_source, 0, NULL);
    if (!is_source) {
        control_flow(2, control_button_width("Unlink"));
        if (control_button("Unlink"))
            document_unlink_prefabs(self->document);
    }
    gui_end_scope();
}

void joint_look_draw(shell *self, const cairn_constraint_state *joint) {
    if (!joint_has_look(joint->type))
        return;
    bool shown = document_shows_joint(self->document, joint->id);
    control_row("Drawn", "As an axle, a spring or a rope.");
    if (control_checkbox("drawn", "", shown, false))
        document_show_joints(self->document, !shown);
}
