#include "formats/import.h"

#include "formats/error.h"
#include "formats/path.h"
#include "formats/plugin.h"

#include <stdio.h>

bool import_is_model(const char *path) {
    return !path_has_extension(path, IMPORT_IMAGE_EXTENSIONS " " IMPORT_FONT_EXTENSIONS
                                                             " " IMPORT_SHADER_EXTENSIONS);
}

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

/* Three figures, and no exponent for a large number. */
static int figures(double number) {
    return number < 999 ? 3 : snprintf(NULL, 0, "%.0f", number);
}

#define FIGURES(number) figures(number), (number)

cairn_error import_summary(const cairn_import_report *report) {
    const double *sides = report->sides;
    cairn_error text;
    error_set(&text, "%.*g × %.*g × %.*g m", FIGURES(sides[0]), FIGURES(sides[1]),
              FIGURES(sides[2]));
    if (report->pieces)
        error_set(&text, "%s, %.*g kg, %u %s within %.*g mm", text.message, FIGURES(report->mass),
                  report->pieces, report->pieces == 1 ? "piece" : "pieces",
                  FIGURES(1000 * report->concavity));
    return text;
}
