#include "replay/stand_in.h"

#include "formats/error.h"
#include "formats/list.h"
#include "replay/text.h"
#include "swap/handover.h"
#include "swap/library.h"

#include <inttypes.h>
#include <xxhash.h>

static const replay_cursor *moment_of(const cairn_world *world) {
    return ((const stand_in *)world)->moment;
}

/* Shapes */

typedef struct known_shape {
    uint64_t key;
    bool is_readable;
    cairn_shape_view view;
} known_shape;

static bool copy_geometry(stand_in *self, cairn_shape_view *view) {
    view->vertices = (const void *)arena_copy(
        &self->geometry, (cairn_bytes){view->vertices, 3 * sizeof(float) * view->vertex_count});
    view->triangles = (const void *)arena_copy(
        &self->geometry,
        (cairn_bytes){view->triangles, 3 * sizeof(uint32_t) * view->triangle_count});
    return !self->geometry.failed;
}

/* Physics makes the geometry, in a world of that one part, and so also checks it. */
static bool make_geometry(stand_in *self, cairn_bytes shape, cairn_shape_view *view) {
    const cairn_physics *physics = self->library->physics;
    byte_buffer text = {0};
    buffer_append_text(&text, "{\"cairn\": 1, \"parts\": [{\"layer\": \"terrain\", \"shape\": ");
    buffer_append(&text, shape.data, shape.size);
    buffer_append_text(&text, "}]}");
    cairn_error refusal;
    cairn_world *world = text.failed ? NULL
                                     : handover_open(self->host, physics, buffer_bytes(&text),
                                                     &(chunk_list){0}, CAIRN_SIMD_AUTO, &refusal);
    buffer_release(&text);
    if (!world)
        return false;
    cairn_part_state part;
    bool done = physics->read_parts(world, CAIRN_PART_ANY_MOTION, &part, 1) &&
                physics->read_shape(world, part.shape, view) && copy_geometry(self, view);
    physics->close(world);
    return done;
}

static bool read_shape(cairn_world *world, uint64_t key, cairn_shape_view *view) {
    stand_in *self = (stand_in *)world;
    size_t place = LIST_COUNT(&self->shapes, known_shape);
    const known_shape *known = find_id(self->shapes.data, place, sizeof *known, key);
    if (!known) {
        known_shape made = {.key = key};
        cairn_bytes text = cursor_shape_text(self->moment, key);
        made.is_readable = text.size && make_geometry(self, text, &made.view);
        if (!text.size || !LIST_ADD(&self->shapes, made))
            return false;
        known_shape *shapes = LIST_ITEMS(&self->shapes, known_shape);
        for (; place && shapes[place - 1].key > key; place--)
            shapes[place] = shapes[place - 1];
        shapes[place] = made;
        known = &shapes[place];
    }
    *view = known->view;
    return known->is_readable;
}

/* Objects */

static size_t list(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity) {
    if (kind > CAIRN_FORCE)
        return 0;
    const replay_cursor *moment = moment_of(world);
    size_t count = moment->counts[kind];
    for (size_t filled = 0, index = 0; filled < capacity && filled < count; filled++)
        ids[filled] = cursor_next_record(moment, (record_kind)kind, &index)->id;
    return count;
}

static cairn_id find(const cairn_world *world, cairn_kind kind, const char *name) {
    const replay_cursor *moment = moment_of(world);
    const byte_buffer *keys = &moment->file->names;
    uint64_t hash = replay_file_hash_name((record_kind)kind, name);
    for (const change_key *key = replay_file_find_key(keys, hash);
         list_holds(keys, key) && key->hash == hash; key++) {
        const record_change *now = cursor_record_at(moment, key->change->record);
        if (now && now->kind == (record_kind)kind && now->name && !strcmp(now->name, name))
            return now->id;
    }
    return 0;
}

static const char *read_name(const cairn_world *world, cairn_id id) {
    for (record_kind kind = RECORD_PART; kind <= RECORD_FORCE; kind++) {
        const record_change *record = cursor_record(moment_of(world), kind, id);
        if (record)
            return record->name;
    }
    return NULL;
}

static bool inspect(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                    cairn_error *error) {
    const record_change *record =
        kind > CAIRN_SHAPES
            ? NULL
            : cursor_record(moment_of(world), (record_kind)kind, kind > CAIRN_FORCE ? 0 : id);
    if (!record)
        return error_set(error, "the replay has no object %" PRIu64 " now", id);
    json_writer writer;
    json_writer_start(&writer, json, JSON_ONE_LINE);
    bool done = text_write_object(moment_of(world), record, &writer, error);
    return (json_writer_finish(&writer) || error_out_of_memory(error)) && done;
}

/* States */

