#include "shell/exporting.h"

#include "document/showing.h"
#include "shell/shell.h"
#include "viewport/lens.h"
#include "widgets/controls.h"

#include <formats/array.h>
#include <math.h>

/* An export under way */

static void take_export(void *context, cairn_export *work) {
    exporting *state = context;
    state->work = work;
    state->is_busy = work != NULL;
}

static void start(shell *self, const char *path, const cairn_video *video) {
    self->exporting.is_busy = true;
    self->exporting.name = phrase_of("%s", path_name(path));
    document_export(self->document, path, video, take_export, &self->exporting);
}

static cairn_export_status status_of(const shell *self) {
    cairn_export_status status = {.size = sizeof status};
    self->tables.exports->status(self->exporting.work, &status);
    return status;
}

void exporting_close(shell *self) {
    if (self->exporting.work)
        self->tables.exports->close(self->exporting.work);
    take_export(&self->exporting, NULL);
}

void exporting_update(shell *self) {
    if (!self->exporting.work || !status_of(self).has_ended)
        return;
    exporting_close(self);
    self->stale = true;
}

void exporting_draw(shell *self, gui_box *room) {
    if (!self->exporting.work)
        return;
    cairn_export_status status = status_of(self);
    float padding = floorf(GAP), bar = gui_scaled(4);
    gui_box box = cut_bottom(room, gui_row_height() + bar + 3 * padding);
    cut_bottom(room, GAP);
    box.width = fminf(box.width, gui_scaled(360));
    gui_begin_area(&(gui_area){.id = "export",
                               .box = box,
                               .fill = with_alpha(GUI_BAR, 0xF0),
                               .padding = {2 * padding, padding},
                               .floating = true});
    control_label("progress", -control_button_width("Cancel") - GAP, GUI_TEXT,
                  phrase_of("%.0f%%  ·  %s %s", floor(100 * status.share),
                            status.is_drawing ? "Drawing" : "Recording", self->exporting.name.text)
                      .text);
    gui_same_line(GAP);
    if (control_button("Cancel"))
        self->tables.exports->cancel(self->exporting.work);
    box = box_inset(box, 2 * padding, padding);
    gui_box track = cut_bottom(&box, bar);
    gui_paint_box(track, GUI_HOVERED, ROUNDING);
    gui_paint_box(cut_left(&track, track.width * (float)status.share), GUI_ACCENT, ROUNDING);
    gui_end_area();
}

/* The log says why not. */
static bool can_start(const shell *self) {
    if (self->exporting.is_busy)
        host_log(self->tables.host, CAIRN_LOG_WARNING,
                 "%s is still being written. Wait for it, or cancel it.",
                 self->exporting.name.text);
    return !self->exporting.is_busy;
}

/* So that the time spent in a dialog is not recorded. A run that others share goes on. */
static void pause_own_run(shell *self) {
    if (!shell_snapshot(self)->room)
        runner_pause(self->document->runner);
}

/* Replays */

static void save_replay(shell *self, const request *asked) {
    start(self, asked->path, NULL);
}

void exporting_choose_replay(shell *self, const request *asked) {
    (void)asked;
    if (!can_start(self))
        return;
    pause_own_run(self);
    file_dialog_open(self, &(file_question){"Save a replay", "Save", CAIRN_REPLAY_EXTENSION,
                                            save_replay, .saving = true});
}

/* Videos */

typedef struct video_option {
    const char *label;
    double numbers[2];
    const char *extensions; /* of a format, its own first */
} video_option;

enum { FORMAT_MP4, FORMAT_WEBM, FORMAT_GIF };
static const video_option formats[] = {[FORMAT_MP4] = {"MP4", .extensions = ".mp4 .webm .gif"},
                                       [FORMAT_WEBM] = {"WebM", .extensions = ".webm .mp4 .gif"},
                                       [FORMAT_GIF] = {"GIF", .extensions = ".gif .mp4 .webm"}};
static const video_option sizes[] = {{"1280 × 720", {1280, 720}},
                                     {"1920 × 1080", {1920, 1080}},
                                     {"1080 × 1920, upright", {1080, 1920}},
                                     {"640 × 360", {640, 360}},
                                     {"320 × 180", {320, 180}}};
enum { GIF_RATES = 2 }; /* the first ones, since a GIF has at most 50 frames a second */
static const video_option rates[] = {
    {"30 a second", {30}}, {"25 a second", {25}}, {"60 a second", {60}}};
static const video_option speeds[] = {{"100%", {1}},  {"50%", {0.5}}, {"25%", {0.25}},
                                      {"10%", {0.1}}, {"200%", {2}},  {"400%", {4}}};

enum { WITH_SOUND, SILENT };
static const video_option sounds[] = {
    [WITH_SOUND] = {"What the camera hears"}, [SILENT] = {"None"}};

enum { FILM_THIS_VIEW, FILM_WORLD_CAMERA, FILM_FOLLOWING };
static const video_option cameras[] = {[FILM_THIS_VIEW] = {"This view"},
                                       [FILM_WORLD_CAMERA] = {"The world's camera"},
                                       [FILM_FOLLOWING] = {"This view, following the selection"}};

