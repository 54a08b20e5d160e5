/* `cairn plugins`. */
#include "commands/commands.h"
#include "commands/output.h"
#include "formats/error.h"
#include "services/installed.h"
#include "services/log.h"
#include "services/plugin_file.h"
#include "system/folders.h"
#include "system/paths.h"

typedef struct listing {
    char folder[CAIRN_PATH_CAPACITY];
    json_writer writer;
} listing;

/* The library stays loaded, for the reason that installed.c gives. */
static bool list_plugin(void *context, const char *name, const cairn_file_status *status) {
    listing *list = context;
    char path[CAIRN_PATH_CAPACITY];
    if (status->is_folder || !path_has_extension(name, ".so") ||
        !path_format(path, "%s/%s", list->folder, name))
        return true;
    plugin_file file;
    cairn_error error;
    if (!plugin_file_open(&file, path, NULL, &error)) {
        error_prefix(&error, "%s", path);
        log_print(CAIRN_LOG_WARNING, error.message);
        return true;
    }
    json_begin_object(&list->writer, JSON_ONE_LINE);
    output_text(&list->writer, "kind", file.plugin->kind);
    output_text(&list->writer, "name", file.plugin->name);
    output_text(&list->writer, "version", file.plugin->version);
    output_text(&list->writer, "path", path);
    json_end_object(&list->writer);
    return true;
}

exit_status command_plugins(const request *asked, cairn_error *error) {
    (void)asked;
    listing list;
    output_begin(&list.writer);
    json_begin_array(&list.writer, JSON_ONE_LINE);
    if (!installed_folder(list.folder, error) ||
        !folder_list(list.folder, list_plugin, &list, error))
        return STATUS_FAILED;
    json_end_array(&list.writer);
    return output_end(&list.writer, error) ? STATUS_DONE : STATUS_FAILED;
}
