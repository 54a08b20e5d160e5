/* Commands. Each function returns the command that undoes its work, or NULL if it failed. */
#include "particles.h"

#include <string.h>

static particle *find_target(const cairn_world *world, const json_t *command, cairn_error *error) {
    const json_t *target = json_object_get(command, "part");
    particle *found = json_is_string(target)
                          ? find_by_name(world, json_string_value(target))
                          : find_by_id(world, (cairn_id)json_integer_value(target));
    if (!found)
        refuse(error, "the command names no part of this world");
    return found;
}

static json_t *add(cairn_world *world, const json_t *command, cairn_error *error) {
    particle added;
    if (!read_new_particle(json_object_get(command, "part"), &added, error) ||
        !insert_particle(world, &added, error))
        return NULL;
    return json_pack("{s:s, s:I}", "op", "remove", "part", (json_int_t)added.state.id);
}

static json_t *take_away(cairn_world *world, const json_t *command, cairn_error *error) {
    particle *target = find_target(world, command, error);
    if (!target)
        return NULL;
    json_t *inverse = json_pack("{s:s, s:o}", "op", "add", "part", write_particle(target));
    remove_particle(world, target);
    return inverse;
}

static json_t *set(cairn_world *world, const json_t *command, cairn_error *error) {
    particle *target = find_target(world, command, error);
    if (!target)
        return NULL;
    const particle before = *target;
    particle after = before;
    remove_particle(world, target);
    if (!read_particle(json_object_get(command, "values"), &after, error) ||
        !insert_particle(world, &after, error))
        return NULL;
    return json_pack("{s:s, s:[{s:s, s:I}, {s:s, s:o}]}", "op", "group", "commands", "op", "remove",
                     "part", (json_int_t)after.state.id, "op", "add", "part",
                     write_particle(&before));
}

static json_t *perform(cairn_world *world, const json_t *command, cairn_error *error);

static json_t *group(cairn_world *world, const json_t *command, cairn_error *error) {
    const json_t *commands = json_object_get(command, "commands");
    json_t *inverses = json_array();
    for (size_t i = 0; i < json_array_size(commands); i++) {
        json_t *inverse = perform(world, json_array_get(commands, i), error);
        if (json_array_insert_new(inverses, 0, inverse) != 0) {
            json_decref(inverses);
            return NULL;
        }
    }
    return json_pack("{s:s, s:o}", "op", "group", "commands", inverses);
}

static json_t *perform(cairn_world *world, const json_t *command, cairn_error *error) {
    static const struct {
        const char *name;
        json_t *(*run)(cairn_world *world, const json_t *command, cairn_error *error);
    } operations[] = {{"add", add}, {"remove", take_away}, {"set", set}, {"group", group}};
    const char *name = json_string_value(json_object_get(command, "op"));
    for (size_t i = 0; name && i < sizeof operations / sizeof *operations; i++)
        if (!strcmp(name, operations[i].name))
            return operations[i].run(world, command, error);
    refuse(error, "this plugin's commands are add, remove, set and group");
    return NULL;
}

/* It works on a copy: the simplest way to apply a command wholly or not at all. */
bool apply_command(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                   cairn_error *error) {
    const cairn_host *host = world->host;
    cairn_world copy = *world;
    copy.capacity = world->status.part_count + 1;
    copy.particles = host->allocate(host, copy.capacity * sizeof(particle));
    refuse(error, "out of memory"); /* unless a later failure says otherwise */
    if (!copy.particles)
        return false;
    for (size_t i = 0; i < world->status.part_count; i++)
        copy.particles[i] = world->particles[i];

    json_t *parsed = parse_json(command, error);
    json_t *undoing = parsed ? perform(&copy, parsed, error) : NULL;
    const bool done = undoing && (!inverse || emit_json(json_incref(undoing), inverse, error));
    json_decref(undoing);
    json_decref(parsed);
    host->release(host, done ? world->particles : copy.particles);
    copy.status.revision++;
    if (done)
        *world = copy;
    return done;
}
