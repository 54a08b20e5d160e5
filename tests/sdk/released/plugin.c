/* The physics table, and the one symbol that the host looks for. */
#include "particles.h"

#include <cairn/plugin.h>
#include <string.h>

static bool describe(const cairn_sink *json) {
    static const char text[] =
        "{\"settings\": [], \"constraints\": {}, \"forces\": {},"
        " \"shapes\": {\"point\": {\"properties\": []}},"
        " \"part\": [{\"name\": \"name\", \"type\": \"text\"},"
        "  {\"name\": \"position\", \"type\": \"point\", \"unit\": \"m\"},"
        "  {\"name\": \"velocity\", \"type\": \"vector\", \"unit\": \"m/s\"},"
        "  {\"name\": \"mass\", \"type\": \"number\", \"unit\": \"kg\", \"default\": 1}]}";
    return json->write(json->context, text, sizeof text - 1);
}

static void close_world(cairn_world *world) {
    json_decref(world->settings);
    world->host->release(world->host, world->particles);
    world->host->release(world->host, world);
}

static cairn_world *open_world(const cairn_host *host, const cairn_world_source *source,
                               cairn_error *error) {
    if (source->chunk_count) { /* another plugin's: the host then offers the world as text */
        refuse(error, "this plugin reads only world text");
        return NULL;
    }
    cairn_world *world = host->allocate(host, sizeof *world);
    if (!world) {
        refuse(error, "out of memory");
        return NULL;
    }
    *world = (cairn_world){.host = host,
                           .status = {.size = sizeof world->status, .rate = 60, .next_id = 1},
                           .gravity = {0, -9.81, 0},
                           .settings = json_object()};
    json_t *json = source->text.size ? parse_json(source->text, error) : NULL;
    const bool read = !source->text.size || (json && read_world(world, json, error));
    json_decref(json);
    if (read)
        return world;
    close_world(world);
    return NULL;
}

static bool write_text(cairn_world *world, const cairn_sink *text, cairn_error *error) {
    return emit_json(write_world(world), text, error);
}

static bool write_chunk(void *context, const void *data, size_t size) {
    const cairn_chunk_sink *chunks = context;
    cairn_chunk chunk = {.schema = 1,
                         .flags = CAIRN_CHUNK_REQUIRED,
                         .owner = CAIRN_PHYSICS_OWNER,
                         .content = {data, size}};
    memcpy(chunk.type, CAIRN_TEXT_CHUNK, sizeof chunk.type);
    return chunks->write(chunks->context, &chunk);
}

static bool save(cairn_world *world, const cairn_chunk_sink *chunks, cairn_error *error) {
    return emit_json(write_world(world), &(cairn_sink){(void *)chunks, write_chunk}, error);
}

/* The caller's struct may be older, and so shorter, than ours. */
static void read_status(const cairn_world *world, cairn_world_status *status) {
    const uint32_t size = status->size;
    memcpy(status, &world->status, size < sizeof *status ? size : sizeof *status);
    status->size = size;
    status->awake_bodies = world->status.part_count;
}

/* FNV-1a. */
static uint64_t hash(cairn_world *world) {
    uint64_t sum = 0xcbf29ce484222325;
    for (size_t i = 0; i < world->status.part_count; i++) {
        const uint8_t *bytes = (const uint8_t *)&world->particles[i].state;
        for (size_t at = offsetof(cairn_part_state, position);
             at < offsetof(cairn_part_state, mass); at++)
            sum = (sum ^ bytes[at]) * 0x100000001b3;
    }
    return sum;
}

static size_t list(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity) {
    const size_t count = kind == CAIRN_PART ? world->status.part_count : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        ids[i] = world->particles[i].state.id;
    return count;
}

static cairn_id find(const cairn_world *world, cairn_kind kind, const char *name) {
    const particle *found = kind == CAIRN_PART ? find_by_name(world, name) : NULL;
    return found ? found->state.id : 0;
}

static const char *name_of(const cairn_world *world, cairn_id id) {
    const particle *found = find_by_id(world, id);
    return found && found->name[0] ? found->name : NULL;
}

static bool inspect(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                    cairn_error *error) {
    if (kind >= CAIRN_SETTINGS)
        return emit_json(kind == CAIRN_SETTINGS ? json_incref(world->settings) : json_object(),
                         json, error);
    const particle *found = kind == CAIRN_PART ? find_by_id(world, id) : NULL;
    return found ? emit_json(write_particle(found), json, error) : refuse(error, "no such object");
}

static size_t read_parts(cairn_world *world, uint32_t motions, cairn_part_state *states,
                         size_t capacity) {
    const size_t count = motions & CAIRN_PART_DYNAMIC ? world->status.part_count : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        states[i] = world->particles[i].state;
    return count;
}

static bool read_part(const cairn_world *world, cairn_id id, cairn_part_state *state) {
    const particle *found = find_by_id(world, id);
    if (found)
        *state = found->state;
    return found != NULL;
}

static bool read_shape(cairn_world *world, uint64_t shape, cairn_shape_view *view) {
    (void)world, (void)shape;
    *view = (cairn_shape_view){.type = CAIRN_SHAPE_POINT};
    return true;
}

static size_t read_constraints(cairn_world *world, cairn_constraint_state *states,
                               size_t capacity) {
    (void)world, (void)states, (void)capacity;
    return 0;
}

static bool read_constraint(const cairn_world *world, cairn_id id, cairn_constraint_state *state) {
    (void)world, (void)id, (void)state;
    return false;
}

static const cairn_event *events(cairn_world *world, size_t *count) {
    (void)world;
    *count = 0;
    return NULL;
}

static const cairn_physics physics = {.size = sizeof physics,
                                      .describe = describe,
                                      .open = open_world,
                                      .close = close_world,
                                      .save = save,
                                      .write_text = write_text,
                                      .apply = apply_command,
                                      .step = step_world,
                                      .status = read_status,
                                      .hash = hash,
                                      .list = list,
                                      .find = find,
                                      .name = name_of,
                                      .inspect = inspect,
                                      .read_parts = read_parts,
                                      .read_part = read_part,
                                      .read_shape = read_shape,
                                      .read_constraints = read_constraints,
                                      .read_constraint = read_constraint,
                                      .events = events};

static const void *find_interface(const char *id) {
    return strcmp(id, CAIRN_PHYSICS) == 0 ? &physics : NULL;
}

const cairn_plugin cairn_plugin_entry = {.size = sizeof cairn_plugin_entry,
                                         .abi_version = CAIRN_ABI_VERSION,
                                         .kind = "physics",
                                         .name = "Particles",
                                         .version = "1.0",
                                         .find_interface = find_interface};
