/* What a place in a script is about: what could be typed there, and what help applies. It reads
 * tokens and no more, so it works on a script that is half written. Places are in bytes. */
#ifndef EDITOR_WIDGETS_LUA_ASSIST_H
#define EDITOR_WIDGETS_LUA_ASSIST_H

#include "widgets/lua_reference.h"

enum { MOST_SUGGESTIONS = 40 };

typedef struct lua_suggestion {
    phrase name;
    const lua_entry *entry; /* NULL for a keyword, or a name from the script or the world */
} lua_suggestion;

typedef struct lua_completion {
    size_t start, caret; /* of what has been typed, which a suggestion replaces */
    /* Within the string of a call such as world.part("..."), what it names: "part", "constraint",
     * "force" or "entity". Otherwise NULL. */
    const char *named_kind;
    bool is_complete; /* what has been typed is already a whole name */
    lua_suggestion suggestions[MOST_SUGGESTIONS];
    size_t count;
} lua_completion;

void lua_complete(const char *text, size_t caret, lua_completion *found);
/* Suggests one of the world's names, if it fits what has been typed. */
void lua_suggest_name(const char *text, const char *name, lua_completion *found);
/* What to type in place of the text from `start` to `caret`. */
phrase lua_insertion(const char *text, const lua_completion *found, size_t index);

/* The entry for the name that has this byte, or NULL. */
const lua_entry *lua_entry_at(const char *text, size_t place);
/* That of the innermost call whose brackets are open at the caret, or NULL. */
const lua_entry *lua_call_at(const char *text, size_t caret);

#endif
