/* Lua's patterns (reference manual, 6.4.1), matched under the budget. Lua's own matcher can
 * backtrack for years inside one call. */
#ifndef SCRIPT_PATTERN_H
#define SCRIPT_PATTERN_H

#include "sandbox/sandbox.h"

#define PATTERN_CAPTURE_LIMIT 32

typedef struct pattern pattern;

typedef struct pattern_span {
    size_t start, end;
    bool is_position; /* captured by () */
} pattern_span;

typedef struct pattern_match {
    pattern_span whole, captures[PATTERN_CAPTURE_LIMIT];
    int capture_count;
} pattern_match;

typedef enum pattern_syntax {
    PATTERN_FULL,
    PATTERN_UNANCHORED, /* a leading ^ stands for itself, as in gmatch */
} pattern_syntax;

/* Compiles the string argument at `index` into a userdata, which it pushes. */
const pattern *pattern_compile(lua_State *lua, int index, pattern_syntax syntax);

/* Where a search stands in its subject. */
typedef struct pattern_cursor {
    size_t position;
    bool after_match; /* so an empty match right here does not count */
} pattern_cursor;

/* Finds the next match, and moves the cursor past it. */
bool pattern_find(lua_State *lua, const pattern *compiled, cairn_bytes subject,
                  pattern_cursor *cursor, pattern_match *match);

#endif
