/* A glTF file as a world by itself, or as commands that add it to one. Errors start with the path,
 * and what cannot be carried goes to the log. */
#ifndef IMPORTER_GLTF_READ_H
#define IMPORTER_GLTF_READ_H

#include "source.h"

bool gltf_read_world(const services *tools, const cairn_physics *physics, const char *path,
                     const cairn_sink *text, cairn_error *error);

/* Whether the path names a glTF file that can be parsed and uses the physics extension. */
bool gltf_has_physics(const services *tools, const char *path);
/* The request has its `physics` and `world`. `name` is for the entity that holds all the others. */
bool gltf_import(const services *tools, const cairn_import *request, const char *name,
                 command_list *commands, cairn_error *error);
/* Logs the nodes whose physics is left out, for an import that takes the file as one model. */
void gltf_warn_of_physics(const services *tools, const char *path);

#endif
