/* All that a script can call, for completion and help. tests/editor/script_editor.c fails if this
 * differs from what the script plugin defines. */
#ifndef EDITOR_WIDGETS_LUA_REFERENCE_H
#define EDITOR_WIDGETS_LUA_REFERENCE_H

#include "widgets/phrase.h"

typedef enum lua_entry_kind {
    LUA_HANDLER, /* a function that the script defines */
    LUA_GLOBAL,
    LUA_MEMBER, /* of the library that `owner` names */
    LUA_METHOD  /* of a "part", a "constraint", or any "handle" */
} lua_entry_kind;

typedef struct lua_entry {
    lua_entry_kind kind;
    const char *owner, *name;
    const char *parameters; /* NULL for what is not a function */
    const char *help;
} lua_entry;

/* Ends with an entry that has no name. */
extern const lua_entry lua_reference[];

/* Such as "world.part(name)" or "part:mass()". */
phrase lua_signature(const lua_entry *entry);

#endif
