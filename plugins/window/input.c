/* From SDL's events to cairn_input. */
#include "window.h"

#include <formats/array.h>
#include <math.h>

/* s. A longer wait ends early, and then its milliseconds cannot overflow. */
#define LONGEST_WAIT 1e6

static const struct {
    SDL_Keycode key;
    uint32_t code;
    const char *name;
} named_keys[] = {
    {SDLK_SPACE, ' ', "space"},
    {SDLK_BACKSPACE, CAIRN_KEY_BACKSPACE, "backspace"},
    {SDLK_TAB, CAIRN_KEY_TAB, "tab"},
    {SDLK_RETURN, CAIRN_KEY_ENTER, "enter"},
    {SDLK_KP_ENTER, CAIRN_KEY_ENTER, "enter"},
    {SDLK_ESCAPE, CAIRN_KEY_ESCAPE, "escape"},
    {SDLK_DELETE, CAIRN_KEY_DELETE, "delete"},
    {SDLK_LEFT, CAIRN_KEY_LEFT, "left"},
    {SDLK_RIGHT, CAIRN_KEY_RIGHT, "right"},
    {SDLK_UP, CAIRN_KEY_UP, "up"},
    {SDLK_DOWN, CAIRN_KEY_DOWN, "down"},
    {SDLK_HOME, CAIRN_KEY_HOME, "home"},
    {SDLK_END, CAIRN_KEY_END, "end"},
    {SDLK_PAGEUP, CAIRN_KEY_PAGE_UP, "page_up"},
    {SDLK_PAGEDOWN, CAIRN_KEY_PAGE_DOWN, "page_down"},
    {SDLK_INSERT, CAIRN_KEY_INSERT, "insert"},
    {SDLK_LSHIFT, CAIRN_KEY_SHIFT, "shift"},
    {SDLK_RSHIFT, CAIRN_KEY_SHIFT, "shift"},
    {SDLK_LCTRL, CAIRN_KEY_CONTROL, "control"},
    {SDLK_RCTRL, CAIRN_KEY_CONTROL, "control"},
    {SDLK_LALT, CAIRN_KEY_ALT, "alt"},
    {SDLK_RALT, CAIRN_KEY_ALT, "alt"},
    {SDLK_LGUI, CAIRN_KEY_SUPER, "super"},
    {SDLK_RGUI, CAIRN_KEY_SUPER, "super"},
};

static uint32_t translate_modifiers(unsigned held) {
    return (held & KMOD_SHIFT ? CAIRN_MODIFIER_SHIFT : 0) |
           (held & KMOD_CTRL ? CAIRN_MODIFIER_CONTROL : 0) |
           (held & KMOD_ALT ? CAIRN_MODIFIER_ALT : 0) |
           (held & KMOD_GUI ? CAIRN_MODIFIER_SUPER : 0);
}

/* On a layout with no Latin letters, shortcuts and a world's bindings go by the key's place. */
static SDL_Keycode find_key(const SDL_Keysym *key) {
    bool is_letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return is_letter && key->sym > 0x7F && !(key->sym & SDLK_SCANCODE_MASK)
               ? 'a' + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A)
               : key->sym;
}

static bool translate_key(cairn_window *window, const SDL_KeyboardEvent *event,
                          cairn_input *input) {
    SDL_Keycode key = find_key(&event->keysym);
    *input = (cairn_input){.type = CAIRN_INPUT_KEY,
                           .modifiers = translate_modifiers(event->keysym.mod),
                           .down = event->state == SDL_PRESSED,
                           .repeat = event->repeat,
                           .text = window->text};
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].key == key) {
            input->code = named_keys[i].code;
            input->text = named_keys[i].name;
            return true;
        }
    }
    bool is_function = key >= SDLK_F1 && key <= SDLK_F12;
    input->code = (uint32_t)(is_function ? CAIRN_KEY_F1 + (key - SDLK_F1) : key);
    SDL_strlcpy(window->text, SDL_GetKeyName(key), sizeof window->text);
    for (char *at = window->text; *at; at++)
        *at = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
    return is_function || (key > ' ' && !(key & SDLK_SCANCODE_MASK));
}

