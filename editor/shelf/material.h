/* A material of the shelf is a world with a sample of it: its first part, and that part's entity.
 */
#ifndef EDITOR_SHELF_MATERIAL_H
#define EDITOR_SHELF_MATERIAL_H

#include "document/fragment.h"

typedef struct shelf_material {
    cairn_value physical; /* a part's keys, with null for each that is at its default */
    cairn_value look;     /* an entity's "material", or null */
} shelf_material;

/* Also drafts the textures that it needs. [the simulation's thread] */
bool material_load(draft *plan, const char *path, shelf_material *loaded, cairn_error *error);
/* One that comes with the program, such as "brass". [likewise] */
bool material_load_standard(draft *plan, const char *name, shelf_material *loaded,
                            cairn_error *error);
/* In kg/m³. */
double material_density(const shelf_material *stuff);
/* A sample of what a part is made of. [likewise] */
bool material_sample(fragment *specimen, arena *memory, const simulation_context *sim,
                     cairn_id part, cairn_error *error);

/* Gives the selection the material of that file, as one edit. [the window's thread] */
void document_dress(document *self, const char *path);

#endif
