#include "group.h"

#include <formats/error.h>
#include <stdlib.h>

void group_start(command_group *group, const cairn_sink *sink) {
    json_writer_start(&group->writer, sink, JSON_ONE_LINE);
    group->is_open = false;
}

static void begin_operation(json_writer *writer, const char *operation, const char *key) {
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "op");
    json_write_string(writer, operation);
    json_write_key(writer, key);
}

void group_open(command_group *group) {
    if (!group->is_open) {
        begin_operation(&group->writer, "group", "commands");
        json_begin_array(&group->writer, JSON_ONE_LINE);
        group->is_open = true;
    }
}

static void begin_command(command_group *group, const char *operation, const char *kind) {
    group_open(group);
    begin_operation(&group->writer, operation, kind);
}

void group_begin_add(command_group *group, const char *kind) {
    begin_command(group, "add", kind);
    json_begin_object(&group->writer, JSON_ONE_LINE);
}

void group_begin_set(command_group *group, const char *kind, cairn_id target) {
    begin_command(group, "set", kind);
    json_write_unsigned(&group->writer, target);
    json_write_key(&group->writer, "values");
    json_begin_object(&group->writer, JSON_ONE_LINE);
}

void group_end_command(command_group *group) {
    json_end_object(&group->writer);
    json_end_object(&group->writer);
}

bool group_finish(command_group *group, cairn_error *error) {
    if (!group->is_open)
        return true;
    json_end_array(&group->writer);
    json_end_object(&group->writer);
    return json_writer_finish(&group->writer) ||
           error_set(error, "the commands could not be written out");
}

cairn_resource_info *list_resources(const services *tools, size_t *count) {
    *count = tools->scene ? tools->scenes->read_resources(tools->scene, NULL, 0) : 0;
    cairn_resource_info *resources = calloc(*count + 1, sizeof *resources);
    if (resources && *count)
        tools->scenes->read_resources(tools->scene, resources, *count);
    return resources;
}
