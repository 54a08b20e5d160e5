/* What the scene adds to the common description of properties. */
#ifndef SCENE_PROPERTIES_H
#define SCENE_PROPERTIES_H

#include <formats/property.h>

typedef cairn_property property;

/* Ids stay below this, so that every JSON reader keeps them exactly. */
#define MAX_ID ((cairn_id)1 << 53)

/* An id, a name or neither. */
typedef struct reference {
    cairn_id id;
    const char *name;
} reference;

static inline bool is_given(reference target) {
    return target.id || target.name;
}

typedef struct component_list {
    const void *items;
    size_t count;
} component_list;

enum {
    PROPERTY_REFERENCE = CAIRN_PROPERTY_CUSTOM,
    /* Each of these two is the `key` of a component_type, and is stored as a pointer or as a
     * component_list. The offsets of its members are within the component's own struct. */
    PROPERTY_COMPONENT,
    PROPERTY_COMPONENT_LIST
};

struct cairn_view;
struct cairn_view_input;
struct cairn_frame;

typedef struct component_type {
    property key;  /* of the entity; its `members` describe the component */
    size_t size;   /* of the component's struct */
    uint32_t flag; /* a bit of its own in cairn_entity_info.components */
    /* What is wrong with a component as a whole, or NULL. Optional. */
    const char *(*find_problem)(const void *component);
    /* Reads its members of custom types, in place of the scene's own reader. Optional. */
    bool (*read_custom)(void *memory, const property *key, const cairn_value *value,
                        void *component, cairn_error *error);
    /* Adds to the frame what all the components of this type show. Optional. */
    void (*draw)(struct cairn_view *view, const struct cairn_view_input *input,
                 struct cairn_frame *frame);
} component_type;

/* Each gives an entry for PROPERTIES. OWNER names the struct that has the member. */
#define ROW(kind, member, ...) \
    (&(const property){CAIRN_PROPERTY(#member, kind, OWNER, member), __VA_ARGS__})
#define UNIT_ROW(kind, member, ...) ROW(kind, member, .low = -2, .high = 2, __VA_ARGS__)
#define REFERENCE_ROW(member, kind, ...)                                                  \
    (&(const property){                                                                   \
        CAIRN_PROPERTY_AS(#member, PROPERTY_REFERENCE, OWNER, member, CAIRN_SCALAR_BYTE), \
        .shown_as = (kind), __VA_ARGS__})
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/* Zero for anything but an id. */
cairn_id id_from_value(const cairn_value *value);

/* Fills `values` from `record`, whose texts it borrows. */
bool properties_read(arena *memory, const property *const *properties, const cairn_value *record,
                     void *values, cairn_error *error);

/* Keeps a copy of `record`, less its "id", in `given`, and reads that into `values`. Both then
 * point into `memory`. An error starts with the path of keys, as in "material: color: ...". */
bool properties_keep(arena *memory, const property *const *properties, const cairn_value *record,
                     cairn_value *given, void *values, cairn_error *error);

/* Appends the members of `given` that are not null to `record`, in the order of `properties` at
 * every level, so that the same object always makes the same text. It borrows from `given`. */
void properties_add_in_order(arena *memory, const property *const *properties,
                             const cairn_value *given, cairn_value *record);

#endif
