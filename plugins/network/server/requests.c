/* Whose request comes next, and who may ask for what. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>

/* Seconds for which a request may wait for the step that it asks for. A player's prediction is
 * exact when it gets that step, so this covers the margin that a guest leaves for a line's jitter.
 */
static const double LONGEST_HOLD = 0.25;

typedef bool request_handler(server *self, uint32_t number, const message *asked,
                             cairn_error *error);

static bool control(server *self, uint32_t number, const message *asked, cairn_error *error) {
    if (asked->number > CAIRN_CONTROL_STOP_KEEPING_RESULT)
        return error_set(error, "a run has no such control");
    if (!run_control(self, (cairn_run_control)asked->number, asked->amount, error))
        return false;
    seat_answer(self, number, "");
    return true;
}

static bool take(server *self, uint32_t number, const message *asked, cairn_error *error) {
    if (!machines_take(self, number, asked->number, error))
        return false;
    seat_answer(self, number, "");
    return true;
}

static bool chat(server *self, uint32_t number, const message *asked, cairn_error *error) {
    if (!bucket_take(&self->seats[number].chat, CHAT_RATE, 1, self->now))
        return error_set(error, "that is past the limit of %g messages a second",
                         CHAT_RATE.per_second);
    char text[CAIRN_CHAT_CAPACITY];
    message_clean_text(asked->text, text, sizeof text);
    if (*text)
        seats_tell(self, &(message){MESSAGE_SAID, number, .text = text_bytes(text)});
    seat_answer(self, number, "");
    return true;
}

static const struct {
    request_handler *handle;
    cairn_role least_role;
    bool names_objects;
} handlers[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_EDIT] = {edits_apply, .least_role = CAIRN_ROLE_BUILD, .names_objects = true},
    [MESSAGE_CANCEL] = {edits_cancel, .least_role = CAIRN_ROLE_BUILD},
    [MESSAGE_UNDO] = {edits_reverse, .least_role = CAIRN_ROLE_BUILD},
    [MESSAGE_REDO] = {edits_reverse, .least_role = CAIRN_ROLE_BUILD},
    [MESSAGE_CONTROL] = {control, .least_role = CAIRN_ROLE_BUILD},
    /* It asks more of all but keys. */
    [MESSAGE_COMMAND] = {edits_command, .least_role = CAIRN_ROLE_DRIVE, .names_objects = true},
    [MESSAGE_KEY] = {edits_key, .least_role = CAIRN_ROLE_DRIVE},
    [MESSAGE_TAKE] = {take, .least_role = CAIRN_ROLE_DRIVE, .names_objects = true},
    [MESSAGE_CHAT] = {chat, .least_role = CAIRN_ROLE_WATCH},
};

static bool must_wait(const server *self, const message *asked) {
    cairn_world_status status = world_status(self->world);
    return asked->step > status.step && world_run(self->world).state == CAIRN_RUN_PLAYING &&
           (double)(asked->step - status.step) <=
               LONGEST_HOLD * status.rate * self->room->status.speed;
}

static bool serve_one(server *self, uint32_t number) {
    seat *own = &self->seats[number];
    byte_reader waiting = reader_over(buffer_bytes(&own->requests));
    message asked;
    if (!own->requests.size || *own->dismissal.message ||
        message_read(&waiting, SIZE_MAX, &asked) != MESSAGE_WHOLE || must_wait(self, &asked))
        return false;
    cairn_role role = self->room->players[number].role;
    cairn_error error = {"it is refused"};
    if (role > handlers[asked.type].least_role)
        seat_answer(self, number,
                    role == CAIRN_ROLE_DRIVE ? "the host lets you drive, but not build"
                                             : "the host lets you only watch");
    else if (handlers[asked.type].names_objects && own->answered < own->outdated)
        seat_answer(self, number, "the host has opened another world");
    else if (!handlers[asked.type].handle(self, number, &asked, &error))
        seat_answer(self, number, error.message);
    list_erase(&own->requests, 0, waiting.offset);
    own->unanswered -= number != 0;
    return true;
}

void requests_serve(server *self, double deadline) {
    for (uint32_t idle = 0;
         idle < CAIRN_MOST_PLAYERS && self->room->status.phase == CAIRN_ROOM_LIVE;) {
        bool served = serve_one(self, self->first_turn++ % CAIRN_MOST_PLAYERS);
        idle = served ? 0 : idle + 1;
        if (served && room_clock(self->room) >= deadline) {
            self->room->due = 0;
            return;
        }
    }
}
