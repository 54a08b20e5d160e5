/* The control for one property of a form. Each returns the new value, or NULL for no change. */
#ifndef EDITOR_FORMS_FIELD_H
#define EDITOR_FORMS_FIELD_H

#include "document/queries.h"
#include "forms/form.h"
#include "widgets/controls.h"

#define MIXED "mixed"

typedef struct field {
    form *whole;
    const json_t *property;
    const char *key, *type;
    const json_t *value; /* the first object's, or NULL */
    bool mixed;          /* the objects differ */
} field;

/* An object's own value, or else the derived one, or else the default. */
static inline const json_t *field_value_of(const field *shown, size_t object) {
    const json_t *value = json_object_get(shown->whole->objects[object], shown->key);
    if (!value)
        value = json_object_get(shown->whole->derived, shown->key);
    return value ? value : json_object_get(shown->property, "default");
}

/* The unit that is shown beside the field, which may be "". */
phrase field_unit(const field *shown);

json_t *field_number(const field *shown);
/* A fixed count of numbers, three to a row. */
json_t *field_numbers(const field *shown);
json_t *field_rotation(const field *shown);
json_t *field_color(const field *shown);
/* Any count of numbers, typed as JSON. */
json_t *field_table(const field *shown);

json_t *field_boolean(const field *shown);
json_t *field_text(const field *shown);
json_t *field_code(const field *shown);
json_t *field_choice(const field *shown);
json_t *field_layer(const field *shown);
json_t *field_key(const field *shown);
/* A part, constraint, force, entity or resource. */
json_t *field_reference(const field *shown);

#endif
