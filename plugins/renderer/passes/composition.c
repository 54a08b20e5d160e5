/* The whole frame: the 3D view in its rectangle, and the 2D lists over it. */
#include "passes/recorder.h"

static void record_view(recorder *record) {
    cairn_rectangle area = record->plan->view.area;
    recorder_set_viewport(record, area);
    recorder_set_scissor(record, area);
    recorder_bind_image(record, BINDING_COLOR, &record->targets->scene, SAMPLER_CLAMPED);
    if (recorder_use(record, PROGRAM_COMPOSE,
                     record->plan->preset->samples == 1 ? FEATURE_SMOOTH_EDGES : 0))
        recorder_draw_cover(record);
}

static bool command_is_sound(const cairn_draw_list *source, const cairn_draw_command *command) {
    if ((uint64_t)command->index_offset + command->index_count > source->index_count)
        return false;
    uint16_t highest = 0;
    for (uint32_t i = 0; i < command->index_count; i++) {
        uint16_t index = source->indices[command->index_offset + i];
        highest = index > highest ? index : highest;
    }
    return (uint64_t)command->vertex_offset + highest < source->vertex_count;
}

static cairn_rectangle clip_area(const frame_plan *plan, const float clip[4]) {
    int32_t edges[4];
    for (int i = 0; i < 4; i++) {
        float side = (float)(i % 2 ? plan->frame->height : plan->frame->width);
        edges[i] = (int32_t)lroundf(clamp(clip[i] * plan->view.pixel_scale, 0, side));
    }
    return (cairn_rectangle){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

static bool bind_geometry(recorder *record, const cairn_draw_list *source) {
    size_t vertex_bytes = source->vertex_count * sizeof *source->vertices;
    size_t index_bytes = source->index_count * sizeof *source->indices;
    stream_slice slice =
        submissions_stream(record->plan->resources->submissions, vertex_bytes + index_bytes);
    if (!slice.data)
        return false;
    memcpy(slice.data, source->vertices, vertex_bytes);
    memcpy((char *)slice.data + vertex_bytes, source->indices, index_bytes);
    record->device->vk.vkCmdBindVertexBuffers(record->commands, 0, 1, &slice.buffer, &slice.offset);
    record->device->vk.vkCmdBindIndexBuffer(record->commands, slice.buffer,
                                            slice.offset + vertex_bytes, VK_INDEX_TYPE_UINT16);
    return true;
}

static void record_draw_list(recorder *record, uint32_t index) {
    const frame_plan *plan = record->plan;
    const cairn_draw_list *source = &plan->frame->draw_lists[index];
    if (!source->vertex_count || !source->index_count || !bind_geometry(record, source))
        return;
    for (uint32_t i = 0; i < source->command_count; i++) {
        const cairn_draw_command *command = &source->commands[i];
        cairn_rectangle area = clip_area(plan, command->clip);
        if (!command->index_count || area.width <= 0 || area.height <= 0)
            continue;
        if (!command_is_sound(source, command)) {
            context_fail(plan->resources->context,
                         "command %u of draw list %u reaches past its vertices or indices", i,
                         index);
            continue;
        }
        recorder_set_scissor(record, area);
        recorder_bind_texture(record, BINDING_COLOR,
                              handles_find(&plan->resources->textures, command->texture));
        record->device->vk.vkCmdDrawIndexed(record->commands, command->index_count, 1,
                                            command->index_offset, (int32_t)command->vertex_offset,
                                            0);
        plan->statistics->draw_calls++;
    }
}

static void record_draw_lists(recorder *record) {
    const cairn_frame *frame = record->plan->frame;
    recorder_set_viewport(record,
                          (cairn_rectangle){0, 0, (int32_t)frame->width, (int32_t)frame->height});
    record->constants.pass[0] = 2 * record->plan->view.pixel_scale / (float)frame->width;
    record->constants.pass[1] = 2 * record->plan->view.pixel_scale / (float)frame->height;
    if (frame->draw_list_count && recorder_use(record, PROGRAM_INTERFACE, 0))
        for (uint32_t i = 0; i < frame->draw_list_count; i++)
            record_draw_list(record, i);
}

void record_composition(recorder *record) {
    render_targets *targets = record->targets;
    bool covered = memcmp(&targets->scene.extent, &targets->frame.extent, sizeof(VkExtent2D)) == 0;
    image_prepare(record->device, record->commands, &targets->scene, USE_SAMPLED);
    recorder_begin_pass(record,
                        (pass_attachments){.color = &targets->frame,
                                           .color_load = covered ? VK_ATTACHMENT_LOAD_OP_DONT_CARE
                                                                 : VK_ATTACHMENT_LOAD_OP_CLEAR});
    record_view(record);
    record_draw_lists(record);
    recorder_end_pass(record);
}
