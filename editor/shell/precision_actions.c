#include "shell/precision_actions.h"

#include "document/locks.h"
#include "runner/gauge_controls.h"
#include "shell/shell.h"
#include "viewport/picking.h"

#include <formats/list.h>

bool edit_has_mark(const shell *self, int kind) {
    size_t count = self->document->selection.count;
    return count && document_count_marked(self->document, (mark_kind)kind) == count;
}

void edit_toggle_mark(shell *self, const request *asked) {
    const selection *chosen = &self->document->selection;
    document_set_mark(self->document, chosen->items, chosen->count, (mark_kind)asked->number,
                      !edit_has_mark(self, asked->number));
}

void edit_clear_marks(shell *self, const request *asked) {
    document_clear_marks(self->document, (mark_kind)asked->number);
}

void view_toggle_isolation(shell *self, const request *asked) {
    (void)asked;
    if (self->document->isolation.active)
        document_end_isolation(self->document);
    else
        document_isolate(self->document);
}

bool view_is_isolated(const shell *self, int number) {
    (void)number;
    return self->document->isolation.active;
}

void view_toggle_orthographic(shell *self, const request *asked) {
    (void)asked;
    viewport_set_orthographic(self->viewport, !viewport_is_orthographic(self->viewport));
}

bool view_is_orthographic(const shell *self, int number) {
    (void)number;
    return viewport_is_orthographic(self->viewport);
}

void edit_align(shell *self, const request *asked) {
    align_selection(self->document, (alignment)(asked->number / 3), asked->number % 3);
}

static bool has_trail(const snapshot *moment, cairn_id part) {
    FOR_EACH_OF (path, moment->trails, moment->trail_count)
        if (path->part == part)
            return true;
    return false;
}

bool view_has_trail(const shell *self, int number) {
    byte_buffer parts = selection_parts(self->document);
    (void)number;
    FOR_EACH_IN (cairn_id, part, &parts)
        if (has_trail(shell_snapshot(self), *part))
            return true;
    return false;
}

void view_toggle_trail(shell *self, const request *asked) {
    byte_buffer parts = selection_parts(self->document);
    bool wanted = !view_has_trail(self, asked->number);
    runner_set_trails(self->document->runner, LIST_ITEMS(&parts, cairn_id),
                      LIST_COUNT(&parts, cairn_id), wanted);
}

void view_clear_trails(shell *self, const request *asked) {
    (void)asked;
    runner_clear_trails(self->document->runner);
}

bool view_has_loads(const shell *self, int measure) {
    const joint_loads *loads = shell_snapshot(self)->loads;
    return loads && loads->measure == (load_measure)measure;
}

void view_toggle_loads(shell *self, const request *asked) {
    runner_set_load_measure(self->document->runner, view_has_loads(self, asked->number)
                                                        ? LOAD_NONE
                                                        : (load_measure)asked->number);
}
