/* Reading and making a cairn_value, and its encoding as JSON. Every reader accepts NULL, which
 * stands for a value that is missing. */
#ifndef FORMATS_VALUE_H
#define FORMATS_VALUE_H

#include "arena.h"
#include "buffer.h"
#include "json_writer.h"

#include <cairn/value.h>

/* Reading */

static inline bool value_is(const cairn_value *value, cairn_value_type type) {
    return value && value->type == type;
}

static inline bool value_is_number(const cairn_value *value) {
    return value && value->type >= CAIRN_VALUE_INTEGER && value->type <= CAIRN_VALUE_FLOAT;
}

/* Zero for anything else. */
static inline double value_number(const cairn_value *value) {
    if (!value_is_number(value))
        return 0;
    return value->type == CAIRN_VALUE_INTEGER ? (double)value->integer : value->number;
}

/* Zero for anything but an integer. */
static inline int64_t value_integer(const cairn_value *value) {
    return value_is(value, CAIRN_VALUE_INTEGER) ? value->integer : 0;
}

static inline cairn_id value_id(const cairn_value *value) {
    return (cairn_id)value_integer(value);
}

static inline bool value_is_true(const cairn_value *value) {
    return value_is(value, CAIRN_VALUE_BOOLEAN) && value->boolean;
}

static inline cairn_value value_or(const cairn_value *value, cairn_value otherwise) {
    return value ? *value : otherwise;
}

/* NULL for anything else. */
static inline const char *value_text(const cairn_value *value) {
    return value_is(value, CAIRN_VALUE_TEXT) ? value->text : NULL;
}

/* Of a list or a record; zero for anything else. */
static inline size_t value_count(const cairn_value *value) {
    return value && value->type >= CAIRN_VALUE_LIST ? value->count : 0;
}

static inline const cairn_value *value_at(const cairn_value *value, size_t index) {
    return value && index < value_count(value) ? &value->items[index] : NULL;
}

/* Declares `each`, which walks the items of a list or a record. */
#define FOR_EACH_VALUE(each, value)                                \
    for (const cairn_value *(each) = value_at((value), 0); (each); \
         (each) = value_at((value), (size_t)((each) - (value)->items) + 1))

/* A record's member, or NULL. */
const cairn_value *value_get(const cairn_value *record, const char *key);

/* Numbers are equal by their size alone, and records whatever the order of their members. */
bool value_equal(const cairn_value *a, const cairn_value *b);

/* The same, but a member that is null counts as missing. */
static inline const cairn_value *value_find(const cairn_value *record, const char *key) {
    const cairn_value *member = value_get(record, key);
    return value_is(member, CAIRN_VALUE_NULL) ? NULL : member;
}

/* Refuses a value for not being `wanted`, such as "a number". */
bool value_refuse(const cairn_value *value, const char *wanted, cairn_error *error);
/* Refuses what is not a record, or has a key that is not in `keys`, which ends with NULL. */
bool value_check_keys(const cairn_value *record, const char *const *keys, cairn_error *error);

/* Making. Texts and keys are borrowed. */

#define VALUE_NULL ((cairn_value){0})
#define VALUE_BOOLEAN(truth) ((cairn_value){.type = CAIRN_VALUE_BOOLEAN, .boolean = (truth)})
#define VALUE_INTEGER(whole) \
    ((cairn_value){.type = CAIRN_VALUE_INTEGER, .integer = (int64_t)(whole)})
#define VALUE_NUMBER(real) ((cairn_value){.type = CAIRN_VALUE_NUMBER, .number = (real)})
#define VALUE_FLOAT(real) ((cairn_value){.type = CAIRN_VALUE_FLOAT, .number = (float)(real)})
#define VALUE_TEXT(string) ((cairn_value){.type = CAIRN_VALUE_TEXT, .text = (string)})
#define EMPTY_LIST ((cairn_value){.type = CAIRN_VALUE_LIST})
#define EMPTY_RECORD ((cairn_value){.type = CAIRN_VALUE_RECORD})

