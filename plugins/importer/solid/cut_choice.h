/* Where to cut a cluster that is too concave. */
#ifndef IMPORTER_SOLID_CUT_CHOICE_H
#define IMPORTER_SOLID_CUT_CHOICE_H

#include "cluster.h"

plane choose_cut(decomposer *job, const cluster *whole);

#endif
