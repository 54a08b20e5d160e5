/* What a world looks like and how it is driven: the entities and resources of its "cairn.scene"
 * section. scene_view.h draws a scene, and importer.h adds files to one.
 *
 * Threads: a scene is used by one thread at a time. Another thread takes a `snapshot`, which never
 * changes, and may read it while the original is edited or closed.
 * Reading in bulk: a function that takes `capacity` fills at most that many entries and returns
 * how many there are. Pointers in them last until the scene next changes or is closed.
 *
 * Commands, where TARGET is a name or an id:
 *   {"op": "add", "entity" | "resource": {..., optional "id"}}
 *   {"op": "set", "entity" | "resource": TARGET, "values": {...}}
 *       null takes a key away, a component's keys are merged, and a list is replaced
 *   {"op": "remove", "entity" | "resource": TARGET}
 *       an entity takes its descendants with it
 *   {"op": "key", "key": "w", "down": true, optional "amount" and "player"}
 *   {"op": "group", "commands": [...]}
 * An entity's "part" is a name or an id. It may name a part that is not there (yet), and then the
 * entity is not drawn. Whoever renames a part sets the "part" of the entities that named it.
 */
#ifndef CAIRN_SCENE_H
#define CAIRN_SCENE_H

#include "command.h"
#include "physics.h"

#define CAIRN_SCENE "cairn.scene/1"
#define CAIRN_SCENE_SECTION "cairn.scene"

typedef struct cairn_scene cairn_scene;

/* Entities and resources each count their own ids, apart from those of physics. */
typedef enum cairn_scene_kind { CAIRN_ENTITY, CAIRN_RESOURCE } cairn_scene_kind;

typedef struct cairn_scene_status {
    uint32_t size; /* set by the caller */
    uint64_t entity_count, resource_count, script_count;
    /* What the next one added without an id gets: one more than the highest in use. */
    cairn_id next_entity, next_resource;
    /* These count changes since `open`, so that a reader can skip work. */
    uint64_t revision;        /* of entities and resources; keys do not count */
    uint64_t script_revision; /* of anything that read_scripts gives */
    cairn_id main_camera;     /* the first with the highest priority; zero if there is none */
} cairn_scene_status;

enum {
    CAIRN_COMPONENT_TRANSFORM = 1u << 0,
    CAIRN_COMPONENT_PART = 1u << 1,
    CAIRN_COMPONENT_MODEL = 1u << 2,
    CAIRN_COMPONENT_MATERIAL = 1u << 3,
    CAIRN_COMPONENT_LIGHT = 1u << 4,
    CAIRN_COMPONENT_CAMERA = 1u << 5,
    CAIRN_COMPONENT_EMITTER = 1u << 6,
    CAIRN_COMPONENT_SCRIPTS = 1u << 7,
    CAIRN_COMPONENT_BINDINGS = 1u << 8,
    CAIRN_COMPONENT_ENVIRONMENT = 1u << 9,
    CAIRN_COMPONENT_PIECE = 1u << 10, /* its part is a piece of its parent's part */
    CAIRN_COMPONENT_TEXT = 1u << 11,
    CAIRN_COMPONENT_RULE = 1u << 12,
    CAIRN_COMPONENT_CONSTRAINT = 1u << 13, /* it paints or hides a joint */
    CAIRN_COMPONENT_PREFAB = 1u << 14,     /* it is the root of a prefab's source */
    CAIRN_COMPONENT_FOLLOWS = 1u << 15,    /* it is a copy of an entity of such a source */
    CAIRN_COMPONENT_PLAY = 1u << 16,
    CAIRN_COMPONENT_DRIVER = 1u << 20
};

/* These two are among an entity's `components` too. Each also holds for its descendants, which do
 * not repeat it. */
enum { CAIRN_ENTITY_HIDDEN = 1u << 29, CAIRN_ENTITY_LOCKED = 1u << 30 };

typedef struct cairn_entity_info {
    cairn_id id;
    cairn_id parent;       /* zero at the top of the tree */
    const char *name;      /* unique, or NULL */
    const char *part_name; /* NULL unless the entity gives its part by name */
    cairn_id part;         /* zero for a name, except in a snapshot whose world has that part */
    uint32_t components;
} cairn_entity_info;

typedef struct cairn_resource_info {
    cairn_id id;
    const char *name;
    const char *type; /* "mesh", "texture", "shader" or "font" */
    uint64_t content; /* equal for equal content */
    uint64_t stored_bytes;
} cairn_resource_info;

/* A resource unpacked. */
typedef struct cairn_resource_view {
    const char *problem; /* why a placeholder is drawn for it, or NULL */
    uint32_t width, height;
    uint32_t vertex_count, triangle_count;
    /* A texture's RGBA rows from the top; a mesh's vertices (position, normal, u and v: eight
     * floats) and then its triangles (three uint32_t); a shader's or font's file. */
    cairn_bytes data;
} cairn_resource_view;

typedef struct cairn_scene_script {
    cairn_entity_info entity;
    uint32_t index; /* among that entity's scripts */
    cairn_bytes source;
} cairn_scene_script;

