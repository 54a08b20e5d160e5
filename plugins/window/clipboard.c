/* The clipboard: SDL's, except on X11, where that fails on large texts. */
#include "window.h"

#include <formats/error.h>

bool window_copy(cairn_window *window, const char *text, cairn_error *error) {
    if (!window_is_on_x11())
        return !SDL_SetClipboardText(text) || error_set(error, "%s", SDL_GetError());
    x11_offer *offer = x11_offer_text(text, error);
    if (!offer)
        return false;
    x11_withdraw(window->offer);
    window->offer = offer;
    return true;
}

static bool fetch_through_sdl(byte_buffer *text, cairn_error *error) {
    char *fetched = SDL_GetClipboardText();
    bool kept = fetched && buffer_append_text(text, fetched);
    SDL_free(fetched);
    return kept || error_out_of_memory(error);
}

const char *window_paste(cairn_window *window, cairn_error *error) {
    buffer_release(&window->pasted);
    bool fetched = window_is_on_x11() ? x11_fetch_text(&window->pasted, error)
                                      : fetch_through_sdl(&window->pasted, error);
    return fetched ? buffer_text(&window->pasted) : NULL;
}
