/* The edit that makes an array. */
#ifndef EDITOR_TOOLS_ARRAY_COPIES_H
#define EDITOR_TOOLS_ARRAY_COPIES_H

#include "document/document.h"
#include "tools/array_layout.h"

/* The most parts, constraints, forces or entities that one array may have, each. */
enum { ARRAY_MOST_OBJECTS = 100000 };

/* Repeats the selection with all that belongs to it, and selects the copies. A joint to a part
 * outside the selection is repeated between the copies if that part is a neighbour in the pattern,
 * and otherwise from each copy to that part. */
void document_array(document *self, const array_layout *layout);

#endif
