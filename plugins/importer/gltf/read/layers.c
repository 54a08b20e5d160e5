/* A filter lists the systems that a collider is in, and those that it does or does not collide
 * with. Filters that treat every filter alike become one layer. */
#include "gltf/read/layers.h"

#include <formats/text.h>
#include <stdio.h>

#define MOST_FILTERS 256 /* that differ, and are used */
#define MOST_SYSTEMS 256 /* in one list */
#define MOST_LAYERS 64

typedef struct filter {
    const cairn_value *json;
    byte_buffer systems, wanted, shunned; /* hashes of names, in order */
    bool is_choosy;                       /* it collides only with those that it wants */
    bool meets[MOST_FILTERS];
    const char *layer; /* NULL if it meets all, and so needs none */
} filter;

static byte_buffer read_systems(reader *self, const cairn_value *json, const char *key) {
    byte_buffer hashes = {.memory = self->memory};
    const cairn_value *names = get_list(&self->file, json, key, CAIRN_VALUE_TEXT);
    if (value_count(names) > MOST_SYSTEMS)
        refuse(&self->file, names, "the systems are past the limit of %d", MOST_SYSTEMS);
    FOR_EACH_VALUE (name, names)
        buffer_append(&hashes, &(uint64_t){hash_text(0, name->text)}, sizeof(uint64_t));
    LIST_SORT(&hashes, uint64_t, compare_ids);
    return hashes;
}

static bool overlap(const byte_buffer *a, const byte_buffer *b) {
    FOR_EACH_IN (uint64_t, system, a)
        if (find_id(b->data, LIST_COUNT(b, uint64_t), sizeof *system, *system))
            return true;
    return false;
}

/* The specification writes this with subsets. Its own samples put a floor in two systems, and
 * expect it to hold what wants either: so one system in common decides. A collider that is in no
 * system is accepted by all. */
static bool accepts(const filter *chooser, const filter *other) {
    return !other->systems.size ||
           ((!chooser->is_choosy || overlap(&other->systems, &chooser->wanted)) &&
            !overlap(&other->systems, &chooser->shunned));
}

/* Its place in the list, which it is added to unless its like is there. */
static size_t find_filter(reader *self, byte_buffer *filters, const cairn_value *json) {
    uint64_t by_index = key_of(KEY_FILTER, 0, index_of(&self->file, json, COLLISION_FILTERS));
    cairn_value place = map_get(&self->known, by_index);
    if (place.type)
        return (size_t)place.integer;
    cairn_value rules = RECORD_WITHOUT(self->memory, json, "name", "extras");
    uint64_t by_content = key_of(KEY_FILTER, 1, hash_value(0, &rules));
    place = map_get(&self->known, by_content);
    if (!place.type) {
        place = map_put(&self->known, by_content, VALUE_INTEGER(LIST_COUNT(filters, filter)));
        filter made = {json, read_systems(self, json, "collisionSystems"),
                       read_systems(self, json, "collideWithSystems"),
                       read_systems(self, json, "notCollideWithSystems"),
                       .is_choosy = value_find(json, "collideWithSystems")};
        if (place.integer == MOST_FILTERS)
            refuse(&self->file, json, "the filters in use are past the limit of %d", MOST_FILTERS);
        LIST_ADD(filters, made);
    }
    return (size_t)map_put(&self->known, by_index, place).integer;
}

static bool lists(const cairn_value *layer, const char *name) {
    FOR_EACH_VALUE (each, layer)
        if (value_text(each) && !strcmp(each->text, name))
            return true;
    return false;
}

