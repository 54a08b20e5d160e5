/* A pattern has no alternatives, so it compiles to a flat list of items, and only a repeated set of
 * characters can backtrack. */
#include "library/pattern.h"

#include <ctype.h>
#include <string.h>

enum {
    REPEAT_LIMIT = 200, /* each repeat is a frame of the C stack */
    ITEM_COST = 8,      /* instructions to compile one character of a pattern */
    CLASS_COST = 32     /* instructions to build a set from a class or a range */
};

typedef struct character_set {
    uint64_t words[4];
} character_set;

typedef enum item_type {
    ITEM_ONE,
    ITEM_REPEAT,
    ITEM_FRONTIER,
    ITEM_BALANCED,
    ITEM_OPEN,
    ITEM_CLOSE,
    ITEM_POSITION,
    ITEM_SAME_AS,
    ITEM_AT_END,
    ITEM_DONE
} item_type;

typedef struct item {
    item_type type;
    uint8_t repeat;         /* '*', '+', '-' or '?' */
    uint8_t opener, closer; /* of a balanced run */
    uint8_t capture;
    character_set set;
} item;

struct pattern {
    bool anchored;
    int capture_count;
    item items[];
};

static bool set_has(const character_set *set, uint8_t character) {
    return set->words[character >> 6] >> (character & 63) & 1;
}

static void set_add(character_set *set, unsigned character) {
    set->words[character >> 6] |= (uint64_t)1 << (character & 63);
}

static void set_invert(character_set *set) {
    for (int i = 0; i < 4; i++)
        set->words[i] = ~set->words[i];
}

/* Compiling */

typedef struct compiler {
    lua_State *lua;
    const uint8_t *next, *end;
    int capture_count, repeat_count, open_count;
    uint8_t open[PATTERN_CAPTURE_LIMIT];
} compiler;

static bool take_if(compiler *from, uint8_t character) {
    const bool there = from->next < from->end && *from->next == character;
    from->next += there;
    return there;
}

static uint8_t take(compiler *from, const char *complaint) {
    if (from->next == from->end)
        sandbox_raise(from->lua, "malformed pattern (%s)", complaint);
    return *from->next++;
}

/* What follows a %: a class, its complement if in capitals, or the character itself. */
static void add_escaped(compiler *from, character_set *set, uint8_t letter) {
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = memchr(letters, tolower(letter), sizeof letters - 1);
    if (!found) {
        set_add(set, letter);
        return;
    }
    sandbox_charge(from->lua, CLASS_COST);
    for (unsigned character = 0; character <= UINT8_MAX; character++)
        if (!tests[found - letters]((int)character) == !islower(letter))
            set_add(set, character);
}

/* What follows a [. */
static character_set take_bracketed(compiler *from) {
    static const char unclosed[] = "missing ']'";
    character_set set = {0};
    const bool inverted = take_if(from, '^');
    do {
        const uint8_t first = take(from, unclosed);
        if (first == '%') {
            add_escaped(from, &set, take(from, unclosed));
        } else if (from->end - from->next >= 2 && from->next[0] == '-' && from->next[1] != ']') {
            sandbox_charge(from->lua, CLASS_COST);
            for (unsigned character = first; character <= from->next[1]; character++)
                set_add(&set, character);
            from->next += 2;
        } else {
            set_add(&set, first);
        }
    } while (!take_if(from, ']'));
    if (inverted)
        set_invert(&set);
    return set;
}

static item take_repeat(compiler *from, character_set set) {
    if (from->next == from->end || !*from->next || !strchr("*+-?", *from->next))
        return (item){.type = ITEM_ONE, .set = set};
    if (++from->repeat_count > REPEAT_LIMIT)
        sandbox_raise(from->lua, "pattern too complex");
    return (item){.type = ITEM_REPEAT, .repeat = *from->next++, .set = set};
}

static item take_capture(compiler *from) {
    if (from->capture_count == PATTERN_CAPTURE_LIMIT)
        sandbox_raise(from->lua, "too many captures");
    const uint8_t capture = (uint8_t)from->capture_count++;
    if (take_if(from, ')'))
        return (item){.type = ITEM_POSITION, .capture = capture};
    from->open[from->open_count++] = capture;
    return (item){.type = ITEM_OPEN, .capture = capture};
}

/* What follows a % outside brackets. */
static item take_escaped(compiler *from) {
    const uint8_t letter = take(from, "ends with '%'");
    if (letter == 'b') {
        const uint8_t opener = take(from, "missing arguments to '%b'");
        const uint8_t closer = take(from, "missing arguments to '%b'");
        return (item){.type = ITEM_BALANCED, .opener = opener, .closer = closer};
    }
    if (letter == 'f') {
        if (!take_if(from, '['))
            sandbox_raise(from->lua, "missing '[' after '%%f' in pattern");
        return (item){.type = ITEM_FRONTIER, .set = take_bracketed(from)};
    }
    if (isdigit(letter)) {
        const int capture = letter - '1';
        if (capture < 0 || capture >= from->capture_count ||
            memchr(from->open, capture, (size_t)from->open_count))
            sandbox_raise(from->lua, "invalid capture index %%%c in pattern", letter);
        return (item){.type = ITEM_SAME_AS, .capture = (uint8_t)capture};
    }
    character_set set = {0};
    add_escaped(from, &set, letter);
    return take_repeat(from, set);
}

