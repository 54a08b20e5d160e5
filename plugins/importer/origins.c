#include "origins.h"

#include "reading.h"

#include <formats/error.h>
#include <formats/text.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LIST_NAME "sources.json"
#define MOST_ORIGINS 2048 /* the oldest are forgotten */
#define MAX_LIST_BYTES (1u << 24)

typedef struct origins {
    const services *tools;
    char path[CAIRN_PATH_CAPACITY + sizeof LIST_NAME];
    json_t *list; /* content: {"path", "label", "modified", "size"}, oldest first */
    bool changed;
} origins;

typedef struct content_key {
    char text[17];
} content_key;

static content_key key_of(uint64_t content) {
    content_key key;
    snprintf(key.text, sizeof key.text, "%016" PRIx64, content);
    return key;
}

/* A list that is missing or damaged counts as empty. */
static bool origins_open(const services *tools, origins *known, cairn_error *error) {
    char folder[CAIRN_PATH_CAPACITY];
    *known = (origins){.tools = tools};
    if (!tools->files->find_folder(CAIRN_FOLDER_SETTINGS, folder, error))
        return false;
    snprintf(known->path, sizeof known->path, "%s/" LIST_NAME, folder);
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error ignored;
    if (tools->files->read(known->path, MAX_LIST_BYTES, &sink, &ignored))
        known->list = json_parse(buffer_bytes(&text), &ignored);
    buffer_release(&text);
    if (!json_is_object(known->list)) {
        json_decref(known->list);
        known->list = json_object();
    }
    return known->list || error_out_of_memory(error);
}

static bool save(origins *known, cairn_error *error) {
    while (json_object_size(known->list) > MOST_ORIGINS)
        json_object_del(known->list, json_object_iter_key(json_object_iter(known->list)));
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_LINES);
    json_write_value(&writer, known->list, 1);
    json_write_newline(&writer);
    bool done = json_writer_finish(&writer)
                    ? known->tools->files->write(known->path, buffer_bytes(&text), error)
                    : error_out_of_memory(error);
    buffer_release(&text);
    return done;
}

static void origins_close(origins *known) {
    cairn_error error;
    if (known->changed && !save(known, &error))
        warn(known->tools, "imported files will not be reloaded: %s", error.message);
    json_decref(known->list);
}

static void note(origins *known, uint64_t content, const char *path, const char *label,
                 const cairn_file_status *status) {
    json_t *entry = json_pack("{sssssIsI}", "path", path, "label", label, "modified",
                              (json_int_t)status->modified, "size", (json_int_t)status->size);
    json_object_del(known->list, key_of(content).text);
    json_object_set_new(known->list, key_of(content).text, entry);
    known->changed = true;
}

void origins_remember(const services *tools, const source *file) {
    origins known;
    cairn_error error;
    char folder[CAIRN_PATH_CAPACITY], whole[2 * CAIRN_PATH_CAPACITY];
    if (!tools->files->find_folder(CAIRN_FOLDER_WORKING, folder, &error) ||
        !origins_open(tools, &known, &error)) {
        warn(tools, "imported files will not be reloaded: %s", error.message);
        return;
    }
    for (size_t i = 0; i < item_count(file); i++) {
        const item *each = item_at(file, i);
        snprintf(whole, sizeof whole, "%s/%s", folder, each->path);
        cairn_file_status status;
        if (tools->files->status(each->path, &status))
            note(&known, each->content, each->path[0] == '/' ? each->path : whole, each->label,
                 &status);
    }
    origins_close(&known);
}

/* The file read last. A model's resources come one after another. */
typedef struct reloaded {
    json_t *path;
    source file;
} reloaded;

static item *reload(const services *tools, reloaded *last, json_t *path, const char *label) {
    if (!json_equal(last->path, path)) {
        cairn_error error;
        json_decref(last->path);
        last->path = json_incref(path);
        source_release(&last->file);
        if (!source_read(tools, json_string_value(path), &last->file, &error)) {
            warn(tools, "not reloaded: %s", error.message);
            source_release(&last->file);
        }
    }
    size_t index = source_find(&last->file, json_string_value(path), label);
    return index == NO_ITEM ? NULL : item_at(&last->file, index);
}

static void refresh_resource(origins *known, const cairn_resource_info *resource, reloaded *last,
                             command_list *commands) {
    json_t *entry = json_object_get(known->list, key_of(resource->content).text);
    json_t *path = json_object_get(entry, "path");
    const char *label = json_string_value(json_object_get(entry, "label"));
    cairn_file_status status;
    if (!json_is_string(path) || !label ||
        !known->tools->files->status(json_string_value(path), &status) ||
        (json_integer_value(json_object_get(entry, "modified")) == status.modified &&
         json_integer_value(json_object_get(entry, "size")) == (json_int_t)status.size))
        return;

    item *fresh = reload(known->tools, last, path, label);
    bool differs =
        fresh && fresh->content != resource->content && !strcmp(fresh->type, resource->type);
    if (differs) {
        cairn_command set = {CAIRN_OP_SET, CAIRN_SUBJECT_RESOURCE, resource->id,
                             .values = EMPTY_RECORD};
        item_describe(fresh, &commands->memory, &set.values);
        command_list_add(commands, &set);
    }
    /* Old content keeps its old entry, so that other worlds that hold it catch up too. */
    note(known, differs ? fresh->content : resource->content, json_string_value(path), label,
         &status);
}

bool origins_refresh(const services *tools, command_list *commands, cairn_error *error) {
    size_t count;
    cairn_resource_info *resources = list_resources(tools, &count);
    origins known = {0};
    reloaded last = {0};
    bool done =
        resources ? !count || origins_open(tools, &known, error) : error_out_of_memory(error);
    for (size_t i = 0; done && i < count; i++)
        refresh_resource(&known, &resources[i], &last, commands);
    json_decref(last.path);
    source_release(&last.file);
    origins_close(&known);
    free(resources);
    return done;
}