/* The world's layers, and after them those that Cairn wrote into the file and the world lacks. */
static cairn_value present_layers(reader *self) {
    arena *memory = self->memory;
    cairn_value present =
        RECORD_OF(memory, {"terrain", EMPTY_LIST}, {"noncolliding", EMPTY_LIST},
                  {"free", LIST_OF(memory, VALUE_TEXT("terrain"), VALUE_TEXT("free"))});
    byte_buffer text = {.memory = memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_value own;
    cairn_error error;
    if (self->destination &&
        self->physics->inspect(self->destination, CAIRN_LAYERS, 0, &sink, &error) &&
        json_read(memory, buffer_bytes(&text), &own, &error))
        value_merge(memory, &present, own);
    const cairn_value *kept = get_record(&self->file, self->own, "layers");
    if (value_count(kept) > MOST_LAYERS)
        refuse(&self->file, kept, "the layers are past the limit of %d", MOST_LAYERS);
    for (size_t i = 0; is_good(self) && i < value_count(kept); i++) {
        const cairn_value *layer = value_at(kept, i), *same = value_get(&present, layer->key);
        if (!self->destination || !same) {
            value_add(memory, &self->layers, layer->key, *layer);
            value_set(memory, &present, layer->key, *layer);
        } else if (!value_equal(same, layer)) {
            losses_add(&self->file.lost, label_of("layer", layer->key, 0),
                       "the world's own layer takes the place of the file's");
        }
    }
    return present;
}

static const char *name_layer(reader *self, const filter *first, const cairn_value *present) {
    const char *stem = value_text(value_at(value_get(first->json, "collisionSystems"), 0));
    stem = text_or(first->json, "name", stem);
    char name[128];
    stem = stem && *stem && strlen(stem) < sizeof name / 2 ? stem : "filter";
    snprintf(name, sizeof name, "%s", stem);
    for (int number = 2; value_get(present, name) || value_get(&self->layers, name); number++)
        snprintf(name, sizeof name, "%s (%d)", stem, number);
    return arena_copy(self->memory, text_bytes(name));
}

/* The new layer meets what a loose part would, and those of the layers so far that it should. */
static void add_layer(reader *self, filter *filters, size_t index, const cairn_value *present) {
    filter *subject = &filters[index];
    subject->layer = name_layer(self, subject, present);
    cairn_value met = EMPTY_LIST;
    FOR_EACH_VALUE (other, present)
        if (lists(other, "free") || lists(value_get(present, "free"), other->key))
            value_add(self->memory, &met, NULL, VALUE_TEXT(other->key));
    for (size_t i = 0; i <= index; i++)
        if (subject->meets[i] && filters[i].layer && !lists(&met, filters[i].layer))
            value_add(self->memory, &met, NULL, VALUE_TEXT(filters[i].layer));
    value_add(self->memory, &self->layers, subject->layer, met);
}

static void make_layers(reader *self, filter *filters, size_t count, const cairn_value *present) {
    size_t layer_count = present->count;
    for (size_t i = 0; i < count; i++) {
        filter *subject = &filters[i];
        bool meets_all = true;
        for (size_t k = 0; k < count; k++) {
            subject->meets[k] = accepts(subject, &filters[k]) && accepts(&filters[k], subject);
            meets_all &= subject->meets[k];
        }
        for (size_t k = 0; k < i && !subject->layer; k++)
            if (!memcmp(subject->meets, filters[k].meets, count))
                subject->layer = filters[k].layer;
        if (meets_all || subject->layer)
            continue;
        if (++layer_count > MOST_LAYERS)
            refuse(&self->file, subject->json, "the layers are past the limit of %d", MOST_LAYERS);
        add_layer(self, filters, i, present);
    }
}

void layers_read(reader *self) {
    byte_buffer filters = {.memory = self->memory};
    for (const part *each = self->parts; each && is_good(self); each = each->next)
        if (each->filter && !each->is_sealed)
            find_filter(self, &filters, each->filter);
    cairn_value present = present_layers(self);
    if (is_good(self))
        make_layers(self, LIST_ITEMS(&filters, filter), LIST_COUNT(&filters, filter), &present);
    for (part *each = self->parts; each && is_good(self); each = each->next) {
        if (each->is_sealed)
            continue;
        const char *layer = each->is_marker ? "noncolliding" : NULL;
        if (each->filter) {
            size_t place = find_filter(self, &filters, each->filter);
            layer = place < LIST_COUNT(&filters, filter) ? LIST_ITEMS(&filters, filter)[place].layer
                                                         : NULL;
        }
        bool is_static = !each->node->body;
        if (layer && is_static)
            value_set(self->memory, &each->record, "motion", VALUE_TEXT("static"));
        if (layer || is_static)
            value_set(self->memory, &each->record, "layer", VALUE_TEXT(layer ? layer : "terrain"));
    }
}
