/* A table of integers over time, coded as what each moment's rows differ by from a prediction. Rows
 * that do not change cost nothing. All arithmetic wraps. */
#ifndef HOST_REPLAY_TABLE_H
#define HOST_REPLAY_TABLE_H

#include "formats/binary.h"

enum { TABLE_MOST_COLUMNS = 19 };

typedef struct table_layout {
    size_t columns;
    /* The columns before this one are predicted to change as they last did, and the rest to stay.
     */
    size_t smooth_columns;
} table_layout;

typedef struct table_row {
    cairn_id id;
    uint64_t cells[TABLE_MOST_COLUMNS];
} table_row;

typedef struct tracked_row {
    table_row row;
    uint64_t changed_in; /* the frame of its last change, or zero */
    uint64_t change[TABLE_MOST_COLUMNS];
} tracked_row;

/* Both sides keep the same one. Zero is one at the start of a block. */
typedef struct table {
    byte_buffer rows; /* tracked_row, by ascending id */
    uint64_t frame;   /* counts from the start of the block */
    byte_buffer spare, changed;
} table;

/* Back to the start of a block. */
void table_clear(table *self);
void table_release(table *self);

/* Appends the frame that leads to `rows`, which are by ascending id. False if memory runs out. */
bool table_encode(table *self, table_layout layout, const table_row *rows, size_t count,
                  byte_buffer *frames);
/* False if the frame is damaged or has more than `most_rows`, or memory runs out. The table is then
 * of no use until it is cleared. */
bool table_decode(table *self, table_layout layout, size_t most_rows, byte_reader *frames);

#endif
