#include "runner/messages.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>
#include <math.h>
#include <string.h>

enum { MOST_SHOWN = 3 };

static const double seconds_shown[] = {
    [CAIRN_LOG_INFO] = 5, [CAIRN_LOG_WARNING] = 12, [CAIRN_LOG_ERROR] = 30};

static notice *newest_saying(notices *kept, const char *message) {
    notice *newest = kept->count ? notices_at(kept, kept->count - 1) : NULL;
    return newest && !strcmp(newest->entry.message, message) ? newest : NULL;
}

static notice *keep(notices *kept, const cairn_log_entry *entry) {
    notice *repeated = newest_saying(kept, entry->message);
    if (repeated) {
        repeated->repeats++;
        repeated->origin = (notice_origin){0};
        return repeated;
    }
    if (kept->count == NOTICE_LIMIT)
        kept->first = (kept->first + 1) % NOTICE_LIMIT;
    else
        kept->count++;
    notice *added = notices_at(kept, kept->count - 1);
    *added = (notice){.entry = *entry};
    return added;
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Takes off the screen what a new entry makes untrue or repeats. The Log panel keeps it. */
static void hide_outdated(notices *kept, const char *message) {
    static const struct {
        const char *later, *earlier;
    } rules[] = {{MESSAGE_SWAP_DONE, MESSAGE_SWAP_REFUSED},
                 {MESSAGE_SWAP_DONE, MESSAGE_RUN_HALTED},
                 {MESSAGE_RUN_HALTED, MESSAGE_PHYSICS_FAILED},
                 {MESSAGE_RUN_HALTED, MESSAGE_RUN_HALTED},
                 {MESSAGE_RENDERER_FAILED, MESSAGE_RENDERER_FAILED},
                 {MESSAGE_RENDERER_WORKS, MESSAGE_RENDERER_FAILED}};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        for (size_t i = 0; i < kept->count && starts_with(message, rules[rule].later); i++)
            if (strstr(notices_at(kept, i)->entry.message, rules[rule].earlier))
                notices_at(kept, i)->hidden_at = 0;
}

bool notices_poll(shell *self) {
    notices *kept = &self->notices;
    cairn_log_entry entry;
    size_t read = 0;
    for (;
         read < NOTICE_LIMIT && self->program->read_log(self->tables.host, kept->last_read, &entry);
         read++) {
        kept->last_read = entry.number;
        hide_outdated(kept, entry.message);
        keep(kept, &entry)->hidden_at =
            services_clock(&self->tables) +
            seconds_shown[entry.level < CAIRN_LOG_ERROR ? entry.level : CAIRN_LOG_ERROR];
    }
    return stale_notices_hide(self) || read > 0;
}

void notices_report_once(shell *self, const char *message) {
    if (!newest_saying(&self->notices, message))
        host_log(self->tables.host, CAIRN_LOG_ERROR, "%s", message);
}

gui_color notice_color(const notice *shown) {
    return shown->entry.level >= CAIRN_LOG_ERROR     ? GUI_ERROR
           : shown->entry.level == CAIRN_LOG_WARNING ? GUI_WARNING
                                                     : GUI_ACCENT;
}

double notices_next_change(shell *self) {
    double soonest = INFINITY;
    for (size_t i = 0; i < self->notices.count; i++) {
        double left = notices_at(&self->notices, i)->hidden_at - self->widgets_time;
        if (left > 0)
            soonest = fmin(soonest, left);
    }
    return soonest;
}

/* Takes its room from the bottom of `room`. A click dismisses a warning or an error. */
static void draw_notice(notice *shown, size_t place, gui_box *room) {
    gui_point padding = {2 * GAP, GAP};
    bool is_problem = shown->entry.level > CAIRN_LOG_INFO;
    float closer = is_problem ? gui_row_height() : 0;
    gui_point text = gui_measure_paragraph(
        shown->entry.message, fminf(room->width, gui_scaled(560)) - 2 * padding.x - closer);
    gui_box box = cut_bottom(room, text.y + 2 * padding.y);
    box.width = text.x + 2 * padding.x + closer;
    cut_bottom(room, GAP);

    gui_begin_area(&(gui_area){.id = phrase_of("notice %zu", place).text,
                               .box = box,
                               .fill = with_alpha(GUI_BAR, 0xF0),
                               .floating = true,
                               .passive = !is_problem});
    if (gui_add_region("notice", 0, 0).clicked)
        shown->hidden_at = 0;
    gui_describe(shown->entry.message);
    gui_paint_box(box_inset((gui_box){box.x + GAP / 2, box.y, gui_scaled(3), box.height}, 0, GAP),
                  notice_color(shown), 0);
    gui_paint_paragraph((gui_point){box.x + padding.x, box.y + padding.y}, text.x, GUI_TEXT,
                        shown->entry.message);
    if (is_problem)
        icon_paint("close", cut_right(&box, closer + GAP), gui_scaled(14), GUI_FAINT_TEXT);
    gui_end_area();
}

void notices_draw(shell *self, gui_box room) {
    size_t shown = 0;
    for (size_t i = self->notices.count; i-- > 0 && shown < MOST_SHOWN && room.height > 0;) {
        notice *candidate = notices_at(&self->notices, i);
        if (candidate->hidden_at > self->widgets_time)
            draw_notice(candidate, shown++, &room);
    }
}
