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
    const cairn_value *objects[SNAPSHOT_INSPECTED]; /* NULL for one that has only defaults */
    size_t count;
    /* Shown for keys that the objects leave to the plugin; may be NULL. A string in place of a
     * number or a colour is shown as a remark. */
    const cairn_value *derived;
    form_travel travel;

    /* What the user changed, as a "set" command's values; it has no members if nothing. With
     * several objects, a null in an array stands for each one's own number. */
    cairn_value changes;
    bool dragging; /* the change is part of a drag that goes on */
} form;

/* Every property but those in `omitted`, which ends with NULL or is NULL. */
void form_draw(form *self, const cairn_value *properties, const char *const *omitted);
/* Only those in `keys`, which ends with NULL, and in that order. */
void form_draw_only(form *self, const cairn_value *properties, const char *const *keys);
void form_draw_property(form *self, const cairn_value *property);

/* A form over the objects' members of one key, and the way to hand its changes back. */
form form_enter(const form *outer, const char *key);
void form_leave(form *outer, const char *key, form *inner);

/* For the values of this frame. */
arena *form_memory(const form *self);
/* Copies `value`. */
void form_change(form *self, const char *key, cairn_value value);
/* `list` with `changes` made to one item; or, if that is NULL, without the item. */
cairn_value form_edited_list(arena *memory, const cairn_value *list, size_t index,
                             const cairn_value *changes);

#endif
