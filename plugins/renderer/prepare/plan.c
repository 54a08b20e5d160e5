#include "prepare/plan.h"

#include "prepare/environment.h"
#include "prepare/lights.h"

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
    return features;
}

static bool upload(frame_plan *plan, const void *data, size_t size, stream_slice *slice) {
    *slice = submissions_stream(plan->resources->submissions, size);
    return slice->data && memcpy(slice->data, data, size);
}

static bool plan_uniforms(frame_plan *plan) {
    struct frame_uniforms uniforms = {0};
    view_write_uniforms(&plan->view, &uniforms);
    environment_write_uniforms(plan->frame, &plan->view, &uniforms);
    cascades_write_uniforms(&plan->cascades, plan->preset, &uniforms);
    return upload(plan, &uniforms, sizeof uniforms, &plan->frame_uniforms);
}

static bool plan_lights(frame_plan *plan) {
    sort_entry *order = plan_sort_space(plan, plan->frame->light_count);
    if (!order) {
        return false;
    }
    struct light_uniforms uniforms = {0};
    plan->statistics->lights_drawn =
        lights_write_uniforms(plan->frame, &plan->view, order, &uniforms);
    return upload(plan, &uniforms, sizeof uniforms, &plan->light_uniforms);
}

static uint64_t count_visible_triangles(const list *runs) {
    const draw_run *all = runs->items;
    uint64_t count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        if (all[i].views & SEEN_BY_CAMERA) {
            count += (uint64_t)all[i].count * (all[i].mesh->index_count / 3);
        }
    }
    return count;
}

bool plan_frame(frame_plan *plan) {
    plan->opaque.count = plan->transparent.count = plan->outlines.count = 0;
    plan->view = view_from(plan->frame);
    plan->features = shared_features(plan);
    caster_range casters = NO_CASTERS;
    if (!plan_place_instances(plan, &casters)) {
        return false;
    }
    plan->cascades = cascades_fit(plan->frame, &plan->view, plan->preset, casters);
    if (!plan_opaque(plan) || !plan_transparent(plan) || !plan_outlines(plan)) {
        return false;
    }
    plan->visible_triangles =
        count_visible_triangles(&plan->opaque) + count_visible_triangles(&plan->transparent);
    plan->outline_triangles = count_visible_triangles(&plan->outlines);
    return plan_lines(plan) && plan_upload_uniforms(plan);
}

bool plan_upload_uniforms(frame_plan *plan) {
    return plan_lights(plan) && plan_uniforms(plan);
}

void plan_release(frame_plan *plan, const render_context *context) {
    list_release(context, &plan->opaque);
    list_release(context, &plan->transparent);
    list_release(context, &plan->outlines);
    list_release(context, &plan->placed);
    list_release(context, &plan->order);
}
