/* When a prediction proves wrong, parts would jump. This shows each where it was expected, and lets
 * the difference fade. It changes only what is drawn. Zero has no corrections. */
#ifndef EDITOR_RUNNER_SMOOTHING_H
#define EDITOR_RUNNER_SMOOTHING_H

#include <cairn/physics.h>
#include <formats/buffer.h>

typedef struct smoothing {
    byte_buffer corrections; /* by ascending id */
    double time;             /* of the world, in s, at which they are whole */
} smoothing;

/* Both are lists of cairn_part_state at that time, by ascending id. It changes `expected`. */
void smoothing_correct(smoothing *self, double time, byte_buffer *expected,
                       const byte_buffer *actual);

/* Moves states that were read at that time to where they are to be drawn. */
void smoothing_move_parts(const smoothing *self, double time, cairn_part_state *parts,
                          size_t count);
void smoothing_move_constraints(const smoothing *self, double time,
                                cairn_constraint_state *constraints, size_t count);

void smoothing_release(smoothing *self);

#endif
