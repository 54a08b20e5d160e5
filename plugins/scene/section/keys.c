#include "keys.h"

#include <formats/error.h>
#include <formats/list.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HELD_KEYS 256 /* more than a keyboard has */

/* strcasecmp follows the locale, and a replay must not. */
static int fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

static int compare_keys(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b))
        a++, b++;
    return fold(*a) - fold(*b);
}

typedef struct key_set {
    arena memory;
    cairn_value names;
} key_set;

const cairn_value *keys_list(const catalog *version) {
    return version->held_keys ? &version->held_keys->names : NULL;
}

/* Where the key is among those held, or where it would go. */
static size_t place_of(const cairn_value *held, const char *key, bool *found) {
    size_t place = 0;
    int order = 1;
    while (place < value_count(held) && (order = compare_keys(held->items[place].text, key)) < 0)
        place++;
    *found = order == 0;
    return place;
}

bool keys_held(const catalog *version, const char *key) {
    bool found;
    place_of(keys_list(version), key, &found);
    return found;
}

bool keys_bound(const catalog *version, const char *key) {
    FOR_EACH_INDEXED (entity, owner, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_BINDINGS) {
        const binding_component *bindings = owner->values.bindings.items;
        for (size_t i = 0; i < owner->values.bindings.count; i++)
            if (!compare_keys(bindings[i].key, key))
                return true;
    }
    return false;
}

static void add_folded(key_set *set, const char *key) {
    cairn_value name = value_copy_text(&set->memory, key);
    for (char *letter = (char *)name.text; *letter; letter++)
        *letter = (char)fold(*letter);
    value_add(&set->memory, &set->names, NULL, name);
}

static void dispose(void *set) {
    arena_release(&((key_set *)set)->memory);
}

bool keys_set(catalog *version, const char *name, bool down, cairn_error *error) {
    if (!name || !*name)
        return error_set(error, "expected the name of a key, such as \"w\"");
    bool found;
    size_t place = place_of(keys_list(version), name, &found);
    if (found == down)
        return true;
    if (down && value_count(keys_list(version)) == MAX_HELD_KEYS)
        return error_set(error, "no more than %d keys can be held", MAX_HELD_KEYS);

    const cairn_value *old = keys_list(version);
    key_set *set = shared_create(sizeof *set, dispose);
    if (!set)
        return error_out_of_memory(error);
    set->names = EMPTY_LIST;
    for (size_t i = 0; i <= value_count(old); i++) {
        if (down && i == place)
            add_folded(set, name);
        if (i < value_count(old) && (down || i != place))
            add_folded(set, old->items[i].text);
    }
    shared_release(version->held_keys);
    version->held_keys = set;
    return !set->memory.failed || error_out_of_memory(error);
}

typedef struct ranked_binding {
    const binding_component *binding;
    size_t rank; /* in the file, so that sums do not depend on how qsort breaks ties */
} ranked_binding;

static int compare_references(reference a, reference b) {
    if (a.id != b.id)
        return a.id < b.id ? -1 : 1;
    return a.name && b.name ? strcmp(a.name, b.name) : !!a.name - !!b.name;
}

static int compare_targets(const binding_component *a, const binding_component *b) {
    int order = compare_references(a->constraint, b->constraint);
    order = order ? order : compare_references(a->force, b->force);
    return order ? order : strcmp(a->property, b->property);
}

static int compare_ranked(const void *first, const void *second) {
    const ranked_binding *a = first, *b = second;
    int order = compare_targets(a->binding, b->binding);
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* The held bindings of one property add up, so that forward and reverse cancel; but never to more
 * than one alone could ask for, so that two keys for forward are no faster than one. */
static double combine(const catalog *version, const ranked_binding *run, size_t count) {
    double value = run[0].binding->rest, low = value, high = value;
    bool any_held = false;
    for (size_t i = 0; i < count; i++) {
        const binding_component *binding = run[i].binding;
        low = fmin(low, binding->value);
        high = fmax(high, binding->value);
        if (keys_held(version, binding->key)) {
            value = any_held ? value + (binding->value - binding->rest) : binding->value;
            any_held = true;
        }
    }
    return fmin(fmax(value, low), high);
}

/* A binding's property is a key, or two keys with a dot between them. */
static bool add_set_command(command_list *commands, const binding_component *binding,
                            double value) {
    bool is_force = is_given(binding->force);
    reference target = is_force ? binding->force : binding->constraint;
    const char *path = binding->property, *dot = strchr(path, '.');
    const char *outer = arena_copy(&commands->memory, (cairn_bytes){path, strcspn(path, ".")});
    cairn_value values = RECORD_OF(&commands->memory, {dot ? dot + 1 : path, VALUE_NUMBER(value)});
    if (dot)
        values = RECORD_OF(&commands->memory, {outer, values});
    cairn_subject subject = is_force ? CAIRN_SUBJECT_FORCE : CAIRN_SUBJECT_CONSTRAINT;
    return command_list_add(commands, &(cairn_command){CAIRN_OP_SET, subject, target.id,
                                                       target.name, .values = values});
}

bool keys_drive(const catalog *version, const char *key, command_list *commands,
                cairn_error *error) {
    byte_buffer list = {.memory = &commands->memory};
    size_t count = 0;
    FOR_EACH_INDEXED (entity, owner, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_BINDINGS) {
        const binding_component *bindings = owner->values.bindings.items;
        for (size_t i = 0; i < owner->values.bindings.count; i++)
            buffer_append(&list, &(ranked_binding){&bindings[i], count++}, sizeof(ranked_binding));
    }
    bool done = !list.failed;
    ranked_binding *all = (ranked_binding *)list.data;
    LIST_SORT(&list, ranked_binding, compare_ranked);

    for (size_t start = 0, end = 0; done && start < count; start = end) {
        bool driven = false;
        while (end < count && !compare_targets(all[start].binding, all[end].binding))
            driven |= !compare_keys(all[end++].binding->key, key);
        if (driven) {
            double value = combine(version, all + start, end - start);
            done = add_set_command(commands, all[start].binding, value);
        }
    }
    return done || error_out_of_memory(error);
}
