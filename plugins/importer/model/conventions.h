/* The unit and the way up that a model's file, or its format, states. */
#ifndef IMPORTER_MODEL_CONVENTIONS_H
#define IMPORTER_MODEL_CONVENTIONS_H

#include "model/reader.h"

/* Notes them in the reader's source, and what else goes by the format in the reader. Gives the turn
 * that takes the scene, as assimp has left it, to y up. */
affine conventions_read(model_reader *reader, cairn_import_up up);

#endif
