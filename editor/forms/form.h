/* Rows of controls, built from a plugin's description of its properties, for one object or many. */
#ifndef EDITOR_FORMS_FORM_H
#define EDITOR_FORMS_FORM_H

#include "runner/snapshot.h"
#include "shell/request.h"

/* Whether a joint turns or slides, which chooses between units such as "rad or m". A suspension
 * slides, but its motors turn. */
typedef enum form_travel { TRAVEL_TURNS, TRAVEL_SLIDES, TRAVEL_SLIDES_AND_TURNS } form_travel;

/* `type` is that of a constraint, such as "hinge". */
form_travel form_travel_of(const char *type);

typedef struct form {
    shell *owner;
    const json_t *objects[SNAPSHOT_INSPECTED]; /* NULL for one that has only defaults */
    size_t count;
    /* Shown for keys that the objects leave to the plugin; may be NULL. A string in place of a
     * number or a colour is shown as a remark. */
    const json_t *derived;
    form_travel travel;

    /* What the user changed, as a "set" command's values, or NULL: the caller takes it. With
     * several objects, a null in an array stands for each one's own number. */
    json_t *changes;
    bool dragging; /* the change is part of a drag that goes on */
} form;

/* Every property but those in `omitted`, which ends with NULL or is NULL. */
void form_draw(form *self, const json_t *properties, const char *const *omitted);
/* Only those in `keys`, which ends with NULL, and in that order. */
void form_draw_only(form *self, const json_t *properties, const char *const *keys);
void form_draw_property(form *self, const json_t *property);

/* A form over the objects' members of one key, and the way to hand its changes back. */
form form_enter(const form *outer, const char *key);
void form_leave(form *outer, const char *key, form *inner);

/* Takes `value`. */
void form_change(form *self, const char *key, json_t *value);
/* A copy of `list` without one item, or with the changes of a form over it, which it takes. */
json_t *form_edited_list(const json_t *list, size_t index, form *edited, bool removed);
const json_t *form_find_property(const json_t *properties, const char *name);

#endif
