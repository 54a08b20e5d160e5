/* The meshes that gears, chains and tracks are drawn with. Each function adds its mesh to the
 * world's resources unless that has it already, and gives its name. Call each at most once for a
 * draft. [the simulation's thread, where they take a draft] */
#ifndef EDITOR_TOOLS_PART_MESHES_H
#define EDITOR_TOOLS_PART_MESHES_H

#include "document/draft.h"

enum { GEAR_FEWEST_TEETH = 8, GEAR_MOST_TEETH = 200, GEAR_POINTS_A_TOOTH = 8 };

/* A corner of the outline of an involute gear about y, whose pitch radius is 1 and whose first
 * tooth is centred on +x. [any thread] */
dvec3 gear_outline_point(int teeth, int index);
/* That gear, 1 thick. */
const char *part_mesh_gear(draft *plan, int teeth);
/* The teeth of the gear that a mesh is named for, or zero. [any thread] */
int part_mesh_teeth(const char *name);

/* An oval link along y, which interlocks with others that are 1 away. */
const char *part_mesh_chain_link(draft *plan);
/* A track's shoe that fills the unit cube, with its pins along z and its grousers toward -y. */
const char *part_mesh_track_shoe(draft *plan);

#endif
