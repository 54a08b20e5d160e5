/* Turns model, image, font and shader files into commands that add them to a world. A plugin of
 * its own, of kind "importer", since its libraries are slow to load and only an import needs them.
 *
 * Threads: any thread, with a scene that it may read.
 */
#ifndef CAIRN_IMPORTER_H
#define CAIRN_IMPORTER_H

#include "scene.h"

#define CAIRN_IMPORTER "cairn.importer/1"

typedef enum cairn_import_role {
    CAIRN_IMPORT_AUTO,       /* a model as a hull, anything else as a resource */
    CAIRN_IMPORT_LOOK,       /* a model that is only drawn */
    CAIRN_IMPORT_HULL,       /* a model on a dynamic part, which collides as its convex hull */
    CAIRN_IMPORT_TERRAIN,    /* a model as a static triangle mesh */
    CAIRN_IMPORT_TEXTURE,    /* an image */
    CAIRN_IMPORT_HEIGHTFIELD /* an image whose brightness is height */
} cairn_import_role;

typedef struct cairn_import {
    uint32_t size;
    cairn_import_role role;
    const char *path;
    const char *name;   /* NULL: the file's, numbered if it is taken */
    double position[3]; /* of a new part or entity */
    double scale;       /* m for a model's unit, or between a heightfield's samples; zero means 1 */
    double extent;      /* m; unless zero, the scale that makes the longest side this long */
    double height;      /* m, of white in a heightfield; zero means a tenth of its longest side */
    bool resting;       /* `position` is under the model's middle, and not the model's own origin */
    bool remember;      /* note the path in the user's settings, for `refresh` */
    cairn_id part;      /* a look or texture goes on this part */
    const char *part_name;
    /* Whether a part has this name already. May be NULL. */
    bool (*name_is_taken)(void *context, const char *name);
    void *context;
    /* The world that will take the commands. With it and no role, a glTF file that has physics
     * brings its bodies and joints, and is not one model. */
    const cairn_physics *physics;
    cairn_world *world;
} cairn_import;

typedef struct cairn_importer {
    uint32_t size;

    /* Writes one "group" of physics and scene commands. Content that `scene` has already is used
     * again, not added twice. What is wrong with the file but can be passed over goes to the log.
     */
    bool (*import)(const cairn_host *host, const cairn_scene *scene, const cairn_import *request,
                   const cairn_sink *command, cairn_error *error);

    /* Writes one "group" that brings resources up to date with the remembered files that have
     * changed, or nothing. Cheap enough to call every second. Paths come only from the user's
     * settings: a world cannot name a file. */
    bool (*refresh)(const cairn_host *host, const cairn_scene *scene, const cairn_sink *command,
                    cairn_error *error);

    /* As `import`, or with a NULL `request` as `refresh`, but gives the group as a value. Callers
     * parse the JSON of a plugin without it. */
    bool (*make_command)(const cairn_host *host, const cairn_scene *scene,
                         const cairn_import *request, const cairn_command_sink *command,
                         cairn_error *error);
} cairn_importer;

#endif
