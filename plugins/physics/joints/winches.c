/* Winds ropes in and out. Within a step the solver does so by itself. */
#include "joints/joints.h"

void winches_turn(dynamics *dynamics) {
    FOR_EACH (slot, dynamics->watched_joints) {
        constraint *rope = constraint_at(dynamics, *slot);
        if (rope->winch != 0)
            rope->length = joint_at(dynamics, *slot)->settings.high =
                clamp(rope->length + rope->winch * dynamics->step_time, 0, FASTEST_SPEED);
    }
}
