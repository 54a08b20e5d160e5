#include "readout.h"

#include "dynamics/dynamics.h"
#include "model/objects.h"

#include <string.h>
#include <xxhash.h>

/* One call's arguments and results. */
typedef struct request {
    cairn_world *world;
    cairn_kind kind;
    uint32_t motions, slot;
    uint64_t key; /* a hash or an id */
    void *output;
    size_t capacity, count;
} request;

/* Reading may refresh derived state. No caller can observe that, so the ABI passes some of these
 * worlds as const. A world that has run out of memory reads as empty. */
static request serve(const cairn_world *world, void (*work)(void *context), request request) {
    request.world = (cairn_world *)world;
    if (!world_enter(request.world, work, &request, NULL))
        request.count = 0;
    return request;
}

/* For work on one object, which is given its slot. False if there is no such object. */
static bool serve_object(const cairn_world *world, void (*work)(void *context), cairn_kind kind,
                         cairn_id id, void *output) {
    uint32_t slot = world->spent ? NONE : world_slot(world, kind, id);
    request request = {.world = (cairn_world *)world, .slot = slot, .output = output};
    return slot != NONE && world_enter(request.world, work, &request, NULL);
}

static void fill_status(void *context) {
    request *request = context;
    cairn_world *world = request->world;
    const model *model = &world->model;
    *(cairn_world_status *)request->output =
        (cairn_world_status){.step = model->step,
                             .time = model_time_at(model, model->step),
                             .rate = model->settings.rate,
                             .part_count = object_count(model, CAIRN_PART),
                             .constraint_count = object_count(model, CAIRN_CONSTRAINT),
                             .force_count = object_count(model, CAIRN_FORCE),
                             .awake_bodies = dynamics_awake_bodies(world),
                             .next_id = model->next_id,
                             .revision = world->revision,
                             .static_revision = world->static_revision};
    dynamics_read_failures(world, request->output);
}

