/* The panels, in the order of their tabs. To add one, define NAME_panel in a new file in this
 * folder, and add PANEL(NAME) here. */
#include "panels/panels.h"

/* clang-format off */
#define PANELS(PANEL)  \
    PANEL(tree)        \
    PANEL(resources)   \
    PANEL(shelf)       \
    PANEL(properties)  \
    PANEL(environment) \
    PANEL(layers)      \
    PANEL(script)      \
    PANEL(rules)       \
    PANEL(plots)       \
    PANEL(profiler)    \
    PANEL(plugins)     \
    PANEL(ghost)       \
    PANEL(players)     \
    PANEL(log)
/* clang-format on */

#define DECLARE(name) extern const panel name##_panel;
#define LIST(name) &name##_panel,

PANELS(DECLARE)
const panel *const panel_table[] = {PANELS(LIST) NULL};
