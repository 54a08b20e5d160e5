#include "shell/precision_actions.h"

#include "document/locks.h"
#include "shell/shell.h"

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
