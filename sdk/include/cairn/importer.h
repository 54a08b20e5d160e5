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
    CAIRN_IMPORT_AUTO,        /* a model as a hull, anything else as a resource */
    CAIRN_IMPORT_LOOK,        /* a model that is only drawn */
    CAIRN_IMPORT_HULL,        /* a model on a dynamic part, which collides as its convex hull */
    CAIRN_IMPORT_TERRAIN,     /* a model as a static triangle mesh */
    CAIRN_IMPORT_TEXTURE,     /* an image */
    CAIRN_IMPORT_HEIGHTFIELD, /* an image whose brightness is height */
    CAIRN_IMPORT_SOLID /* a model on a dynamic body of convex pieces, which keeps its hollows */
} cairn_import_role;

/* The axis of a model's file that points up. */
typedef enum cairn_import_up {
    CAIRN_UP_AS_STATED, /* y, if the file states none */
    CAIRN_UP_X,
    CAIRN_UP_Y,
    CAIRN_UP_Z,
    CAIRN_UP_MINUS_X,
    CAIRN_UP_MINUS_Y,
    CAIRN_UP_MINUS_Z
} cairn_import_up;

#define CAIRN_IMPORT_USUAL_DETAIL 5u
#define CAIRN_IMPORT_MOST_DETAIL 10u

/* What an import made of a model or a heightfield. */
typedef struct cairn_import_report {
    uint32_t size;               /* set by the caller */
    bool states_unit, states_up; /* its file, or the file's format, does */
    double scale;                /* m for a unit, as it was used */
    double sides[3];             /* m, of its bounds */
    uint64_t triangles;
    uint32_t pieces;  /* these three are a solid's */
    double concavity; /* m: the furthest that a piece was found to stand out of the model */
    double mass;      /* kg */
} cairn_import_report;

typedef struct cairn_import {
    uint32_t size;
    cairn_import_role role;
    const char *path;
    const char *name;   /* NULL: the file's, numbered if it is taken */
    double position[3]; /* of a new part or entity */
    double scale;       /* m for a model's unit or between height samples; zero: as stated, or 1 */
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

    uint32_t up;     /* cairn_import_up */
    uint32_t detail; /* of a solid, from 1; zero means the usual */
    bool show_shape; /* draw the collision shape in place of the model */
    /* Told the share that is done, on the calling thread. False cancels the import. May be NULL. */
    bool (*progress)(void *context, double share);
    cairn_import_report *report; /* may be NULL */
} cairn_import;

typedef struct cairn_importer {
    uint32_t size;

    /* Writes one "group" of physics and scene commands. Content that `scene` has already is used
     * again, not added twice. What the file holds that cannot be carried is named in the log.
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
