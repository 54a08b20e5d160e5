/* The window, its input and the clipboard. The host provides this table, and loads the window
 * system only when it is asked for.
 *
 * Threads: the main thread, unless noted. Positions and sizes are in pixels, from the top left.
 */
#ifndef CAIRN_WINDOW_H
#define CAIRN_WINDOW_H

#include "base.h"

#define CAIRN_WINDOW "cairn.window/1"

typedef struct cairn_window cairn_window;

typedef struct cairn_window_options {
    uint32_t size;
    const char *title;
    uint32_t width, height; /* before scaling; zero means 1280 by 720 */
} cairn_window_options;

typedef struct cairn_window_status {
    uint32_t width, height;
    float scale; /* how much larger than at 96 dots an inch to draw text and widgets */
    bool minimized, focused;
} cairn_window_status;

/* A key that types a character is that character's lower-case code point, such as 'w' or ' '.
 * The keypad's keys are those of their characters. A layout with no Latin letters, such as Russian,
 * gives those of the US layout. */
enum {
    CAIRN_KEY_BACKSPACE = 8,
    CAIRN_KEY_TAB = 9,
    CAIRN_KEY_ENTER = 13,
    CAIRN_KEY_ESCAPE = 27,
    CAIRN_KEY_DELETE = 127,
    CAIRN_KEY_LEFT = 0x110000, /* the first number past Unicode */
    CAIRN_KEY_RIGHT,
    CAIRN_KEY_UP,
    CAIRN_KEY_DOWN,
    CAIRN_KEY_HOME,
    CAIRN_KEY_END,
    CAIRN_KEY_PAGE_UP,
    CAIRN_KEY_PAGE_DOWN,
    CAIRN_KEY_INSERT,
    CAIRN_KEY_SHIFT,
    CAIRN_KEY_CONTROL,
    CAIRN_KEY_ALT,
    CAIRN_KEY_SUPER,
    CAIRN_KEY_F1 /* F2 to F12 follow */
};

enum {
    CAIRN_MODIFIER_SHIFT = 1u << 0,
    CAIRN_MODIFIER_CONTROL = 1u << 1,
    CAIRN_MODIFIER_ALT = 1u << 2,
    CAIRN_MODIFIER_SUPER = 1u << 3
};

enum { CAIRN_BUTTON_LEFT, CAIRN_BUTTON_RIGHT, CAIRN_BUTTON_MIDDLE };

typedef enum cairn_input_type {
    CAIRN_INPUT_CLOSE,   /* the user asks to close the window */
    CAIRN_INPUT_REDRAW,  /* resized, uncovered or restored */
    CAIRN_INPUT_FOCUS,   /* down: gained */
    CAIRN_INPUT_KEY,     /* code, down, repeat, and text: a name such as "w", "space" or "left" */
    CAIRN_INPUT_TEXT,    /* text */
    CAIRN_INPUT_POINTER, /* position, delta */
    CAIRN_INPUT_BUTTON,  /* code, down, clicks, position */
    CAIRN_INPUT_WHEEL,   /* delta, in notches; x is to the right, and y away from the user */
    CAIRN_INPUT_DROP,    /* text: the path of a dropped file */
    CAIRN_INPUT_WAKE,
    /* text: a name such as "pad-a" or "pad-left-up"; delta[0]: how far it is pressed, from 0 to 1,
     * on whichever gamepad it is pressed furthest; down: that is above 0 */
    CAIRN_INPUT_PAD,
    CAIRN_INPUT_PAD_PLUG /* text: the gamepad's name; down: plugged in */
} cairn_input_type;

typedef struct cairn_input {
    cairn_input_type type;
    uint32_t code;
    uint32_t modifiers;
    uint32_t clicks; /* 2 for a double click */
    bool down, repeat;
    float position[2], delta[2];
    const char *text; /* lasts until the next call of next_input */
} cairn_input;

typedef enum cairn_cursor {
    CAIRN_CURSOR_ARROW,
    CAIRN_CURSOR_TEXT,
    CAIRN_CURSOR_HAND,
    CAIRN_CURSOR_CROSSHAIR,
    CAIRN_CURSOR_MOVE,
    CAIRN_CURSOR_RESIZE_HORIZONTAL,
    CAIRN_CURSOR_RESIZE_VERTICAL,
    CAIRN_CURSOR_RESIZE_DIAGONAL
} cairn_cursor;

typedef struct cairn_windows {
    uint32_t size;

    /* One at a time. Without a display or a Vulkan driver, the error says what to do. */
    cairn_window *(*open)(const cairn_window_options *options, cairn_error *error);
    /* Destroy its surface first. Accepts NULL. */
    void (*close)(cairn_window *window);

    void (*status)(cairn_window *window, cairn_window_status *status);
    void (*set_title)(cairn_window *window, const char *title);
    void (*set_cursor)(cairn_window *window, cairn_cursor cursor);
    void (*set_fullscreen)(cairn_window *window, bool fullscreen);

    /* Waits up to `seconds` for input: not at all if zero, without limit if negative. */
    bool (*next_input)(cairn_window *window, double seconds, cairn_input *input);
    /* Sends CAIRN_INPUT_WAKE, unless one is already waiting. [any thread] */
    void (*wake)(cairn_window *window);

    /* As `paste` and `copy`, but silent about failure: the text is then empty, never NULL. */
    const char *(*read_clipboard)(cairn_window *window);
    void (*write_clipboard)(cairn_window *window, const char *text);

    /* The instance extensions that a surface needs. They last as long as the window. */
    const char *const *(*vulkan_extensions)(cairn_window *window, uint32_t *count);
    /* Takes a VkInstance and gives a VkSurfaceKHR, which the caller destroys. */
    bool (*create_vulkan_surface)(cairn_window *window, void *instance, uint64_t *surface,
                                  cairn_error *error);

    /* Puts text of any length on the clipboard. */
    bool (*copy)(cairn_window *window, const char *text, cairn_error *error);
    /* The clipboard's text, empty if it holds none, or NULL on failure. Lasts until the clipboard
     * is next read. It waits a few seconds at most for a program that does not answer. */
    const char *(*paste)(cairn_window *window, cairn_error *error);

    /* Of the last CAIRN_INPUT_KEY: the code that the key in its place has on the US layout; and
     * what its press types with the modifiers that are held, which may be "". */
    uint32_t (*key_place)(cairn_window *window);
    const char *(*key_typed)(cairn_window *window);
    /* The name of the key that the user's layout has in such a place, or NULL for a place where no
     * layout differs. Lasts until the next call. */
    const char *(*key_in_place)(cairn_window *window, uint32_t place);
    /* Whether text is being typed, as it is at first. Only then may an input method take keys, and
     * only then is CAIRN_INPUT_TEXT sure to come. */
    void (*set_typing)(cairn_window *window, bool typing);
    /* The share of a stick's travel that counts as rest. With no call of this there is no input
     * from gamepads. False if the system gives none. */
    bool (*use_pads)(cairn_window *window, float dead_zone, cairn_error *error);
} cairn_windows;

#endif
