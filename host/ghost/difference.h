/* The size of the difference between two runs of one world. */
#ifndef HOST_GHOST_DIFFERENCE_H
#define HOST_GHOST_DIFFERENCE_H

#include "formats/buffer.h"

#include <cairn/ghost.h>

/* Each is a list of cairn_part_state, by ascending id. Static parts are passed over. */
cairn_difference difference_between(const byte_buffer *first, const byte_buffer *second);

#endif
