/* From a datagram to a player. Whoever has no pass gets no answer, and no memory. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/text.h>
#include <sodium.h>

/* Each takes two multiplications on the curve, which is about a tenth of a millisecond. A knock
 * that was overheard and is sent again costs that too. */
#define HANDSHAKE_RATE ((rate_limit){.per_second = 100, .burst = MOST_LINKS})
/* Seconds between a guest's packets that are not full: two steps share one. */
static const double PACKET_INTERVAL = 1.0 / 31;

/* Of a link or a pass: `place` in the lowest byte, and chance in the rest. */
static uint32_t make_id(uint32_t place) {
    return randombytes_random() << 8 | place;
}

/* Knocks */

static const pass *find_pass(const server *self, uint32_t id) {
    if (!id)
        return &self->invite;
    const pass *key = &self->seats[(uint8_t)id % CAIRN_MOST_PLAYERS].key;
    return key->id == id ? key : NULL;
}

/* An empty place, or else that of the oldest link that is not in, of which there always is one. */
static uint32_t make_place(server *self) {
    uint32_t oldest = MOST_LINKS;
    for (uint32_t place = 0; place < MOST_LINKS; place++) {
        const guest_link *each = self->links[place];
        if (!each)
            return place;
        if (!each->player &&
            (oldest == MOST_LINKS || each->opened_at < self->links[oldest]->opened_at))
            oldest = place;
    }
    link_close(self, self->links[oldest]);
    return oldest;
}

static guest_link *open_link(server *self, const datagram *arrived, noise_handshake *handshake) {
    guest_link *opened = calloc(1, sizeof *opened);
    if (!opened)
        return NULL;
    uint32_t place = make_place(self);
    self->links[place] = opened;
    opened->pass_id = datagram_id(arrived);
    opened->opened_at = self->now;
    opened->wire.stream.interval = PACKET_INTERVAL;
    memcpy(opened->knock, arrived->bytes, HANDSHAKE_SIZE);
    if (knock_answer(handshake, make_id(place), opened->reply, &opened->wire))
        return opened;
    link_close(self, opened);
    return NULL;
}

static void hear_knock(server *self, const datagram *arrived) {
    const pass *key = find_pass(self, datagram_id(arrived));
    noise_handshake handshake;
    if (!key || !knock_check(arrived, key, &handshake))
        return;
    const guest_link *found = NULL;
    for (uint32_t place = 0; place < MOST_LINKS && !found; place++)
        if (self->links[place] &&
            !memcmp(self->links[place]->knock, arrived->bytes, HANDSHAKE_SIZE))
            found = self->links[place];
    if (!found && bucket_take(&self->handshakes, HANDSHAKE_RATE, 1, self->now))
        found = open_link(self, arrived, &handshake);
    if (found && !found->player)
        endpoint_send(&self->room->network, arrived->from,
                      (cairn_bytes){found->reply, HANDSHAKE_SIZE});
}

/* Letting in */

static bool name_is_taken(const server *self, const char *name) {
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++)
        if (!strcmp(self->room->players[number].name, name))
            return true;
    return false;
}

static uint32_t give_seat(server *self, const message *hello) {
    uint32_t number = 1;
    while (number < CAIRN_MOST_PLAYERS && self->room->players[number].is_there)
        number++;
    if (number == CAIRN_MOST_PLAYERS)
        return 0;
    char wanted[CAIRN_PLAYER_NAME_CAPACITY - sizeof " 64" + 1],
        name[CAIRN_PLAYER_NAME_CAPACITY + 8];
    message_clean_text(hello->name, wanted, sizeof wanted);
    snprintf(name, sizeof name, "%s", *wanted ? wanted : "Player");
    for (uint32_t suffix = 2; name_is_taken(self, name); suffix++)
        snprintf(name, sizeof name, "%s %u", *wanted ? wanted : "Player", suffix);
    cairn_role role = self->room->status.new_role;
    self->seats[number] = (seat){.key = {make_id(number), noise_random_key()},
                                 .has_built = role == CAIRN_ROLE_BUILD,
                                 .diverged_at = -INFINITY};
    seats_tell(self, &(message){MESSAGE_PLAYER, number, .number = role, .name = text_bytes(name)});
    return number;
}

