#include "shell/fonts.h"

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

static void read_font(const cairn_files *files, gui_font font, byte_buffer *content) {
    cairn_sink sink = buffer_sink(content);
    cairn_error error;
    for (size_t i = 0; i < CANDIDATES; i++) {
        if (files->read(path_join("/usr/share/fonts", font_names[font][i]).text, 0, &sink, &error))
            return;
        buffer_clear(content);
    }
}

void fonts_load(const cairn_files *files, float scale, cairn_texture_description *atlas) {
    byte_buffer contents[GUI_FONT_COUNT] = {0};
    cairn_bytes fonts[GUI_FONT_COUNT];
    for (gui_font font = 0; font < GUI_FONT_COUNT; font++) {
        read_font(files, font, &contents[font]);
        fonts[font] = buffer_bytes(&contents[font]);
    }
    gui_set_style(scale, fonts, atlas);
    for (gui_font font = 0; font < GUI_FONT_COUNT; font++)
        buffer_release(&contents[font]);
}
