/* What panels read from the snapshot about a world's items, and the edits that several share. */
#ifndef EDITOR_PANELS_ITEMS_H
#define EDITOR_PANELS_ITEMS_H

#include "runner/item.h"
#include "shell/request.h"
#include "widgets/phrase.h"

#include <formats/value.h>

/* Its name, or failing that what it is, such as "box 12". */
phrase panels_item_name(const shell *self, item named);
/* The item, or for a part with no name, its entity if that has one. */
item panels_name_bearer(const shell *self, item named);
/* Such as "box" or "hinge"; "" if it is not there. */
const char *panels_item_type(const shell *self, item named);
const char *panels_item_icon(const shell *self, item named);
/* The first entity of a part, or zero. */
cairn_id panels_entity_of(const shell *self, cairn_id part);
/* That, or the item itself if it is an entity. */
cairn_id panels_entity_of_item(const shell *self, item chosen);
/* How a command refers to a part, constraint or force: by name if it has one. */
cairn_value panels_reference(const shell *self, item named);
/* Never zero. Changes whenever the scene, or the list of objects, may have. */
uint64_t panels_revision(const shell *self);
/* What the next entity to be added gets. */
cairn_id panels_next_entity(const shell *self);

/* As document_edit, but the selection stays as it is. */
void panels_edit(shell *self, const char *label, uint64_t gesture, cairn_command command);
/* `stem`, numbered if an entity has that name. */
cairn_value panels_free_name(const shell *self, const char *stem);
/* Adds an entity under a free name made from `stem`, and selects it. */
void panels_add_entity(shell *self, const char *stem, cairn_value entity);
/* Adds a sun that resembles the default one of a world with no lights. */
void panels_add_sun(shell *self);
/* Call it before adding a light, since the first would put out the default sun. */
void panels_keep_daylight(shell *self);
/* The command that sets `values` on a part's entity, which it makes if there is none. */
cairn_command panels_set_entity_command(const shell *self, cairn_id part, cairn_value values);

/* Shows the bindings of `driven`. `value` holds its properties, and `properties` describes them. */
void bindings_draw(shell *self, item driven, const cairn_value *value,
                   const cairn_value *properties);

#endif
