/* Syntax colours for Lua. */
#ifndef EDITOR_WIDGETS_LUA_COLORS_H
#define EDITOR_WIDGETS_LUA_COLORS_H

#include "gui/gui.h"

#define LUA_KEYWORD 0xC49BF5FFu
#define LUA_STRING 0x98CE8AFFu
#define LUA_NUMBER 0xEBB65AFFu
#define LUA_COMMENT 0x7F8898FFu
#define LUA_CALL 0x7FB5FAFFu

enum { LUA_KEYWORD_COUNT = 22 };
extern const char *const lua_keywords[LUA_KEYWORD_COUNT];

/* Each run is one token, so this also serves to read a script. */
gui_highlighter lua_color_run;

#endif
