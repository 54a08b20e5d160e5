/* Things of one family, stored by column. Each type has its own columns, tagged with their keys, so
 * a key that is added to one type changes nothing for the others. */
#ifndef PHYSICS_STORAGE_TABLE_H
#define PHYSICS_STORAGE_TABLE_H

#include "model/schema.h"
#include "storage/stream.h"

/* A text may share a prefix of this many bytes with the one before it. A longer prefix would let a
 * small chunk fill memory with long names. */
enum { LONGEST_SHARED_PREFIX = 64 };

/* The streams of a text. */
enum { TEXT_SHARED, TEXT_ADDED, TEXT_BYTES, TEXT_STREAM_COUNT };

typedef struct column {
    const property *property;
    uint32_t member_count; /* the columns that follow, and count only where this one is present */
    char key[48];          /* a member's has its object's before it: "motor.speed" */
    /* Whether it is in the chunk. One that is not has the default in every row. */
    bool is_stored;
    uint32_t stream_count;
    stream streams[CAIRN_WIDEST_PROPERTY + 1];
    char *text; /* the last one */
} column;

typedef ARRAY(column) column_list;

/* What stands for a layer or a shape in a column: its place in the file's list of them. */
typedef struct numbering {
    layer_order layers;
    uint8_t layer_numbers[MOST_LAYERS]; /* by slot */
    slot_list names;     /* loading: slots of the library's names, by number; saving: the reverse */
    uint32_t name_count; /* the numbers from here on are of `shapes` */
    ARRAY(shape *) shapes;
    lookup shape_numbers; /* saving: by hash */
} numbering;

typedef struct stored_type {
    cairn_bytes name;
    column_list columns;
    draft standard; /* loading */
} stored_type;

/* All of it is in the world's scratch memory. */
typedef struct table {
    cairn_world *world;
    const family *family;
    numbering *numbering;
    ARRAY(stored_type) types;
    size_t row_count;
    stream row_types;
} table;

/* With no types yet. */
table table_start(cairn_world *world, const family *family, numbering *numbering);
column_list table_make_columns(cairn_world *world, const schema *schema);

/* The shape's place in numbering->shapes, where it is added if need be. */
uint32_t numbering_add_shape(cairn_world *world, numbering *numbering, shape *shape);
void table_put_row(table *table, const draft *row);
void table_write(table *table, byte_buffer *output);

bool table_read(table *table, byte_reader *input, cairn_error *error);
/* The row's texts and lists last until the next is taken. */
bool table_take_row(table *table, draft *row, cairn_error *error);
/* False if anything is left over, or was missing. */
bool table_check_end(const table *table, cairn_error *error);

#endif
