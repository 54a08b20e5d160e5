#include "replay/table.h"

#include "formats/list.h"

void table_clear(table *self) {
    buffer_clear(&self->rows);
    self->frame = 0;
}

void table_release(table *self) {
    buffer_release(&self->rows);
    buffer_release(&self->spare);
    buffer_release(&self->changed);
}

static tracked_row *row_at(const table *self, size_t index) {
    return &LIST_ITEMS(&self->rows, tracked_row)[index];
}

static size_t row_count(const table *self) {
    return LIST_COUNT(&self->rows, tracked_row);
}

/* Adds a row to the next list of them: as it is if the table has it, and else all zeros. */
static void carry_row(table *self, cairn_id id) {
    const tracked_row *old = find_id(self->rows.data, row_count(self), sizeof *old, id);
    tracked_row next = old ? *old : (tracked_row){.row.id = id};
    LIST_ADD(&self->spare, next);
}

static bool adopt_carried_rows(table *self) {
    byte_buffer old = self->rows;
    self->rows = self->spare;
    self->spare = old;
    buffer_clear(&self->spare);
    return !self->rows.failed;
}

static uint64_t predict(const table *self, table_layout layout, const tracked_row *tracked,
                        size_t column) {
    bool goes_on = column < layout.smooth_columns && tracked->changed_in + 1 == self->frame;
    return tracked->row.cells[column] + (goes_on ? tracked->change[column] : 0);
}

/* A row's first value is no motion. */
static void set_cell(tracked_row *tracked, size_t column, uint64_t value) {
    tracked->change[column] = tracked->changed_in ? value - tracked->row.cells[column] : 0;
    tracked->row.cells[column] = value;
}

static void stamp_changed_rows(table *self) {
    FOR_EACH_IN (size_t, index, &self->changed)
        row_at(self, *index)->changed_in = self->frame;
}

static bool encode_ids(table *self, const table_row *rows, size_t count, byte_buffer *frames) {
    bool are_same = count == row_count(self);
    for (size_t index = 0; are_same && index < count; index++)
        are_same = rows[index].id == row_at(self, index)->row.id;
    put_varint(frames, are_same ? 0 : count + 1);
    for (size_t index = 0; !are_same && index < count; index++) {
        put_varint(frames, rows[index].id - (index ? rows[index - 1].id : 0));
        carry_row(self, rows[index].id);
    }
    return are_same || adopt_carried_rows(self);
}

static void encode_changed(table *self, table_layout layout, const table_row *rows,
                           byte_buffer *frames) {
    buffer_clear(&self->changed);
    for (size_t index = 0; index < row_count(self); index++)
        if (memcmp(rows[index].cells, row_at(self, index)->row.cells,
                   layout.columns * sizeof *rows->cells) != 0)
            LIST_ADD(&self->changed, index);
    put_varint(frames, LIST_COUNT(&self->changed, size_t));
    size_t next = 0;
    FOR_EACH_IN (size_t, index, &self->changed) {
        put_varint(frames, *index - next);
        next = *index + 1;
    }
}

/* A column's values lie together, since those of one that is at rest are then a run of zeros. */
bool table_encode(table *self, table_layout layout, const table_row *rows, size_t count,
                  byte_buffer *frames) {
    self->frame++;
    if (!encode_ids(self, rows, count, frames))
        return false;
    encode_changed(self, layout, rows, frames);
    for (size_t column = 0; column < layout.columns; column++) {
        FOR_EACH_IN (size_t, index, &self->changed) {
            tracked_row *tracked = row_at(self, *index);
            uint64_t value = rows[*index].cells[column];
            put_signed_varint(frames, (int64_t)(value - predict(self, layout, tracked, column)));
            set_cell(tracked, column, value);
        }
    }
    stamp_changed_rows(self);
    return !self->changed.failed && !frames->failed;
}

static bool decode_ids(table *self, size_t most_rows, byte_reader *frames) {
    uint64_t mark = take_varint(frames);
    if (!mark)
        return true;
    if (mark - 1 > most_rows)
        return false;
    buffer_clear(&self->spare);
    for (cairn_id id = 0; --mark;) {
        uint64_t gap = take_varint(frames);
        if (!gap || gap > UINT64_MAX - id)
            return false;
        id += gap;
        carry_row(self, id);
    }
    return adopt_carried_rows(self);
}

static bool decode_changed(table *self, table_layout layout, byte_reader *frames) {
    buffer_clear(&self->changed);
    size_t next = 0;
    for (size_t left = take_count(frames, 1 + layout.columns); left; left--) {
        uint64_t gap = take_varint(frames);
        if (gap >= row_count(self) - next)
            return false;
        size_t index = next + gap;
        LIST_ADD(&self->changed, index);
        next = index + 1;
    }
    return !self->changed.failed;
}

bool table_decode(table *self, table_layout layout, size_t most_rows, byte_reader *frames) {
    self->frame++;
    if (!decode_ids(self, most_rows, frames) || !decode_changed(self, layout, frames))
        return false;
    for (size_t column = 0; column < layout.columns; column++) {
        FOR_EACH_IN (size_t, index, &self->changed) {
            tracked_row *tracked = row_at(self, *index);
            set_cell(tracked, column,
                     predict(self, layout, tracked, column) + (uint64_t)take_signed_varint(frames));
        }
    }
    stamp_changed_rows(self);
    return !frames->failed;
}
