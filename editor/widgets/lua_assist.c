#include "widgets/lua_assist.h"

#include "widgets/lua_colors.h"

#include <ctype.h>
#include <formats/array.h>
#include <formats/text.h>

/* Letters of a name that stands alone, before anything is suggested for it. */
enum { SHORTEST_PREFIX = 2, DEEPEST_CALL = 32, TOKENS_REMEMBERED = 5 };

typedef struct token {
    const char *start;
    size_t length;
    gui_color color;
} token;

/* Reads tokens, passing over white space. */
typedef struct scanner {
    const char *rest;
    token recent[TOKENS_REMEMBERED]; /* the newest first */
} scanner;

static bool advance(scanner *self) {
    self->rest += strspn(self->rest, " \t\r\n");
    if (!*self->rest)
        return false;
    memmove(self->recent + 1, self->recent, (TOKENS_REMEMBERED - 1) * sizeof *self->recent);
    token *next = self->recent;
    next->start = self->rest;
    next->length =
        strspn(self->rest, ".") > 1 ? strspn(self->rest, ".") : 0; /* not a member's dot */
    next->color = GUI_TEXT;
    if (!next->length)
        next->length = lua_color_run(self->rest, &next->color);
    self->rest += next->length;
    return true;
}

/* Takes the next token only if it starts before `limit`. */
static bool advance_before(scanner *self, const char *limit) {
    return self->rest + strspn(self->rest, " \t\r\n") < limit && advance(self);
}

static scanner scan_before(const char *text, size_t place) {
    scanner self = {.rest = text};
    while (advance_before(&self, text + place))
        ;
    return self;
}

static bool token_is(token piece, const char *text) {
    return text_equals((cairn_bytes){piece.start, piece.length}, text);
}

static bool is_word(token piece) {
    return piece.length && (isalpha((unsigned char)*piece.start) || *piece.start == '_');
}

/* Whether an entry can follow these tokens, the newest of which is first. */
static bool fits(const lua_entry *entry, const token *before) {
    if (token_is(before[0], ":"))
        return entry->kind == LUA_METHOD;
    if (token_is(before[0], "."))
        return entry->kind == LUA_MEMBER && token_is(before[1], entry->owner);
    return entry->kind == (token_is(before[0], "function") ? LUA_HANDLER : LUA_GLOBAL);
}

/* For the first of some tokens, which two more follow. */
static const lua_entry *entry_for(const token *tokens) {
    for (const lua_entry *entry = lua_reference; entry->name; entry++)
        if (token_is(tokens[0], entry->name) && fits(entry, tokens + 1))
            return entry;
    return NULL;
}

const lua_entry *lua_entry_at(const char *text, size_t place) {
    scanner self = scan_before(text, place + 1);
    return text + place < self.rest ? entry_for(self.recent) : NULL;
}

const lua_entry *lua_call_at(const char *text, size_t caret) {
    const lua_entry *calls[DEEPEST_CALL + 1] = {NULL}; /* by depth */
    size_t depth = 0;
    for (scanner self = {.rest = text}; advance_before(&self, text + caret);) {
        bool is_table = token_is(self.recent[0], "{");
        if ((is_table || token_is(self.recent[0], "(")) && ++depth <= DEEPEST_CALL) {
            const lua_entry *callee = entry_for(self.recent + 1);
            calls[depth] = is_table && !callee ? calls[depth - 1] : callee;
        }
        if (depth && (token_is(self.recent[0], "}") || token_is(self.recent[0], ")")))
            depth--;
    }
    return depth <= DEEPEST_CALL ? calls[depth] : NULL;
}

/* Suggestions */

static void suggest(const char *text, cairn_bytes name, const lua_entry *entry,
                    lua_completion *found) {
    size_t typed = found->caret - found->start;
    if (name.size < typed || name.size >= sizeof(phrase) ||
        memcmp(name.data, text + found->start, typed) != 0)
        return;
    found->is_complete |= name.size == typed;
    FOR_EACH_OF (earlier, found->suggestions, found->count)
        if (text_equals(name, earlier->name.text))
            return;
    if (found->count < MOST_SUGGESTIONS)
        found->suggestions[found->count++] =
            (lua_suggestion){phrase_of("%.*s", (int)name.size, (const char *)name.data), entry};
}

