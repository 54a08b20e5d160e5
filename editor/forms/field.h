/* The control for one property of a form. Each puts what the user changes in the form. */
#ifndef EDITOR_FORMS_FIELD_H
#define EDITOR_FORMS_FIELD_H

#include "document/queries.h"
#include "forms/form.h"
#include "widgets/controls.h"

#define MIXED "mixed"

typedef struct field {
    form *whole;
    const cairn_value *property;
    const char *key, *type;
    const cairn_value *value; /* the first object's, or NULL */
    bool mixed;               /* the objects differ */
} field;

/* An object's own value, or else the derived one, or else the default. */
static inline const cairn_value *field_value_of(const field *shown, size_t object) {
    const cairn_value *value = value_get(shown->whole->objects[object], shown->key);
    if (!value)
        value = value_get(shown->whole->derived, shown->key);
    return value ? value : value_get(shown->property, "default");
}

static inline void field_change(const field *shown, cairn_value value) {
    form_change(shown->whole, shown->key, value);
}

/* The unit that is shown beside the field, which may be "". */
phrase field_unit(const field *shown);

void field_number(const field *shown);
/* A fixed count of numbers, three to a row. */
void field_numbers(const field *shown);
void field_rotation(const field *shown);
void field_color(const field *shown);
/* Any count of rows of numbers, such as a mesh's vertices, in a table that drops down. */
void field_rows(const field *shown);
/* A value of a type that the editor does not know, typed as JSON. */
void field_table(const field *shown);

void field_boolean(const field *shown);
void field_text(const field *shown);
void field_lines(const field *shown);
void field_code(const field *shown);
void field_choice(const field *shown);
void field_layer(const field *shown);
void field_key(const field *shown);
/* A part, constraint, force, entity or resource. */
void field_reference(const field *shown);

#endif
