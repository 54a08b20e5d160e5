/* A solver that claims all that the kit lends and keeps nothing. Its bodies drift, a joint only
 * tugs at them, and parts touch if their bodies are within a metre. It checks what it is told. */
#ifndef TESTS_KIT_DRIFTER_H
#define TESTS_KIT_DRIFTER_H

#include <cairn/physics_kit.h>

/* A dynamic body of this mass ceases to be finite. */
#define DOOMED_MASS 13

/* Copies of those that were added last. */
extern cairn_kit_body last_body;
extern cairn_kit_joint last_joint;

#endif
