#include "gltf/write/writer.h"

#include <stdio.h>

/* Releases the text. */
static cairn_value parse(writer *self, bool is_written, byte_buffer *text) {
    cairn_value value = VALUE_NULL;
    self->failed |=
        !is_written || !json_read(&self->memory, buffer_bytes(text), &value, self->error);
    buffer_release(text);
    return value;
}

cairn_value writer_inspect(writer *self, cairn_kind kind, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    return parse(
        self, self->view->physics->inspect(self->view->world, kind, id, &sink, self->error), &text);
}

cairn_value writer_inspect_entity(writer *self, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    return parse(self,
                 self->scenes->inspect(self->view->scene, CAIRN_ENTITY, id, &sink, self->error),
                 &text);
}

collider *writer_find_part(const writer *self, cairn_id id) {
    return (collider *)find_id(self->colliders.data, LIST_COUNT(&self->colliders, collider),
                               sizeof(collider), id);
}

size_t writer_node_of(const writer *self, const collider *part) {
    return part ? (size_t)(part - LIST_ITEMS(&self->colliders, collider)) : NO_NODE;
}

label writer_label(const char *noun, const cairn_value *record) {
    return label_of(noun, text_or(record, "name", NULL), value_id(value_get(record, "id")));
}

void writer_note_keys(writer *self, label subject, const cairn_value *record, const char *carried) {
    FOR_EACH_VALUE (member, record) {
        char word[64];
        snprintf(word, sizeof word, " %s ", member->key);
        if (!strstr(carried, word))
            losses_add(&self->lost, subject, ONLY_FOR_CAIRN " \"%s\"", member->key);
    }
}
