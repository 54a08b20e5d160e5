/* A small picture of a world, drawn with no graphics device: the scene's view describes a frame as
 * usual, to a renderer here that fills triangles itself. [the thread that has the world] */
#ifndef EDITOR_SHELF_SKETCH_H
#define EDITOR_SHELF_SKETCH_H

#include "panels/thumbnail.h"
#include "runner/context.h"

bool sketch_world(const simulation_context *sim, thumbnail *picture, cairn_error *error);

#endif
