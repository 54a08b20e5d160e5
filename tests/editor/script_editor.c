/* The script editor's reference, completion, help and search, with no window. In a script here, |
 * marks the caret. */
#include "library/library.h"
#include "widgets/lua_assist.h"
#include "widgets/text_search.h"
#include "world/link.h"

#include <cairn/plain_host.h>
#include <formats/array.h>
#include <formats/buffer.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

/* The reference */

/* `library` is named as in the script plugin. */
static bool is_of(const lua_entry *entry, const char *library) {
    if (entry->kind == LUA_GLOBAL)
        return !strcmp(library, "_G");
    if (!strcmp(entry->owner, "handle"))
        return !strcmp(library, "part") || !strcmp(library, "constraint") ||
               !strcmp(library, "force");
    return !strcmp(library, entry->owner);
}

static const lua_entry *find_entry(const char *library, const char *name) {
    for (const lua_entry *entry = lua_reference; entry->name; entry++)
        if (is_of(entry, library) && !strcmp(entry->name, name))
            return entry;
    return NULL;
}

static void note(byte_buffer *faults, const char *fault, const char *library, const char *name) {
    buffer_append_text(faults, phrase_of("%s: %s.%s\n", fault, library, name).text);
}

/* The library is on top of the stack. */
static size_t compare_library(lua_State *lua, const char *library, byte_buffer *faults) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
        const lua_entry *entry = find_entry(library, lua_tostring(lua, -2));
        if (!entry || lua_isfunction(lua, -1) != (entry->parameters != NULL))
            note(faults, "missing or wrong in lua_reference.c", library, lua_tostring(lua, -2));
    }
    for (const lua_entry *entry = lua_reference; entry->name; entry++) {
        if (lua_getfield(lua, -1, is_of(entry, library) ? entry->name : "") == LUA_TNIL &&
            is_of(entry, library))
            note(faults, "only in lua_reference.c", library, entry->name);
        lua_pop(lua, 1);
    }
    return count;
}

static void compare_libraries(lua_State *lua, void *faults) {
    static world_link link;
    size_t names = 0;
    library_open_standard(lua);
    world_open(lua, &link);
    lua_newtable(lua);
    lua_setglobal(lua, "state");
    sandbox_push_registry(lua, LIBRARIES, NULL);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (strcmp(lua_tostring(lua, -2), "guard") != 0) /* the metatable of the globals */
            names += compare_library(lua, lua_tostring(lua, -2), faults);
    assert_true(names > 100);
}

static void the_reference_has_just_what_scripts_have(void **state) {
    (void)state;
    const cairn_host host = cairn_plain_host();
    sandbox box = {0};
    byte_buffer faults = {0};
    cairn_error error;
    assert_true(sandbox_open(&box, &host, "test"));
    if (!sandbox_examine(&box, compare_libraries, &faults, &error))
        fail_msg("%s", error.message);
    sandbox_close(&box);
    assert_string_equal(buffer_text(&faults), "");
    buffer_release(&faults);
}

/* Handlers are in no table of Lua's, so the source that calls them is read. */
static void the_reference_has_just_the_handlers_that_are_called(void **state) {
    static char source[1 << 16];
    (void)state;
    FILE *file = fopen(SCRIPT_RUNNER, "r");
    assert_non_null(file);
    assert_in_range(fread(source, 1, sizeof source, file), 1, sizeof source - 1);
    fclose(file);
    size_t handlers = 0;
    for (const lua_entry *entry = lua_reference; entry->name; entry++)
        if (entry->kind == LUA_HANDLER) {
            assert_non_null(strstr(source, phrase_of("\"%s\"", entry->name).text));
            handlers++;
        }
    assert_int_equal(search_count(source, "\"on_"), handlers);
}

/* Completion and help */

typedef struct marked_script {
    phrase script;
    size_t caret;
} marked_script;

static marked_script unmark(const char *text) {
    size_t caret = strcspn(text, "|");
    return (marked_script){phrase_of("%.*s%s", (int)caret, text, text + caret + 1), caret};
}

static lua_completion found;

/* What each suggestion would type, with a space after each. */
static phrase offers(const char *text) {
    marked_script marked = unmark(text);
    lua_complete(marked.script.text, marked.caret, &found);
    const char *const names[] = {"wheel", "wall", "it's", NULL};
    for (size_t i = 0; found.named_kind && i < COUNT_OF(names); i++)
        lua_suggest_name(marked.script.text, names[i], &found);
    phrase all = {""};
    for (size_t i = 0; i < found.count; i++)
        all = phrase_of("%s%s ", all.text, lua_insertion(marked.script.text, &found, i).text);
    return all;
}

