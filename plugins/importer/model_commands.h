/* The commands that add a model's parts and entities. */
#ifndef IMPORTER_MODEL_COMMANDS_H
#define IMPORTER_MODEL_COMMANDS_H

#include "job.h"

/* The job's source is a model, and its resources have their names. */
bool add_model(job *work);

#endif
