/* What a model holds besides its surfaces, none of which an import carries. */
#ifndef IMPORTER_MODEL_OMISSIONS_H
#define IMPORTER_MODEL_OMISSIONS_H

#include "model/reader.h"

/* Adds each by name to the reader's losses. */
void omissions_note(model_reader *reader);

#endif
