/* The system's fonts that the editor writes in. */
#ifndef EDITOR_SHELL_FONTS_H
#define EDITOR_SHELL_FONTS_H

#include "gui/gui.h"

#include <cairn/files.h>

/* Calls gui_set_style with the best that are installed. */
void fonts_load(const cairn_files *files, float scale, cairn_texture_description *atlas);

#endif
