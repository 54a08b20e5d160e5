/* A whole world, from its text. */
#include "text/read.h"

#include "model/ranges.h"
#include "model/rigid.h"
#include "model/settle.h"
#include "text/write.h"

#include <formats/error.h>
#include <formats/json_slices.h>
#include <formats/text.h>

typedef struct counters {
    uint64_t step, next_id;
    double time;
    bool has_time;
} counters;

static const property step_property = {STORED("step", INTEGER, counters, step),
                                       .high = (double)LAST_STEP};
static const property next_id_property = {STORED("next_id", INTEGER, counters, next_id), .low = 1,
                                          .high = COUNTER_LIMIT, .standard = {1}};
static const property time_property = {STORED("time", NUMBER, counters, time), .unit = "s",
                                       .presence = offsetof(counters, has_time),
                                       .high = 2 * LATEST_TIME};

static bool read_counter(const property *property, const cairn_value *json, counters *read,
                         cairn_error *error) {
    const cairn_value *value = value_get(json, property->name);
    return property_read(property, value ? value : &VALUE_NULL, read, NULL, error) ||
           error_prefix(error, "%s", property->name);
}

static bool check_version(const cairn_value *json, cairn_error *error) {
    const cairn_value *version = value_get(json, "cairn");
    if (version && !value_is_number(version))
        return value_refuse(version, "the version's number", error) || error_prefix(error, "cairn");
    if (!version)
        return error_set(error, "this is not world text: that is an object with \"cairn\": %d",
                         WORLD_TEXT_VERSION);
    if (value_number(version) != WORLD_TEXT_VERSION)
        return error_set(
            error,
            "cairn: it needs a reader of world text version %.17g, and this one reads version %d",
            value_number(version), WORLD_TEXT_VERSION);
    return true;
}

static bool read_clock_and_settings(cairn_world *world, const cairn_value *json,
                                    cairn_error *error) {
    model *model = &world->model;
    counters read = {0};
    if (!read_counter(&step_property, json, &read, error) ||
        !read_counter(&next_id_property, json, &read, error) ||
        !read_counter(&time_property, json, &read, error))
        return false;
    /* A double rounds a step past COUNTER_LIMIT, and the text's own integer does not. */
    const cairn_value *step = value_get(json, step_property.name);
    bool is_exact = value_is(step, CAIRN_VALUE_INTEGER) && (uint64_t)step->integer <= LAST_STEP;
    model->step = is_exact ? (uint64_t)step->integer : read.step;
    model->next_id = read.next_id;

    draft draft;
    draft_copy(&draft, &settings_family, &model->settings);
    const cairn_value *settings = value_find(json, "settings");
    if (settings && !read_changes(world, settings, &draft, error))
        return error_prefix(error, "settings");
    double time = read.has_time ? read.time : settings_time(&draft.settings, model->step);
    if (!settle_settings(model, &draft, time, error))
        return error_prefix(error, "settings");
    model->settings = draft.settings;
    return true;
}

static bool read_layers(cairn_world *world, const cairn_value *json, cairn_error *error) {
    model *model = &world->model;
    if (!value_is(json, CAIRN_VALUE_RECORD))
        return value_refuse(json, "an object", error);
    FOR_EACH_VALUE (list, json)
        if (layers_find(&model->layers, list->key) == NONE &&
            layers_add(&world->heap, &model->strings, &model->layers, list->key, error) == NONE)
            return false;
    FOR_EACH_VALUE (list, json) {
        uint32_t slot = layers_find(&model->layers, list->key);
        if (!read_layer_list(model, list, &model->layers.slots[slot].collides, error))
            return error_prefix(error, "%s", make_label("layer", list->key, 0).text);
    }
    layers_fill_matrix(&model->layers, model->layer_meets);
    return true;
}

static bool read_named_shapes(cairn_world *world, const cairn_value *json, cairn_error *error) {
    if (!value_is(json, CAIRN_VALUE_RECORD))
        return value_refuse(json, "an object", error);
    FOR_EACH_VALUE (definition, json) {
        shape *shape = string_check_name(text_bytes(definition->key), error)
                           ? read_shape(world, definition, error)
                           : NULL;
        if (!shape)
            return error_prefix(error, "%s", make_label("shape", definition->key, 0).text);
        shapes_set_name(&world->heap, &world->model.strings, &world->model.shapes, definition->key,
                        shape);
    }
    return true;
}

