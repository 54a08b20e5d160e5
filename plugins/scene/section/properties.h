/* One description of each key of the section, from which it is read, checked and explained. */
#ifndef SCENE_PROPERTIES_H
#define SCENE_PROPERTIES_H

#include <formats/json_writer.h>

/* With the C type that each is read into. */
typedef enum property_type {
    PROPERTY_BOOLEAN,   /* bool */
    PROPERTY_INTEGER,   /* uint32_t */
    PROPERTY_FLOATS,    /* float[count] */
    PROPERTY_DOUBLES,   /* double[count] */
    PROPERTY_DIRECTION, /* float[count], of unit length: a direction or a rotation */
    PROPERTY_COLOR,     /* float[count]; alpha may be left out */
    PROPERTY_TEXT,      /* char *, or NULL */
    PROPERTY_CHOICE,    /* uint32_t, an index into `choices` */
    PROPERTY_REFERENCE, /* reference */
    PROPERTY_OBJECT,    /* a pointer to what `table` describes, or NULL */
    PROPERTY_LIST       /* property_list, of what `table` describes */
} property_type;

/* An id, a name or neither. */
typedef struct reference {
    cairn_id id;
    char *name;
} reference;

static inline bool is_given(reference target) {
    return target.id || target.name;
}

typedef struct property_list {
    void *items;
    size_t count;
} property_list;

typedef struct property_table property_table;

typedef struct property {
    const char *name;
    size_t offset;
    property_type type;
    int count;
    const char *shown_as; /* its type to an editor */
    const char *help;
    const char *unit;
    double low, high;
    double standard[4];
    bool required;
    const char *const *choices; /* ends with NULL */
    const property_table *table;
} property;

struct property_table {
    const property *properties;
    size_t count;
    size_t struct_size;
    /* A rule that spans several properties: gives what is wrong, or NULL. Optional. */
    const char *(*check)(const void *values);
};

/* Ids stay below this, so that every JSON reader keeps them exactly. */
#define MAX_ID ((cairn_id)1 << 53)

/* Reads `object` into zeroed `values`, which the caller passes to properties_release whatever the
 * outcome. An error starts with the path from `object`, as in "material: color: ...". */
bool properties_read(const property_table *table, const json_t *object, void *values,
                     cairn_error *error);
void properties_release(const property_table *table, void *values);

/* NULL for a key that the table lacks; the error names the nearest that it has. */
const property *properties_find(const property_table *table, const char *key, cairn_error *error);

/* Writes an object that properties_read accepts, with its keys in the table's order. */
void properties_write(const property_table *table, const json_t *object, json_writer *writer);

/* As cairn_scenes.describe gives them. */
void properties_describe(const property_table *table, json_writer *writer);

/* Zero for anything but an id. */
cairn_id id_from_json(const json_t *value);

#endif
