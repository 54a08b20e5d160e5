/* Who gets each key and click: a widget, the running world, a tool, an action or the camera. */
#ifndef EDITOR_SHELL_INPUT_H
#define EDITOR_SHELL_INPUT_H

#include "shell/request.h"
#include "shell/world_keys.h"
#include "viewport/viewport.h"

#include <cairn/window.h>
#include <string.h>

typedef enum pointer_use { POINTER_IS_FREE, POINTER_HAS_TOOL, POINTER_HAS_CAMERA } pointer_use;

typedef struct input_state {
    pointer_use use;
    uint32_t button;       /* the one that began `use` */
    uint32_t buttons_down; /* a bit for each */
    bool over_view;
    bool moved;      /* the pointer has moved, and that is yet to be delivered */
    float travel[2]; /* of that move */
    float dragged;   /* pixels that the pointer has gone since the camera took it */

    uint32_t camera_keys; /* a bit for each that is held */
    bool flying;          /* a camera key was pressed during this drag */
    world_keys world;
    bool took_shortcut;      /* with the last event, whose text is then not typed */
    const char *pressed_key; /* its name, in the frame of its press */

    /* A widget sets this in each frame in which it waits for the user to press something. The press
     * then goes to no one else, and for one frame these two name it. */
    bool listening;
    const char *heard_key;   /* as a world's key; "escape" if the user gave up */
    const char *heard_chord; /* as a shortcut; NULL for a modifier alone */
} input_state;

/* Waits as cairn_windows.next_input does, then takes all the input there is. */
void input_gather(shell *self, double seconds);

/* For a widget: whether the named key was pressed in this frame. */
static inline bool input_pressed(const input_state *input, const char *key) {
    return input->pressed_key && !strcmp(input->pressed_key, key);
}

/* Starts reading gamepads, or takes up a change of their preferences. */
void input_use_pads(shell *self);

camera_motion input_camera_motion(const shell *self);

#endif
