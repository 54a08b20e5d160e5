/* The images that a model's materials name: embedded, or in files beside it. */
#ifndef IMPORTER_MODEL_TEXTURES_H
#define IMPORTER_MODEL_TEXTURES_H

#include "model/reader.h"

/* Gives an item of the reader's source; or NO_ITEM, and notes the loss. */
size_t texture_read(model_reader *reader, const char *name);
/* The same, with the opacity that the image `mask` gives as its alpha. A NULL `name` is white. */
size_t texture_read_masked(model_reader *reader, const char *name, const char *mask);

#endif
