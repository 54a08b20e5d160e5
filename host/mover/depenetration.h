/* Gets the capsule out of what it was placed in, or what has moved into it. */
#ifndef HOST_MOVER_DEPENETRATION_H
#define HOST_MOVER_DEPENETRATION_H

#include "mover/capsule.h"

typedef enum depenetration {
    DEPENETRATION_CLEAR,
    DEPENETRATION_LIFTED, /* clear, and it was ground that had risen into the capsule */
    DEPENETRATION_STUCK   /* there is no way out nearby, and it has not moved */
} depenetration;

/* It goes through nothing but the parts that it is inside. */
depenetration depenetrate(capsule *self);

#endif
