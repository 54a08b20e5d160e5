/* The value of a property, or of a whole object: a tree that has the shape of world text, with no
 * text to parse. Every pointer in it is borrowed, and text is UTF-8. Zero is null.
 *
 *   const cairn_value members[] = {{"mass", CAIRN_VALUE_NUMBER, .number = 2},
 *                                  {"name", CAIRN_VALUE_TEXT, .text = "crate"}};
 *   const cairn_value values = {.type = CAIRN_VALUE_RECORD, .count = 2, .items = members};
 */
#ifndef CAIRN_VALUE_H
#define CAIRN_VALUE_H

#include "base.h"

typedef enum cairn_value_type {
    CAIRN_VALUE_NULL,
    CAIRN_VALUE_BOOLEAN,
    CAIRN_VALUE_INTEGER,
    CAIRN_VALUE_NUMBER,
    CAIRN_VALUE_FLOAT, /* a `number` that a float holds exactly, so text needs fewer digits */
    CAIRN_VALUE_TEXT,
    CAIRN_VALUE_LIST,
    CAIRN_VALUE_RECORD /* its items have keys, and no two the same */
} cairn_value_type;

typedef struct cairn_value {
    const char *key; /* as a member of a record; passed over elsewhere */
    cairn_value_type type;
    uint32_t count; /* of items */
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *text;
        const struct cairn_value *items;
    };
} cairn_value;

/* Takes a value that lasts only for the call. False if there is no memory to keep it. */
typedef struct cairn_value_sink {
    void *context;
    bool (*take)(void *context, const cairn_value *value);
} cairn_value_sink;

#endif
