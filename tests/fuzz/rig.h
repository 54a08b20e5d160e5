/* The host that inputs are tried on, the sound worlds that they start from, and the promises that
 * every world must keep. Whatever is wrong aborts, with a message. */
#ifndef TESTS_FUZZ_RIG_H
#define TESTS_FUZZ_RIG_H

#include "simulation/simulation.h"

void rig_start(void);
void rig_stop(void);

/* Prints `error` too, unless it is NULL. */
void require(bool holds, const char *promise, const cairn_error *error);
void require_same(const byte_buffer *a, const byte_buffer *b, const char *promise);
/* A refusal says something. */
void require_message(const cairn_error *error);

/* NULL if it is refused. */
cairn_simulation *rig_open(cairn_bytes world);
/* Whether the log has had a warning since the last call. */
bool rig_take_warnings(void);
/* The golden world, which has one of everything. */
cairn_simulation *rig_open_golden(void);
/* A world with every kind of trigger and action. */
cairn_simulation *rig_open_ruled(void);
/* A sample or one of those two. */
cairn_simulation *rig_open_built(uint64_t *seed);
/* Mostly a small invented world, and now and then a built one. */
cairn_simulation *rig_open_any(uint64_t *seed);

/* Applies invented commands and takes steps. `stream`, unless NULL, takes those that it accepts. */
void rig_invent(uint64_t *seed, cairn_simulation *world, uint32_t commands, byte_buffer *stream);

void rig_step(cairn_simulation *world, uint32_t steps);
/* Each takes an empty buffer. */
void rig_write_text(cairn_simulation *world, byte_buffer *text);
void rig_write_file(cairn_simulation *world, byte_buffer *file);

/* Steps the world, saves it in both forms, reopens those, and closes it. False for NULL. */
bool rig_exercise(cairn_simulation *world);

#endif
