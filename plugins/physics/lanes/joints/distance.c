/* Rods and ropes. */
#include "lanes/joint_rows.h"

void FOR_WIDTH(measure_rod)(joint_view *view) {
    wide length;
    joint_row *row = between(view, &length);
    lock(view, row, length - view->settings->high);
}

void FOR_WIDTH(measure_rope)(joint_view *view) {
    wide length;
    joint_row *row = between(view, &length);
    rope(view, row, length);
}
