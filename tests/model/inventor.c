#include "inventor.h"

#include <formats/buffer.h>
#include <formats/json_reader.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAME_REACH 2.0 /* of an everyday number, from zero */
#define CHOOSE(maker, ...)                       \
    ((const char *[]){__VA_ARGS__}[random_below( \
        &(maker)->seed, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

enum { MOST_LISTED = 64, DESIRED_PARTS = 4 };

static const char *const nouns[] = {"part", "constraint", "force"};
static const char *const families[] = {"part", "constraints", "forces"};

inventor inventor_start(const cairn_physics *physics, uint64_t seed) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    physics->describe(&sink);
    inventor maker = {physics, json_loads(buffer_text(&text), 0, NULL), .seed = seed};
    buffer_release(&text);
    return maker;
}

void inventor_stop(inventor *maker) {
    json_decref(maker->description);
}

/* SplitMix64. */
uint32_t random_below(uint64_t *seed, size_t limit) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)((bits ^ bits >> 31) % limit);
}

char *take_text(json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    if (!text)
        abort();
    return text;
}

const json_t *inventor_properties(const inventor *maker, const char *family, const char *type) {
    const json_t *entry = json_object_get(maker->description, family);
    return type ? json_object_get(json_object_get(entry, type), "properties") : entry;
}

static bool one_in(inventor *maker, uint32_t count) {
    return !random_below(&maker->seed, count);
}

static double between(inventor *maker, double low, double high) {
    return low + (high - low) * (random_below(&maker->seed, UINT32_MAX) / (double)UINT32_MAX);
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : otherwise;
}

static double invent_number(inventor *maker, const json_t *property) {
    double low = number_of(property, "low", -1), high = number_of(property, "high", 1);
    if (random_below(&maker->seed, 100) >= maker->wildness) {
        /* Not far from a default that is far from 1, such as a density. */
        double reach = fmax(TAME_REACH, 2 * number_of(property, "default", 0));
        return between(maker, fmax(low, -reach), fmin(high, reach));
    }
    double size = one_in(maker, 4) ? INFINITY : one_in(maker, 4) ? 0 : exp(between(maker, -30, 30));
    return fmin(high, fmax(low, low < 0 && one_in(maker, 2) ? -size : size));
}

static json_t *invent_numbers(inventor *maker, const json_t *property, size_t count) {
    json_t *numbers = json_array();
    while (count--)
        json_array_append_new(numbers, json_real(invent_number(maker, property)));
    return numbers;
}

static json_t *invent_range(inventor *maker, const json_t *property) {
    double one = invent_number(maker, property), other = invent_number(maker, property);
    return json_pack("[ff]", fmin(one, other), fmax(one, other));
}

/* Pairs are keyframes, whose times rise. */
static json_t *invent_list(inventor *maker, const json_t *property, size_t count) {
    size_t width = (size_t)number_of(property, "width", 1);
    if (width == 1)
        return invent_numbers(maker, property, count);
    json_t *list = json_array();
    for (double time = 0; count--;) {
        json_t *item = invent_numbers(maker, property, width);
        time += between(maker, 0.01, 0.1);
        if (width == 2)
            json_array_set_new(item, 0, json_real(time));
        json_array_append_new(list, item);
    }
    return list;
}

/* Zero if there is none. */
static cairn_id choose_id(inventor *maker, cairn_kind kind) {
    cairn_id ids[MOST_LISTED];
    size_t count = maker->physics->list(maker->world, kind, ids, MOST_LISTED);
    return count ? ids[random_below(&maker->seed, count < MOST_LISTED ? count : MOST_LISTED)] : 0;
}

static json_t *refer_to(inventor *maker, cairn_id id) {
    const char *name = maker->physics->name(maker->world, id);
    return name && one_in(maker, 2) ? json_string(name) : json_integer((json_int_t)id);
}

/* Gears are all that refer to constraints, and they take no others. */
static cairn_id choose_joint(inventor *maker) {
    cairn_constraint_state state = {0};
    for (int tries = 0; tries < MOST_LISTED; tries++)
        if (maker->physics->read_constraint(maker->world, choose_id(maker, CAIRN_CONSTRAINT),
                                            &state) &&
            (!strcmp(state.type, "hinge") || !strcmp(state.type, "slider")))
            break;
    return state.id;
}