/* Containers whose items lie in `memory`:
 *   RECORD_OF(memory, {"size", LIST_OF(memory, VALUE_NUMBER(1), VALUE_NUMBER(2))}) */
#define LIST_OF(memory, ...)                             \
    value_of_items(memory, (cairn_value[]){__VA_ARGS__}, \
                   sizeof((cairn_value[]){__VA_ARGS__}) / sizeof(cairn_value))
#define RECORD_OF(memory, ...) value_of_members(memory, (keyed_value[]){__VA_ARGS__, {0}})

typedef struct keyed_value {
    const char *key;
    cairn_value value;
} keyed_value;

cairn_value value_of_items(arena *memory, const cairn_value *items, size_t count);
/* `members` ends with one that has no key. */
cairn_value value_of_members(arena *memory, const keyed_value *members);

/* Lists of numbers. */
cairn_value value_of_doubles(arena *memory, const double *numbers, size_t count);
cairn_value value_of_floats(arena *memory, const float *numbers, size_t count);

/* Appends to a list or a record that started empty and has grown only by this. A list takes a NULL
 * key. If memory runs out, the arena says so. */
void value_add(arena *memory, cairn_value *container, const char *key, cairn_value item);

/* Changing. Each of these gives the container new items and leaves the old ones as they were, so a
 * value may share its parts with any other. Each takes time in proportion to the container's count,
 * does nothing to a NULL container, and outdates pointers into it. */

/* Its items, to be changed in place. If memory runs out, it is left with none. */
cairn_value *value_edit_items(arena *memory, cairn_value *container);
/* As FOR_EACH_VALUE, over those items. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name. */
#define EDIT_EACH_VALUE(each, memory, container)                        \
    for (cairn_value *each = value_edit_items(memory, container); each; \
         each = each + 1 < (container)->items + (container)->count ? each + 1 : NULL)
/* NOLINTEND(bugprone-macro-parentheses) */
/* A record's member, to be changed in place; or NULL. */
cairn_value *value_edit(arena *memory, cairn_value *record, const char *key);
/* Replaces a record's member, or adds it at the end. */
void value_set(arena *memory, cairn_value *record, const char *key, cairn_value item);
/* Sets each member of `changes`. */
void value_merge(arena *memory, cairn_value *record, cairn_value changes);
void value_remove(arena *memory, cairn_value *record, const char *key);
/* Adds to the end of a list. */
void value_append(arena *memory, cairn_value *list, cairn_value item);

/* Gives a list or a record `count` items, and returns them to be filled in. If memory runs out it
 * has none, and the arena says so. */
cairn_value *value_make_items(arena *memory, cairn_value *container, size_t count);
/* Null for NULL. */
cairn_value value_copy_text(arena *memory, const char *text);
/* A copy that borrows nothing. */
cairn_value value_copy(arena *memory, const cairn_value *value);

/* JSON */

/* Its outermost `lines_depth` levels are JSON_LINES, but for lists of scalars. */
void value_write_lines(json_writer *writer, const cairn_value *value, uint32_t lines_depth);

/* Appends that to a buffer, and a newline. False if memory runs out. */
bool value_print(const cairn_value *value, uint32_t lines_depth, byte_buffer *text);

static inline void value_write(json_writer *writer, const cairn_value *value) {
    value_write_lines(writer, value, 0);
}

/* A member of the object that the writer has open. */
static inline void value_write_member(json_writer *writer, const char *key, cairn_value value) {
    json_write_key(writer, key);
    value_write(writer, &value);
}

/* Writes a value that lies in `memory`, and releases that: so a long text needs room for only one
 * of its values at a time. `key` is NULL outside an object. */
void value_write_releasing(json_writer *writer, const char *key, cairn_value value, arena *memory);

#endif
