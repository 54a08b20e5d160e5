/* Who gets each key and click: a widget, the running world, a tool, an action or the camera. */
#ifndef EDITOR_SHELL_INPUT_H
#define EDITOR_SHELL_INPUT_H

#include "shell/request.h"
#include "viewport/viewport.h"

#include <cairn/window.h>
#include <string.h>

enum { KEY_NAME_SIZE = 32, HELD_KEY_LIMIT = 16 };

typedef enum pointer_use { POINTER_IS_FREE, POINTER_HAS_TOOL, POINTER_HAS_CAMERA } pointer_use;

typedef struct input_state {
    pointer_use use;
    uint32_t button;       /* the one that began `use` */
    uint32_t buttons_down; /* a bit for each */
    bool over_view;
    bool moved;      /* the pointer has moved, and that is yet to be delivered */
    float travel[2]; /* of that move */
    float dragged;   /* pixels that the pointer has gone since the camera took it */

    uint32_t camera_keys;                           /* a bit for each that is held */
    bool flying;                                    /* a camera key was pressed during this drag */
    char world_keys[HELD_KEY_LIMIT][KEY_NAME_SIZE]; /* that the world holds; empty when unused */
    const char *pressed_key;                        /* its name, in the frame of its press */
} input_state;

/* Waits as cairn_windows.next_input does, then takes all the input there is. */
void input_gather(shell *self, double seconds);

/* For a widget: whether the named key was pressed in this frame. */
static inline bool input_pressed(const input_state *input, const char *key) {
    return input->pressed_key && !strcmp(input->pressed_key, key);
}

camera_motion input_camera_motion(const shell *self);

#endif
