#include "shell/shell.h"

#include <cairn/plugin.h>
#include <string.h>

static const cairn_editor editor = {.size = sizeof editor, .run = shell_run};

static const void *find_interface(const char *id) {
    return strcmp(id, CAIRN_EDITOR) ? NULL : &editor;
}

const cairn_plugin cairn_plugin_entry = {
    .size = sizeof(cairn_plugin),
    .abi_version = CAIRN_ABI_VERSION,
    .kind = "editor",
    .name = "Cairn editor",
    .version = CAIRN_VERSION,
    .find_interface = find_interface,
};