/* Objects with no id get theirs from after all that the text gives. */
static void pass_given_ids(model *model, const cairn_value *objects) {
    FOR_EACH_VALUE (object, objects) {
        double id = value_number(value_get(object, "id"));
        if (id >= (double)model->next_id && id < COUNTER_LIMIT)
            model->next_id = (cairn_id)id + 1;
    }
}

/* `spare_id` is for an object that gives none; zero takes the next. */
static bool read_object(cairn_world *world, cairn_kind kind, const cairn_value *objects,
                        size_t index, cairn_id spare_id, cairn_error *error) {
    const family *family = family_of(kind);
    const cairn_value *json = value_at(objects, index);
    draft draft;
    bool is_read = read_draft(world, family, json, &draft, error);
    if (is_read && !draft_id(&draft))
        *(cairn_id *)property_member(&id_property, &draft) = spare_id;
    if (!is_read || !settle_object(world, kind, &draft, NONE, error))
        return error_prefix(error, "%s[%zu], %s", family->plural, index,
                            read_label(family->noun, json).text);
    object_insert(world, kind, &draft);
    return true;
}

static bool is_gear(const cairn_value *json) {
    const char *type = value_text(value_get(json, "type"));
    return type && !strcmp(type, constraint_family.schemas[CONSTRAINT_GEAR]->name);
}

static bool read_objects(cairn_world *world, cairn_kind kind, const cairn_value *objects,
                         cairn_error *error) {
    const char *plural = family_of(kind)->plural;
    if (!value_is(objects, CAIRN_VALUE_LIST))
        return value_refuse(objects, "an array", error) || error_prefix(error, "%s", plural);
    if (!model_reserve(world, kind, value_count(objects), error))
        return false;

    /* A gear may name hinges that come after it. It waits, and keeps its turn for an id. */
    ARRAY(roster_entry) gears = {0};
    for (uint32_t i = 0; i < value_count(objects); i++) {
        const cairn_value *json = value_at(objects, i);
        if (kind == CAIRN_CONSTRAINT && is_gear(json))
            *ARRAY_ADD(world_scratch(world), gears) = (roster_entry){
                .id = value_find(json, "id") ? 0 : world->model.next_id++, .slot = i};
        else if (!read_object(world, kind, objects, i, 0, error))
            return false;
    }
    FOR_EACH (gear, gears)
        if (!read_object(world, kind, objects, gear->slot, gear->id, error))
            return false;
    return true;
}

static bool check_count(const json_slicer *member, cairn_error *error) {
    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++)
        if (json_slice_equals(member->key, family_of(kind)->plural))
            return model_check_count(kind, member->count, error);
    return true;
}

static size_t count_opening_braces(cairn_bytes text) {
    size_t count = 0;
    const char *at = text.data, *end = at + text.size;
    for (; (at = memchr(at, '{', (size_t)(end - at))); at++)
        count++;
    return count;
}

bool read_parse_world(arena *memory, cairn_bytes text, cairn_value *json, cairn_error *error) {
    bool could_be_too_many = count_opening_braces(text) > MOST_OBJECTS;
    for (json_slicer member = json_slice_object(text);
         could_be_too_many && json_slice_next(&member);)
        if (!check_count(&member, error))
            return false;
    return json_read(memory, text, json, error);
}

bool read_world(cairn_world *world, const cairn_value *json, cairn_error *error) {
    static const char *const keys[] = {"cairn",       "step",   "time",   "next_id",
                                       "settings",    "layers", "shapes", "parts",
                                       "constraints", "forces", "app",    NULL};
    if (!check_version(json, error) || !value_check_keys(json, keys, error) ||
        !read_clock_and_settings(world, json, error))
        return false;

    const cairn_value *layers = value_find(json, "layers"), *shapes = value_find(json, "shapes");
    if (layers && !read_layers(world, layers, error))
        return error_prefix(error, "layers");
    if (shapes && !read_named_shapes(world, shapes, error))
        return error_prefix(error, "shapes");

    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++)
        pass_given_ids(&world->model, value_find(json, family_of(kind)->plural));
    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++) {
        const cairn_value *objects = value_find(json, family_of(kind)->plural);
        if (objects && !read_objects(world, kind, objects, error))
            return false;
    }
    return rigid_check_world(world, error) || error_prefix(error, "constraints");
}