void readout_status(const cairn_world *world, cairn_world_status *status) {
    cairn_world_status whole = {0};
    serve(world, fill_status, (request){.output = &whole});
    whole.size = status->size;
    memcpy(status, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
}

_Static_assert(sizeof(part_motion) == sizeof(double[3]) + sizeof(float[10]),
               "it has no padding to hash");

static uint64_t hash_parts(cairn_world *world, roster_list parts, bool statics, uint64_t hash) {
    FOR_EACH (entry, parts) {
        const part *part = &world->model.parts.items[entry->slot];
        if ((part->motion_type == MOTION_STATIC) != statics)
            continue;
        part_motion motion = statics ? part->motion : dynamics_part_motion(world, entry->slot);
        hash = XXH3_64bits_withSeed(&motion, sizeof motion, hash);
    }
    return hash;
}

static void compute_hash(void *context) {
    request *request = context;
    cairn_world *world = request->world;
    if (world->static_hash.revision != world->static_revision + 1) {
        world->static_hash.value = hash_parts(world, objects_in_order(world, CAIRN_PART), true, 0);
        world->static_hash.revision = world->static_revision + 1;
    }
    request->key = hash_parts(world, roster_read(&world->heap, &world->model.moving_parts), false,
                              world->static_hash.value);
}

uint64_t readout_hash(cairn_world *world) {
    return serve(world, compute_hash, (request){0}).key;
}

static bool has_objects(cairn_kind kind) {
    return (unsigned)kind <= CAIRN_FORCE;
}

static void fill_ids(void *context) {
    request *request = context;
    roster_list order = objects_in_order(request->world, request->kind);
    for (size_t i = 0; i < order.count && i < request->capacity; i++)
        ((cairn_id *)request->output)[i] = order.items[i].id;
    request->count = order.count;
}

size_t readout_list(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity) {
    if (!has_objects(kind))
        return 0;
    return serve(world, fill_ids, (request){.kind = kind, .output = ids, .capacity = capacity})
        .count;
}

cairn_id readout_find(const cairn_world *world, cairn_kind kind, const char *name) {
    uint32_t slot =
        has_objects(kind) && name && !world->spent ? object_find(&world->model, kind, name) : NONE;
    return slot == NONE ? 0 : object_id(&world->model, kind, slot);
}

const char *readout_name(const cairn_world *world, cairn_id id) {
    cairn_kind kind;
    uint32_t slot = world->spent ? NONE : object_find_id(&world->model, id, &kind);
    return slot == NONE ? NULL : object_name(&world->model, kind, slot);
}

cairn_part_state readout_part_state(const cairn_world *world, uint32_t slot) {
    const part *part = &world->model.parts.items[slot];
    part_motion motion = dynamics_part_motion(world, slot);
    cairn_part_state state = {.id = part->id,
                              .shape = part->shape->hash,
                              .mass = part->mass,
                              .flags = dynamics_part_flags(world, slot)};
    memcpy(state.position, &motion.pose.position, sizeof state.position);
    memcpy(state.rotation, &motion.pose.rotation, sizeof state.rotation);
    memcpy(state.velocity, &motion.velocity, sizeof state.velocity);
    memcpy(state.spin, &motion.spin, sizeof state.spin);
    return state;
}

static void fill_parts(void *context) {
    request *request = context;
    cairn_world *world = request->world;
    dynamics_prepare(world);
    roster_list candidates = request->motions & CAIRN_PART_STATIC
                                 ? objects_in_order(world, CAIRN_PART)
                                 : roster_read(&world->heap, &world->model.moving_parts);
    FOR_EACH (entry, candidates) {
        if (!(dynamics_part_flags(world, entry->slot) & request->motions & CAIRN_PART_ANY_MOTION))
            continue;
        if (request->count < request->capacity)
            ((cairn_part_state *)request->output)[request->count] =
                readout_part_state(world, entry->slot);
        request->count++;
    }
}

size_t readout_parts(cairn_world *world, uint32_t motions, cairn_part_state *states,
                     size_t capacity) {
    return serve(world, fill_parts,
                 (request){.motions = motions, .output = states, .capacity = capacity})
        .count;
}

static void fill_part(void *context, heap *scratch) {
    (void)scratch;
    request *request = context;
    uint32_t slot = world_slot(request->world, CAIRN_PART, request->key);
    request->count = slot != NONE;
    if (slot != NONE)
        *(cairn_part_state *)request->output = readout_part_state(request->world, slot);
}

bool readout_part(const cairn_world *world, cairn_id id, cairn_part_state *state) {
    request request = {.world = (cairn_world *)world, .key = id, .output = state};
    return world_share(world, fill_part, &request) && request.count;
}

static void fill_shape(void *context) {
    request *request = context;
    const shape_library *library = &request->world->model.shapes;
    uint32_t slot = lookup_find(&library->by_hash, request->key);
    if (slot != NONE) {
        shape_view(&request->world->heap, library->shelf.items[slot].shape, request->output);
        request->count = 1;
    }
}

bool readout_shape(cairn_world *world, uint64_t shape, cairn_shape_view *view) {
    return serve(world, fill_shape, (request){.key = shape, .output = view}).count;
}

static cairn_constraint_state constraint_state(const cairn_world *world, uint32_t slot) {
    const model *model = &world->model;
    const constraint *constraint = &model->constraints.items[slot];
    cairn_kind ends = constraint->type == CONSTRAINT_GEAR ? CAIRN_CONSTRAINT : CAIRN_PART;
    const char *type = constraint_family.schemas[constraint->type]->name;
    cairn_constraint_state state = {0};
    dynamics_read_constraint(world, slot, &state);
    state.id = constraint->id;
    state.a = constraint->a == NONE ? 0 : object_id(model, ends, constraint->a);
    state.b = object_id(model, ends, constraint->b);
    memcpy(state.type, type, strnlen(type, sizeof state.type - 1));
    return state;
}

static void fill_constraints(void *context) {
    request *request = context;
    dynamics_catch_up(request->world);
    roster_list order = objects_in_order(request->world, CAIRN_CONSTRAINT);
    for (size_t i = 0; i < order.count && i < request->capacity; i++)
        ((cairn_constraint_state *)request->output)[i] =
            constraint_state(request->world, order.items[i].slot);
    request->count = order.count;
}

size_t readout_constraints(cairn_world *world, cairn_constraint_state *states, size_t capacity) {
    return serve(world, fill_constraints, (request){.output = states, .capacity = capacity}).count;
}

static void fill_constraint(void *context) {
    request *request = context;
    dynamics_catch_up(request->world);
    *(cairn_constraint_state *)request->output = constraint_state(request->world, request->slot);
}

bool readout_constraint(const cairn_world *world, cairn_id id, cairn_constraint_state *state) {
    return serve_object(world, fill_constraint, CAIRN_CONSTRAINT, id, state);
}

static void fill_constraint_detail(void *context) {
    request *request = context;
    dynamics_read_constraint_detail(request->world, request->slot, request->output);
}

bool readout_constraint_detail(const cairn_world *world, cairn_id id,
                               cairn_constraint_detail *detail) {
    cairn_constraint_detail whole = {.size = detail->size};
    if (!serve_object(world, fill_constraint_detail, CAIRN_CONSTRAINT, id, &whole))
        return false;
    memcpy(detail, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
    return true;
}

static void find_events(void *context) {
    request *request = context;
    request->output = (void *)dynamics_events(request->world, &request->count);
}

const cairn_event *readout_events(cairn_world *world, size_t *count) {
    request served = serve(world, find_events, (request){0});
    *count = served.count;
    return served.output;
}
