#include "widgets/lua_colors.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const lua_keywords[LUA_KEYWORD_COUNT] = {
    "and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
    "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
    "repeat",   "return", "then", "true", "until",  "while"};

/* The length of [[...]] or [=[...]=]; zero if none starts here. One that is never closed takes the
 * rest. */
static size_t long_bracket_length(const char *text) {
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[1 + level] != '[')
        return 0;
    for (const char *end = text; (end = strchr(end + 1, ']'));)
        if (strspn(end + 1, "=") == level && end[1 + level] == ']')
            return (size_t)(end - text) + level + 2;
    return strlen(text);
}

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != *text && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == *text);
}

/* Bytes beyond ASCII count as letters, so that no character is split. */
static size_t word_length(const char *text) {
    size_t length = 0;
    for (unsigned char next;
         isalnum(next = (unsigned char)text[length]) || next == '_' || next > 127;)
        length++;
    return length;
}

static gui_color word_color(const char *word, size_t length) {
    for (size_t i = 0; i < LUA_KEYWORD_COUNT; i++)
        if (strlen(lua_keywords[i]) == length && !memcmp(lua_keywords[i], word, length))
            return LUA_KEYWORD;
    return word[length] == '(' || word[length] == '{' ? LUA_CALL : GUI_TEXT;
}

size_t lua_color_run(const char *text, gui_color *color) {
    if (text[0] == '-' && text[1] == '-') {
        size_t block = long_bracket_length(text + 2);
        *color = LUA_COMMENT;
        return block ? 2 + block : strcspn(text, "\n");
    }
    size_t length = *text == '"' || *text == '\'' ? quoted_length(text) : long_bracket_length(text);
    if (length) {
        *color = LUA_STRING;
        return length;
    }
    if (isdigit((unsigned char)*text)) {
        char *end;
        (void)strtod(text, &end);
        *color = LUA_NUMBER;
        return (size_t)(end - text);
    }
    length = word_length(text);
    *color = length ? word_color(text, length) : GUI_TEXT;
    return length ? length : 1;
}
