#include "script.h"

#include "library/library.h"
#include "saving/saving.h"
#include "world/command.h"
#include "world/link.h"
#include "world/values.h"

#include <formats/error.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define TOP_LEVEL "top level" /* the registry's name for the compiled text */

/* Passing over an event costs no instruction, but does take time. */
enum { EVENTS_PER_CHECK = 4096 };

static const char *const event_handlers[] = {[CAIRN_EVENT_CONTACT_BEGIN] = "on_contact",
                                             [CAIRN_EVENT_CONTACT_END] = "on_separate",
                                             [CAIRN_EVENT_HIT] = "on_hit",
                                             [CAIRN_EVENT_SENSOR_BEGIN] = "on_enter",
                                             [CAIRN_EVENT_SENSOR_END] = "on_leave",
                                             [CAIRN_EVENT_BREAK] = "on_break"};

/* Making */

static uint64_t hash_place(const cairn_script_source *source) {
    const char *entity = source->entity ? source->entity : "";
    return XXH64(entity, strlen(entity), source->index);
}

uint64_t script_identity(const cairn_script_source *source) {
    return XXH64(source->text.data, source->text.size, hash_place(source));
}

uint64_t script_saved_identity(const cairn_value *saved) {
    const char *digits = value_text(value_get(saved, "identity"));
    return digits ? strtoull(digits, NULL, 16) : 0;
}

static void open_libraries(lua_State *lua, void *link) {
    library_open_standard(lua);
    world_open(lua, link);
    library_seal(lua);
    lua_newtable(lua);
    lua_setglobal(lua, "state");
}

static void compile(lua_State *lua, void *text) {
    sandbox_compile(lua, *(const cairn_bytes *)text);
    lua_setfield(lua, LUA_REGISTRYINDEX, TOP_LEVEL);
}

static void stop_as_saved(lua_State *lua, void *saved) {
    sandbox_of(lua)->line = (uint32_t)value_integer(value_get(saved, "line"));
    sandbox_stop(lua, "%s", value_text(value_get(saved, "stopped")));
}

/* A stopped script gives its memory back at once. */
static bool run(script *self, sandbox_limits limits, sandbox_job *job, void *context) {
    if (!self->box.stopped && !sandbox_run(&self->box, limits, job, context))
        sandbox_close(&self->box);
    return !self->box.stopped;
}

bool script_set_part(script *self, const cairn_script_source *source) {
    char *part = source->part ? strdup(source->part) : NULL;
    if (source->part && !part)
        return false;
    free(self->part);
    self->part = part;
    self->part_id = source->part_id;
    return true;
}

script *script_create(const cairn_host *host, world_link *link, const cairn_script_source *source,
                      const cairn_value *saved, sandbox_limits limits) {
    script *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (script){.box.random = hash_place(source),
                     .link = link,
                     .identity = script_identity(source),
                     .index = source->index,
                     .entity = strdup(source->entity ? source->entity : "")};
    self->saved = saved ? arena_allocate(&self->saved_memory, sizeof *saved) : NULL;
    if (self->saved)
        *self->saved = value_copy(&self->saved_memory, saved);
    if (!self->entity || self->saved_memory.failed || !script_set_part(self, source) ||
        !sandbox_open(&self->box, host, self->entity) ||
        !sandbox_examine(&self->box, open_libraries, link, NULL)) {
        script_destroy(self);
        return NULL;
    }
    if (value_text(value_get(saved, "stopped")))
        run(self, limits, stop_as_saved, (void *)saved);
    else
        run(self, limits, compile, (void *)&source->text);
    return self;
}

void script_destroy(script *self) {
    if (!self)
        return;
    sandbox_close(&self->box);
    arena_release(&self->saved_memory);
    free(self->entity);
    free(self->part);
    free(self);
}

/* Stepping */

/* Pushes the global, if the script has one. */
static bool push_handler(lua_State *lua, const char *name) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const bool defined = lua_rawget(lua, -2) != LUA_TNIL;
    lua_remove(lua, -2);
    lua_pop(lua, !defined);
    return defined;
}

static void run_top_level(lua_State *lua, void *context) {
    (void)context;
    lua_getfield(lua, LUA_REGISTRYINDEX, TOP_LEVEL);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, TOP_LEVEL);
    lua_call(lua, 0, 0);
}

static void resume_memory(lua_State *lua, void *saved) {
    memory_note_fixtures(lua);
    if (saved)
        memory_restore(lua, saved);
}

static sandbox_limits next_limits(script_budget *budget) {
    sandbox_limits limits = budget->limits;
    limits.seconds = time_share_next(&budget->running);
    return limits;
}

static void begin(script *self, script_budget *budget) {
    self->link->at_top_level = true;
    self->box.muted = self->saved != NULL;
    run(self, next_limits(budget), run_top_level, NULL);
    self->link->at_top_level = self->box.muted = false;

    /* Restoring memory is not charged to the script's budget. It needs extra memory too, since the
     * top level's tables exist beside the saved ones for a while. */
    const sandbox_limits generous = {INT64_MAX, 3 * budget->limits.memory,
                                     budget->resuming_seconds};
    const double start = time_share_processor_clock();
    run(self, generous, resume_memory, self->saved);
    const double spent = time_share_processor_clock() - start;
    budget->resuming_seconds -= spent;
    time_share_excuse(&budget->running, spent);
}

