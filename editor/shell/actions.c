#include "shell/shell.h"

#include <assert.h>
#include <formats/array.h>
#include <string.h>
#include <strings.h>

const action *actions_find(const shell *self, const char *label) {
    const action *found = self->actions.all;
    while (found->path || found->flags & ACTION_IS_LISTED ||
           strcmp(found->label.text, label) != 0) {
        found++;
        assert(found < self->actions.all + self->actions.count);
    }
    return found;
}

static bool lists_chord(const char *shortcuts, const char *chord) {
    for (; shortcuts && *shortcuts; shortcuts += strspn(shortcuts, " ")) {
        size_t length = strcspn(shortcuts, " ");
        if (length == strlen(chord) && !strncasecmp(shortcuts, chord, length))
            return true;
        shortcuts += length;
    }
    return false;
}

const action *actions_find_chord(const shell *self, const char *chord) {
    FOR_EACH_OF (candidate, self->actions.all, self->actions.count)
        if (lists_chord(candidate->shortcuts, chord))
            return candidate;
    return NULL;
}

const action *actions_find_shortcut(const shell *self, const cairn_input *key, bool typing) {
    bool control = key->modifiers & CAIRN_MODIFIER_CONTROL;
    if (typing && !control && key->code < CAIRN_KEY_F1)
        return NULL;
    phrase chord = phrase_of("%s%s%s%s", control ? "Ctrl+" : "",
                             key->modifiers & CAIRN_MODIFIER_ALT ? "Alt+" : "",
                             key->modifiers & CAIRN_MODIFIER_SHIFT ? "Shift+" : "", key->text);
    const action *found = actions_find_chord(self, chord.text);
    return found && typing && found->flags & ACTION_EDITS_TEXT ? NULL : found;
}

bool action_is_enabled(const shell *self, const action *offered) {
    const snapshot *moment = shell_snapshot(self);
    unsigned lacking = (self->document->selection.count ? 0 : ACTION_NEEDS_SELECTION) |
                       (moment->run.state != CAIRN_RUN_STOPPED ? 0 : ACTION_NEEDS_RUN) |
                       (*moment->file.undo ? 0 : ACTION_NEEDS_UNDO) |
                       (*moment->file.redo ? 0 : ACTION_NEEDS_REDO);
    return !(offered->flags & lacking);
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

phrase action_shortcut(const action *offered) {
    const char *all = offered->shortcuts ? offered->shortcuts : "";
    phrase first = phrase_of("%.*s", (int)strcspn(all, " "), all);
    return strlen(first.text) == 1 && *first.text != '.' ? phrase_from_key(first.text) : first;
}

void action_choose(shell *self, const action *offered) {
    /* The snapshot may not yet show the last edit, so undo and redo are always passed on, and the
     * simulation's thread decides whether there is anything to do. */
    if (action_is_enabled(self, offered) ||
        offered->flags & (ACTION_NEEDS_UNDO | ACTION_NEEDS_REDO))
        shell_defer(self, offered->run, offered->number, offered->path);
}
