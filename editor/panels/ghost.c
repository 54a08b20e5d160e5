/* The ghost's library, and how far its run is from the real one. */
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>

enum { MOST_POINTS = 2048 };

typedef struct point {
    uint64_t moment;
    double time, distance, rms_distance;
} point;

/* The difference at each moment that was shown, in order. */
typedef struct history {
    byte_buffer points;
    uint64_t serial, opened; /* of the last snapshot, and of its ghost */
} history;

static void thin_out(byte_buffer *list) {
    point *points = LIST_ITEMS(list, point);
    size_t kept = LIST_COUNT(list, point) / 2;
    for (size_t i = 0; i < kept; i++)
        points[i] = points[2 * i + (points[2 * i + 1].distance > points[2 * i].distance)];
    list->size = kept * sizeof *points;
}

static void update_history(shell *self, void *state) {
    history *kept = state;
    const snapshot *moment = shell_snapshot(self);
    const ghost_snapshot *ghost = &moment->ghost;
    if (moment->serial == kept->serial)
        return;
    if (ghost->opened != kept->opened || moment->run.state == CAIRN_RUN_STOPPED)
        buffer_clear(&kept->points);
    kept->serial = moment->serial;
    kept->opened = ghost->opened;

    /* An edit after a rewind replaces what came later. */
    const point *points = LIST_ITEMS(&kept->points, point);
    size_t count = LIST_COUNT(&kept->points, point);
    while (count && points[count - 1].moment > moment->run.last)
        count--;
    kept->points.size = count * sizeof *points;
    if (ghost->state != CAIRN_GHOST_IN_STEP || (count && points[count - 1].moment >= ghost->now))
        return;
    point next = {ghost->now, moment->world.time, ghost->difference.distance,
                  ghost->difference.rms_distance};
    if (count >= MOST_POINTS)
        thin_out(&kept->points);
    LIST_ADD(&kept->points, next);
}

static void release_history(shell *self, void *state) {
    (void)self;
    buffer_release(&((history *)state)->points);
}

static void draw_reading(uint64_t row, const char *label, double value, const char *unit) {
    control_entry(row, NULL, label, phrase_reading(value, unit).text, false);
}

static void draw_difference(shell *self, const ghost_snapshot *ghost) {
    const cairn_difference *size = &ghost->difference;
    item farthest = {ITEM_PART, size->part};
    phrase label = size->part ? phrase_of("Farthest: %s", panels_item_name(self, farthest).text)
                              : phrase_of("Farthest");
    gui_region row = control_entry(0, NULL, label.text, phrase_length(size->distance).text, false);
    gui_tooltip("The greatest distance between a part and its ghost. Click to select that part.");
    if (row.clicked && size->part)
        document_select(self->document, SELECT_ONLY, &farthest, 1);
    control_entry(1, NULL, "Root mean square", phrase_length(size->rms_distance).text, false);
    draw_reading(2, "Greatest angle", size->angle * 180 / PI, "°");
    draw_reading(3, "Greatest relative speed", size->speed, "m/s");
    if (ghost->start)
        gui_paragraph(GUI_FAINT_TEXT,
                      phrase_of("It set out %s into the run, where the timeline began.",
                                phrase_count(ghost->start, "step").text)
                          .text);
    if (size->unmatched)
        gui_paragraph(GUI_WARNING, phrase_of("In only one of the two runs: %s.",
                                             phrase_count(size->unmatched, "part").text)
                                       .text);
    if (ghost->refused_commands)
        gui_paragraph(GUI_WARNING, phrase_of("It refused %s.",
                                             phrase_count(ghost->refused_commands, "command").text)
                                       .text);
}

static void draw_controls(shell *self, const ghost_snapshot *ghost) {
    if (control_button("This build"))
        action_choose(self, actions_find(self, "Keep this build as a ghost"));
    gui_tooltip("Keeps the physics as it is now as the ghost, to compare your next builds with.");
    control_flow(1, control_button_width("Library…"));
    if (control_button("Library…"))
        action_choose(self, actions_find(self, "Run a library as a ghost…"));
    control_flow(2, control_button_width("Remove"));
    gui_begin_disabled(!ghost->exists);
    if (control_button("Remove"))
        action_choose(self, actions_find(self, "Remove the ghost"));
    gui_end_disabled();
}

static void draw_status(shell *self, const ghost_snapshot *ghost) {
    control_heading(path_name(ghost->path));
    gui_tooltip(
        phrase_of("%s, at %.2f ms a step\n%s", ghost->name, 1e3 * ghost->step_seconds, ghost->path)
            .text);
    if (ghost->state == CAIRN_GHOST_IN_STEP)
        draw_difference(self, ghost);
    else if (ghost->state == CAIRN_GHOST_HALTED)
        gui_paragraph(GUI_ERROR, ghost->cause.message);
    else
        gui_paragraph(GUI_FAINT_TEXT, ghost->state == CAIRN_GHOST_BEHIND
                                          ? "It is catching up."
                                          : "Play, and it runs beside the world.");
}

static void draw_chart(shell *self, const history *kept) {
    size_t count = LIST_COUNT(&kept->points, point);
    double *numbers = arena_allocate(shell_scratch(self), (3 * count + 1) * sizeof *numbers);
    if (!numbers)
        return;
    chart lines = {.point_count = count,
                   .series_count = 2,
                   .names = {{"Farthest"}, {"RMS"}},
                   .unit = "m",
                   .from_zero = true,
                   .now = shell_snapshot(self)->world.time,
                   .times = numbers,
                   .values = {numbers + count, numbers + 2 * count}};
    for (size_t i = 0; i < count; i++) {
        const point *each = &LIST_ITEMS(&kept->points, point)[i];
        lines.times[i] = each->time;
        lines.values[0][i] = each->distance;
        lines.values[1][i] = each->rms_distance;
    }
    chart_draw(&lines);
}

static void draw_ghost(shell *self, void *state) {
    const ghost_snapshot *ghost = &shell_snapshot(self)->ghost;
    gui_begin_scrolling("status", gui_room().width * 0.4F, 0, (gui_point){0, 0});
    draw_controls(self, ghost);
    if (ghost->exists)
        draw_status(self, ghost);
    gui_end_scrolling();
    gui_same_line(2 * GAP);
    gui_begin_scrolling("chart", 0, 0, (gui_point){0, 0});
    if (ghost->exists)
        draw_chart(self, state);
    else
        control_note("A ghost is another physics library's run of this world, drawn translucent.");
    gui_end_scrolling();
}

const panel ghost_panel = {"Ghost",         SIDE_BOTTOM,     draw_ghost,
                           sizeof(history), release_history, update_history};
