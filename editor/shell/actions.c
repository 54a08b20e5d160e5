#include "shell/shell.h"

#include <assert.h>
#include <formats/array.h>
#include <string.h>

const action *actions_find(const shell *self, const char *label) {
    const action *found = self->actions.all;
    while (found->path || found->flags & ACTION_IS_LISTED ||
           strcmp(found->label.text, label) != 0) {
        found++;
        assert(found < self->actions.all + self->actions.count);
    }
    return found;
}

const action *actions_find_chord(const shell *self, const char *chord) {
    const action *found = NULL;
    FOR_EACH_OF (candidate, self->actions.all, self->actions.count)
        if ((!found || candidate->is_rebound > found->is_rebound) &&
            chords_have(candidate->shortcuts, chord))
            found = candidate;
    return found;
}

/* A field keeps these, whichever actions have them. */
static const char TEXT_CHORDS[] = "Ctrl+A Ctrl+C Ctrl+V Ctrl+X Ctrl+Y Ctrl+Z Ctrl+Backspace";

const action *actions_find_shortcut(const shell *self, const keystroke *key, bool typing) {
    bool control = key->event.modifiers & CAIRN_MODIFIER_CONTROL;
    bool moves_cursor = key->event.code >= CAIRN_KEY_LEFT && key->event.code <= CAIRN_KEY_END;
    phrase chord = keystroke_chord(key);
    if (typing && ((!control && key->event.code < CAIRN_KEY_F1) || moves_cursor ||
                   chords_have(TEXT_CHORDS, chord.text)))
        return NULL;
    const action *found = actions_find_chord(self, chord.text);
    if (!found)
        found = actions_find_chord(self, keystroke_typed_chord(key).text);
    return found && typing && found->flags & ACTION_EDITS_TEXT ? NULL : found;
}

bool action_is_enabled(const shell *self, const action *offered) {
    const snapshot *moment = shell_snapshot(self);
    unsigned lacking = (moment->replay == REPLAY_WATCHED ? 0 : ACTION_NEEDS_WATCHING) |
                       (moment->replay == REPLAY_LEFT ? 0 : ACTION_NEEDS_LEFT_REPLAY) |
                       (self->document->selection.count ? 0 : ACTION_NEEDS_SELECTION) |
                       (moment->run.state != CAIRN_RUN_STOPPED ? 0 : ACTION_NEEDS_RUN) |
                       (moment->room ? ACTION_NEEDS_NO_ROOM : ACTION_NEEDS_ROOM) |
                       (*moment->file.undo ? 0 : ACTION_NEEDS_UNDO) |
                       (*moment->file.redo ? 0 : ACTION_NEEDS_REDO);
    return !(offered->flags & lacking) && stage_allows_menu(&self->stage, offered->menu);
}

bool action_is_checked(const shell *self, const action *offered) {
    return offered->is_checked && offered->is_checked(self, offered->number);
}

phrase action_label(const shell *self, const action *offered) {
    const file_status *file = &shell_snapshot(self)->file;
    const char *edit = offered->flags & ACTION_NEEDS_UNDO   ? file->undo
                       : offered->flags & ACTION_NEEDS_REDO ? file->redo
                                                            : "";
    return *edit ? phrase_of("%s: %s", offered->label.text, edit) : offered->label;
}

phrase action_full_name(const action *offered) {
    const char *inner = strchr(offered->menu, '/');
    if (!inner)
        return phrase_of("%s: %s", offered->menu, offered->label.text);
    return phrase_of("%.*s: %s: %s", (int)(inner - offered->menu), offered->menu, inner + 1,
                     offered->label.text);
}

phrase action_shortcut(const action *offered) {
    const char *rest = offered->shortcuts;
    phrase first = {""};
    chords_next(&rest, &first);
    return chord_label(first.text);
}

phrase actions_shortcut_named(const shell *self, const char *full_name) {
    FOR_EACH_OF (candidate, self->actions.all, self->actions.count)
        if (candidate->shortcuts && strstr(full_name, candidate->label.text) &&
            !strcmp(action_full_name(candidate).text, full_name))
            return action_shortcut(candidate);
    return (phrase){""};
}

void action_choose(shell *self, const action *offered) {
    /* The snapshot may not yet show the last edit, so undo and redo are always passed on, and the
     * simulation's thread decides whether there is anything to do. */
    if (action_is_enabled(self, offered) ||
        offered->flags & (ACTION_NEEDS_UNDO | ACTION_NEEDS_REDO))
        shell_defer(self, offered->run, offered->number, offered->path);
}
