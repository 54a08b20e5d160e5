/* The group of commands that an import writes. */
#ifndef IMPORTER_GROUP_H
#define IMPORTER_GROUP_H

#include "source.h"

typedef struct command_group {
    json_writer writer;
    bool is_open;
} command_group;

/* Nothing is written unless the group is opened, which its first command does too. */
void group_start(command_group *group, const cairn_sink *sink);
void group_open(command_group *group);
bool group_finish(command_group *group, cairn_error *error);

/* Each leaves an object open for its members, until group_end_command: the thing that is added, or
 * the values that are set. */
void group_begin_add(command_group *group, const char *kind);
void group_begin_set(command_group *group, const char *kind, cairn_id target);
void group_end_command(command_group *group);

/* The scene's resources, for the caller to free; or NULL when memory runs out. */
cairn_resource_info *list_resources(const services *tools, size_t *count);

#endif
