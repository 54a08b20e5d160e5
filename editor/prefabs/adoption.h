/* A new part that is joined to a prefab's source becomes part of it. [the simulation's thread] */
#ifndef EDITOR_PREFABS_ADOPTION_H
#define EDITOR_PREFABS_ADOPTION_H

#include "prefabs/census.h"

/* `before` is from before an edit, and `taken` is of the world as that has left it. */
void prefab_adopt(draft *plan, const census *before, const census *taken);

#endif