void lua_suggest_name(const char *text, const char *name, lua_completion *found) {
    if (name && *name && !strpbrk(name, "\\\"'\r\n")) /* which would need escapes */
        suggest(text, text_bytes(name), NULL, found);
}

/* The script's other names that stand as the one at the caret does: alone, or after the same owner.
 */
static void suggest_from_script(const char *text, const token *before, lua_completion *found) {
    bool is_member = token_is(before[0], ".");
    for (scanner self = {.rest = text}; advance(&self);) {
        const token *recent = self.recent;
        bool stands_alike = is_member
                                ? token_is(recent[1], ".") &&
                                      recent[2].length == before[1].length && before[1].length &&
                                      !memcmp(recent[2].start, before[1].start, before[1].length)
                                : !token_is(recent[1], ".") && !token_is(recent[1], ":");
        bool is_at_caret = recent->start == text + found->start ||
                           (is_member && recent[1].start == before[0].start);
        if (is_word(*recent) && stands_alike && !is_at_caret)
            suggest(text, (cairn_bytes){recent->start, recent->length}, NULL, found);
    }
}

static void suggest_word(const char *text, const token *before, lua_completion *found) {
    bool is_method = token_is(before[0], ":"), is_member = token_is(before[0], ".");
    bool stands_alone = !is_method && !is_member;
    if (token_is(before[0], "local") ||
        (stands_alone && found->caret - found->start < SHORTEST_PREFIX))
        return;
    for (const lua_entry *entry = lua_reference; entry->name; entry++)
        if (fits(entry, before))
            suggest(text, text_bytes(entry->name), entry, found);
    if (is_method || token_is(before[0], "function"))
        return;
    suggest_from_script(text, before, found);
    for (size_t i = 0; stands_alone && i < LUA_KEYWORD_COUNT; i++)
        suggest(text, text_bytes(lua_keywords[i]), NULL, found);
}

/* `before` are the tokens before a string. */
static const char *kind_named_after(const token *before) {
    static const char *const kinds[][2] = {{"part", "part"},         {"constraint", "constraint"},
                                           {"force", "force"},       {"entity", "entity"},
                                           {"set_entity", "entity"}, {"remove_entity", "entity"}};
    const lua_entry *call = entry_for(before + token_is(before[0], "("));
    for (size_t i = 0; call && call->kind == LUA_MEMBER && i < COUNT_OF(kinds); i++)
        if (!strcmp(call->name, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

void lua_complete(const char *text, size_t caret, lua_completion *found) {
    scanner self = scan_before(text, caret);
    token last = self.recent[0];
    found->start = found->caret = caret;
    found->named_kind = NULL;
    found->is_complete = false;
    found->count = 0;
    if (!last.length || self.rest < text + caret)
        return;
    size_t start = (size_t)(last.start - text);
    if (*last.start == '"' || *last.start == '\'') {
        found->start = start + 1;
        if (!memchr(last.start + 1, *last.start, caret - found->start))
            found->named_kind = kind_named_after(self.recent + 1);
    } else if (token_is(last, ".") || token_is(last, ":")) {
        suggest_word(text, self.recent, found);
    } else if (is_word(last) && self.rest == text + caret) {
        found->start = start;
        suggest_word(text, self.recent + 1, found);
    }
}

phrase lua_insertion(const char *text, const lua_completion *found, size_t index) {
    const lua_suggestion *chosen = &found->suggestions[index];
    const lua_entry *entry = chosen->entry;
    if (!entry || !entry->parameters || text[found->caret] == '(' || text[found->caret] == '{')
        return chosen->name;
    if (entry->kind == LUA_HANDLER || !*entry->parameters)
        return phrase_of("%s(%s)", entry->name, entry->parameters);
    return phrase_of("%s(", entry->name);
}
