/* Hands each command to whoever owns its subject.
 *
 * Physics cannot be rolled back bit for bit, since an inverse does not restore the solver's caches.
 * But the subjects are independent. So of a mixed group, all that is not physics is applied first,
 * and undone on a failure; then physics gets its share as one group, which it applies atomically;
 * and what keys set off, which cannot be undone, comes last.
 */
#include "formats/binary.h"
#include "formats/error.h"
#include "formats/hint.h"
#include "formats/json_slices.h"
#include "formats/text.h"
#include "host.h"
#include "simulation/sections.h"
#include "simulation/simulation.h"

#define GROUP_START "{\"op\": \"group\", \"commands\": ["
#define GROUP_END "]}"

enum { KEY_NAME_CAPACITY = 256 };

typedef enum subject { FOR_PHYSICS, FOR_SCENE, FOR_KEY, FOR_SECTION, FOR_GROUP } subject;

typedef struct transaction {
    cairn_simulation *simulation;
    /* The command with an empty group in place of all that is not physics, so that an error's
     * place is still true. */
    byte_buffer physics;
    bool has_physics;
    byte_buffer inverses; /* each followed by its size, to be read from the end */
    byte_buffer effects;  /* sized: what bindings ask of physics */
    byte_buffer keys;     /* sized: the key commands, for the scripts */
} transaction;

/* Whatever is malformed is for physics, which says what is wrong with it. */
static subject find_subject(cairn_bytes command) {
    cairn_bytes op = json_slice_member(command, "op");
    if (json_slice_equals(op, "key"))
        return FOR_KEY;
    if (json_slice_equals(op, "group")) {
        cairn_bytes list = json_slice_member(command, "commands");
        return list.size && *(const char *)list.data == '[' ? FOR_GROUP : FOR_PHYSICS;
    }
    for (json_slicer member = json_slice_object(command); json_slice_next(&member);) {
        if (json_slice_equals(member.key, "entity") || json_slice_equals(member.key, "resource"))
            return FOR_SCENE;
        if (json_slice_equals(member.key, "app"))
            return FOR_SECTION;
    }
    return FOR_PHYSICS;
}

static bool is_all_physics(cairn_bytes command) {
    subject owner = find_subject(command);
    if (owner != FOR_GROUP)
        return owner == FOR_PHYSICS;
    json_slicer member = json_slice_array(json_slice_member(command, "commands"));
    while (json_slice_next(&member))
        if (member.depth > JSON_NESTING_LIMIT || !is_all_physics(member.value))
            return false;
    return true;
}

/* `valid` ends with NULL. */
static bool check_keys(cairn_bytes command, const char *const *valid, cairn_error *error) {
    uint32_t seen = 0;
    for (json_slicer member = json_slice_object(command); json_slice_next(&member);) {
        size_t i = 0;
        while (valid[i] && !json_slice_equals(member.key, valid[i]))
            i++;
        if (!valid[i]) {
            char key[KEY_NAME_CAPACITY] = "";
            json_slice_string(member.key, key, sizeof key);
            return hint_refuse(&(word_hint){key, hint_nearest(key, valid, i), 0}, "key", error);
        }
        if (seen & 1u << i)
            return error_set(error, "duplicate key \"%s\"", valid[i]);
        seen |= 1u << i;
    }
    return true;
}

static bool apply_to_section(application *app, cairn_bytes command, byte_buffer *inverse,
                             cairn_error *error) {
    cairn_bytes op = json_slice_member(command, "op"), value = json_slice_member(command, "value");
    bool sets = json_slice_equals(op, "set");
    char name[SECTION_NAME_CAPACITY];
    if (!sets && !json_slice_equals(op, "remove"))
        return error_set(error, "op: a section takes \"set\" or \"remove\"");
    if (!check_keys(command, (const char *[]){"step", "op", "app", sets ? "value" : NULL, NULL},
                    error) ||
        !section_read_name(json_slice_member(command, "app"), name, error) ||
        !application_update_sections(app, error))
        return false;
    cairn_bytes old = section_get(&app->extras.sections, name);
    if (sets ? !value.data : !old.data)
        return sets ? error_set(error, "\"value\" is missing")
                    : error_set(error, "the world has no section \"%s\"", name);
    if (inverse && !section_write_command(name, old, inverse))
        return error_out_of_memory(error);
    byte_buffer content = {0};
    bool done = (!sets || section_decode(value, JSON_ONE_LINE, &content, error)) &&
                application_set_section(app, name, buffer_bytes(&content), error);
    buffer_release(&content);
    return done;
}

static bool add_sized(void *buffer, const void *data, size_t size) {
    put_sized(buffer, (cairn_bytes){data, size});
    return !((byte_buffer *)buffer)->failed;
}

static bool apply_to_scene(application *app, cairn_bytes command, byte_buffer *inverse,
                           byte_buffer *effects, cairn_error *error) {
    if (!application_need_scene(app, error))
        return false;
    app->scene_has_changed = true;
    cairn_sink inverse_sink = buffer_sink(inverse), effects_sink = {effects, add_sized};
    return app->scenes->apply(app->scene, command, inverse ? &inverse_sink : NULL,
                              effects ? &effects_sink : NULL, error);
}