static item take_item(compiler *from) {
    const uint8_t character = *from->next++;
    character_set set = {0};
    switch (character) {
    case '(':
        return take_capture(from);
    case ')':
        if (!from->open_count)
            sandbox_raise(from->lua, "invalid pattern capture");
        return (item){.type = ITEM_CLOSE, .capture = from->open[--from->open_count]};
    case '%':
        return take_escaped(from);
    case '[':
        return take_repeat(from, take_bracketed(from));
    case '.':
        set_invert(&set);
        return take_repeat(from, set);
    default:
        if (character == '$' && from->next == from->end)
            return (item){.type = ITEM_AT_END};
        set_add(&set, character);
        return take_repeat(from, set);
    }
}

const pattern *pattern_compile(lua_State *lua, int index, pattern_syntax syntax) {
    size_t size;
    const uint8_t *text = (const uint8_t *)luaL_checklstring(lua, index, &size);
    sandbox_charge(lua, size * ITEM_COST);
    pattern *compiled = lua_newuserdatauv(lua, sizeof *compiled + (size + 1) * sizeof(item), 0);
    compiler from = {.lua = lua, .next = text, .end = text + size};
    compiled->anchored = syntax == PATTERN_FULL && take_if(&from, '^');
    item *next = compiled->items;
    while (from.next < from.end)
        *next++ = take_item(&from);
    if (from.open_count)
        sandbox_raise(lua, "unfinished capture");
    *next = (item){.type = ITEM_DONE};
    compiled->capture_count = from.capture_count;
    return compiled;
}

/* Matching */

static const size_t NO_MATCH = SIZE_MAX;

typedef struct matcher {
    lua_State *lua;
    const uint8_t *text;
    size_t size;
    pattern_span *captures;
} matcher;

static bool fits(const matcher *in, const item *wanted, size_t at) {
    sandbox_charge(in->lua, 1);
    return at < in->size && set_has(&wanted->set, in->text[at]);
}

static size_t pass_balanced(const matcher *in, const item *wanted, size_t at) {
    if (at == in->size || in->text[at++] != wanted->opener)
        return NO_MATCH;
    size_t depth = 1;
    for (; depth && at < in->size; at++) {
        sandbox_charge(in->lua, 1);
        if (in->text[at] == wanted->closer)
            depth--;
        else if (in->text[at] == wanted->opener)
            depth++;
    }
    return depth ? NO_MATCH : at;
}

static size_t pass_copy(const matcher *in, const pattern_span *original, size_t at) {
    const size_t size = original->end - original->start;
    sandbox_charge(in->lua, size / SANDBOX_BYTES_PER_UNIT);
    const bool same = !original->is_position && size <= in->size - at &&
                      !memcmp(in->text + original->start, in->text + at, size);
    return same ? at + size : NO_MATCH;
}

/* Where an item that can match in only one way ends. */
static size_t pass_item(const matcher *in, const item *wanted, size_t at) {
    pattern_span *capture = &in->captures[wanted->capture];
    switch (wanted->type) {
    case ITEM_ONE:
        return at < in->size && set_has(&wanted->set, in->text[at]) ? at + 1 : NO_MATCH;
    case ITEM_FRONTIER: /* the subject has a zero byte on each side */
        return !set_has(&wanted->set, at ? in->text[at - 1] : 0) &&
                       set_has(&wanted->set, at < in->size ? in->text[at] : 0)
                   ? at
                   : NO_MATCH;
    case ITEM_BALANCED:
        return pass_balanced(in, wanted, at);
    case ITEM_OPEN:
    case ITEM_POSITION:
        *capture = (pattern_span){at, at, wanted->type == ITEM_POSITION};
        return at;
    case ITEM_CLOSE:
        capture->end = at;
        return at;
    case ITEM_SAME_AS:
        return pass_copy(in, capture, at);
    default:
        return at == in->size ? at : NO_MATCH;
    }
}

static size_t match_items(const matcher *in, const item *wanted, size_t at);

static size_t match_repeat(const matcher *in, const item *wanted, size_t at) {
    size_t end = NO_MATCH;
    if (wanted->repeat == '-') {
        do
            end = match_items(in, wanted + 1, at);
        while (end == NO_MATCH && fits(in, wanted, at++));
        return end;
    }
    const size_t fewest = wanted->repeat == '+', most = wanted->repeat == '?' ? 1 : SIZE_MAX;
    size_t count = 0;
    while (count < most && fits(in, wanted, at + count))
        count++;
    for (count++; end == NO_MATCH && count > fewest; count--)
        end = match_items(in, wanted + 1, at + count - 1);
    return end;
}

/* Where the rest of the pattern ends, if it matches here. */
static size_t match_items(const matcher *in, const item *wanted, size_t at) {
    for (; at != NO_MATCH && wanted->type != ITEM_DONE; wanted++) {
        sandbox_charge(in->lua, 1);
        if (wanted->type == ITEM_REPEAT)
            return match_repeat(in, wanted, at);
        at = pass_item(in, wanted, at);
    }
    return at;
}

bool pattern_find(lua_State *lua, const pattern *compiled, cairn_bytes subject,
                  pattern_cursor *cursor, pattern_match *match) {
    const matcher in = {lua, subject.data, subject.size, match->captures};
    if (compiled->anchored && cursor->after_match)
        return false;
    for (size_t start = cursor->position; start <= subject.size; start++) {
        const size_t end = match_items(&in, compiled->items, start);
        if (end != NO_MATCH && !(cursor->after_match && end == cursor->position)) {
            match->whole = (pattern_span){.start = start, .end = end};
            match->capture_count = compiled->capture_count;
            *cursor = (pattern_cursor){end, true};
            return true;
        }
        if (compiled->anchored)
            break;
    }
    return false;
}
