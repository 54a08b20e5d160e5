#include "shell/file_actions.h"
#include "shell/layout.h"
#include "shell/shell.h"

#include <formats/plugin.h>
#include <math.h>
#include <string.h>

/* Seconds that a key or click waits for its edits to apply, so that the next one sees them. */
#define SETTLING_TIME 0.02
/* The most seconds spent on input between frames, so that a flood of it still lets the window
 * draw. */
#define LONGEST_GATHERING 0.1
/* Points that the pointer may slip during a right click, which is otherwise a drag of the camera.
 */
#define CLICK_SLACK 4

/* In pairs: right and left, up and down, forward and back. */
static const char camera_keys[] = "daeqws";
enum { CAMERA_KEY_UP = 2 };

static bool is_walking(const shell *self) {
    return viewport_mode(self->viewport) == CAMERA_WALK;
}

static float key_pair(uint32_t held, unsigned pair) {
    return (float)(held >> 2 * pair & 1) - (float)(held >> (2 * pair + 1) & 1);
}

camera_motion input_camera_motion(const shell *self) {
    uint32_t held = self->input.camera_keys;
    return (camera_motion){.right = key_pair(held, 0),
                           .up = key_pair(held, 1),
                           .forward = key_pair(held, 2),
                           .fast = gui_modifiers() & CAIRN_MODIFIER_SHIFT};
}

static void tell_tool(shell *self, cairn_pointer_action what, uint32_t clicks) {
    gui_point at = gui_pointer();
    toolbox_pointer(self->toolbox, &(pointer_event){what, at.x, at.y, gui_modifiers(), clicks});
}

static void drag_camera(shell *self, const float travel[2]) {
    self->input.dragged += hypotf(travel[0], travel[1]);
    if (self->input.dragged <= gui_scaled(CLICK_SLACK))
        return;
    if (self->input.flying || is_walking(self))
        viewport_look(self->viewport, travel[0], travel[1]);
    else if (gui_modifiers() & CAIRN_MODIFIER_SHIFT)
        viewport_pan(self->viewport, travel[0], travel[1]);
    else
        viewport_orbit(self->viewport, travel[0], travel[1]);
}

static void deliver_move(shell *self) {
    input_state *input = &self->input;
    if (!input->moved)
        return;
    layout_run_widgets(self);
    bool was_over_view = input->over_view;
    bool in_menu = context_menu_holds_pointer(&self->context_menu);
    input->over_view = in_menu || !gui_wants_pointer();
    if (input->use == POINTER_HAS_CAMERA)
        drag_camera(self, input->travel);
    else if (input->use == POINTER_HAS_TOOL || (input->over_view && !in_menu))
        tell_tool(self, CAIRN_POINTER_MOVE, 0);
    else if (was_over_view && !in_menu)
        tell_tool(self, CAIRN_POINTER_LEAVE, 0);
    input->moved = false;
    input->travel[0] = input->travel[1] = 0;
}

/* Commits the field being typed into, before a click or an action changes what that field shows. */
static void finish_typing(shell *self) {
    if (!gui_wants_text())
        return;
    gui_release_keyboard();
    layout_run_widgets(self);
    document_settle(self->document, SETTLING_TIME);
}

static void free_pointer(shell *self) {
    input_state *input = &self->input;
    if (input->use == POINTER_HAS_TOOL)
        tell_tool(self, CAIRN_POINTER_RELEASE, 0);
    if (!is_walking(self))
        input->camera_keys = 0;
    input->use = POINTER_IS_FREE;
    input->flying = false;
}

static bool camera_may_have_pointer(const shell *self) {
    return !gui_wants_pointer() || (self->dialog.aside && !gui_pointer_is_on_popup());
}

static bool ends_right_click(const shell *self, const cairn_input *event) {
    const input_state *input = &self->input;
    return !event->down && event->code == CAIRN_BUTTON_RIGHT && input->button == event->code &&
           input->use == POINTER_HAS_CAMERA && input->dragged <= gui_scaled(CLICK_SLACK) &&
           !input->flying && !is_walking(self) && !self->dialog.aside && !self->stage.is_on;
}

