/* A batch is sorted by state and then along a Morton curve, so that a run of it is both one draw
 * call and one place. */
#include "resources/instances.h"
#include "support/sort.h"

#define CLUSTER_SIZE 32 /* instances */
#define MORTON_BITS 21  /* for each axis */

typedef struct batch_builder {
    double origin[3];
    placed_instance *placed;
    sort_entry *order;
    uint32_t count; /* of opaque instances */
} batch_builder;

static bool place_all(render_resources *resources, const cairn_render_instance *instances,
                      uint32_t count, batch_builder *builder, render_batch *batch) {
    for (uint32_t i = 0; i < count; i++) {
        if (!builder->count)
            memcpy(builder->origin, instances[i].position, sizeof builder->origin);
        placed_instance *placed = &builder->placed[builder->count];
        if (!instance_place(resources, &instances[i], builder->origin, placed))
            continue;
        if (!placed->transparent)
            builder->count++;
        else if (!context_append(resources->context, &batch->transparent, &instances[i],
                                 sizeof *instances))
            return false;
    }
    return true;
}

/* `place` is within the unit cube. */
static uint64_t morton_code(vec3 place) {
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)(clamp(vec3_at(place, axis), 0, 1) * ((1u << MORTON_BITS) - 1));
        for (int bit = 0; bit < MORTON_BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static void sort_by_state_and_place(batch_builder *builder) {
    vec3 low = builder->placed[0].centre, high = low;
    for (uint32_t i = 1; i < builder->count; i++) {
        low = vec3_min(low, builder->placed[i].centre);
        high = vec3_max(high, builder->placed[i].centre);
    }
    float side = positive_or(vec3_largest(vec3_sub(high, low)), 1);
    for (uint32_t i = 0; i < builder->count; i++) {
        vec3 place = vec3_scale(vec3_sub(builder->placed[i].centre, low), 1 / side);
        builder->order[i] = (sort_entry){morton_code(place), i};
    }
    sort_entries(builder->order, builder->count);
    for (uint32_t i = 0; i < builder->count; i++)
        builder->order[i].key = instance_state_key(&builder->placed[builder->order[i].index]);
    sort_entries(builder->order, builder->count);
}

static const placed_instance *in_order(const batch_builder *builder, uint32_t place) {
    return &builder->placed[builder->order[place].index];
}

/* A cluster's bounds are measured from its own first instance, since the whole batch may span more
 * than a float resolves. */
static void bound_cluster(const render_resources *resources, const batch_builder *builder,
                          batch_cluster *cluster) {
    const double *origin = in_order(builder, cluster->first)->source->position;
    placed_instance members[CLUSTER_SIZE] = {0};
    vec3 low = vec3_all(INFINITY), high = vec3_all(-INFINITY);
    for (uint32_t i = 0; i < cluster->count; i++) {
        instance_place(resources, in_order(builder, cluster->first + i)->source, origin,
                       &members[i]);
        low = vec3_min(low, members[i].centre);
        high = vec3_max(high, members[i].centre);
    }
    vec3 centre = vec3_scale(vec3_add(low, high), 0.5f);
    for (uint32_t i = 0; i < cluster->count; i++)
        cluster->radius =
            maximum(cluster->radius, vec3_distance(centre, members[i].centre) + members[i].radius);
    for (int axis = 0; axis < 3; axis++)
        cluster->centre[axis] = origin[axis] + vec3_at(centre, axis);
}

static bool form_clusters(render_resources *resources, const batch_builder *builder,
                          render_batch *batch) {
    for (uint32_t first = 0; first < builder->count;) {
        const placed_instance *leader = in_order(builder, first);
        batch_cluster *cluster =
            context_extend(resources->context, &batch->clusters, sizeof *cluster);
        if (!cluster)
            return false;
        *cluster = (batch_cluster){.mesh = leader->source->mesh,
                                   .material = leader->source->material,
                                   .mirrored = leader->mirrored,
                                   .first = first};
        while (first < builder->count && cluster->count < CLUSTER_SIZE &&
               instances_share_state(leader, in_order(builder, first))) {
            cluster->count++;
            first++;
        }
        bound_cluster(resources, builder, cluster);
    }
    return true;
}

static bool upload_opaque(render_resources *resources, batch_builder *builder,
                          render_batch *batch) {
    sort_by_state_and_place(builder);
    packed_instance *packed = submissions_upload(
        resources->submissions, builder->count * sizeof *packed, &batch->instances);
    for (uint32_t i = 0; packed && i < builder->count; i++)
        instance_pack(in_order(builder, i)->source, &packed[i]);
    return packed && form_clusters(resources, builder, batch);
}

void batch_release(gpu_submissions *submissions, void *released) {
    render_batch *batch = released;
    submissions_retire_buffer(submissions, &batch->instances);
    buffer_release(&batch->clusters);
    buffer_release(&batch->transparent);
}

cairn_batch batch_create(render_resources *resources, const cairn_render_instance *instances,
                         uint32_t count) {
    render_context *context = resources->context;
    size_t room = (size_t)count + 1;
    batch_builder builder = {.placed = context_allocate(context, room * sizeof(placed_instance)),
                             .order = context_allocate(context, 2 * room * sizeof(sort_entry))};
    render_batch batch = {0};
    cairn_batch handle = 0;
    if (builder.placed && builder.order &&
        place_all(resources, instances, count, &builder, &batch) &&
        (!builder.count || upload_opaque(resources, &builder, &batch)))
        handle = handles_add(&resources->batches, &batch, sizeof batch);
    else
        batch_release(resources->submissions, &batch);
    context_release(context, builder.placed);
    context_release(context, builder.order);
    return handle;
}