typedef struct cairn_held_key {
    const char *name; /* in lower case */
    double amount;    /* above 0 and at most 1 */
    uint32_t player;
} cairn_held_key;

typedef struct cairn_scenes {
    uint32_t size;

    /* {"entity": [P], "resource": [P]}, with P as in cairn_physics.describe. A component is a P of
     * type "object", or "list" for several, with "properties". The further types are "color"
     * (linear RGB or RGBA, as long as its default), "entity", "force", "mesh", "texture" and "font"
     * (a resource's name), "key", "code" and "lines" (text that may have several). [any thread] */
    bool (*describe)(const cairn_sink *json);

    /* `section` is JSON, or empty for a world that has none. `host` outlives the scene. */
    cairn_scene *(*open)(const cairn_host *host, cairn_bytes section, cairn_error *error);
    /* Also closes a snapshot. Accepts NULL. */
    void (*close)(cairn_scene *scene);
    /* The section as JSON: the same bytes for the same scene, however it came about. An empty
     * scene that was opened without a section writes nothing. */
    bool (*write)(const cairn_scene *scene, const cairn_sink *json, cairn_error *error);

    /* Applies one command, whose "step" is passed over: wholly, or not at all. `inverse`, unless
     * NULL, takes the command that undoes it. `effects`, unless NULL, takes what a key's bindings
     * ask of physics, one whole command a write. The caller applies those, and passes over any
     * that physics refuses: a binding may outlive its motor. */
    bool (*apply)(cairn_scene *scene, cairn_bytes command, const cairn_sink *inverse,
                  const cairn_sink *effects, cairn_error *error);

    /* A copy that never changes, with what drawing needs of `world`: the ids of parts given by
     * name, and the water level. It shares its memory with the scene, and costs next to nothing
     * while neither has been edited. Any number of threads may read it. NULL when memory runs
     * out. [the thread that uses the scene and the world] */
    cairn_scene *(*snapshot)(cairn_scene *scene, const cairn_physics *physics, cairn_world *world);

    void (*status)(const cairn_scene *scene, cairn_scene_status *status);
    /* Zero when nothing of that kind has the name. */
    cairn_id (*find)(const cairn_scene *scene, cairn_scene_kind kind, const char *name);
    /* The first entity that gives its part by this id or by this name, which may be NULL. */
    cairn_id (*find_by_part)(const cairn_scene *scene, cairn_id part, const char *part_name);
    /* The object as JSON, in the form that an "add" command takes back. */
    bool (*inspect)(const cairn_scene *scene, cairn_scene_kind kind, cairn_id id,
                    const cairn_sink *json, cairn_error *error);

    /* Each by ascending id. */
    size_t (*read_entities)(const cairn_scene *scene, cairn_entity_info *entities, size_t capacity);
    size_t (*read_resources)(const cairn_scene *scene, cairn_resource_info *resources,
                             size_t capacity);
    size_t (*read_scripts)(const cairn_scene *scene, cairn_scene_script *scripts, size_t capacity);
    bool (*read_entity)(const cairn_scene *scene, cairn_id id, cairn_entity_info *entity);
    /* Unpacks the resource if nobody has yet. */
    bool (*read_resource)(const cairn_scene *scene, cairn_id id, cairn_resource_view *view);

    /* Held keys are part of the section, so a drive that is saved resumes. These two count a key
     * once, whichever players hold it. */
    bool (*key_is_held)(const cairn_scene *scene, const char *key);
    size_t (*read_held_keys)(const cairn_scene *scene, const char **keys, size_t capacity);
    /* Whether a binding or rule names the key, so that an editor does not take it as a shortcut. */
    bool (*key_is_bound)(const cairn_scene *scene, const char *key);

    /* Tells of what the scene names and `world` lacks: an entity's part, or a binding's constraint,
     * force or property. `problems` takes one sentence a write, and a few writes at most. */
    void (*find_loose_ends)(const cairn_scene *scene, const cairn_physics *physics,
                            cairn_world *world, const cairn_sink *problems);

    /* As `apply`, for commands that are values. The host encodes them for a plugin without it. */
    bool (*apply_command)(cairn_scene *scene, const cairn_command *command,
                          const cairn_command_sink *inverse, const cairn_command_sink *effects,
                          cairn_error *error);

    /* An entity's own children, by ascending id. */
    size_t (*read_children)(const cairn_scene *scene, cairn_id parent, cairn_entity_info *children,
                            size_t capacity);

    /* What each player holds, and how far: by name, and then by player. */
    size_t (*read_player_keys)(const cairn_scene *scene, cairn_held_key *keys, size_t capacity);

    /* Runs the rules of this plugin's scenes: see rules.h. Check CAIRN_HAS, and for NULL. */
    const struct cairn_rule_engine *rules;

    /* Whether a player's keys reach an entity. One with a "driver" hears that player alone. Any
     * other hears all, unless it has bindings or is on a part: then it hears those who drive
     * nothing. */
    bool (*hears)(const cairn_scene *scene, cairn_id entity, uint32_t player);
} cairn_scenes;

#endif
