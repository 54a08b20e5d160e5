#include "entity.h"

#include <formats/error.h>
#include <formats/text.h>

static void finish_entity(void *object) {
    entity *subject = object;
    properties_release(&entity_properties, &subject->values);
    free(subject->text);
}

static uint32_t components_of(const entity_values *values) {
    return (values->transform ? CAIRN_COMPONENT_TRANSFORM : 0) |
           (is_given(values->part) ? CAIRN_COMPONENT_PART : 0) |
           (values->model ? CAIRN_COMPONENT_MODEL : 0) |
           (values->material ? CAIRN_COMPONENT_MATERIAL : 0) |
           (values->light ? CAIRN_COMPONENT_LIGHT : 0) |
           (values->camera ? CAIRN_COMPONENT_CAMERA : 0) |
           (values->emitter ? CAIRN_COMPONENT_EMITTER : 0) |
           (values->scripts.count ? CAIRN_COMPONENT_SCRIPTS : 0) |
           (values->bindings.count ? CAIRN_COMPONENT_BINDINGS : 0) |
           (values->environment ? CAIRN_COMPONENT_ENVIRONMENT : 0);
}

static char *text_of(const json_t *object) {
    enum { NAME_AND_PARENT = 2 }; /* the first rows of the table */
    property_table rest = entity_properties;
    rest.properties += NAME_AND_PARENT;
    rest.count -= NAME_AND_PARENT;

    byte_buffer buffer = {0};
    cairn_sink sink = buffer_sink(&buffer);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    properties_write(&rest, object, &writer);
    char *text = json_writer_finish(&writer) ? strndup((char *)buffer.data, buffer.size) : NULL;
    buffer_release(&buffer);
    return text;
}

entity *entity_create(cairn_id id, const json_t *object, cairn_error *error) {
    entity *made = shared_create(sizeof *made, finish_entity);
    if (!made) {
        error_out_of_memory(error);
        return NULL;
    }
    if (properties_read(&entity_properties, object, &made->values, error)) {
        made->id = id;
        made->components = components_of(&made->values);
        made->text = text_of(object);
        if (made->text)
            return made;
        error_out_of_memory(error);
    }
    shared_release(made);
    return NULL;
}

/* Adds the members of the JSON object `text` to the object that is being written. */
static void write_members(json_writer *writer, const char *text) {
    const char *opening = strchr(text, '"');
    if (!opening)
        return;
    /* The first key goes through the writer, which knows whether a comma is due. */
    char key[32] = "";
    size_t length = strcspn(opening + 1, "\"");
    memcpy(key, opening + 1, length < sizeof key ? length : sizeof key - 1);
    const char *value = opening + length + 2;
    value += strspn(value, ": ");
    json_write_key(writer, key);
    json_write_raw(writer, (cairn_bytes){value, strlen(value) - 1});
}

void entity_write(const entity *subject, const entity *parent, bool with_id, json_writer *writer) {
    json_begin_object(writer, JSON_ONE_LINE);
    if (with_id) {
        json_write_key(writer, "id");
        json_write_unsigned(writer, subject->id);
    }
    if (subject->values.name) {
        json_write_key(writer, "name");
        json_write_string(writer, subject->values.name);
    }
    if (parent) {
        json_write_key(writer, "parent");
        if (parent->values.name)
            json_write_string(writer, parent->values.name);
        else
            json_write_unsigned(writer, parent->id);
    }
    write_members(writer, subject->text);
    json_end_object(writer);
}
