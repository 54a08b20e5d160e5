/* The running rules of one world: "when this, do that". A rule is a component of an entity, so the
 * scene plugin supplies this table, as cairn_scenes.rules. The manual's "Rules" gives their text.
 *
 * Rules change the world only by commands, and only inside before_step. What keys and events set
 * off waits for it, and is saved while it waits, so a world resumes bit for bit from any step.
 *
 * Threads: any thread may use a cairn_rules, one at a time.
 */
#ifndef CAIRN_RULES_H
#define CAIRN_RULES_H

#include "scene.h"
#include "script.h"

/* The application section that holds what `save` writes. */
#define CAIRN_RULES_SECTION "cairn.rules"

/* What the rules remember: counters, timers, and the actions that wait for their turn. */
typedef struct cairn_rules cairn_rules;

typedef struct cairn_rule_engine {
    uint32_t size;

    /* {"triggers": [K], "actions": [K]}. Each K has a "type", a "title", a "sentence" in which
     * {KEY} stands for a property, and "properties" as in cairn_scenes.describe. A reference that
     * may be left out has a "default" that says what it then means. The further types are "joint"
     * (a constraint with a coordinate), "text", "camera" and "rule" (an entity with that
     * component, where the key is a reference), "counter" (a name) and "property" (a path such as
     * motor.speed). [any thread] */
    bool (*describe)(const cairn_sink *json);

    /* Whether any entity has a rule. */
    bool (*has_rules)(const cairn_scene *scene);
    /* Fails, and says why, if the entity's rule names what the world lacks or cannot work as it is.
     */
    bool (*check)(const cairn_scene *scene, cairn_id entity, const cairn_physics *physics,
                  cairn_world *world, cairn_error *problem);

    /* `saved` is what `save` wrote, or empty. `host` outlives the result. */
    cairn_rules *(*open)(const cairn_host *host, cairn_bytes saved, cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_rules *rules);
    /* JSON from which `open` resumes. Writes nothing when there is nothing to remember. */
    bool (*save)(const cairn_rules *rules, const cairn_sink *json, cairn_error *error);

    /* Takes note of a key command that the scene has applied. */
    void (*key)(cairn_rules *rules, const cairn_scene *scene, const cairn_command *command);
    /* Tests the rules' conditions, and carries out the actions that are due. `world` has a scene
     * and `apply_command`. */
    void (*before_step)(cairn_rules *rules, const cairn_script_world *world);
    /* Takes note of the events of the step just taken. Changes nothing in the world. */
    void (*after_step)(cairn_rules *rules, const cairn_script_world *world);
} cairn_rule_engine;

#endif
