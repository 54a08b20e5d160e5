#include "formats/import.h"

#include "formats/plugin.h"

bool import_command(const cairn_importer *importer, const cairn_host *host,
                    const cairn_scene *scene, const cairn_import *request, kept_command *made,
                    cairn_error *error) {
    cairn_command_sink keeper = command_keeper(made);
    if (OFFERS(cairn_importer, importer, make_command))
        return importer->make_command(host, scene, request, &keeper, error);
    byte_buffer text = {0};
    cairn_sink json = buffer_sink(&text);
    bool done =
        (request ? importer->import(host, scene, request, &json, error)
                 : importer->refresh(host, scene, &json, error)) &&
        (!text.size || command_parse(&made->memory, buffer_bytes(&text), &made->command, error));
    buffer_release(&text);
    return done;
}
