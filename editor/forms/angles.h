/* A rotation as people type it: degrees about z, then about x, then about y. */
#ifndef EDITOR_FORMS_ANGLES_H
#define EDITOR_FORMS_ANGLES_H

#include "document/space.h"

#define DEGREES_IN_A_RADIAN (180 / HALF_TURN)

turn turn_from_degrees(vector degrees);
vector degrees_from_turn(turn rotation);

#endif