static bool apply_to_application(transaction *change, subject owner, cairn_bytes command,
                                 cairn_error *error) {
    application *app = &change->simulation->app;
    byte_buffer *inverses = &change->inverses;
    size_t start = inverses->size;
    if (owner == FOR_KEY && !add_sized(&change->keys, command.data, command.size))
        return error_out_of_memory(error);
    if (!(owner == FOR_SECTION ? apply_to_section(app, command, inverses, error)
                               : apply_to_scene(app, command, inverses, &change->effects, error))) {
        inverses->size = start;
        return false;
    }
    size_t size = inverses->size - start;
    if (buffer_append(inverses, &size, sizeof size))
        return true;
    inverses->size = start;
    return error_out_of_memory(error);
}

static bool distribute(transaction *change, cairn_bytes command, cairn_error *error) {
    subject owner = find_subject(command);
    if (owner == FOR_PHYSICS) {
        change->has_physics = true;
        buffer_append(&change->physics, command.data, command.size);
        return true;
    }
    buffer_append_text(&change->physics, GROUP_START);
    if (owner == FOR_GROUP) {
        if (!check_keys(command, (const char *[]){"step", "op", "commands", NULL}, error))
            return false;
        json_slicer member = json_slice_array(json_slice_member(command, "commands"));
        for (size_t i = 0; json_slice_next(&member); i++) {
            buffer_append_text(&change->physics, i ? ", " : "");
            if (!distribute(change, member.value, error))
                return error_prefix(error, "commands[%zu]", i);
        }
    } else if (!apply_to_application(change, owner, command, error)) {
        return false;
    }
    buffer_append_text(&change->physics, GROUP_END);
    return true;
}

/* Takes the inverse that ends at `*end`, and moves that back. False past the first. */
static bool previous_inverse(const transaction *change, size_t *end, cairn_bytes *inverse) {
    if (!*end)
        return false;
    *end -= sizeof inverse->size;
    memcpy(&inverse->size, change->inverses.data + *end, sizeof inverse->size);
    *end -= inverse->size;
    inverse->data = change->inverses.data + *end;
    return true;
}

static void roll_back(const transaction *change) {
    application *app = &change->simulation->app;
    cairn_bytes inverse;
    cairn_error error;
    for (size_t end = change->inverses.size; previous_inverse(change, &end, &inverse);) {
        bool undone = find_subject(inverse) == FOR_SECTION
                          ? apply_to_section(app, inverse, NULL, &error)
                          : apply_to_scene(app, inverse, NULL, NULL, &error);
        if (!undone)
            host_log(app->host, CAIRN_LOG_ERROR, "a command that failed is not wholly undone: %s",
                     error.message);
    }
}

static bool write_all(const cairn_sink *sink, cairn_bytes bytes) {
    return sink->write(sink->context, bytes.data, bytes.size);
}

/* Writes all but the inverse of physics, and the end of the group. */
static bool start_inverse(const transaction *change, bool is_group, const cairn_sink *sink) {
    bool done = !is_group || write_all(sink, text_bytes(GROUP_START));
    cairn_bytes inverse;
    for (size_t end = change->inverses.size; done && previous_inverse(change, &end, &inverse);)
        done = write_all(sink, inverse) &&
               (!(end || change->has_physics) || write_all(sink, text_bytes(", ")));
    return done;
}

static bool apply_to_physics(const transaction *change, bool is_group, const cairn_sink *inverse,
                             cairn_error *error) {
    const cairn_simulation_view *view = &change->simulation->view;
    if (change->physics.failed || (inverse && !start_inverse(change, is_group, inverse)))
        return error_out_of_memory(error);
    if (change->has_physics &&
        !view->physics->apply(view->world, buffer_bytes(&change->physics), inverse, error))
        return false;
    if (inverse && is_group && !write_all(inverse, text_bytes(GROUP_END)))
        host_log(change->simulation->host, CAIRN_LOG_ERROR, "no memory is left to undo a command");
    return true;
}

static bool pass_key_to_scripts(const application *app, cairn_bytes command, cairn_error *error) {
    char name[KEY_NAME_CAPACITY];
    bool is_down = !text_equals(json_slice_member(command, "down"), "false");
    return !app->scripts ||
           !json_slice_string(json_slice_member(command, "key"), name, sizeof name) ||
           app->script->key(app->scripts, name, is_down, error);
}

static void follow_through(const transaction *change) {
    cairn_simulation *simulation = change->simulation;
    const cairn_simulation_view *view = &simulation->view;
    cairn_error error;
    for (byte_reader effects = reader_over(buffer_bytes(&change->effects));
         reader_remaining(&effects);)
        if (!view->physics->apply(view->world, take_sized(&effects), NULL, &error))
            application_warn_of_binding(&simulation->app, error.message);
    bool done = application_update_scripts(&simulation->app, &error);
    for (byte_reader keys = reader_over(buffer_bytes(&change->keys));
         done && reader_remaining(&keys);)
        done = pass_key_to_scripts(&simulation->app, take_sized(&keys), &error);
    if (!done)
        host_log(simulation->host, CAIRN_LOG_ERROR, "scripts: %s", error.message);
}

bool simulation_route(cairn_simulation *simulation, cairn_bytes command, const cairn_sink *inverse,
                      cairn_error *error) {
    if (is_all_physics(command))
        return simulation->view.physics->apply(simulation->view.world, command, inverse, error);
    transaction change = {.simulation = simulation};
    bool done = json_check(command, error) && distribute(&change, command, error) &&
                apply_to_physics(&change, find_subject(command) == FOR_GROUP, inverse, error);
    if (done)
        follow_through(&change);
    else
        roll_back(&change);
    simulation_publish(simulation);
    buffer_release(&change.physics);
    buffer_release(&change.inverses);
    buffer_release(&change.effects);
    buffer_release(&change.keys);
    return done;
}
