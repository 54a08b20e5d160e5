/* Ids and names for what is read, which are free in the world that it goes into. glTF's names need
 * not be unique, and Cairn's must. */
#ifndef IMPORTER_GLTF_LEDGER_H
#define IMPORTER_GLTF_LEDGER_H

#include "gltf/read/reader.h"

void ledger_start(reader *self);

/* An object that Cairn wrote keeps its order, and in a world by itself its very id. `kept` is its
 * record in the extras, or NULL. */
cairn_id ledger_give_id(reader *self, id_series series, const cairn_value *kept);
/* The id that has been given for one that the extras mention, or zero. */
cairn_id ledger_find_id(const reader *self, id_series series, const cairn_value *kept_id);

/* `wanted`, or that with a number. The subject is a part, constraint, force, entity or resource. */
const char *ledger_give_name(reader *self, cairn_subject subject, const char *wanted);
/* Gives the record such a name, unless `wanted` is NULL or empty. */
void ledger_name(reader *self, cairn_subject subject, const char *wanted, cairn_value *record);
/* What became of the first object that wanted the name. */
const char *ledger_find_name(const reader *self, cairn_subject subject, const char *wanted);

/* Adds an object to one of the reader's lists, with an id and the name that `record` wants. */
void ledger_add(reader *self, cairn_subject subject, cairn_value record);

#endif
