#include "guests/guests.h"

#include "guests/checks.h"
#include "guests/guest_panel.h"
#include "guests/guest_tool.h"
#include "shell/shell.h"

#include <formats/error.h>
#include <formats/list.h>

/* With the editor's own. Each takes a place in the list of actions. */
enum { MOST_TOOLS = 48, MOST_PANELS = 48 };

static bool add_tool(shell *self, const cairn_tool *given, const char *path, cairn_error *error) {
    if (toolbox_count(self->toolbox) == MOST_TOOLS)
        return error_set(error, "the editor has its limit of %d tools", MOST_TOOLS);
    tool *made = arena_allocate(&self->memory, sizeof *made);
    if (!made)
        return error_out_of_memory(error);
    *made = guest_tool(given);
    const action *rival = given->shortcut ? actions_find_chord(self, given->shortcut) : NULL;
    if (rival) {
        host_log(self->tables.host, CAIRN_LOG_WARNING,
                 "%s: tool \"%s\" gets no shortcut, since %s is that of \"%s\"", path, given->label,
                 given->shortcut, rival->label.text);
        made->info.shortcut = NULL;
    }
    if (!toolbox_add(self->toolbox, made))
        return error_out_of_memory(error);
    actions_rebuild(self);
    return true;
}

static bool add_panel(shell *self, const cairn_panel *given, cairn_error *error) {
    if (LIST_COUNT(&self->panels, panel_tab) == MOST_PANELS)
        return error_set(error, "the editor has its limit of %d panels", MOST_PANELS);
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        if (!strcmp(tab->kind->title, given->title))
            return error_set(error, "another panel has that title");
    panel *made = arena_allocate(&self->memory, sizeof *made);
    if (made)
        *made = guest_panel(given);
    return (made && panels_add(self, made)) || error_out_of_memory(error);
}

static void add_plugin(shell *self, const cairn_editor_plugin *table, const char *path) {
    const cairn_host *host = self->tables.host;
    cairn_error error;
    if (!guest_check(table, &error)) {
        host_log(host, CAIRN_LOG_ERROR, "%s is left out: %s", path, error.message);
        return;
    }
    for (const cairn_tool *const *next = table->tools; next && *next; next++)
        if (!add_tool(self, *next, path, &error))
            host_log(host, CAIRN_LOG_ERROR, "%s: tool \"%s\" is left out: %s", path, (*next)->label,
                     error.message);
    for (const cairn_panel *const *next = table->panels; next && *next; next++)
        if (!add_panel(self, *next, &error))
            host_log(host, CAIRN_LOG_ERROR, "%s: panel \"%s\" is left out: %s", path,
                     (*next)->title, error.message);
}

void guests_add(shell *self) {
    const cairn_plugin *plugin;
    const char *path;
    for (size_t i = 0; (plugin = self->program->plugin(self->tables.host, i, &path)); i++)
        if (!strcmp(plugin->kind, CAIRN_EDITOR_PLUGIN_KIND))
            add_plugin(self, plugin->find_interface(CAIRN_EDITOR_PLUGIN), path);
    actions_rebuild(self);
}
