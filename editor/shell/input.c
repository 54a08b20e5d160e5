#include "shell/file_actions.h"
#include "shell/layout.h"
#include "shell/shell.h"

#include <formats/list.h>
#include <math.h>
#include <stdio.h>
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
           !input->flying && !is_walking(self) && !self->dialog.aside;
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

static uint32_t camera_key_bit(const shell *self, uint32_t code) {
    if (code == ' ' && is_walking(self))
        return 1U << CAMERA_KEY_UP;
    for (unsigned i = 0; camera_keys[i]; i++)
        if (code == (uint32_t)camera_keys[i])
            return 1U << i;
    return 0;
}

static char *find_world_key(input_state *input, const char *name) {
    for (size_t i = 0; i < HELD_KEY_LIMIT; i++)
        if (!strcmp(input->world_keys[i], name))
            return input->world_keys[i];
    return NULL;
}

static void release_world_key(shell *self, char *held) {
    if (!held || !*held)
        return;
    runner_key(self->document->runner, held, false);
    *held = '\0';
}

static bool quotes(cairn_bytes source, const char *word) {
    const char *text = source.data;
    size_t length = strlen(word);
    for (size_t i = 0; i + length + 2 <= source.size; i++)
        if ((text[i] == '"' || text[i] == '\'') && text[i + length + 1] == text[i] &&
            !memcmp(text + i + 1, word, length))
            return true;
    return false;
}

/* A script may listen for any key, but takes a shortcut from the editor only by naming it. */
static bool scripts_want_key(const shell *self, const cairn_input *event) {
    byte_buffer scripts = document_scripts(self->document);
    bool wanted = scripts.size && !actions_find_shortcut(self, event, false);
    FOR_EACH_IN (cairn_scene_script, script, &scripts)
        wanted = wanted || quotes(script->source, event->text);
    return wanted;
}

static bool world_wants_key(const shell *self, const cairn_input *event) {
    const snapshot *moment = shell_snapshot(self);
    if (moment->run.state != CAIRN_RUN_PLAYING || event->code == CAIRN_KEY_ESCAPE ||
        event->code >= CAIRN_KEY_F1 || event->modifiers & ~CAIRN_MODIFIER_SHIFT)
        return false;
    return self->tables.scenes->key_is_bound(moment->scene, event->text) ||
           scripts_want_key(self, event);
}

static void press_world_key(shell *self, const char *name) {
    char *slot = find_world_key(&self->input, "");
    if (!slot || find_world_key(&self->input, name))
        return;
    snprintf(slot, KEY_NAME_SIZE, "%s", name);
    runner_key(self->document->runner, slot, true);
}

static void press_shortcut(shell *self, const cairn_input *event, bool typing) {
    const action *found = actions_find_shortcut(self, event, typing);
    if (!found || (event->repeat && !(found->flags & ACTION_REPEATS)))
        return;
    action chosen = *found;
    finish_typing(self);
    gui_close_popups();
    action_choose(self, &chosen);
    layout_run_widgets(self);
}

static void press_key(shell *self, const cairn_input *event) {
    input_state *input = &self->input;
    uint32_t camera_key = camera_key_bit(self, event->code);
    if (camera_key && !(event->modifiers & CAIRN_MODIFIER_CONTROL) &&
        (input->use == POINTER_HAS_CAMERA || is_walking(self))) {
        input->camera_keys |= camera_key;
        input->flying = input->use == POINTER_HAS_CAMERA;
    } else if (world_wants_key(self, event)) {
        press_world_key(self, event->text);
    } else if (find_world_key(input, event->text) ||
               toolbox_key(self->toolbox, event->code, event->modifiers)) {
        return;
    } else if (event->code == CAIRN_KEY_ESCAPE && is_walking(self)) {
        viewport_set_mode(self->viewport, CAMERA_FREE);
    } else if (input->use != POINTER_HAS_TOOL) {
        press_shortcut(self, event, false);
    }
}

static void take_key(shell *self, const cairn_input *event) {
    bool typing = gui_wants_text(), in_popup = gui_has_popup();
    self->input.pressed_key = event->down ? event->text : NULL;
    gui_feed(event);
    layout_run_widgets(self);
    self->input.pressed_key = NULL;

    if (!event->down) {
        self->input.camera_keys &= ~camera_key_bit(self, event->code);
        release_world_key(self, find_world_key(&self->input, event->text));
    } else if (in_popup && event->code == CAIRN_KEY_ESCAPE) {
        dialog_release(&self->dialog);
        gui_close_popups();
    } else if (self->dialog.light && !typing) {
        dialog_release(&self->dialog);
        press_key(self, event);
    } else if (!in_popup) {
        typing ? press_shortcut(self, event, true) : press_key(self, event);
    }
}

/* Releases that happen in another window never arrive. */
static void lose_focus(shell *self) {
    free_pointer(self);
    self->input.camera_keys = self->input.buttons_down = 0;
    for (size_t i = 0; i < HELD_KEY_LIMIT; i++)
        release_world_key(self, self->input.world_keys[i]);
}

static void take_event(shell *self, const cairn_input *event) {
    switch (event->type) {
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

void input_gather(shell *self, double seconds) {
    const display *screen = &self->display;
    input_state *input = &self->input;
    cairn_input event;
    bool more = screen->windows->next_input(screen->window, seconds, &event);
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
        more = services_clock(&self->tables) < deadline &&
               screen->windows->next_input(screen->window, 0, &event);
    }
    deliver_move(self);
}
