/* Small line drawings, sharp at any scale. */
#ifndef EDITOR_WIDGETS_ICONS_H
#define EDITOR_WIDGETS_ICONS_H

#include "gui/gui.h"

bool icon_exists(const char *name);
/* In the middle of `box`, `size` pixels each way. A name with no drawing gets a plain one. */
void icon_paint(const char *name, gui_box box, float size, gui_color color);

#endif