static void take_button(shell *self, const cairn_input *event) {
    input_state *input = &self->input;
    input->buttons_down = (input->buttons_down & ~(1U << event->code)) | (uint32_t)event->down
                                                                             << event->code;
    if (event->down && !gui_pointer_is_on_active_field())
        finish_typing(self);
    gui_feed(event);
    layout_run_widgets(self);
    if (ends_right_click(self, event)) {
        tell_tool(self, CAIRN_POINTER_MOVE, 0);
        context_menu_open_in_view(self);
    }
    if (!event->down && event->code == input->button)
        free_pointer(self);
    if (!event->down || input->use != POINTER_IS_FREE || !camera_may_have_pointer(self))
        return;
    bool for_tool = event->code == CAIRN_BUTTON_LEFT && !(event->modifiers & CAIRN_MODIFIER_ALT) &&
                    !self->dialog.aside;
    input->use = for_tool ? POINTER_HAS_TOOL : POINTER_HAS_CAMERA;
    input->button = event->code;
    input->dragged = 0;
    if (for_tool)
        tell_tool(self, CAIRN_POINTER_PRESS, event->clicks);
}

/* These go by their place, so that they lie under one hand on any layout. */
static uint32_t camera_key_bit(const shell *self, const keystroke *key) {
    if (key->place == ' ' && is_walking(self))
        return 1U << CAMERA_KEY_UP;
    for (unsigned i = 0; camera_keys[i]; i++)
        if (key->place == (uint32_t)camera_keys[i])
            return 1U << i;
    return 0;
}

/* A number is read as it is typed, whichever keys the layout has for it. */
static uint32_t code_for_tool(const keystroke *key) {
    return key->typed && strchr("0123456789.,-", key->typed) ? (uint32_t)key->typed
                                                             : key->event.code;
}

static void run_shortcut(shell *self, const action *found, bool repeat) {
    if (!found || (repeat && !(found->flags & ACTION_REPEATS)))
        return;
    action chosen = *found;
    self->input.took_shortcut = true;
    finish_typing(self);
    gui_close_popups();
    action_choose(self, &chosen);
    layout_run_widgets(self);
}

static void press_shortcut(shell *self, const keystroke *key, bool typing) {
    run_shortcut(self, actions_find_shortcut(self, key, typing), key->event.repeat);
}

static void press_key(shell *self, const keystroke *key) {
    input_state *input = &self->input;
    const cairn_input *event = &key->event;
    uint32_t camera_key = camera_key_bit(self, key);
    if (camera_key && !(event->modifiers & CAIRN_MODIFIER_CONTROL) &&
        (input->use == POINTER_HAS_CAMERA || is_walking(self))) {
        input->camera_keys |= camera_key;
        input->flying = input->use == POINTER_HAS_CAMERA;
    } else if (world_keys_press(self, key) ||
               toolbox_key(self->toolbox, code_for_tool(key), event->modifiers)) {
        return;
    } else if (event->code == CAIRN_KEY_ESCAPE && is_walking(self)) {
        viewport_set_mode(self->viewport, CAMERA_FREE);
    } else if (input->use != POINTER_HAS_TOOL) {
        press_shortcut(self, key, false);
    }
}

/* True if a widget is waiting for a press, and so has had this one. */
static bool tell_listener(shell *self, const char *key, const char *chord) {
    input_state *input = &self->input;
    if (!input->listening)
        return false;
    /* The widget may have gone since it said so. */
    input->listening = false;
    input->heard_key = key;
    input->heard_chord = chord;
    layout_run_widgets(self);
    input->heard_key = input->heard_chord = NULL;
    return input->listening;
}

static void take_key(shell *self, const cairn_input *event) {
    const keystroke key = keystroke_of(&self->display, event);
    phrase chord = keystroke_chord(&key);
    if (event->down &&
        tell_listener(self, key.place_name.text, keystroke_is_modifier(&key) ? NULL : chord.text))
        return;
    bool typing = gui_wants_text(), in_popup = gui_has_popup();
    self->input.pressed_key = event->down ? event->text : NULL;
    gui_feed(event);
    layout_run_widgets(self);
    self->input.pressed_key = NULL;

    if (!event->down) {
        self->input.camera_keys &= ~camera_key_bit(self, &key);
        world_keys_release(self, &key);
    } else if (in_popup && event->code == CAIRN_KEY_ESCAPE) {
        dialog_release(&self->dialog);
        gui_close_popups();
    } else if (self->dialog.light && !typing) {
        dialog_release(&self->dialog);
        press_key(self, &key);
    } else if (!in_popup) {
        typing ? press_shortcut(self, &key, true) : press_key(self, &key);
    }
}