static const cairn_part_state *selected_part(const shell *self) {
    item active = self->document->selection.active;
    return active.kind == ITEM_PART ? snapshot_part(shell_snapshot(self), active.id) : NULL;
}

static void export_video(shell *self, const request *asked) {
    const video_choices *chosen = &self->exporting.choices;
    uint32_t quality = (uint32_t)self->preferences.quality;
    cairn_video video = {.size = sizeof video,
                         .width = (uint32_t)sizes[chosen->size].numbers[0],
                         .height = (uint32_t)sizes[chosen->size].numbers[1],
                         .fps = (uint32_t)*rates[chosen->rate].numbers,
                         .quality = quality == CAIRN_QUALITY_AUTO ? CAIRN_QUALITY_HIGH : quality,
                         .speed = *speeds[chosen->speed].numbers,
                         .has_camera = chosen->camera != FILM_WORLD_CAMERA,
                         .camera = viewport_camera(self->viewport),
                         .is_silent = chosen->sound == SILENT};
    if (video.has_camera) {
        lens view = viewport_lens(self->viewport);
        video.orthographic_height = view.height;
        video.camera.near_plane += (float)view.standoff;
    }
    const cairn_part_state *part = chosen->camera == FILM_FOLLOWING ? selected_part(self) : NULL;
    if (part) {
        video.followed = part->id;
        dvec3_store(video.camera.position,
                    dvec3_sub(dvec3_load(video.camera.position), dvec3_load(part->position)));
    }
    start(self, asked->path, &video);
}

static void choose_file(shell *self, const request *asked) {
    (void)asked;
    file_dialog_open(self, &(file_question){"Export a video", "Export",
                                            formats[self->exporting.choices.format].extensions,
                                            export_video, .saving = true});
}

static void draw_choice(const char *label, const video_option *options, size_t count,
                        size_t *chosen) {
    if (*chosen >= count)
        *chosen = 0;
    gui_begin_scope(label);
    control_row(label, NULL);
    if (control_begin_choice("choice", options[*chosen].label, 0)) {
        for (size_t index = 0; index < count; index++)
            if (control_option(index, options[index].label, index == *chosen))
                *chosen = index;
        gui_end_popup();
    }
    gui_end_scope();
}

static void draw_video_dialog(shell *self, void *state) {
    (void)state;
    const snapshot *moment = shell_snapshot(self);
    video_choices *chosen = &self->exporting.choices;
    control_heading("Export a video");
    draw_choice("Format", formats, COUNT_OF(formats), &chosen->format);
    draw_choice("Size", sizes, COUNT_OF(sizes), &chosen->size);
    draw_choice("Frames", rates, chosen->format == FORMAT_GIF ? GIF_RATES : COUNT_OF(rates),
                &chosen->rate);
    draw_choice("Speed", speeds, COUNT_OF(speeds), &chosen->speed);
    draw_choice("Camera", cameras, selected_part(self) ? COUNT_OF(cameras) : FILM_FOLLOWING,
                &chosen->camera);
    if (chosen->format != FORMAT_GIF)
        draw_choice("Sound", sounds, COUNT_OF(sounds), &chosen->sound);
    gui_space(0, GAP);
    double seconds = (double)(moment->run.last - moment->run.first) / moment->world.rate;
    gui_paragraph(GUI_FAINT_TEXT,
                  phrase_of("The whole timeline makes %.1f s of video. Drag with the right button "
                            "to move the view.",
                            seconds / *speeds[chosen->speed].numbers)
                      .text);
    gui_space(0, GAP);
    control_align_right(control_button_width("Export…") + control_button_width("Cancel") + GAP);
    if (control_main_button("Export…") || input_pressed(&self->input, "enter"))
        dialog_answer(self, choose_file, 0, NULL);
    gui_same_line(GAP);
    if (control_button("Cancel"))
        dialog_answer(self, NULL, 0, NULL);
}

/* The camera that is offered shows what the user has been seeing. */
static size_t likely_camera(const shell *self) {
    camera_mode mode = viewport_mode(self->viewport);
    if (mode == CAMERA_FOLLOW && selected_part(self))
        return FILM_FOLLOWING;
    return mode == CAMERA_FOLLOW || mode == CAMERA_ENTITY ? FILM_WORLD_CAMERA : FILM_THIS_VIEW;
}

void exporting_choose_video(shell *self, const request *asked) {
    (void)asked;
    cairn_error lack;
    if (!can_start(self))
        return;
    if (!self->tables.exports->check_video(&lack)) {
        question_ask(self, &(question){.title = {"Install ffmpeg to export a video"},
                                       .text = lack,
                                       .answers = {{"Close"}}});
        return;
    }
    pause_own_run(self);
    self->exporting.choices.camera = likely_camera(self);
    dialog_open(
        self,
        (dialog){
            .id = "video", .width = 400, .decides = true, .aside = true, .draw = draw_video_dialog},
        0);
}
