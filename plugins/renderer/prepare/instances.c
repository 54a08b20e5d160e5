/* Culls and sorts instances. One copy of each is uploaded, and serves the camera and every cascade:
 * sorting by the set of views that see it leaves each view a few long runs. */
#include "prepare/plan.h"

#define VIEWS_KEY_SHIFT 8

static bool casts_shadow(const render_material *material) {
    return !(material->flags & CAIRN_MATERIAL_NO_SHADOW);
}

static bool place(frame_plan *plan, const cairn_render_instance *instances, size_t count) {
    placed_instance *next =
        list_reserve(plan->resources->context, &plan->placed, sizeof *next, count);
    if (!next) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        next += instance_place(plan->resources, &instances[i], plan->view.eye, next);
    }
    plan->placed.count = (size_t)(next - (placed_instance *)plan->placed.items);
    return true;
}

static const render_batch *batch_at(const frame_plan *plan, uint32_t index) {
    static const render_batch empty;
    const render_batch *batch =
        handles_find(&plan->resources->batches, plan->frame->batches[index]);
    return batch ? batch : &empty;
}

static void measure_clusters(const frame_plan *plan, const render_batch *batch,
                             caster_range *casters) {
    const batch_cluster *clusters = batch->clusters.items;
    for (size_t i = 0; i < batch->clusters.count; i++) {
        if (casts_shadow(material_find(plan->resources, clusters[i].material))) {
            caster_range_add(casters, offset_between(plan->view.eye, clusters[i].centre),
                             clusters[i].radius);
        }
    }
}

bool plan_place_instances(frame_plan *plan, caster_range *casters) {
    plan->placed.count = 0;
    bool placed_all = place(plan, plan->frame->instances, plan->frame->instance_count);
    const placed_instance *placed = plan->placed.items;
    for (size_t i = 0; i < plan->placed.count; i++) {
        if (!placed[i].transparent && casts_shadow(placed[i].material)) {
            caster_range_add(casters, placed[i].centre, placed[i].radius);
        }
    }
    for (uint32_t i = 0; placed_all && i < plan->frame->batch_count; i++) {
        const render_batch *batch = batch_at(plan, i);
        measure_clusters(plan, batch, casters);
        placed_all = place(plan, batch->transparent.items, batch->transparent.count);
    }
    return placed_all;
}

/* Counts `count` instances as drawn or culled. */
static uint32_t find_views(frame_plan *plan, const render_material *material, vec3 centre,
                           float radius, uint32_t count) {
    uint32_t views = casts_shadow(material) ? cascades_touched(&plan->cascades, centre, radius) : 0;
    if (view_sees(&plan->view, centre, radius)) {
        plan->statistics->instances_drawn += count;
        return views | SEEN_BY_CAMERA;
    }
    plan->statistics->instances_culled += count;
    return views;
}

/* Grows by one for each doubling of the square: enough to draw roughly from front to back. */
static uint64_t coarse_distance(vec3 centre) {
    return sortable_bits(vec3_length_squared(centre)) >> 23 & 0xff;
}

static sort_entry entry_for(const placed_instance *placed, size_t index, uint32_t views) {
    return (sort_entry){instance_state_key(placed) | views << VIEWS_KEY_SHIFT |
                            coarse_distance(placed->centre),
                        (uint32_t)index};
}

static bool upload_sorted(frame_plan *plan, sort_entry *order, uint32_t count, list *runs) {
    sort_entries(order, count);
    stream_slice slice =
        submissions_stream(plan->resources->submissions, count * sizeof(packed_instance));
    const placed_instance *placed = plan->placed.items;
    packed_instance *packed = slice.data;
    for (uint32_t next = 0; packed && next < count;) {
        const placed_instance *leader = &placed[order[next].index];
        uint64_t key = order[next].key >> VIEWS_KEY_SHIFT;
        draw_run run = run_of_instance(leader, slice, next, key & 0xff);
        do {
            instance_pack(placed[order[next].index].source, &packed[next]);
        } while (++next < count && order[next].key >> VIEWS_KEY_SHIFT == key);
        run.count = next - run.first;
        if (!plan_add_run(plan, runs, &run)) {
            return false;
        }
    }
    return packed != NULL;
}

static bool plan_batch(frame_plan *plan, const render_batch *batch) {
    const batch_cluster *clusters = batch->clusters.items;
    for (size_t i = 0; i < batch->clusters.count; i++) {
        const batch_cluster *cluster = &clusters[i];
        draw_run run = {.buffer = batch->instances.handle,
                        .first = cluster->first,
                        .count = cluster->count,
                        .mesh = handles_find(&plan->resources->meshes, cluster->mesh),
                        .material = material_find(plan->resources, cluster->material),
                        .mirrored = cluster->mirrored};
        if (run.mesh) {
            vec3 centre = offset_between(plan->view.eye, cluster->centre);
            run.views = find_views(plan, run.material, centre, cluster->radius, cluster->count);
        }
        if (run.views && !plan_add_run(plan, &plan->opaque, &run)) {
            return false;
        }
    }
    return true;
}

bool plan_opaque(frame_plan *plan) {
    sort_entry *order = plan_sort_space(plan, plan->placed.count);
    if (!order) {
        return false;
    }
    const placed_instance *placed = plan->placed.items;
    uint32_t count = 0;
    for (size_t i = 0; i < plan->placed.count; i++) {
        const placed_instance *next = &placed[i];
        uint32_t views =
            next->transparent ? 0 : find_views(plan, next->material, next->centre, next->radius, 1);
        if (views) {
            order[count++] = entry_for(next, i, views);
        }
    }
    bool planned = upload_sorted(plan, order, count, &plan->opaque);
    for (uint32_t i = 0; planned && i < plan->frame->batch_count; i++) {
        planned = plan_batch(plan, batch_at(plan, i));
    }
    return planned;
}

/* Reuses the list of placed instances, so it comes after the other stages that read it. */
bool plan_outlines(frame_plan *plan) {
    static const render_material flat = {.flags =
                                             CAIRN_MATERIAL_UNLIT | CAIRN_MATERIAL_DOUBLE_SIDED};
    plan->placed.count = 0;
    sort_entry *order = plan_sort_space(plan, plan->frame->outline_count);
    if (!order || !place(plan, plan->frame->outlines, plan->frame->outline_count)) {
        return false;
    }
    placed_instance *placed = plan->placed.items;
    uint32_t count = 0;
    for (size_t i = 0; i < plan->placed.count; i++) {
        placed[i].material = &flat;
        if (view_sees(&plan->view, placed[i].centre, placed[i].radius)) {
            order[count++] = entry_for(&placed[i], i, SEEN_BY_CAMERA);
        }
    }
    return upload_sorted(plan, order, count, &plan->outlines);
}
