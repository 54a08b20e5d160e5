#include "sandbox/sandbox.h"

#include "sandbox/time_share.h"

#include <formats/error.h>
#include <formats/text.h>
#include <inttypes.h>
#include <stdlib.h>

#define CHUNK_NAME "script"
#define METATABLES "metatables"

enum {
    CHECK_PERIOD = 100,           /* instructions: a few ms even if each handles a whole string */
    SHORT_STRING = 128,           /* bytes; Lua may share shorter ones, so they count as no work */
    STRING_OVERHEAD = 64,         /* bytes, more than Lua's header */
    FIRST_COLLECTION = 256 << 10, /* bytes; a smaller heap is not worth collecting */
    GARBAGE_ALLOWANCE = 96 << 20  /* bytes beyond the limit that may pile up between two checks */
};

/* Reading the processor's clock is slow, so it is not read until a run has used this share of its
 * time limit. */
static const double UNTIMED_SHARE = 0.05;

/* Stopping */

static void check_instructions(lua_State *lua, lua_Debug *place) {
    (void)place;
    sandbox_charge(lua, CHECK_PERIOD);
}

static void check_at_next_instruction(lua_State *lua) {
    sandbox_of(lua)->next_check = 0;
    lua_sethook(lua, check_instructions, LUA_MASKCOUNT, 1);
}

/* Control characters and stray bytes would reach a terminal. */
static void make_printable(char *text) {
    for (size_t left = strlen(text); left;) {
        size_t size = text_character_size((cairn_bytes){text, left});
        const uint8_t *bytes = (const uint8_t *)text;
        if (!size || *bytes < ' ' || *bytes == 0x7f || (*bytes == 0xc2 && bytes[1] < 0xa0)) {
            *text = size ? ' ' : '?';
            size = 1;
        }
        text += size;
        left -= size;
    }
}

/* The first cause is the true one. */
static void mark_stopped(sandbox *box, const char *cause) {
    if (box->stopped)
        return;
    box->stopped = true;
    error_set(&box->cause, "%s", cause);
    make_printable(box->cause.message);
    check_at_next_instruction(box->lua);
}

static void blame_running_line(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; !box->line && lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "l", &frame) && frame.currentline > 0)
            box->line = (uint32_t)frame.currentline;
}

void sandbox_raise(lua_State *lua, const char *format, ...) {
    cairn_error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, format, arguments);
    va_end(arguments);

    luaL_error(lua, "%s", error.message);
    __builtin_unreachable();
}

void sandbox_stop(lua_State *lua, const char *format, ...) {
    cairn_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);

    mark_stopped(sandbox_of(lua), cause.message);
    blame_running_line(lua);
    check_at_next_instruction(lua);
    luaL_checkstack(lua, 1, NULL);
    lua_pushnil(lua);
    lua_error(lua);
    __builtin_unreachable();
}

/* Lua's messages start with the chunk's name and the line. */
static int stop_on_error(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    const char *message =
        lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error with no message";
    if (!box->stopped && !strncmp(message, CHUNK_NAME ":", sizeof CHUNK_NAME)) {
        char *rest;
        const unsigned long line = strtoul(message + sizeof CHUNK_NAME, &rest, 10);
        if (!strncmp(rest, ": ", 2)) {
            box->line = (uint32_t)line;
            message = rest + 2;
        }
    }
    mark_stopped(box, message);
    blame_running_line(lua);
    return 1;
}

/* Memory */

typedef struct block_header {
    _Alignas(max_align_t) uint64_t birth_order;
} block_header;

static const char OUT_OF_MEMORY[] = "it needs more memory than a script may have";

/* When `memory` is NULL, Lua passes the type of the new object as `old_size`. The heap is the C
 * library's: the host's cannot resize, and its alignment would double Lua's small objects. */
