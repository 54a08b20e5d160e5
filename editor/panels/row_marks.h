/* The padlock and the eye at the end of a row of the tree. Each shows while the item has its mark
 * or the pointer is on the row, and a click toggles it. Before them, a rule that cannot work has a
 * warning sign. */
#ifndef EDITOR_PANELS_ROW_MARKS_H
#define EDITOR_PANELS_ROW_MARKS_H

#include "gui/gui.h"
#include "runner/item.h"
#include "shell/request.h"

typedef struct row_marks {
    struct row_mark {
        gui_region region; /* of no width unless it is shown */
        bool is_set;
    } marks[2];    /* by mark_kind */
    gui_box fault; /* of the warning sign; of no width unless it is shown */
    float width;   /* that they take from the row */
} row_marks;

/* Call it just before the row is added, since the first widget at a place gets its clicks. */
row_marks row_marks_add(shell *self, item shown, float height);
/* After the row's own highlight. */
void row_marks_paint(const row_marks *added);

#endif
