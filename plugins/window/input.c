/* From SDL's events to cairn_input. */
#include "window.h"

#include <math.h>

/* s. A longer wait ends early, and then its milliseconds cannot overflow. */
#define LONGEST_WAIT 1e6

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
    if (keyboard_translate(&window->keys, event, input) ||
        pads_translate(&window->pads, event, input))
        return true;
    *input = (cairn_input){.modifiers = window->keys.modifiers};
    switch (event->type) {
    case SDL_QUIT:
        input->type = CAIRN_INPUT_CLOSE;
        return true;
    case SDL_WINDOWEVENT:
        return translate_window_event(event->window.event, input);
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
    if (keyboard_owed_text(&window->keys, input))
        return true;
    while (!pads_next_change(&window->pads, input)) {
        uint64_t next_poll = pads_poll(&window->pads), passed = SDL_GetTicks64() - start;
        uint64_t left = passed < limit ? limit - passed : 0;
        SDL_Event event;
        if (SDL_WaitEventTimeout(&event, (int)SDL_min(left, next_poll))) {
            if (translate(window, &event, input))
                break;
        } else if (left <= next_poll) {
            return false;
        }
    }
    return true;
}

void window_wake(cairn_window *window) {
    if (!atomic_exchange(&window->is_waking, true) &&
        SDL_PushEvent(&(SDL_Event){.type = window->wake_event}) != 1)
        window->is_waking = false;
}