static void to_pixels(const cairn_window *window, int x, int y, float pixels[2]) {
    float density = window_density(window);
    pixels[0] = density * (float)x;
    pixels[1] = density * (float)y;
}

static bool translate_button(const cairn_window *window, const SDL_MouseButtonEvent *event,
                             cairn_input *input) {
    input->type = CAIRN_INPUT_BUTTON;
    input->code = event->button == SDL_BUTTON_LEFT    ? CAIRN_BUTTON_LEFT
                  : event->button == SDL_BUTTON_RIGHT ? CAIRN_BUTTON_RIGHT
                                                      : CAIRN_BUTTON_MIDDLE;
    input->down = event->state == SDL_PRESSED;
    input->clicks = event->clicks;
    to_pixels(window, event->x, event->y, input->position);
    return event->button <= SDL_BUTTON_RIGHT;
}

static bool translate_window_event(uint8_t event, cairn_input *input) {
    switch (event) {
    case SDL_WINDOWEVENT_CLOSE:
        input->type = CAIRN_INPUT_CLOSE;
        return true;
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST:
        input->type = CAIRN_INPUT_FOCUS;
        input->down = event == SDL_WINDOWEVENT_FOCUS_GAINED;
        return true;
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_SIZE_CHANGED:
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        input->type = CAIRN_INPUT_REDRAW;
        return true;
    default:
        return false;
    }
}

/* False for an event that is of no interest. */
static bool translate(cairn_window *window, const SDL_Event *event, cairn_input *input) {
    *input = (cairn_input){.modifiers = window->modifiers};
    switch (event->type) {
    case SDL_QUIT:
        input->type = CAIRN_INPUT_CLOSE;
        return true;
    case SDL_WINDOWEVENT:
        return translate_window_event(event->window.event, input);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        window->modifiers = translate_modifiers(event->key.keysym.mod);
        return translate_key(window, &event->key, input);
    case SDL_TEXTINPUT:
        input->type = CAIRN_INPUT_TEXT;
        input->text = SDL_memcpy(window->text, event->text.text, sizeof window->text);
        return true;
    case SDL_MOUSEMOTION:
        input->type = CAIRN_INPUT_POINTER;
        to_pixels(window, event->motion.x, event->motion.y, input->position);
        to_pixels(window, event->motion.xrel, event->motion.yrel, input->delta);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(window, &event->button, input);
    case SDL_MOUSEWHEEL:
        input->type = CAIRN_INPUT_WHEEL;
        input->delta[0] = event->wheel.preciseX;
        input->delta[1] = event->wheel.preciseY;
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        SDL_free(window->dropped);
        input->type = CAIRN_INPUT_DROP;
        input->text = window->dropped = event->drop.file;
        return event->type == SDL_DROPFILE;
    default:
        input->type = CAIRN_INPUT_WAKE;
        return event->type == window->wake_event && atomic_exchange(&window->is_waking, false);
    }
}

bool window_next_input(cairn_window *window, double seconds, cairn_input *input) {
    uint64_t start = SDL_GetTicks64();
    uint64_t limit =
        (uint64_t)ceil(1e3 * (seconds < 0 ? LONGEST_WAIT : fmin(seconds, LONGEST_WAIT)));
    SDL_Event event;
    for (uint64_t passed = 0;
         SDL_WaitEventTimeout(&event, passed < limit ? (int)(limit - passed) : 0);
         passed = SDL_GetTicks64() - start)
        if (translate(window, &event, input))
            return true;
    return false;
}

void window_wake(cairn_window *window) {
    if (!atomic_exchange(&window->is_waking, true) &&
        SDL_PushEvent(&(SDL_Event){.type = window->wake_event}) != 1)
        window->is_waking = false;
}
