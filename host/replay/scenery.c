/* A score or a colour may change in every step, and opening a scene takes as long as its resources
 * are large. So changes to entities and keys are applied as commands, and the scene is opened anew
 * only for others, or when a command is refused: as one is if it comes before the parent it needs.
 */
#include "replay/scenery.h"

#include "formats/command.h"
#include "formats/error.h"
#include "formats/list.h"
#include "formats/plugin.h"
#include "host.h"
#include "replay/text.h"

static bool apply(scenery *self, cairn_command command) {
    cairn_error refusal;
    return self->scenes->apply_command(self->scene, &command, NULL, NULL, &refusal);
}

/* A "set" merges components, so the entity is first stripped of all that it had. */
static bool replace_entity(scenery *self, arena *memory, const record_change *old,
                           cairn_value values) {
    cairn_value nulls;
    if (!json_read(memory, old->text, &nulls, NULL))
        return false;
    value_remove(memory, &nulls, "id");
    EDIT_EACH_VALUE (member, memory, &nulls)
        member->type = CAIRN_VALUE_NULL;
    const cairn_command both[] = {{CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, old->id, .values = nulls},
                                  {CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, old->id, .values = values}};
    return !memory->failed && apply(self, command_group(both, COUNT_OF(both)));
}

static bool change_entity(scenery *self, const record_change *old, const record_change *now) {
    cairn_entity_info entity;
    if (!now) /* it may have gone with its parent */
        return !self->scenes->read_entity(self->scene, old->id, &entity) ||
               apply(self, (cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_ENTITY, .id = old->id});
    arena memory = {0};
    cairn_value values;
    bool done =
        json_read(&memory, now->text, &values, NULL) &&
        (old ? replace_entity(self, &memory, old, values)
             : apply(self, (cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = values}));
    arena_release(&memory);
    return done;
}

static void list_keys(const scenery *self, const cairn_scene *holder, bool are_down,
                      command_list *commands) {
    byte_buffer keys = {.memory = &commands->memory};
    LIST_READ(&keys, cairn_held_key, self->scenes->read_player_keys, holder);
    FOR_EACH_IN (cairn_held_key, key, &keys) {
        cairn_command command = command_key(key->name, key->player, are_down ? key->amount : 0);
        command_list_add(commands, &command);
    }
}

/* Of the rest of the section, only the keys that are held are drawn. */
static bool change_keys(scenery *self, const record_change *now) {
    cairn_error refusal;
    cairn_scene *wanted = now ? self->scenes->open(self->host, now->text, &refusal) : NULL;
    if (!wanted)
        return false;
    command_list list = {0};
    list_keys(self, self->scene, false, &list);
    list_keys(self, wanted, true, &list);
    bool done = !list.memory.failed && apply(self, command_group(list.commands, list.count));
    arena_release(&list.memory);
    self->scenes->close(wanted);
    return done;
}

static bool change_record(scenery *self, const replay_cursor *moment, const record_change *change) {
    if (change->kind < RECORD_ENTITY || change->kind > RECORD_SCENE)
        return true;
    const record_change *old = self->shown[change->record];
    const record_change *now = cursor_record_at(moment, change->record);
    self->shown[change->record] = now;
    return old == now || (change->kind == RECORD_ENTITY && change_entity(self, old, now)) ||
           (change->kind == RECORD_SCENE && change_keys(self, now));
}

static bool apply_changes(scenery *self, const replay_cursor *moment) {
    const record_change *changes = LIST_ITEMS(&moment->file->changes, record_change);
    size_t first = self->applied < moment->applied ? self->applied : moment->applied;
    size_t end = self->applied + moment->applied - first;
    for (size_t index = first; index < end; index++)
        if (!change_record(self, moment, &changes[index]))
            return false;
    cairn_scene_status status = {.size = sizeof status};
    self->scenes->status(self->scene, &status);
    return status.entity_count == moment->counts[RECORD_ENTITY];
}

static bool open_anew(scenery *self, const replay_cursor *moment, cairn_error *error) {
    byte_buffer section = {0};
    cairn_scene *scene = text_write_scene(moment, &section, error)
                             ? self->scenes->open(self->host, buffer_bytes(&section), error)
                             : NULL;
    buffer_release(&section);
    if (!scene)
        return error_prefix(error, "the replay's scene");
    self->scenes->close(self->scene);
    self->scene = scene;
    const size_t *first = moment->file->first_record;
    for (size_t index = first[RECORD_ENTITY]; index < first[RECORD_SCENE + 1]; index++)
        self->shown[index] = cursor_record_at(moment, index);
    return true;
}

bool scenery_follow(scenery *self, const replay_cursor *moment, cairn_error *error) {
    bool can_apply = !self->is_spoiled && OFFERS(cairn_scenes, self->scenes, read_player_keys);
    bool done = (can_apply && apply_changes(self, moment)) || open_anew(self, moment, error);
    self->applied = moment->applied;
    self->is_spoiled = !done;
    return done;
}

bool scenery_open(scenery *self, const cairn_host *host, const replay_cursor *moment,
                  cairn_error *error) {
    size_t count = moment->file->first_record[RECORD_KIND_COUNT];
    *self = (scenery){.host = host,
                      .scenes = host_require(host, CAIRN_SCENE, error),
                      .shown = calloc(count + 1, sizeof(const record_change *)),
                      .is_spoiled = true};
    if (!self->scenes)
        return false;
    return self->shown ? scenery_follow(self, moment, error) : error_out_of_memory(error);
}

void scenery_close(scenery *self) {
    if (self->scene)
        self->scenes->close(self->scene);
    free(self->shown);
}
