/* Dangling references: names in a scene that its world does not have. They are no error, since the
 * object may come later, but most are typing mistakes. */
#include "scene.h"

#include "rules/check.h"
#include "text.h"

#include <formats/buffer.h>
#include <formats/error.h>
#include <formats/hint.h>
#include <inttypes.h>
#include <string.h>

/* One mistake that was copied a thousand times must not bury the log. */
enum { MOST_PROBLEMS = 10 };

typedef struct search {
    const cairn_physics *physics;
    cairn_world *world;
    const cairn_sink *problems;
    size_t count;
    arena memory;
    cairn_value description; /* of the plugin's properties; null until a binding needs it */
    byte_buffer text;
} search;

static void tell(const search *look, const cairn_error *problem) {
    look->problems->write(look->problems->context, problem->message, strlen(problem->message));
}

static void report(search *look, const entity *owner, cairn_error *problem) {
    prefix_with_object(problem, "entity", owner->values.name, owner->id);
    if (look->count++ < MOST_PROBLEMS)
        tell(look, problem);
}

static cairn_id resolve(const search *look, cairn_kind kind, reference target) {
    return target.name ? look->physics->find(look->world, kind, target.name) : target.id;
}

static bool refuse_target(const char *kind, reference target, cairn_error *problem) {
    return target.name ? error_set(problem, "the world has no %s \"%.100s\"", kind, target.name)
                       : error_set(problem, "the world has no %s %" PRIu64, kind, target.id);
}

/* Parses what the plugin has just written to `text`. */
static cairn_value take_json(search *look, bool is_written) {
    cairn_value value = VALUE_NULL;
    if (is_written)
        json_read(&look->memory, buffer_bytes(&look->text), &value, NULL);
    buffer_clear(&look->text);
    return value;
}

/* `path` has at most one dot. A plugin that does not describe a type is taken on trust. */
static bool check_property(const cairn_value *properties, const char *path, cairn_error *problem) {
    cairn_error name;
    size_t length = strcspn(path, ".");
    error_set(&name, "%.*s", (int)length, path);
    word_hint hint = {.given = name.message};
    FOR_EACH_VALUE (each, properties) {
        const cairn_value *members = value_get(each, "properties");
        const char *valid = value_text(value_get(each, "name"));
        if (!valid)
            continue;
        if (strcmp(valid, name.message) != 0)
            hint_offer(&hint, valid);
        else if (!path[length] == !members)
            return !members || check_property(members, path + length + 1, problem);
        else
            return error_set(problem,
                             members ? "\"%s\" is not a number: name one of its members"
                                     : "\"%s\" has no members",
                             valid);
    }
    return !properties || hint_refuse(&hint, "property", problem);
}

static bool check_binding(search *look, const binding_component *binding, cairn_error *problem) {
    bool is_force = is_given(binding->force);
    reference target = is_force ? binding->force : binding->constraint;
    cairn_kind kind = is_force ? CAIRN_FORCE : CAIRN_CONSTRAINT;
    cairn_id id = resolve(look, kind, target);
    cairn_sink sink = buffer_sink(&look->text);
    cairn_constraint_state joint = {0};
    /* A constraint's type is taken from its state, since its text may hold a long curve. */
    cairn_value force = take_json(
        look, is_force && id && look->physics->inspect(look->world, kind, id, &sink, problem));
    if (is_force ? !value_count(&force)
                 : !id || !look->physics->read_constraint(look->world, id, &joint))
        return refuse_target(is_force ? "force" : "constraint", target, problem);

    if (!value_count(&look->description))
        look->description = take_json(look, look->physics->describe(&sink));
    const cairn_value *types = value_get(&look->description, is_force ? "forces" : "constraints");
    const char *name = is_force ? value_text(value_get(&force, "type")) : joint.type;
    const cairn_value *type = name ? value_get(types, name) : NULL;
    return check_property(value_get(type, "properties"), binding->property, problem);
}

static void check_entity(search *look, const entity *subject) {
    cairn_error problem;
    cairn_part_state state;
    reference part = subject->values.part;
    cairn_id id = resolve(look, CAIRN_PART, part);
    if (is_given(part) && !(id && look->physics->read_part(look->world, id, &state))) {
        refuse_target("part", part, &problem);
        report(look, subject, &problem);
    }
    const binding_component *bindings = subject->values.bindings.items;
    for (size_t i = 0; i < subject->values.bindings.count; i++) {
        if (check_binding(look, &bindings[i], &problem))
            continue;
        error_prefix(&problem, "the binding of key \"%.100s\" does nothing", bindings[i].key);
        report(look, subject, &problem);
    }
}

void loose_ends_find(const catalog *version, const cairn_physics *physics, cairn_world *world,
                     const cairn_sink *problems) {
    search look = {.physics = physics, .world = world, .problems = problems};
    FOR_EACH_INDEXED (entity, each, version, ENTITIES, 0) {
        check_entity(&look, each);
        cairn_error problem;
        if (!rule_check(version, each, physics, world, &problem))
            report(&look, each, &problem);
    }
    if (look.count > MOST_PROBLEMS) {
        cairn_error rest;
        error_set(&rest, "%zu more names in the scene reach nothing", look.count - MOST_PROBLEMS);
        tell(&look, &rest);
    }
    arena_release(&look.memory);
    buffer_release(&look.text);
}
