/* The command that an importer plugin makes, whichever form the plugin gives it in. */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include "command.h"

#include <cairn/importer.h>

#define IMPORT_IMAGE_EXTENSIONS \
    ".png .jpg .jpeg .bmp .tga .gif .tif .tiff .webp .pgm .ppm .pnm .pcx .qoi .svg"
#define IMPORT_FONT_EXTENSIONS ".ttf .otf"
#define IMPORT_SHADER_EXTENSIONS ".spv .glsl .vert .frag"
/* Any file that is none of those is taken for a model. These are the ones to offer. */
#define IMPORT_MODEL_EXTENSIONS                                                                  \
    ".obj .gltf .glb .stl .ply .fbx .dae .zae .3ds .3mf .amf .blend .dxf .ifc .off .x3d .x .ac " \
    ".ase .b3d .cob .iqm .lwo .lxo .md2 .md3 .md5mesh .mdl .ms3d .ogex .sib .smd .xgl .zgl"

bool import_is_model(const char *path);

/* As cairn_importer.make_command. If the plugin gives nothing, `made` stays as it was. */
bool import_command(const cairn_importer *importer, const cairn_host *host,
                    const cairn_scene *scene, const cairn_import *request, kept_command *made,
                    cairn_error *error);

/* The report in words: "1 × 0.8 × 1 m, 188 kg, 33 pieces within 6.6 mm". */
cairn_error import_summary(const cairn_import_report *report);

#endif
