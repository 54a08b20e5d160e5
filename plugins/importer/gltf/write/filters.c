#include "gltf/write/filters.h"

#include <formats/text.h>

static const char *layer_of(const collider *part) {
    return text_or(&part->record, "layer", "free");
}

static bool lists(const writer *self, const char *layer, const char *other) {
    const cairn_value *listed = value_get(&self->layers, layer);
    if (!listed) /* it is built in, and as it was */
        return !strcmp(layer, "free") && (!strcmp(other, "free") || !strcmp(other, "terrain"));
    FOR_EACH_VALUE (each, listed)
        if (value_text(each) && !strcmp(each->text, other))
            return true;
    return false;
}

filters filters_survey(writer *self) {
    arena *memory = &self->memory;
    cairn_value moves = EMPTY_RECORD;
    FOR_EACH_IN (collider, each, &self->colliders) {
        const cairn_value *known = value_get(&moves, layer_of(each));
        if (!known || (each->lead && !known->boolean))
            value_set(memory, &moves, layer_of(each), VALUE_BOOLEAN(each->lead));
    }
    /* Static parts never collide with each other, so most worlds need no filter at all. */
    filters rules = {EMPTY_RECORD};
    FOR_EACH_VALUE (own, &moves) {
        cairn_value shunned = EMPTY_LIST;
        FOR_EACH_VALUE (other, &moves)
            if ((own->boolean || other->boolean) && !lists(self, own->key, other->key) &&
                !lists(self, other->key, own->key))
                value_add(memory, &shunned, NULL, VALUE_TEXT(other->key));
        value_add(memory, &rules.shunned, own->key, shunned);
    }
    return rules;
}

cairn_value filters_describe(writer *self, const filters *rules, const collider *part) {
    arena *memory = &self->memory;
    cairn_value systems = LIST_OF(memory, VALUE_TEXT(layer_of(part)));
    cairn_value shunned = value_or(value_get(&rules->shunned, layer_of(part)), EMPTY_LIST);
    uint64_t group = value_id(value_get(&part->record, "group"));
    if (group) {
        cairn_value system = value_copy_text(memory, label_of("cairn.group", NULL, group).text);
        value_append(memory, &systems, system);
        value_append(memory, &shunned, system);
    }
    if (!shunned.count)
        return VALUE_NULL;
    return RECORD_OF(memory, {"collisionSystems", systems}, {"notCollideWithSystems", shunned});
}
