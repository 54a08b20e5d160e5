/* What a press does where no handle is: a click selects, a drag from the background draws a box,
 * and a drag from a part slides the selection, or pulls the part while the world plays. */
#ifndef EDITOR_TOOLS_SELECT_H
#define EDITOR_TOOLS_SELECT_H

#include "tools/grab.h"

typedef enum selector_phase {
    SELECTOR_IDLE,
    SELECTOR_PRESSED,
    SELECTOR_BOXING,
    SELECTOR_SLIDING,
    SELECTOR_PULLING
} selector_phase;

typedef struct selector {
    selector_phase phase;
    pointer start;
    item pressed;
    /* When a slide began: the middle of the selection, and the pose of the part that is held. */
    dvec3 middle;
    dtransform held;
    uint64_t gesture;
    grip hold;
} selector;

/* `step` is what a slide snaps to, and `followers` as for a transform. */
void selector_point(selector *self, tool_context *context, double step, bool followers);
/* NULL while it is idle. */
const char *selector_hint(const selector *self);
void selector_draw(const selector *self, const tool_context *context, overlay *out);
bool selector_cancel(selector *self, tool_context *context);

/* What a right click does before its menu opens. It takes a locked thing too, so that the menu can
 * unlock it. */
void select_for_menu(tool_context *context);

#endif