static void take_pad(shell *self, const cairn_input *event) {
    /* A stick or a trigger counts as a press once it is past this amount. */
    const float firm = 0.5F;
    bool pressed = event->delta[0] >= firm && world_keys_pad_amount(self, event->text) < firm;
    bool for_world = world_keys_move_pad(self, event);
    if (pressed && !tell_listener(self, event->text, event->text) && !for_world &&
        !gui_has_popup() && self->input.use != POINTER_HAS_TOOL)
        run_shortcut(self, actions_find_chord(self, event->text), false);
}

void input_use_pads(shell *self) {
    const display *screen = &self->display;
    cairn_error error;
    if (OFFERS(cairn_windows, screen->windows, use_pads) &&
        !screen->windows->use_pads(screen->window, (float)self->preferences.dead_zone, &error))
        host_log(self->tables.host, CAIRN_LOG_WARNING, "%s", error.message);
}

/* Releases that happen in another window never arrive. */
static void lose_focus(shell *self) {
    free_pointer(self);
    self->input.camera_keys = self->input.buttons_down = 0;
    world_keys_release_all(self);
}

static void take_event(shell *self, const cairn_input *event) {
    bool follows_shortcut = self->input.took_shortcut;
    self->input.took_shortcut = false;
    switch (event->type) {
    case CAIRN_INPUT_TEXT:
        if (follows_shortcut)
            return;
        break;
    case CAIRN_INPUT_PAD:
        take_pad(self, event);
        return;
    case CAIRN_INPUT_PAD_PLUG:
        host_log(self->tables.host, CAIRN_LOG_INFO, "Gamepad %s: %s",
                 event->down ? "plugged in" : "unplugged", event->text);
        return;
    case CAIRN_INPUT_KEY:
    case CAIRN_INPUT_BUTTON:
        event->type == CAIRN_INPUT_KEY ? take_key(self, event) : take_button(self, event);
        document_settle(self->document, SETTLING_TIME);
        return;
    case CAIRN_INPUT_WHEEL:
        if (camera_may_have_pointer(self))
            viewport_zoom(self->viewport, event->delta[1]);
        break;
    case CAIRN_INPUT_FOCUS:
        if (!event->down)
            lose_focus(self);
        break;
    case CAIRN_INPUT_CLOSE:
    case CAIRN_INPUT_DROP:
        finish_typing(self);
        if (event->type == CAIRN_INPUT_CLOSE)
            shell_defer(self, files_leave, THEN_QUIT, NULL);
        else
            drops_add(&self->drops, event->text);
        break;
    default:
        break;
    }
    gui_feed(event);
    layout_run_widgets(self);
}

/* An input method gets the keys only while a field does, or it would take those of the tools. */
static bool next_input(shell *self, double seconds, cairn_input *event) {
    const display *screen = &self->display;
    if (OFFERS(cairn_windows, screen->windows, set_typing))
        screen->windows->set_typing(screen->window, gui_wants_text());
    return screen->windows->next_input(screen->window, seconds, event);
}

void input_gather(shell *self, double seconds) {
    input_state *input = &self->input;
    cairn_input event;
    world_keys_follow_run(self);
    bool more = next_input(self, seconds, &event);
    double deadline = services_clock(&self->tables) + LONGEST_GATHERING;
    while (more) {
        if (event.type == CAIRN_INPUT_POINTER) {
            gui_feed(&event);
            input->moved = true;
            input->travel[0] += event.delta[0];
            input->travel[1] += event.delta[1];
        } else if (event.type != CAIRN_INPUT_WAKE) {
            deliver_move(self);
            take_event(self, &event);
        }
        self->stale |= event.type != CAIRN_INPUT_WAKE;
        more = services_clock(&self->tables) < deadline && next_input(self, 0, &event);
    }
    deliver_move(self);
}
