/* A plugin's panel, as one of the window's. */
#ifndef EDITOR_GUESTS_GUEST_PANEL_H
#define EDITOR_GUESTS_GUEST_PANEL_H

#include "panels/panels.h"

#include <cairn/editor_plugin.h>

/* It borrows `given`, which has passed guest_check. */
panel guest_panel(const cairn_panel *given);

#endif
