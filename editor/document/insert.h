/* What insert.c offers besides fragment_insert. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_INSERT_H
#define EDITOR_DOCUMENT_INSERT_H

#include "document/fragment.h"

/* Adds only the fragment's resources, and has `entity` use them by the names that they get. */
void insert_resources_of(fragment *piece, draft *plan, cairn_value *entity);

#endif