static const char *choose_type(inventor *maker, const char *family) {
    json_t *types = json_object_get(maker->description, family);
    void *at = json_object_iter(types);
    for (uint32_t skipped = random_below(&maker->seed, json_object_size(types)); skipped--;)
        at = json_object_iter_next(types, at);
    return json_object_iter_key(at);
}

static const char *choose_layer(inventor *maker) {
    return CHOOSE(maker, "free", "terrain", "terrain", "noncolliding", "debris", "ghosts");
}

static const char *choose_shape_name(inventor *maker) {
    return CHOOSE(maker, "brick", "wheel");
}

/* Each property that is required, and one in `rarity` of the others. */
static json_t *invent_members(inventor *maker, const json_t *properties, uint32_t rarity,
                              bool is_new) {
    json_t *object = json_object(), *property;
    size_t index;
    json_array_foreach (properties, index, property) {
        bool is_needed = is_new && json_object_get(property, "required");
        bool is_internal = json_object_get(property, "internal");
        if (is_needed || one_in(maker, is_internal ? 8 * rarity : rarity))
            json_object_set_new(object, text_of(property, "name"),
                                !is_new && one_in(maker, 8) ? json_null()
                                                            : invent_value(maker, property));
    }
    return object;
}

json_t *invent_value(inventor *maker, const json_t *property) {
    const char *type = text_of(property, "type");
    const json_t *choices = json_object_get(property, "choices");
    if (choices)
        return json_incref(
            json_array_get(choices, random_below(&maker->seed, json_array_size(choices))));
    if (!strcmp(type, "boolean"))
        return json_boolean(one_in(maker, 2));
    if (!strcmp(type, "integer"))
        return json_integer((json_int_t)ceil(invent_number(maker, property)));
    if (!strcmp(type, "number"))
        return json_real(invent_number(maker, property));
    if (!strcmp(type, "range"))
        return invent_range(maker, property);
    if (!strcmp(type, "numbers"))
        return invent_list(maker, property,
                           (size_t)number_of(property, "count", 4 + random_below(&maker->seed, 6)));
    if (!strcmp(type, "text"))
        return json_sprintf("%s %u", CHOOSE(maker, "wheel", "Käse", "\"\\\n", "🪨"),
                            random_below(&maker->seed, 100));
    if (!strcmp(type, "layer"))
        return json_string(choose_layer(maker));
    if (!strcmp(type, "part"))
        return refer_to(maker, choose_id(maker, CAIRN_PART));
    if (!strcmp(type, "constraint"))
        return refer_to(maker, choose_joint(maker));
    if (!strcmp(type, "shape"))
        return one_in(maker, 5) ? json_string(choose_shape_name(maker))
                                : invent_shape(maker, choose_type(maker, "shapes"));
    if (!strcmp(type, "object"))
        return invent_members(maker, json_object_get(property, "properties"), 1, true);
    return invent_numbers(maker, property,
                          !strcmp(type, "tensor")     ? 9
                          : !strcmp(type, "rotation") ? 4
                                                      : 3);
}

/* Keys that must fit each other are set here. */
json_t *invent_shape(inventor *maker, const char *type) {
    const json_t *properties = inventor_properties(maker, "shapes", type);
    json_t *shape = invent_members(maker, properties, 1, true);
    json_object_set_new(shape, "type", json_string(type));
    json_object_del(shape, "triangles");
    if (!strcmp(type, "mesh"))
        json_object_set_new(shape, "triangles",
                            json_pack("[[iii][iii][iii]]", 0, 1, 2, 2, 1, 3, 0, 2, 3));
    if (!strcmp(type, "heightfield")) {
        int columns = 2 + (int)random_below(&maker->seed, 3), rows = 3;
        const json_t *heights = json_array_get(properties, json_array_size(properties) - 1);
        json_object_update_new(shape,
                               json_pack("{sisiso}", "columns", columns, "rows", rows, "heights",
                                         invent_numbers(maker, heights, (size_t)columns * rows)));
    }
    return shape;
}

static const json_t *part_property(const inventor *maker, const char *name) {
    json_t *property;
    size_t index;
    json_array_foreach (inventor_properties(maker, "part", NULL), index, property)
        if (!strcmp(text_of(property, "name"), name))
            return property;
    abort();
}

static json_t *invent_vector(inventor *maker) {
    return invent_value(maker, part_property(maker, "velocity"));
}

