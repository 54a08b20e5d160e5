/* assimp passes over the parts of glTF that it does not know. Those that core glTF can say as well
 * are rewritten for it here, and the rest are noted as lost. */
#ifndef IMPORTER_MODEL_GLTF_DIALECT_H
#define IMPORTER_MODEL_GLTF_DIALECT_H

#include "model/reader.h"

/* `file` is text or GLB. Leaves `rewritten` empty if nothing needs it, or the file is not sound. */
void gltf_dialect_rewrite(model_reader *reader, cairn_bytes file, byte_buffer *rewritten);

#endif
