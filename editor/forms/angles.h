/* A rotation as people type it: degrees about z, then about x, then about y. */
#ifndef EDITOR_FORMS_ANGLES_H
#define EDITOR_FORMS_ANGLES_H

#include "document/space.h"

#define DEGREES_IN_A_RADIAN (180 / PI)

dquat rotation_from_degrees(dvec3 degrees);
dvec3 degrees_from_rotation(dquat rotation);

#endif
