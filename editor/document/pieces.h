/* An imported solid is several parts, which the user meets as one: the whole, which has the mass
 * and the model, and its pieces, whose entities are marked children of the whole's. */
#ifndef EDITOR_DOCUMENT_PIECES_H
#define EDITOR_DOCUMENT_PIECES_H

#include "runner/context.h"

/* Each gives the part itself unless it is a piece. */
cairn_id world_whole_of(const simulation_context *sim, cairn_id part);
cairn_id snapshot_whole_of(const cairn_scenes *scenes, const snapshot *moment, cairn_id part);

/* The ids of a part's pieces, in `memory`. Most parts have none. */
byte_buffer world_pieces(const simulation_context *sim, arena *memory, cairn_id part);
byte_buffer snapshot_pieces(const cairn_scenes *scenes, const snapshot *moment, arena *memory,
                            cairn_id part);

/* Whether it only holds a piece to its whole. `constraint` may be NULL. */
bool snapshot_holds_piece(const cairn_scenes *scenes, const snapshot *moment,
                          const cairn_constraint_state *constraint);

#endif
