#include "shell/shortcuts.h"

#include <formats/array.h>

bool shortcuts_can_rebind(const action *offered) {
    return !offered->path;
}

void shortcuts_apply(action_list *actions, const preferences *chosen) {
    for (size_t i = 0; i < actions->count; i++) {
        action *next = &actions->all[i];
        if (!next->is_rebound)
            next->standard_shortcuts = next->shortcuts;
        const char *chords = preferences_shortcuts(chosen, action_full_name(next).text);
        next->is_rebound = chords && shortcuts_can_rebind(next);
        next->shortcuts = next->standard_shortcuts;
        if (next->is_rebound)
            next->shortcuts = *chords ? chords : NULL;
    }
}

const action *shortcuts_rival(const action_list *actions, const action *owner, const char *chord) {
    FOR_EACH_OF (other, actions->all, actions->count)
        if (other != owner && chords_have(other->shortcuts, chord))
            return other;
    return NULL;
}

const action *shortcuts_conflict(const action_list *actions, const action *owner, phrase *shared) {
    const action *rival = NULL;
    for (const char *rest = owner->shortcuts; !rival && chords_next(&rest, shared);)
        rival = shortcuts_rival(actions, owner, shared->text);
    return rival;
}

void shortcuts_assign(const action_list *actions, preferences *chosen, const action *owner,
                      const char *chord, bool adds) {
    FOR_EACH_OF (other, actions->all, actions->count)
        if (other != owner && chords_have(other->shortcuts, chord))
            preferences_set_shortcuts(chosen, action_full_name(other).text,
                                      chords_without(other->shortcuts, chord).text);
    phrase kept = chords_without(adds ? owner->shortcuts : NULL, chord);
    preferences_set_shortcuts(chosen, action_full_name(owner).text,
                              phrase_of("%s%s%s", kept.text, *kept.text ? " " : "", chord).text);
}