static void *reallocate(void *context, void *memory, size_t old_size, size_t size) {
    sandbox *box = context;
    block_header *block = memory ? (block_header *)memory - 1 : NULL;
    const size_t held = memory ? old_size : 0;
    if (!size) {
        box->used -= held;
        free(block);
        return NULL;
    }
    if (box->limited && size > held) {
        if (!memory && old_size == LUA_TSTRING && size > SHORT_STRING) {
            box->work += (int64_t)(size / SANDBOX_BYTES_PER_UNIT);
            if (size > SANDBOX_STRING_LIMIT + STRING_OVERHEAD)
                mark_stopped(box, "it made a string of more than 1 MiB");
        }
        const size_t ceiling = box->limits.memory + GARBAGE_ALLOWANCE;
        if (size > ceiling || box->used - held > ceiling - size) {
            mark_stopped(box, OUT_OF_MEMORY);
            return NULL;
        }
    }
    block = realloc(block, sizeof *block + size);
    if (!block) {
        if (box->limited)
            mark_stopped(box, "the machine is out of memory");
        return NULL;
    }
    if (!memory)
        block->birth_order = ++box->objects_made;
    box->used += size - held;
    return block + 1;
}

uint64_t sandbox_birth_order(lua_State *lua, int index) {
    const void *memory = NULL;
    if (lua_isthread(lua, index)) {
        memory = lua_getextraspace(lua_tothread(lua, index));
    } else if (!lua_iscfunction(lua, index)) {
        if (lua_istable(lua, index) || lua_isfunction(lua, index))
            memory = lua_topointer(lua, index);
    } else if (lua_getupvalue(lua, index, 1)) { /* with none, a C function is a bare address */
        lua_pop(lua, 1);
        memory = lua_topointer(lua, index);
    }
    return memory ? ((const block_header *)memory - 1)->birth_order : 0;
}

void sandbox_push_registry(lua_State *lua, const char *name, const char *weakness) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, name) || !weakness)
        return;
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, weakness);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

void sandbox_set_metatable(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_istable(lua, -1)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, -2) != LUA_TNIL) /* Lua runs finalisers with no hook, hence no budget */
            sandbox_raise(lua, "__gc is not available: when it would run is not repeatable");
        sandbox_push_registry(lua, METATABLES, "k");
        lua_pushvalue(lua, -3);
        lua_pushboolean(lua, false);
        lua_rawset(lua, -3);
        lua_pop(lua, 2);
    }
    lua_setmetatable(lua, index);
}

/* Exchanges each metatable's __mode, where it has one, with its value in the registry's list. */
static void exchange_modes(lua_State *lua) {
    sandbox_push_registry(lua, METATABLES, "k");
    const int list = lua_gettop(lua), metatable = list + 1, kept = list + 2;
    for (lua_pushnil(lua); lua_next(lua, list); lua_settop(lua, metatable)) {
        lua_pushliteral(lua, "__mode");
        if (lua_rawget(lua, metatable) != LUA_TSTRING && !lua_isstring(lua, kept))
            continue;
        lua_pushvalue(lua, metatable);
        lua_insert(lua, -2);
        lua_rawset(lua, list);
        lua_pushliteral(lua, "__mode");
        lua_pushvalue(lua, kept);
        lua_rawset(lua, metatable);
    }
    lua_pop(lua, 1);
}

/* Lua's collector runs only here, where no table of the script's is weak: so a script cannot tell
 * when it ran. A heap above the limit is always collected, and so judged by what is alive. */
static void collect_if_due(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    if (box->used <= box->collect_above && box->used <= box->limits.memory)
        return;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    exchange_modes(lua);
    lua_gc(lua, LUA_GCCOLLECT);
    exchange_modes(lua);
    box->collect_above = box->used < FIRST_COLLECTION / 2 ? FIRST_COLLECTION : 2 * box->used;
}

/* Running */

/* Both clocks must agree, so that neither a debugger's pause nor a busy machine stops a script. */
static bool out_of_time(sandbox *box) {
    const double elapsed = (double)(box->host->nanoseconds(box->host) - box->started) * 1e-9;
    if (elapsed > UNTIMED_SHARE * box->limits.seconds && box->processor_mark == 0)
        box->processor_mark = time_share_processor_clock();
    return elapsed > box->limits.seconds &&
           time_share_processor_clock() - box->processor_mark > box->limits.seconds;
}

