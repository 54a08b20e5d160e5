#include "import.h"
#include "origins.h"

#include <cairn/plugin.h>
#include <formats/error.h>
#include <string.h>

static bool find_services(const cairn_host *host, const cairn_scene *scene, services *tools,
                          cairn_error *error) {
    *tools = (services){host, host->find_interface(host, CAIRN_FILES),
                        host->find_interface(host, CAIRN_SCENE), scene};
    return (tools->files && tools->scenes) ||
           error_set(error, "importing needs the host's files and the scene plugin");
}

static bool import(const cairn_host *host, const cairn_scene *scene, const cairn_import *request,
                   const cairn_sink *command, cairn_error *error) {
    services tools;
    return find_services(host, scene, &tools, error) &&
           import_file(&tools, request, command, error);
}

static bool refresh(const cairn_host *host, const cairn_scene *scene, const cairn_sink *command,
                    cairn_error *error) {
    services tools;
    return find_services(host, scene, &tools, error) && origins_refresh(&tools, command, error);
}

static const void *find_interface(const char *id) {
    static const cairn_importer table = {sizeof table, import, refresh};
    return strcmp(id, CAIRN_IMPORTER) ? NULL : &table;
}

const cairn_plugin cairn_plugin_entry = {
    .size = sizeof cairn_plugin_entry,
    .abi_version = CAIRN_ABI_VERSION,
    .kind = "importer",
    .name = "Cairn importer",
    .version = CAIRN_VERSION,
    .find_interface = find_interface,
};
