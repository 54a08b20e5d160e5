/* The volume, centre and inertia of a model. */
#ifndef IMPORTER_SOLID_MASS_H
#define IMPORTER_SOLID_MASS_H

#include "interior.h"

/* In the model's units. False if memory runs out or the work must stop. */
bool mass_measure(const interior *model, mass_properties *mass);

#endif
