/* World text. jansson's "!" refuses every key that a format does not list, so nothing that this
 * plugin cannot simulate is ever dropped in silence. */
#include "particles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST 1e9 /* m/s, m/s² or kg */
#define LARGEST_COUNT ((json_int_t)1 << 53)

json_t *parse_json(cairn_bytes text, cairn_error *error) {
    json_error_t fault;
    json_t *json = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &fault);
    if (!json)
        refuse(error, "line %d: %s", fault.line, fault.text);
    return json;
}

bool emit_json(json_t *json, const cairn_sink *sink, cairn_error *error) {
    char *text = json ? json_dumps(json, 0) : NULL;
    const bool written = text && sink->write(sink->context, text, strlen(text));
    free(text);
    json_decref(json);
    return written || refuse(error, "cannot write the text");
}

/* Leaves `vector` alone when `json` is NULL. */
static bool read_vector(json_t *json, double limit, double vector[3]) {
    return !json ||
           (json_unpack(json, "[FFF!]", &vector[0], &vector[1], &vector[2]) == 0 &&
            fabs(vector[0]) <= limit && fabs(vector[1]) <= limit && fabs(vector[2]) <= limit);
}

static bool is_point(json_t *shape) {
    const char *type;
    return json_unpack(shape, "{s:s!}", "type", &type) == 0 && !strcmp(type, "point");
}

bool read_particle(json_t *json, particle *into, cairn_error *error) {
    cairn_part_state *state = &into->state;
    json_t *shape = json_object_get(json, "shape"), *name = NULL, *position = NULL, *speed = NULL;
    json_int_t id = (json_int_t)state->id;
    double mass = state->mass;
    double velocity[3] = {state->velocity[0], state->velocity[1], state->velocity[2]};
    json_error_t fault;
    if (shape && !is_point(shape))
        return refuse(error, "this plugin holds only points");
    if (json_unpack_ex(json, &fault, 0, "{s?I, s?o, s?o, s?o, s?o, s?F !}", "id", &id, "name",
                       &name, "shape", &shape, "position", &position, "velocity", &speed, "mass",
                       &mass))
        return refuse(error, "a part: %s", fault.text);
    if (!read_vector(position, INFINITY, state->position) ||
        !read_vector(speed, LARGEST, velocity) || !((float)mass > 0 && mass <= LARGEST) || id < 0 ||
        id > LARGEST_COUNT)
        return refuse(error, "a part's id, position, velocity or mass is out of range");
    if (name) {
        const char *text = json_is_null(name) ? "" : json_string_value(name);
        if (!text || strlen(text) >= sizeof into->name)
            return refuse(error, "a part's name is text of under %zu bytes", sizeof into->name);
        memcpy(into->name, text, strlen(text) + 1);
    }
    state->id = (cairn_id)id;
    state->mass = (float)mass;
    for (int axis = 0; axis < 3; axis++)
        state->velocity[axis] = (float)velocity[axis];
    return true;
}

bool read_new_particle(json_t *json, particle *into, cairn_error *error) {
    *into = (particle){
        .state = {.shape = 1, .rotation = {0, 0, 0, 1}, .mass = 1, .flags = CAIRN_PART_DYNAMIC}};
    return json_object_get(json, "shape") ? read_particle(json, into, error)
                                          : refuse(error, "a part needs a shape");
}

json_t *write_particle(const particle *from) {
    const cairn_part_state *state = &from->state;
    return json_pack("{s:I, s:s*, s:{s:s}, s:[fff], s:[fff], s:f}", "id", (json_int_t)state->id,
                     "name", from->name[0] ? from->name : NULL, "shape", "type", "point",
                     "position", state->position[0], state->position[1], state->position[2],
                     "velocity", state->velocity[0], state->velocity[1], state->velocity[2], "mass",
                     state->mass);
}

static bool read_settings(cairn_world *world, json_t *settings, cairn_error *error) {
    json_t *gravity = NULL, *unused;
    json_error_t fault;
    if (json_unpack_ex(settings, &fault, 0, "{s?o, s?F, s?o, s?o !}", "gravity", &gravity, "rate",
                       &world->status.rate, "sleep", &unused, "wind", &unused))
        return refuse(error, "settings: %s", fault.text);
    if (!read_vector(gravity, LARGEST, world->gravity) || !(world->status.rate >= 1))
        return refuse(error, "settings: the gravity or the rate is out of range");
    return json_object_update(world->settings, settings) == 0 || refuse(error, "out of memory");
}

static bool read_parts(cairn_world *world, json_t *parts, cairn_error *error) {
    if (!json_is_array(parts))
        return refuse(error, "parts: expected an array");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        particle next;
        if (!read_new_particle(json_array_get(parts, i), &next, error) ||
            !insert_particle(world, &next, error))
            return false;
    }
    return true;
}

bool read_world(cairn_world *world, json_t *json, cairn_error *error) {
    json_t *settings = NULL, *parts = NULL, *unused;
    json_int_t version, step = 0, next_id = 1;
    json_error_t fault;
    if (json_unpack_ex(json, &fault, 0, "{s:I, s?I, s?F, s?I, s?o, s?o, s?o !}", "cairn", &version,
                       "step", &step, "time", &world->status.time, "next_id", &next_id, "settings",
                       &settings, "parts", &parts, "app", &unused))
        return refuse(error, "this plugin holds only points: %s", fault.text);
    if (version != 1 || step < 0 || next_id < 1 || next_id > LARGEST_COUNT)
        return refuse(error, "the version, the step or next_id is out of range");
    world->status.step = (uint64_t)step;
    world->status.next_id = (cairn_id)next_id;
    return (!settings || read_settings(world, settings, error)) &&
           (!parts || read_parts(world, parts, error));
}

json_t *write_world(const cairn_world *world) {
    const cairn_world_status *status = &world->status;
    json_t *parts = json_array();
    for (size_t i = 0; i < status->part_count; i++) {
        if (json_array_append_new(parts, write_particle(&world->particles[i])) != 0) {
            json_decref(parts);
            return NULL;
        }
    }
    return json_pack("{s:i, s:I, s:f, s:I, s:O, s:o}", "cairn", 1, "step", (json_int_t)status->step,
                     "time", status->time, "next_id", (json_int_t)status->next_id, "settings",
                     world->settings, "parts", parts);
}
