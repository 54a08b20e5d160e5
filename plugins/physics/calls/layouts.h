/* Where each key of world text lies in the structs of cairn/descriptors.h. What a key means, and
 * what it may hold, is for the model's schemas to say. */
#ifndef PHYSICS_CALLS_LAYOUTS_H
#define PHYSICS_CALLS_LAYOUTS_H

#include <cairn/descriptors.h>
#include <cairn/property.h>

typedef enum field_type {
    FIELD_BOOLEAN,
    FIELD_NUMBERS,
    FIELD_UNIT,  /* numbers that will be normalised */
    FIELD_LIMIT, /* numbers, of which an infinite one is no limit */
    FIELD_ID,
    FIELD_CHOICE,
    FIELD_TEXT,
    FIELD_LIST,
    FIELD_RECORD,
    FIELD_SHAPE
} field_type;

typedef struct field {
    const char *key;
    field_type type;
    cairn_scalar scalar;
    uint16_t offset, size;
    uint16_t width; /* how many scalars; for a list, how many an item has */
    uint16_t flag;  /* its place in `given` and in `reset` */
    union {
        struct {
            uint16_t count_offset;
            uint32_t most_items;
        };
        struct {
            const char *const *choices; /* by the enum's value; NULL for the default */
            uint32_t choice_count;
        };
        const struct layout *inner;
    };
} field;

typedef struct layout {
    const field *fields; /* a new object needs the first: its type, or a part's shape */
    uint32_t field_count;
    uint16_t size;
    uint16_t given, reset; /* offsets; zero where there are no such flags */
    uint16_t reserved;     /* likewise; it runs to the struct's end */
    bool is_whole;         /* if any member is given, all are */
    /* A bit for each field that is not zero, or is flagged; and RESERVED_BIT. */
    uint64_t (*find_given)(const char *descriptor);
} layout;

#define RESERVED_BIT ((uint64_t)1 << 63) /* what is reserved is not zero */

enum { ID_FIELD = 1 }; /* of a part, a constraint or a force */

extern const layout shape_layout, part_layout, constraint_layout, force_layout, settings_layout;

/* For CAIRN_PART, CAIRN_CONSTRAINT, CAIRN_FORCE or CAIRN_SETTINGS. */
static inline const layout *layout_of(cairn_kind kind) {
    static const layout *const layouts[] = {&part_layout, &constraint_layout, &force_layout,
                                            &settings_layout};
    return layouts[kind];
}

#endif
