#include "view/view.h"

#include <cairn/plugin.h>
#include <string.h>

static const void *find_interface(const char *id) {
    if (!strcmp(id, CAIRN_SCENE))
        return &scene_table;
    return strcmp(id, CAIRN_SCENE_VIEW) ? NULL : &view_table;
}

const cairn_plugin cairn_plugin_entry = {
    .size = sizeof cairn_plugin_entry,
    .abi_version = CAIRN_ABI_VERSION,
    .kind = "scene",
    .name = "Cairn scene",
    .version = CAIRN_VERSION,
    .find_interface = find_interface,
};
