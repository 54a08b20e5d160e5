/* Gamepads, as keys that can be partly down. Any number may be plugged in, and they act as one. */
#ifndef WINDOW_PADS_H
#define WINDOW_PADS_H

#include <SDL.h>
#include <cairn/window.h>

enum { PAD_LIMIT = 16, PAD_INPUT_COUNT = 25, PAD_NAME_SIZE = 128 };

typedef struct gamepad {
    SDL_GameController *device; /* NULL in a free slot */
    SDL_JoystickID id;
    uint8_t levels[PAD_INPUT_COUNT];
} gamepad;

/* Zero has not been started. */
typedef struct pads {
    bool started;
    float dead_zone;
    gamepad slots[PAD_LIMIT];
    uint8_t reported[PAD_INPUT_COUNT];
    char name[PAD_NAME_SIZE]; /* of the last to be plugged in or out */
    uint64_t polled;          /* ms, by SDL_GetTicks64 */
} pads;

/* As cairn_windows.use_pads. SDL_Quit closes them. */
bool pads_use(pads *all, float dead_zone, cairn_error *error);
/* Has SDL queue the devices' events, if it is time. Returns the milliseconds until it next is. */
uint64_t pads_poll(pads *all);
/* Give it every event. True if a pad was plugged in or out, which `input` then describes. */
bool pads_translate(pads *all, const SDL_Event *event, cairn_input *input);
/* True while an input's amount is not as it was last reported. */
bool pads_next_change(pads *all, cairn_input *input);

#endif