static void read_status(const cairn_world *world, cairn_world_status *status) {
    const stand_in *self = (const stand_in *)world;
    const replay_cursor *moment = self->moment;
    cairn_world_status whole = {.size = status->size,
                                .step = moment->state.step,
                                .time = moment->state.time,
                                .rate = moment->state.rate,
                                .part_count = moment->counts[RECORD_PART],
                                .constraint_count = moment->counts[RECORD_CONSTRAINT],
                                .force_count = moment->counts[RECORD_FORCE],
                                .next_id = moment->state.next_id,
                                .revision = self->revision,
                                .static_revision = self->static_revision};
    memcpy(status, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
}

static uint64_t read_hash(cairn_world *world) {
    return moment_of(world)->state.hash;
}

static size_t read_parts(cairn_world *world, uint32_t motions, cairn_part_state *states,
                         size_t capacity) {
    size_t count = 0;
    FOR_EACH_IN (cairn_part_state, part, &moment_of(world)->state.parts) {
        if (!(part->flags & motions & CAIRN_PART_ANY_MOTION))
            continue;
        if (count < capacity)
            states[count] = *part;
        count++;
    }
    return count;
}

static bool read_part(const cairn_world *world, cairn_id id, cairn_part_state *state) {
    const cairn_part_state *found = world_state_part(&moment_of(world)->state, id);
    if (found)
        *state = *found;
    return found;
}

static size_t read_constraints(cairn_world *world, cairn_constraint_state *states,
                               size_t capacity) {
    const byte_buffer *all = &moment_of(world)->state.constraints;
    size_t count = LIST_COUNT(all, cairn_constraint_state);
    for (size_t index = 0; index < count && index < capacity; index++)
        states[index] = LIST_ITEMS(all, cairn_constraint_state)[index];
    return count;
}

static bool read_constraint(const cairn_world *world, cairn_id id, cairn_constraint_state *state) {
    const cairn_constraint_state *found = world_state_constraint(&moment_of(world)->state, id);
    if (found)
        *state = *found;
    return found;
}

static bool read_detail(const cairn_world *world, cairn_id id, cairn_constraint_detail *detail) {
    const world_state *state = &moment_of(world)->state;
    const cairn_constraint_state *joint = world_state_constraint(state, id);
    if (!joint)
        return false;
    cairn_constraint_detail whole = *world_state_detail(state, joint);
    whole.size = detail->size;
    memcpy(detail, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
    return true;
}

static const cairn_event *read_events(cairn_world *world, size_t *count) {
    const strikes *kept = &moment_of(world)->state.strikes;
    *count = kept->count;
    return kept->events;
}

/* The library's other tables would take the stand-in for a world of their own. */
static const void *find_no_interface(const char *id) {
    (void)id;
    return NULL;
}

void stand_in_follow(stand_in *self, bool records_have_changed) {
    uint64_t hash = 0;
    FOR_EACH_IN (cairn_part_state, part, &self->moment->state.parts)
        if (part->flags & CAIRN_PART_STATIC)
            hash = XXH3_64bits_withSeed(part, sizeof *part, hash);
    self->revision += records_have_changed || hash != self->static_hash;
    self->static_revision += hash != self->static_hash;
    self->static_hash = hash;
}

void stand_in_open(stand_in *self, const replay_cursor *moment, const cairn_host *host,
                   cairn_library *library, cairn_simulation_view *view) {
    const cairn_plugin *real = library->file.plugin;
    library_hold(library);
    *self = (stand_in){.moment = moment,
                       .host = host,
                       .library = library,
                       .physics = {.size = sizeof self->physics,
                                   .describe = library->physics->describe,
                                   .status = read_status,
                                   .hash = read_hash,
                                   .list = list,
                                   .find = find,
                                   .name = read_name,
                                   .inspect = inspect,
                                   .read_parts = read_parts,
                                   .read_part = read_part,
                                   .read_shape = read_shape,
                                   .read_constraints = read_constraints,
                                   .read_constraint = read_constraint,
                                   .events = read_events,
                                   .read_constraint_detail = read_detail},
                       .plugin = {sizeof self->plugin, CAIRN_ABI_VERSION, real->kind, real->name,
                                  real->version, find_no_interface}};
    *view = (cairn_simulation_view){.size = sizeof *view,
                                    .physics = &self->physics,
                                    .world = (cairn_world *)self,
                                    .library = library,
                                    .plugin = &self->plugin,
                                    .library_path = library->source.origin,
                                    .library_hash = library->source.hash};
    stand_in_follow(self, true);
}

void stand_in_close(stand_in *self) {
    buffer_release(&self->shapes);
    arena_release(&self->geometry);
    library_drop(self->library);
}