static void deliver_keys(lua_State *lua) {
    FOR_EACH_IN (key_change, key, &link_of(lua)->inbox.keys) {
        if (!link_hears(link_of(lua), key->player))
            continue;
        if (!push_handler(lua, "on_key"))
            return;
        lua_pushstring(lua, key->name);
        lua_pushboolean(lua, key->amount > 0);
        lua_pushinteger(lua, key->player);
        lua_call(lua, 3, 0);
    }
}

static int push_event(lua_State *lua, cairn_event event) {
    if (event.type == CAIRN_EVENT_BREAK) {
        handle_push(lua, (handle){event.a, CAIRN_CONSTRAINT});
        return 1;
    }
    const bool touching = event.type == CAIRN_EVENT_CONTACT_BEGIN || event.type == CAIRN_EVENT_HIT;
    const bool turned =
        (touching || event.type == CAIRN_EVENT_CONTACT_END) && event.b == link_of(lua)->own_part;
    handle_push(lua, (handle){turned ? event.b : event.a, CAIRN_PART});
    handle_push(lua, (handle){turned ? event.a : event.b, CAIRN_PART});
    if (!touching)
        return 2;
    for (int axis = 0; turned && axis < 3; axis++)
        event.normal[axis] = -event.normal[axis];
    lua_createtable(lua, 0, 4);
    set_point_and_normal(lua, event.point, event.normal);
    lua_pushnumber(lua, event.speed);
    lua_setfield(lua, -2, "speed");
    lua_pushnumber(lua, event.impulse);
    lua_setfield(lua, -2, "impulse");
    return 3;
}

/* An entity with a part hears only of that part, and of every constraint that breaks. */
static void deliver_events(lua_State *lua, const script *self) {
    const cairn_id own = self->link->own_part;
    const bool hears_all = !self->part && !self->part_id;
    size_t count = 0;
    FOR_EACH_IN (cairn_event, event, &self->link->inbox.events) {
        if (++count % EVENTS_PER_CHECK == 0)
            sandbox_check(lua);
        if ((hears_all || event->a == own || event->b == own || event->type == CAIRN_EVENT_BREAK) &&
            push_handler(lua, event_handlers[event->type])) {
            sandbox_charge(lua, READ_COST);
            lua_call(lua, push_event(lua, *event), 0);
        }
    }
}

static uint32_t find_event_handlers(lua_State *lua) {
    uint32_t types = 0;
    for (uint32_t type = 0; type < COUNT_OF(event_handlers); type++)
        types |= (uint32_t)push_handler(lua, event_handlers[type]) << type;
    return types;
}

static void run_handlers(lua_State *lua, void *context) {
    script *self = context;
    if (!self->started && !self->saved && push_handler(lua, "on_start"))
        lua_call(lua, 0, 0);
    deliver_keys(lua);
    deliver_events(lua, self);
    if (push_handler(lua, "on_step")) {
        lua_pushnumber(lua, 1 / link_status(self->link).rate);
        lua_call(lua, 1, 0);
    }
    self->event_types = find_event_handlers(lua);
}

void script_step(script *self, script_budget *budget) {
    const cairn_script_world *world = self->link->world;
    self->event_types = 0;
    if (self->box.stopped)
        return;
    self->link->own_part =
        self->part ? world->physics->find(world->world, CAIRN_PART, self->part) : self->part_id;
    self->link->miss = &self->miss;
    if (!self->started)
        begin(self, budget);
    const cairn_id first_new = link_status(self->link).next_id;
    /* The parts that a stopped script added in this step are removed: a runaway loop leaves
     * thousands of them in one place, where every pair collides. */
    if (!run(self, next_limits(budget), run_handlers, self))
        command_remove_parts_from(self->link, first_new);
    if (self->box.stopped)
        miss_explain(&self->miss, world, self->box.cause.message, &self->explanation);
    self->started = true;
    arena_release(&self->saved_memory);
    self->saved = NULL;
}

/* Saving */

bool script_has_history(const script *self) {
    return self->started || self->saved;
}

typedef struct saving {
    json_writer *writer;
    bool whole;
} saving;

static void save_memory(lua_State *lua, void *context) {
    saving *job = context;
    job->whole = memory_save(lua, job->writer);
}

bool script_save(script *self, json_writer *writer, cairn_error *error) {
    if (self->saved) {
        value_write_lines(writer, self->saved, 2);
        return true;
    }
    char identity[sizeof "0123456789abcdef"];
    snprintf(identity, sizeof identity, "%016" PRIx64, self->identity);
    json_begin_object(writer, JSON_LINES);
    value_write_member(writer, "entity", VALUE_TEXT(self->entity));
    value_write_member(writer, "identity", VALUE_TEXT(identity));

    saving job = {.writer = writer, .whole = true};
    if (self->box.stopped) {
        value_write_member(writer, "stopped", VALUE_TEXT(self->box.cause.message));
        value_write_member(writer, "line", VALUE_INTEGER(self->box.line));
    } else if (!sandbox_examine(&self->box, save_memory, &job, error)) {
        return error_prefix(error, "script of \"%s\"", self->entity);
    }
    json_end_object(writer);

    if (!job.whole && !self->loss_reported) {
        self->loss_reported = true;
        sandbox_log(&self->box, CAIRN_LOG_WARNING,
                    "a save cannot keep a coroutine's progress, or a function made inside a "
                    "handler; this script may act differently after a load");
    }
    return true;
}
