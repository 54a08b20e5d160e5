/* A gamepad of SDL's virtual joystick driver, with every button and axis in SDL's own order. */
#ifndef TESTS_EDITOR_VIRTUAL_PAD_H
#define TESTS_EDITOR_VIRTUAL_PAD_H

#include <SDL.h>

/* `travel` is from -1 to 1, or for a trigger from 0 to 1. */
static inline void virtual_pad_move(SDL_Joystick *pad, SDL_GameControllerAxis axis, double travel) {
    double raw = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * travel - 1 : travel;
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(raw * SDL_JOYSTICK_AXIS_MAX));
}

static inline SDL_Joystick *virtual_pad_plug(void) {
    const SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                 .name = "Virtual pad"};
    SDL_LockJoysticks();
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    virtual_pad_move(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    virtual_pad_move(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    SDL_UnlockJoysticks();
    return pad;
}

static inline void virtual_pad_unplug(SDL_Joystick *pad) {
    SDL_LockJoysticks();
    for (int index = SDL_NumJoysticks(); index-- > 0;)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(index);
    SDL_JoystickClose(pad);
    SDL_UnlockJoysticks();
}

#endif
