/* The plugin's cairn_gltf. */
#ifndef IMPORTER_GLTF_TABLE_H
#define IMPORTER_GLTF_TABLE_H

#include <cairn/gltf.h>

extern const cairn_gltf gltf_table;

#endif
