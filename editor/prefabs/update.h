/* Revises one copy of a prefab as its source was revised. [the simulation's thread] */
#ifndef EDITOR_PREFABS_UPDATE_H
#define EDITOR_PREFABS_UPDATE_H

#include "prefabs/census.h"
#include "prefabs/revision.h"

/* `taken` is from before the edit. What is in `spared` was set by the edit itself, and stays so. */
void prefab_update_copy(draft *plan, const census *taken, const revision *change,
                        cairn_id copy_root, const selection *spared);

#endif
