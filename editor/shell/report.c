#include "shell/report.h"

#include "shell/shell.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>

enum { REPORTED_PARTS = 64, REPORTED_NOTICES = 32 };

static json_t *report_box(gui_box box) {
    return json_pack("[ffff]", box.x, box.y, box.width, box.height);
}

static json_t *report_point(const double at[3]) {
    return json_pack("[fff]", at[0], at[1], at[2]);
}

static json_t *report_widgets(void) {
    json_t *widgets = json_array();
    gui_landmark found;
    for (size_t i = 0; gui_read_landmark(i, &found); i++)
        json_array_append_new(widgets, json_pack("{ss ss so}", "path", found.path, "text",
                                                 found.text, "box", report_box(found.box)));
    return widgets;
}

static json_t *report_parts(const snapshot *moment) {
    json_t *positions = json_array();
    for (size_t i = 0; i < moment->part_count && i < REPORTED_PARTS; i++)
        json_array_append_new(positions, report_point(moment->parts[i].position));
    return positions;
}

static json_t *report_view(const shell *self) {
    cairn_render_camera eye = viewport_camera(self->viewport);
    return json_pack("{so so s[ffff] sf}", "box", report_box(self->view_box), "position",
                     report_point(eye.position), "rotation", eye.rotation[0], eye.rotation[1],
                     eye.rotation[2], eye.rotation[3], "fov", eye.fov);
}

static json_t *report_log(notices *kept) {
    json_t *messages = json_array();
    for (size_t i = kept->count > REPORTED_NOTICES ? kept->count - REPORTED_NOTICES : 0;
         i < kept->count; i++)
        json_array_append_new(messages, json_string(notices_at(kept, i)->entry.message));
    return messages;
}

static json_t *report_state(shell *self) {
    static const char *const states[] = {"stopped", "playing", "paused"};
    const snapshot *moment = shell_snapshot(self);
    const struct {
        const char *key;
        int64_t count;
    } counts[] = {
        {"frame", self->display.frames},
        {"widget_microseconds", (int64_t)(1e6 * self->widgets_seconds)},
        {"pointer_x", (int64_t)fmaxf(gui_pointer().x, -1)},
        {"pointer_y", (int64_t)fmaxf(gui_pointer().y, -1)},
        {"camera_moving", self->camera_moving},
        {"width", self->display.status.width},
        {"height", self->display.status.height},
        {"scale_percent", lroundf(gui_scaled(100))},
        {"step", moment->world.step},
        {"part_count", moment->world.part_count},
        {"constraint_count", moment->world.constraint_count},
        {"selected", self->document->selection.count},
        {"swaps", moment->library.swaps},
        {"dirty", moment->file.dirty},
    };
    json_t *state =
        json_pack("{ss ss ss so so so so}", "state", states[moment->run.state], "hash",
                  phrase_of("%016" PRIx64, moment->hash).text, "undo", moment->file.undo, "view",
                  report_view(self), "parts", report_parts(moment), "log",
                  report_log(&self->notices), "widgets", report_widgets());
    json_object_set_new(state, "title", json_string(self->display.title.text));
    json_object_set_new(state, "path", json_string(moment->file.path));
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(state, counts[i].key, json_integer(counts[i].count));
    return state;
}

void report_write(shell *self) {
    const snapshot *drawn = shell_snapshot(self);
    uint64_t serial = drawn->serial;
    bool playing = drawn->run.state == CAIRN_RUN_PLAYING;
    json_t *state = report_state(self);
    bool settled = document_settle(self->document, 0) && !self->stale &&
                   (playing || shell_snapshot(self)->serial == serial);
    self->stale |= !settled;
    json_object_set_new(state, "settled", json_integer(settled));

    /* The file is renamed into place, so that a reader never sees half of it. It need not survive a
     * crash, so it is not synced. */
    path_text draft;
    snprintf(draft.text, sizeof draft.text, "%s.new", self->report_path);
    if (json_dump_file(state, draft.text, JSON_COMPACT) || rename(draft.text, self->report_path))
        notices_report_once(self, "The file that CAIRN_EDITOR_REPORT names cannot be written.");
    json_decref(state);
}
