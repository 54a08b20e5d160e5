#include "model/layers.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/text.h>

const layer built_in_layers[BUILT_IN_LAYERS] = {
    [LAYER_FREE] = {.name = "free", .collides = 1u << LAYER_FREE | 1u << LAYER_TERRAIN},
    [LAYER_TERRAIN] = {.name = "terrain"},
    [LAYER_NONCOLLIDING] = {.name = "noncolliding"},
};

void layers_start(layer_table *layers) {
    *layers = (layer_table){0};
    memcpy(layers->slots, built_in_layers, sizeof built_in_layers);
    for (uint8_t slot = MOST_LAYERS - 1; slot >= BUILT_IN_LAYERS; slot--)
        layers->free_slots[layers->free_count++] = slot;
}

layer_order layers_in_order(const layer_table *layers) {
    layer_order order = {0};
    for (uint32_t slot = 0; slot < MOST_LAYERS; slot++) {
        const char *name = layers->slots[slot].name;
        if (!name)
            continue;
        uint32_t at = order.count++;
        for (; at > BUILT_IN_LAYERS && strcmp(layers->slots[order.slots[at - 1]].name, name) > 0;
             at--)
            order.slots[at] = order.slots[at - 1];
        order.slots[at] = (uint8_t)slot;
    }
    return order;
}

uint32_t layers_find(const layer_table *layers, const char *name) {
    for (uint32_t slot = 0; slot < MOST_LAYERS; slot++)
        if (layers->slots[slot].name && !strcmp(layers->slots[slot].name, name))
            return slot;
    return NONE;
}

uint32_t layers_require(const layer_table *layers, const char *name, cairn_error *error) {
    uint32_t found = layers_find(layers, name);
    if (found == NONE) {
        word_hint hint = {.given = name};
        for (uint32_t slot = 0; slot < MOST_LAYERS; slot++)
            if (layers->slots[slot].name)
                hint_offer(&hint, layers->slots[slot].name);
        hint_refuse(&hint, "layer", error);
    }
    return found;
}

uint32_t layers_add(heap *heap, string_pool *strings, layer_table *layers, const char *name,
                    cairn_error *error) {
    if (!string_check_name(text_bytes(name), error))
        return NONE;
    if (!layers->free_count) {
        error_set(error, "a world has at most %d layers", MOST_LAYERS);
        return NONE;
    }
    uint32_t slot = layers->free_slots[--layers->free_count];
    layers->slots[slot] = (layer){.name = string_keep(heap, strings, name)};
    return slot;
}

void layers_remove(string_pool *strings, layer_table *layers, uint32_t slot) {
    string_release(strings, layers->slots[slot].name);
    layers->slots[slot] = (layer){0};
    layers->free_slots[layers->free_count++] = (uint8_t)slot;
}

void layers_fill_matrix(const layer_table *layers, uint64_t meets[MOST_LAYERS]) {
    for (uint32_t slot = 0; slot < MOST_LAYERS; slot++) {
        meets[slot] = layers->slots[slot].collides;
        for (uint32_t other = 0; other < MOST_LAYERS; other++)
            if (layers->slots[other].collides & layer_bit(slot))
                meets[slot] |= layer_bit(other);
    }
}
