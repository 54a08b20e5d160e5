#include "prepare/plan.h"

#include "prepare/environment.h"

/* These follow what the frame has, not what is in view, so moving the camera builds no pipeline. */
static uint32_t shared_features(const frame_plan *plan) {
    const quality_preset *preset = plan->preset;
    uint32_t taps = environment_has_shadows(plan->frame) ? preset->shadow_taps : 0;
    uint32_t features =
        preset->cascades << FEATURE_CASCADES_SHIFT | taps << FEATURE_SHADOW_TAPS_SHIFT;
    features |= preset->relays_uniforms ? FEATURE_RELAY : 0;
    features |= plan->frame->light_count ? FEATURE_LIGHTS : 0;
    features |= plan->frame->light_count > 32 ? FEATURE_MANY_LIGHTS : 0;
    features |= environment_has_water(plan->frame) ? FEATURE_WATER : 0;
    features |= plan->view.orthographic ? FEATURE_ORTHOGRAPHIC : 0;
    return features;
}

static stream_slice upload(frame_plan *plan, const void *data, size_t size) {
    stream_slice slice = submissions_stream(plan->resources->submissions, size);
    if (slice.data)
        memcpy(slice.data, data, size);
    return slice;
}

static uint64_t count_visible_triangles(const byte_buffer *runs) {
    uint64_t count = 0;
    FOR_EACH_IN (draw_run, run, runs)
        if (run->views & SEEN_BY_CAMERA)
            count += (uint64_t)run->count * (run->mesh->index_count / 3);
    return count;
}

void plan_frame(frame_plan *plan) {
    plan->opaque.size = plan->transparent.size = plan->outlines.size = 0;
    plan->view = view_from(plan->frame);
    plan->features = shared_features(plan);
    caster_range casters = NO_CASTERS;
    plan_place_instances(plan, &casters);
    plan->cascades = cascades_fit(plan->frame, &plan->view, plan->preset, casters);
    plan_opaque(plan);
    plan_transparent(plan);
    plan_outlines(plan);
    plan->visible_triangles =
        count_visible_triangles(&plan->opaque) + count_visible_triangles(&plan->transparent);
    plan->outline_triangles = count_visible_triangles(&plan->outlines);
    plan_lines(plan);
    plan_upload_uniforms(plan);
}

void plan_upload_uniforms(frame_plan *plan) {
    sort_entry *order = plan_sort_space(plan, plan->frame->light_count);
    if (!order)
        return;
    struct light_uniforms lights = {0};
    plan->statistics->lights_drawn =
        lights_write_uniforms(plan->frame, &plan->view, order, &lights);
    plan->light_uniforms = upload(plan, &lights, sizeof lights);

    struct frame_uniforms uniforms = {0};
    view_write_uniforms(&plan->view, &uniforms);
    environment_write_uniforms(plan->frame, &plan->view, &uniforms);
    cascades_write_uniforms(&plan->cascades, plan->preset, &uniforms);
    plan->frame_uniforms = upload(plan, &uniforms, sizeof uniforms);
}

void plan_release(frame_plan *plan) {
    buffer_release(&plan->opaque);
    buffer_release(&plan->transparent);
    buffer_release(&plan->outlines);
    buffer_release(&plan->placed);
    buffer_release(&plan->order);
}
