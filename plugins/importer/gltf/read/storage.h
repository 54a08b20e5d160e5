/* Where a glTF file's bytes are: in the file, in its data URIs, or in files beside it. */
#ifndef IMPORTER_GLTF_STORAGE_H
#define IMPORTER_GLTF_STORAGE_H

#include "gltf/read/document.h"

/* Reads the file at the document's path, as text or as GLB, and checks that it is glTF 2. */
bool storage_open(document *file);

/* The bytes that a record's "uri" stands for. A URI that leaves the file's folder, or a bad data
 * URI, is refused. A file that cannot be read gives false and `missing`, and is no failure. */
bool storage_fetch(document *file, const cairn_value *record, cairn_bytes *content,
                   cairn_error *missing);
/* Empty after a failure. */
cairn_bytes storage_view(document *file, const cairn_value *view);

#endif
