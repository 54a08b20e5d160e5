#include "shell/shell.h"

#include <formats/list.h>

bool panels_add(shell *self, const panel *kind) {
    panel_tab tab = {kind, calloc(1, kind->state_size ? kind->state_size : 1)};
    if (tab.state && LIST_ADD(&self->panels, tab))
        return true;
    free(tab.state);
    return false;
}

bool panels_open(shell *self, const panel *const *table) {
    while (*table && panels_add(self, *table))
        table++;
    return !*table;
}

void panels_close(shell *self) {
    FOR_EACH_IN (panel_tab, tab, &self->panels) {
        if (tab->kind->release)
            tab->kind->release(self, tab->state);
        free(tab->state);
    }
    buffer_release(&self->panels);
}

void panels_update(shell *self) {
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        if (tab->kind->update)
            tab->kind->update(self, tab->state);
}

const panel_tab *panels_front(const shell *self, panel_side side) {
    const panel_tab *front = NULL;
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        if (tab->kind->side == side &&
            (!front || !strcmp(tab->kind->title, self->preferences.side_panels[side].text)))
            front = tab;
    return front;
}

const panel_tab *panels_holding(const shell *self, const void *state) {
    const panel_tab *tab = LIST_ITEMS(&self->panels, panel_tab);
    while (tab->state != state)
        tab++;
    return tab;
}

void *panels_show(shell *self, const panel *wanted) {
    self->preferences.side_panels[wanted->side] = phrase_of("%s", wanted->title);
    self->preferences.side_folded[wanted->side] = false;
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        tab->was_shown |= tab->kind == wanted;
    return panels_front(self, wanted->side)->state;
}

bool panels_has_tab(const shell *self, const panel_tab *tab) {
    return !tab->kind->on_request || tab->was_shown || tab == panels_front(self, tab->kind->side);
}

bool panels_shows(const shell *self, const panel *wanted) {
    return !self->preferences.side_folded[wanted->side] &&
           panels_front(self, wanted->side)->kind == wanted;
}