void sandbox_check(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    if (!box->limited)
        return;
    if (box->stopped)
        sandbox_stop(lua, "%s", box->cause.message);
    if (box->work > box->limits.work)
        sandbox_stop(lua, "it ran past its budget of %" PRId64 " instructions a step",
                     box->limits.work);
    if (out_of_time(box))
        sandbox_stop(lua, "it ran past its budget of %.2g seconds a step", box->limits.seconds);
    collect_if_due(lua);
    if (box->used > box->limits.memory)
        sandbox_stop(lua, "%s (%zu KiB)", OUT_OF_MEMORY, box->limits.memory >> 10);
    box->next_check = box->work + CHECK_PERIOD;
}

typedef struct job_call {
    sandbox_job *job;
    void *context;
} job_call;

static int call_job(lua_State *lua) {
    const job_call *call = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    call->job(lua, call->context);
    lua_settop(lua, 0);
    if (sandbox_of(lua)->limited)
        sandbox_check(lua);
    else
        collect_if_due(lua);
    return 0;
}

/* Leaves the handler on the stack, and above it the error if there is one. */
static bool call_protected(lua_State *lua, lua_CFunction handler, job_call call) {
    lua_settop(lua, 0);
    if (handler)
        lua_pushcfunction(lua, handler);
    lua_pushcfunction(lua, call_job);
    lua_pushlightuserdata(lua, &call);
    return lua_pcall(lua, 1, 0, handler != NULL) == LUA_OK;
}

bool sandbox_run(sandbox *box, sandbox_limits limits, sandbox_job *job, void *context) {
    if (limits.seconds <= 0) {
        mark_stopped(box, "the world's scripts ran past their limit of seconds before its turn");
        return false;
    }
    box->limited = true;
    box->limits = limits;
    box->work = box->next_check = 0;
    box->started = box->host->nanoseconds(box->host);
    box->processor_mark = 0;
    lua_sethook(box->lua, check_instructions, LUA_MASKCOUNT, CHECK_PERIOD);
    if (!call_protected(box->lua, stop_on_error, (job_call){job, context}))
        mark_stopped(box, "it failed while it handled an error");
    box->limited = false;
    return !box->stopped;
}

bool sandbox_examine(sandbox *box, sandbox_job *job, void *context, cairn_error *error) {
    if (call_protected(box->lua, NULL, (job_call){job, context}))
        return true;
    return error_set(error, "%s", lua_tostring(box->lua, -1));
}

void sandbox_compile(lua_State *lua, cairn_bytes text) {
    if (text.size > SANDBOX_STRING_LIMIT)
        sandbox_stop(lua, "its text is longer than 1 MiB");
    static const char mark[] = "\xef\xbb\xbf"; /* of byte order */
    const size_t skipped = text.size >= 3 && !memcmp(text.data, mark, 3) ? 3 : 0;
    if (luaL_loadbufferx(lua, (const char *)text.data + skipped, text.size - skipped,
                         "=" CHUNK_NAME, "t") != LUA_OK)
        lua_error(lua);
}

bool sandbox_open(sandbox *box, const cairn_host *host, const char *name) {
    box->host = host;
    box->name = name;
    box->collect_above = FIRST_COLLECTION;
    box->lua = lua_newstate(reallocate, box);
    if (box->lua)
        lua_gc(box->lua, LUA_GCSTOP);
    return box->lua != NULL;
}

void sandbox_close(sandbox *box) {
    if (box->lua)
        lua_close(box->lua);
    box->lua = NULL;
}

void sandbox_log(const sandbox *box, cairn_log_level level, const char *text) {
    cairn_error line;
    error_set(&line, "script of \"%s\": %s", box->name, text);
    make_printable(line.message);
    box->host->log(box->host, level, line.message);
}
