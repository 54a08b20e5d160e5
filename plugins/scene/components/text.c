/* Words, as a sign in the world or over the picture. view/texts.c draws them. */
#include "view/view.h"

#include <string.h>

#define OWNER text_component

static const property *const properties[] = {
    ROW(TEXT, content, .shown_as = "lines", .help = "What it says, on one line or several."),
    ROW(TEXT, font, .shown_as = "font", .help = "A font resource, in place of the default font."),
    ROW(NUMBER, size, .unit = "m", .low = 1e-4, .high = 1e4, .standard = {0.5},
        .help = "The height of the type. On the screen, the picture counts as 10 m high."),
    ROW(COLOR, color, .high = 1, .standard = {1, 1, 1, 1}, .help = "Of the letters."),
    ROW(COLOR, background, .high = 1, .help = "Of a plate behind the letters. Alpha 0 is none."),
    ROW(BOOLEAN, on_screen, .help = "Lies over the picture, wherever the camera is."),
    ROW(CHOICE, anchor,
        CHOICES("center", "top_left", "top", "top_right", "left", "right", "bottom_left", "bottom",
                "bottom_right"),
        .help = "The point of the text that is at the entity, or at that point of the screen."),
    ROW(NUMBERS, offset, .unit = "m", .low = -LARGE, .high = LARGE,
        .help = "Moves it to the right and up."),
    ROW(CHOICE, align, CHOICES("auto", "left", "center", "right"),
        .help = "How lines of different lengths line up. Auto follows the anchor."),
    ROW(NUMBER, width, .unit = "m", .high = LARGE,
        .help = "Longer lines are wrapped. 0 wraps only at the edges of the screen."),
    ROW(BOOLEAN, face_camera, .help = "A sign turns to face the camera."),
    NULL};

static const char *find_problem(const void *component) {
    const text_component *text = component;
    return text->content && strlen(text->content) > LONGEST_TEXT
               ? "content: longer than the limit of 4096 bytes"
               : NULL;
}

static void draw(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
    texts_draw(&view->texts, &view->store, input, &view->instances, frame);
}

const component_type text_type = {
    COMPONENT(text, properties, "Words, as a sign in the world or over the picture."),
    .flag = CAIRN_COMPONENT_TEXT, .find_problem = find_problem, .draw = draw};
