/* Imports into the fixture's simulation, through the real plugin. */
#ifndef TESTS_IMPORTER_IMPORTING_H
#define TESTS_IMPORTER_IMPORTING_H

#include "files.h"

#include <cairn/importer.h>

#define MODELS "/usr/share/assimp/models/"

/* Of the last import. */
extern cairn_import_report report;
extern const char *notes; /* what it logged, a line each */

/* Opens an empty world if none is open. */
bool try_import(cairn_import request);
#define IMPORT(...) assert_done(try_import((cairn_import){__VA_ARGS__}))
#define assert_import_refused(cause, ...) \
    assert_refused(try_import((cairn_import){__VA_ARGS__}), cause)
#define assert_sides(x, y, z, tolerance) assert_at(dvec3_load(report.sides), x, y, z, tolerance)

/* Gives the path. */
const char *text_file(const char *path, const char *text);

#endif
