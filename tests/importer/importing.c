#include "importing.h"

#include <formats/log.h>

cairn_import_report report;
const char *notes;

static bool is_part(void *context, const char *name) {
    (void)context;
    return has_part(name);
}

bool try_import(cairn_import request) {
    if (!simulation)
        open_text("{\"cairn\": 1}");
    const cairn_importer *importer = host_require(host, CAIRN_IMPORTER, &error);
    assert_done(importer);
    byte_buffer command = {.memory = &memory}, entries = {.memory = &memory};
    cairn_sink sink = buffer_sink(&command);
    log_catcher catcher = log_catch(host, &entries);
    report = (cairn_import_report){.size = sizeof report};
    request.size = sizeof request;
    request.name_is_taken = is_part;
    request.report = &report;
    bool done = importer->import(&catcher.host, simulations->view(simulation)->scene, &request,
                                 &sink, &error);
    notes = "";
    for (const char *text = NULL; (text = log_next_text(buffer_bytes(&entries), text));)
        notes = format("%s%s\n", notes, text);
    if (done)
        assert_done(try_apply(buffer_text(&command)));
    return done;
}

const char *text_file(const char *path, const char *text) {
    write_file(path, text_bytes(text));
    return path;
}