static void welcome(server *self, guest_link *opened, uint32_t number, const message *hello) {
    seat *own = &self->seats[number];
    seat_unlink(self, number);
    own->line = opened;
    own->wants_checkpoint = true;
    opened->player = number;
    message_clean_text(hello->text, own->build_name, sizeof own->build_name);
    memset(own->presences, 0, sizeof own->presences);

    uint8_t key[sizeof own->key.id + NOISE_KEY_SIZE];
    byte_buffer encoded = {.data = key, .capacity = sizeof key};
    put_u32(&encoded, own->key.id);
    buffer_append(&encoded, own->key.key.bytes, NOISE_KEY_SIZE);
    seat_tell(self, number,
              &(message){MESSAGE_WELCOME, number, .number = own->answered, .serial = own->refusals,
                         .data = buffer_bytes(&encoded)});
    for (uint32_t other = 0; other < CAIRN_MOST_PLAYERS; other++) {
        message described = seat_describe(self, other);
        described.flags |= WAS_THERE;
        if (self->room->players[other].is_there)
            seat_tell(self, number, &described);
    }
    seat_update_labels(self, number);
}

static bool admit(server *self, guest_link *opened, const message *hello, cairn_error *error) {
    const build *own = &self->room->own_build;
    char theirs[BUILD_NAME_CAPACITY];
    message_clean_text(hello->text, theirs, sizeof theirs);
    if (hello->number != PROTOCOL_VERSION || hello->serial != own->fingerprint)
        return error_set(error, "the builds %s differently: the host has %s, and the guest %s",
                         hello->number != PROTOCOL_VERSION ? "talk" : "simulate", own->name,
                         theirs);
    if (!find_pass(self, opened->pass_id))
        return error_set(error, "the host has given up on this player");
    if (!opened->pass_id && self->room->status.phase != CAIRN_ROOM_LIVE)
        return error_set(error, "the shared world has ended");
    uint32_t number = opened->pass_id ? (uint8_t)opened->pass_id : give_seat(self, hello);
    if (!number)
        return error_set(error, "the host is at its limit of %d guests", CAIRN_MOST_PLAYERS - 1);
    welcome(self, opened, number, hello);
    return true;
}

/* False if the link is not in, or not yet. */
static bool hear_hello(server *self, guest_link *opened) {
    message hello;
    cairn_error refusal = {"the player sent nonsense"};
    message_outcome outcome = connection_read(&opened->wire, MESSAGE_MARGIN, &hello);
    if (outcome == MESSAGE_PARTIAL)
        return false;
    if (outcome == MESSAGE_WHOLE && hello.type == MESSAGE_HELLO &&
        admit(self, opened, &hello, &refusal))
        return true;
    connection_bid_farewell(&opened->wire, &self->room->network, self->now, refusal.message);
    link_close(self, opened);
    return false;
}

static void hear_data(server *self, datagram *arrived) {
    guest_link *from = self->links[(uint8_t)datagram_id(arrived) % MOST_LINKS];
    cairn_bytes extra;
    arrival outcome =
        from ? connection_receive(&from->wire, self->now, arrived, &extra) : ARRIVAL_FOREIGN;
    if (outcome == ARRIVAL_NONSENSE && from->player)
        seat_dismiss(self, from->player, "the player sent nonsense");
    else if (outcome == ARRIVAL_NONSENSE)
        link_close(self, from);
    else if (outcome == ARRIVAL_TAKEN && (from->player || hear_hello(self, from)))
        guests_hear(self, from->player, extra);
}

void gate_receive(server *self) {
    datagram arrived;
    for (int count = 0; count < DATAGRAMS_PER_POLL; count++) {
        if (!endpoint_receive(&self->room->network, &arrived))
            return;
        if (arrived.bytes[0] == DATAGRAM_KNOCK)
            hear_knock(self, &arrived);
        else if (arrived.bytes[0] == DATAGRAM_DATA)
            hear_data(self, &arrived);
    }
    self->room->due = 0;
}

void gate_change_invite(server *self) {
    self->invite = invite_make(self->place, self->room->status.invite);
    self->room->status.revision++;
    for (uint32_t place = 0; place < MOST_LINKS; place++)
        if (self->links[place] && !self->links[place]->player && !self->links[place]->pass_id)
            link_close(self, self->links[place]);
}
