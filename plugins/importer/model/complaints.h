/* What assimp says, in its log alone, of things that it passes over or finds damaged. */
#ifndef IMPORTER_MODEL_COMPLAINTS_H
#define IMPORTER_MODEL_COMPLAINTS_H

#include "model/reader.h"

/* Its log is one for the whole process, so only a reader that has the process to itself listens,
 * and it never stops. Omissions join the reader's losses, and damage sets its `damage`. */
void complaints_listen(model_reader *reader);

#endif
