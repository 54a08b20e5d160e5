/* The system's fonts that the editor writes in. */
#include "shell/display.h"

#include "shell/paths.h"

#include <formats/buffer.h>

enum { CANDIDATES = 2 };

static const char *const font_names[GUI_FONT_COUNT][CANDIDATES] = {
    [GUI_REGULAR] = {"opentype/inter/Inter-Regular.otf", "truetype/dejavu/DejaVuSans.ttf"},
    [GUI_BOLD] = {"opentype/inter/Inter-SemiBold.otf", "truetype/dejavu/DejaVuSans-Bold.ttf"},
    [GUI_MONOSPACE] = {"truetype/dejavu/DejaVuSansMono.ttf",
                       "truetype/liberation/LiberationMono-Regular.ttf"},
    [GUI_TITLE] = {"opentype/inter/Inter-SemiBold.otf", "truetype/dejavu/DejaVuSans-Bold.ttf"},
};

/* Empty if none of its candidates is installed. */
static cairn_bytes read_font(const cairn_files *files, gui_font font, arena *memory) {
    cairn_error error;
    for (size_t i = 0; i < CANDIDATES; i++) {
        byte_buffer content = {.memory = memory};
        cairn_sink sink = buffer_sink(&content);
        if (files->read(path_join("/usr/share/fonts", font_names[font][i]).text, 0, &sink, &error))
            return buffer_bytes(&content);
    }
    return (cairn_bytes){0};
}

void fonts_load(const cairn_files *files, float scale, cairn_texture_description *atlas) {
    arena memory = {0};
    cairn_bytes fonts[GUI_FONT_COUNT];
    for (gui_font font = 0; font < GUI_FONT_COUNT; font++)
        fonts[font] = read_font(files, font, &memory);
    gui_set_style(scale, fonts, atlas);
    arena_release(&memory);
}