static json_t *invent_addition(inventor *maker, cairn_kind kind) {
    const char *type = kind == CAIRN_PART ? NULL : choose_type(maker, families[kind]);
    json_t *object = invent_members(maker, inventor_properties(maker, families[kind], type),
                                    kind == CAIRN_PART ? 5 : 2, true);
    if (type) {
        json_object_set_new(object, "type", json_string(type));
        return json_pack("{ssso}", "op", "add", nouns[kind], object);
    }
    if (!one_in(maker, 8))
        json_object_set_new(object, "position", invent_vector(maker));
    const char *shape = text_of(json_object_get(object, "shape"), "type");
    if (shape && strstr("plane mesh heightfield", shape))
        json_object_set_new(object, "motion", json_string(CHOOSE(maker, "static", "kinematic")));
    return json_pack("{ssso}", "op", "add", "part", object);
}

static json_t *invent_change(inventor *maker, cairn_kind kind, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    maker->physics->inspect(maker->world, kind, id, &sink, NULL);
    json_t *object = json_loads(buffer_text(&text), 0, NULL);
    const json_t *properties = inventor_properties(maker, families[kind], text_of(object, "type"));
    json_decref(object);
    buffer_release(&text);
    json_t *command = json_pack("{ssso}", "op", "set", nouns[kind], refer_to(maker, id));
    json_object_set_new(command, "values", invent_members(maker, properties, 6, false));
    if (kind == CAIRN_PART && one_in(maker, 4))
        json_object_set_new(command, "alone", json_true());
    return command;
}

static json_t *invent_action(inventor *maker) {
    bool is_push = one_in(maker, 2);
    json_t *command = json_pack("{ssso}", "op", is_push ? "push" : "impulse", "part",
                                refer_to(maker, choose_id(maker, CAIRN_PART)));
    json_object_set_new(command, is_push ? CHOOSE(maker, "force", "torque") : "impulse",
                        invent_vector(maker));
    if (one_in(maker, 2))
        json_object_set_new(command, "at", invent_vector(maker));
    return command;
}

static json_t *invent_table_command(inventor *maker) {
    const char *layer = choose_layer(maker), *shape = choose_shape_name(maker);
    switch (random_below(&maker->seed, 8)) {
    case 0:
        return json_pack(
            "{ssso}", "op", "set", "settings",
            invent_members(maker, inventor_properties(maker, "settings", NULL), 3, false));
    case 1:
        return json_pack("{ss}", "op", "wake");
    case 2:
        return json_pack("{ssss}", "op", "remove", "layer", layer);
    case 3:
        return json_pack("{ssss}", "op", "remove", "shape", shape);
    case 4:
    case 5:
        return json_pack("{sssss[ss]}", "op", "set", "layer", layer, "collides", "free",
                         choose_layer(maker));
    default:
        return json_pack("{ssssso}", "op", "set", "shape", shape, "value",
                         invent_shape(maker, choose_type(maker, "shapes")));
    }
}

static json_t *invent_group(inventor *maker) {
    json_t *commands = json_array();
    for (uint32_t count = random_below(&maker->seed, 4); count--;)
        json_array_append_new(commands, invent_command(maker));
    return json_pack("{ssso}", "op", "group", "commands", commands);
}

json_t *invent_command(inventor *maker) {
    static const cairn_kind kinds[] = {CAIRN_PART,       CAIRN_PART,       CAIRN_CONSTRAINT,
                                       CAIRN_CONSTRAINT, CAIRN_CONSTRAINT, CAIRN_FORCE};
    if (maker->physics->list(maker->world, CAIRN_PART, NULL, 0) < DESIRED_PARTS)
        return invent_addition(maker, CAIRN_PART);
    cairn_kind kind = kinds[random_below(&maker->seed, sizeof kinds / sizeof *kinds)];
    if (kind == CAIRN_FORCE && !json_object_size(json_object_get(maker->description, "forces")))
        kind = CAIRN_PART;
    cairn_id id = choose_id(maker, kind);
    uint32_t percent = random_below(&maker->seed, 100);
    if (percent < 40 || !id)
        return invent_addition(maker, kind);
    if (percent < 70)
        return invent_change(maker, kind, id);
    if (percent < 76)
        return json_pack("{ssso}", "op", "remove", nouns[kind], refer_to(maker, id));
    return percent < 82   ? invent_action(maker)
           : percent < 93 ? invent_table_command(maker)
                          : invent_group(maker);
}
