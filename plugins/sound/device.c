#include "device.h"

#include <SDL.h>
#include <cairn/sound.h>
#include <formats/error.h>

/* 21 ms: about a frame of the picture, and long enough not to run dry on a busy processor. */
enum { BUFFER_FRAMES = 1024, CHANNELS = 2 };

static void fill(void *context, Uint8 *stream, int size) {
    const device *self = context;
    self->render(self->context, (float *)(void *)stream, (size_t)size / (CHANNELS * sizeof(float)));
}

void device_name_program(void) {
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Cairn");
}

/* SDL converts to whatever the hardware takes. */
static bool start(device *self, cairn_error *error) {
    SDL_AudioSpec wanted = {.freq = CAIRN_SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = self};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        return error_set(error, "%s", SDL_GetError());
    self->handle = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!self->handle) {
        error_set(error, "%s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    SDL_PauseAudioDevice(self->handle, 0);
    return true;
}

/* SDL did not make this thread, and so would not free what it keeps for it. */
bool device_open(device *self, cairn_error *error) {
    bool started = start(self, error);
    SDL_TLSCleanup();
    return started;
}

void device_close(device *self) {
    if (!self->handle)
        return;
    SDL_CloseAudioDevice(self->handle);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    self->handle = 0;
}
