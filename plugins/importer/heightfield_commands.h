/* The command that adds an image as a heightfield. */
#ifndef IMPORTER_HEIGHTFIELD_COMMANDS_H
#define IMPORTER_HEIGHTFIELD_COMMANDS_H

#include "job.h"

/* Reads the request's file. Errors start with its path. */
bool add_heightfield(job *work);

#endif
