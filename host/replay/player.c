#include "replay/player.h"

#include "formats/error.h"
#include "formats/list.h"

cairn_replay *player_open(const cairn_host *host, cairn_library *library, const replay_file *file,
                          cairn_error *error) {
    cairn_replay *self = calloc(1, sizeof *self);
    if (!self) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!cursor_open(&self->moment, file, error) ||
        !scenery_open(&self->scenery, host, &self->moment, error)) {
        player_close(self);
        return NULL;
    }
    stand_in_open(&self->world, &self->moment, host, library, &self->view);
    self->view.scene = self->scenery.scene;
    self->status =
        (cairn_replay_status){.size = sizeof self->status, .last = file->last, .view = &self->view};
    return self;
}

void player_close(cairn_replay *self) {
    if (!self)
        return;
    scenery_close(&self->scenery);
    stand_in_close(&self->world);
    cursor_close(&self->moment);
    free(self);
}

const cairn_replay_status *player_status(const cairn_replay *self) {
    return &self->status;
}

/* A bit for each kind of record that has a change between two counts of them. */
static uint32_t changed_kinds(const replay_file *file, size_t from, size_t to) {
    uint32_t kinds = 0;
    for (size_t index = from < to ? from : to; index < (from < to ? to : from); index++)
        kinds |= 1U << LIST_ITEMS(&file->changes, record_change)[index].kind;
    return kinds;
}

bool player_seek(cairn_replay *self, uint64_t moment, cairn_error *error) {
    const uint32_t of_physics = (1U << RECORD_ENTITY) - 1, unseen = 1U << RECORD_SECTION;
    replay_cursor *cursor = &self->moment;
    size_t applied = cursor->applied;
    if (!cursor_seek(cursor, moment < self->status.last ? moment : self->status.last, error))
        return false;
    bool done = scenery_follow(&self->scenery, cursor, error);
    if (!done && cursor_seek(cursor, self->status.now, NULL))
        scenery_follow(&self->scenery, cursor, &(cairn_error){{0}});
    uint32_t kinds = changed_kinds(cursor->file, applied, cursor->applied);
    stand_in_follow(&self->world, kinds & of_physics);
    self->view.generation += self->view.scene != self->scenery.scene;
    self->view.scene = self->scenery.scene;
    self->status.now = cursor->now;
    self->status.revision += (kinds & ~unseen) != 0;
    return done;
}

static bool advance(void *self, uint64_t step, cairn_error *error) {
    return player_seek(self, step, error);
}

footage player_footage(cairn_replay *self) {
    return (footage){&self->view, self->status.last, advance, self};
}
