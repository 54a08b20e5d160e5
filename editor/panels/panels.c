#include "runner/list.h"
#include "shell/shell.h"

extern const panel tree_panel, resources_panel, properties_panel, environment_panel, layers_panel,
    script_panel, plots_panel, profiler_panel, plugins_panel, log_panel;

static const panel *const panels[] = {
    &tree_panel,   &resources_panel, &properties_panel, &environment_panel, &layers_panel,
    &script_panel, &plots_panel,     &profiler_panel,   &plugins_panel,     &log_panel,
};

_Static_assert(COUNT_OF(panels) <= PANEL_LIMIT, "the shell holds a state for each");

size_t panel_count(void) {
    return COUNT_OF(panels);
}

const panel *panel_at(size_t index) {
    return panels[index];
}

size_t panel_on_side(panel_side side, const char *title) {
    size_t found = 0;
    for (size_t i = panel_count(); i-- > 0;) {
        if (panels[i]->side != side)
            continue;
        found = i;
        if (!strcmp(panels[i]->title, title))
            break;
    }
    return found;
}

bool panels_open(shell *self) {
    for (size_t i = 0; i < panel_count(); i++) {
        self->panel_states[i] = calloc(1, panels[i]->state_size ? panels[i]->state_size : 1);
        if (!self->panel_states[i])
            return false;
    }
    return true;
}

void panels_close(shell *self) {
    for (size_t i = 0; i < panel_count(); i++) {
        if (self->panel_states[i] && panels[i]->release)
            panels[i]->release(self, self->panel_states[i]);
        free(self->panel_states[i]);
    }
}

void panels_update(shell *self) {
    recording_update(self);
    for (size_t i = 0; i < panel_count(); i++)
        if (panels[i]->update)
            panels[i]->update(self, self->panel_states[i]);
}

void *panels_show(shell *self, const panel *wanted) {
    size_t index = panel_on_side(wanted->side, wanted->title);
    self->preferences.side_panels[wanted->side] = index;
    self->preferences.side_folded[wanted->side] = false;
    return self->panel_states[index];
}

bool panels_shows(const shell *self, const panel *wanted) {
    return !self->preferences.side_folded[wanted->side] &&
           panels[self->preferences.side_panels[wanted->side]] == wanted;
}