static void suggests_what_fits_the_place(void **state) {
    static const char *const cases[][2] = {
        {"world.pa|", "part( parts() "},
        {"world.ti|()", "time "},
        {"x = math.p|", "pi "},
        {"wheel:apply_|", "apply_force( apply_torque( apply_impulse( "},
        {"function on_h|", "on_hit(a, b, contact) "},
        {"local speedy = 1 -- speech\nx = spe|", "speedy "},
        {"state.laps = 1 other.last = 2 state.|\nend", "laps "},
        {"whi|", "while "},
        {"x = 'a' ..tostr|", "tostring( "},
        {"world.part(\"w|", "wheel wall "},
        {"world.set_entity('wh|', {})", "wheel "},
        {"world.part('|", "wheel wall "},
        {"world.part('wheel'|", ""},
        {"print('world.pa|')", ""},
        {"-- world.pa|", ""},
        {"--[[\nworld.|\n]]", ""},
        {"local pri|", ""},
        {"x = 1.|", ""},
        {"world.pa|rt", ""},
        {"|", ""},
    };
    (void)state;
    FOR_EACH_OF (each, cases, COUNT_OF(cases))
        if (strcmp(offers((*each)[0]).text, (*each)[1]) != 0)
            fail_msg("%s offers \"%s\"", (*each)[0], offers((*each)[0]).text);

    offers("local ending = 1 end|");
    assert_true(found.is_complete);
}

static phrase explain(const lua_entry *(*find)(const char *, size_t), const char *text) {
    marked_script marked = unmark(text);
    const lua_entry *entry = find(marked.script.text, marked.caret);
    return entry ? lua_signature(entry) : (phrase){""};
}

static void explains_names_and_open_calls(void **state) {
    (void)state;
    assert_string_equal(explain(lua_entry_at, "world.|force('a')").text, "world.force(name)");
    assert_string_equal(explain(lua_entry_at, "rope:forc|e()").text, "constraint:force()");
    assert_string_equal(explain(lua_entry_at, "x = for|ce").text, "");
    assert_string_equal(explain(lua_entry_at, "print| (1)").text, "");
    assert_string_equal(explain(lua_call_at, "math.max(math.abs(x), ')', |").text,
                        "math.max(x, ...)");
    assert_string_equal(explain(lua_call_at, "world.add_part{position = {1, |").text,
                        "world.add_part(keys)");
    assert_string_equal(explain(lua_call_at, "print(own(|))").text, "");
    assert_string_equal(explain(lua_call_at, "print(1)|").text, "");
}

static uint32_t random_below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

static void any_suggestion_extends_what_was_typed(void **state) {
    static const char *const pieces[] = {"world", ".",  ":",  "pa", "part", "(",  ")",        "{",
                                         "'",     "\"", "--", "[[", "\n",   " ",  "function", "on",
                                         "1e",    "\\", "é",  "..", "}",    "ma", "]]"};
    (void)state;
    uint64_t seed = 3;
    size_t suggested = 0;
    for (int trial = 0; trial < 500; trial++) {
        byte_buffer script = {0};
        for (uint32_t count = random_below(&seed, 16); count--;)
            buffer_append_text(&script, pieces[random_below(&seed, COUNT_OF(pieces))]);
        const char *text = buffer_text(&script);
        for (size_t caret = 0; caret <= script.size; caret++) {
            lua_complete(text, caret, &found);
            assert_true(found.start <= caret);
            for (size_t i = 0; i < found.count; i++, suggested++)
                assert_true(!strncmp(lua_insertion(text, &found, i).text, text + found.start,
                                     caret - found.start));
            const lua_entry *entry = lua_entry_at(text, caret), *call = lua_call_at(text, caret);
            assert_true((!entry || strstr(text, entry->name)) &&
                        (!call || strstr(text, call->name)));
        }
        buffer_release(&script);
    }
    assert_true(suggested > 500);
}

static void finds_and_replaces(void **state) {
    (void)state;
    arena memory = {0};
    const char *text = "Speed = speed + SPEEDspeed -- é";
    assert_int_equal(search_count(text, "speed"), 4);
    assert_int_equal(search_count("aaa", "aa") + search_count(text, ""), 1);
    assert_ptr_equal(search_match(text, "speed", 2), text + 16);
    assert_null(search_match(text, "speed", 4));
    assert_string_equal(search_replace(&memory, text, "speed", "v", 1, 1),
                        "Speed = v + SPEEDspeed -- é");
    assert_string_equal(search_replace(&memory, text, "speed", "speeds", 0, 9),
                        "speeds = speeds + speedsspeeds -- é");
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_has_just_what_scripts_have),
        cmocka_unit_test(the_reference_has_just_the_handlers_that_are_called),
        cmocka_unit_test(suggests_what_fits_the_place),
        cmocka_unit_test(explains_names_and_open_calls),
        cmocka_unit_test(any_suggestion_extends_what_was_typed),
        cmocka_unit_test(finds_and_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
