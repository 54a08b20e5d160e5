/* The 3D view. Each shader tone-maps its own pixel, so samples are averaged as they will be seen,
 * and no pass over a high-range image is needed. */
#include "passes/recorder.h"

#define OUTLINE_WIDTH 2.0f /* pixels */
#define WIDEST_OUTLINE 16.0f
#define SILHOUETTE_DEPTH 1.0f /* the near plane, */
#define OUTLINE_DEPTH 0.999f  /* and just behind it */

static bool is_double_sided(const draw_run *run) {
    return run->material->flags & CAIRN_MATERIAL_DOUBLE_SIDED;
}

static void record_solid_runs(recorder *record, const list *runs, program_id id) {
    const render_material *bound = NULL;
    draw_run run;
    for (size_t cursor = 0; runs_next(runs, SEEN_BY_CAMERA, &cursor, &run);) {
        if (run.material != bound &&
            !recorder_use(record, id, recorder_bind_material(record, run.material))) {
            return;
        }
        bound = run.material;
        recorder_draw_meshes(record, &run,
                             is_double_sided(&run) ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    }
}

static void record_glass(recorder *record, const draw_run *run) {
    uint32_t features = recorder_bind_material(record, run->material) | FEATURE_BLENDED;
    if (recorder_use(record, PROGRAM_TRANSPARENT, features)) {
        if (is_double_sided(run)) {
            recorder_draw_meshes(record, run, VK_CULL_MODE_FRONT_BIT);
        }
        recorder_draw_meshes(record, run, VK_CULL_MODE_BACK_BIT);
    }
}

static void record_particles(recorder *record, const draw_run *run) {
    recorder_bind_texture(record, BINDING_COLOR, run->texture);
    if (recorder_use(record, PROGRAM_PARTICLES, run->texture ? FEATURE_COLOR_MAP : 0)) {
        recorder_draw_squares(record, run);
    }
}

static void record_transparent(recorder *record) {
    const draw_run *runs = record->plan->transparent.items;
    for (size_t i = 0; i < record->plan->transparent.count; i++) {
        switch (runs[i].kind) {
        case RUN_MESHES:
            record_glass(record, &runs[i]);
            break;
        case RUN_PARTICLES:
            record_particles(record, &runs[i]);
            break;
        case RUN_WATER:
            record_water(record);
            break;
        }
    }
}

static void record_lines(recorder *record, const draw_run *run, program_id id) {
    if (run->count && recorder_use(record, id, 0)) {
        recorder_draw_squares(record, run);
    }
}

/* The silhouette goes into the depth buffer at the near plane. Copies of it, shifted each way and
 * just behind, then show only where they stick out. The viewport does both. */
static void record_outlines(recorder *record) {
    static const float shifts[][2] = {{1, 0},       {-1, 0},       {0, 1},        {0, -1},
                                      {0.7f, 0.7f}, {-0.7f, 0.7f}, {0.7f, -0.7f}, {-0.7f, -0.7f}};
    const frame_plan *plan = record->plan;
    if (!plan->outlines.count) {
        return;
    }
    float width = (float)plan->view.area.width, height = (float)plan->view.area.height;
    float reach = lesser(OUTLINE_WIDTH * plan->view.pixel_scale, WIDEST_OUTLINE);
    recorder_set_viewport(record,
                          (VkViewport){0, 0, width, height, SILHOUETTE_DEPTH, SILHOUETTE_DEPTH});
    record_solid_runs(record, &plan->outlines, PROGRAM_SILHOUETTE);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        recorder_set_viewport(record, (VkViewport){shifts[i][0] * reach, shifts[i][1] * reach,
                                                   width, height, OUTLINE_DEPTH, OUTLINE_DEPTH});
        record_solid_runs(record, &plan->outlines, PROGRAM_OPAQUE);
    }
    recorder_set_viewport(record, (VkViewport){0, 0, width, height, 0, 1});
}

void record_scene(recorder *record) {
    const frame_plan *plan = record->plan;
    render_targets *targets = record->targets;
    bool multisampled = plan->preset->samples > 1;
    recorder_begin_pass(
        record, (pass_attachments){.color = multisampled ? &targets->multisampled : &targets->scene,
                                   .resolved = multisampled ? &targets->scene : NULL,
                                   .depth = &targets->depth,
                                   .samples = plan->preset->samples});
    record_solid_runs(record, &plan->opaque, PROGRAM_OPAQUE);
    record_planes(record);
    record_sky(record);
    record_transparent(record);
    record_lines(record, &plan->lines, PROGRAM_LINES);
    record_outlines(record);
    record_lines(record, &plan->lines_on_top, PROGRAM_LINES_ON_TOP);
    recorder_end_pass(record);
}
