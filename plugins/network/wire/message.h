/* What players say to each other, and its encoding. docs/multiplayer.md describes the protocol. */
#ifndef NETWORK_WIRE_MESSAGE_H
#define NETWORK_WIRE_MESSAGE_H

#include <formats/binary.h>

/* HELLO and FAREWELL keep their numbers and layouts in every version, so that any two builds can
 * tell each other why they cannot play together. */
enum { PROTOCOL_VERSION = 1 };

/* A key's amount travels as a whole number of these parts of 1. */
enum { KEY_LEVELS = 120 };

typedef enum message_type {
    /* In a packet's extra bytes, either way. They may be lost. */
    MESSAGE_FAREWELL, /* text: why the connection ends */
    MESSAGE_PRESENCE, /* player, data */

    /* From a guest. */
    MESSAGE_HELLO,  /* number: the version, serial: the fingerprint, name, text: the build */
    MESSAGE_READY,  /* it has loaded a checkpoint */
    MESSAGE_BEHIND, /* it wants a checkpoint; flags: HAS_DIVERGED */
    MESSAGE_REPORT, /* text: of a divergence that is mended */

    /* Requests, which are answered one by one and in order. `step` is the earliest to apply at. */
    MESSAGE_EDIT,    /* step, serial: the gesture, name: the label, data: JSON */
    MESSAGE_CANCEL,  /* serial: the gesture */
    MESSAGE_COMMAND, /* step, flags: FOR_RUN, data: JSON */
    MESSAGE_KEY,     /* step, name, number: its level */
    MESSAGE_UNDO,
    MESSAGE_REDO,
    MESSAGE_CONTROL, /* number: a cairn_run_control, amount */
    MESSAGE_TAKE,    /* number: a part */
    MESSAGE_CHAT,    /* text */

    /* From the host, to be heeded at once. */
    MESSAGE_WELCOME, /* player, number: its requests so far, serial: a bit for each of the last 64
                        that was refused, data: its pass */
    MESSAGE_PLAYER, /* player, flags: IS_READY and WAS_THERE, number: the role, serial: the machine,
                       name */
    MESSAGE_LEFT,   /* player, text: why */
    MESSAGE_SAID,   /* player, text */
    MESSAGE_HALTED, /* text */
    MESSAGE_LABELS, /* name: of what undo takes, text: of what redo takes */
    MESSAGE_PIECE,  /* data: the next bytes of the last checkpoint that was announced */

    /* Events, which every world takes in this order. */
    MESSAGE_CHECKPOINT, /* number: its size, amount: the run's speed */
    MESSAGE_STEP,       /* number: a short hash of the motion after it, or zero */
    /* player, flags: IS_ANSWER and IS_EDIT, serial: the gesture, name: the label, text: JSON that
     * takes back the gesture's last edit, data: JSON. Either JSON may be empty. */
    MESSAGE_CHANGE,
    MESSAGE_PRESS,  /* player, flags: IS_ANSWER, name: a key, number: its level */
    MESSAGE_RUN,    /* flags: ENDS_GESTURES, number: a cairn_run_control, amount */
    MESSAGE_CHECK,  /* flags: MAY_DIFFER, IS_PLAYING and IS_BRIEF, data: the checksum */
    MESSAGE_ANSWER, /* text: why the oldest request is refused, or nothing if it is accepted */
    MESSAGE_RESUME, /* as cairn_replica.resume */
    MESSAGE_END,
    MESSAGE_TYPE_COUNT
} message_type;

enum {
    IS_ANSWER = 1u << 0, /* it accepts the oldest request of `player` */
    IS_EDIT = 1u << 1,
    FOR_RUN = 1u << 2, /* it is to do nothing if the run has ended meanwhile */
    IS_READY = 1u << 3,
    HAS_DIVERGED = 1u << 4,
    MAY_DIFFER = 1u << 5, /* a guest cannot be expected to have got here by itself */
    IS_PLAYING = 1u << 6,
    WAS_THERE = 1u << 7,     /* before the guest who is told of this player */
    ENDS_GESTURES = 1u << 8, /* another history is current now */
    IS_BRIEF = 1u << 9       /* as in cairn_checksum */
};

/* Bytes are borrowed, and text in them has not been checked. */
typedef struct message {
    message_type type;
    uint32_t player, flags;
    uint64_t step, number, serial;
    double amount;
    cairn_bytes name, text, data;
} message;

static inline bool message_is_request(message_type type) {
    return type >= MESSAGE_EDIT && type <= MESSAGE_CHAT;
}

static inline bool message_is_event(message_type type) {
    return type >= MESSAGE_CHECKPOINT;
}

/* Appends its size, and then the message. */
void message_write(const message *content, byte_buffer *stream);

typedef enum message_outcome {
    MESSAGE_WHOLE,
    MESSAGE_PARTIAL, /* the stream ends before it does */
    MESSAGE_OVERSIZE,
    MESSAGE_MALFORMED
} message_outcome;

/* The reader moves only past a whole message, whose player is a possible one and whose amount is
 * finite. `limit` is in bytes. */
message_outcome message_read(byte_reader *stream, size_t limit, message *content);

/* Another player's text, made fit to show: control characters, marks that reorder text and stray
 * bytes become spaces, and those at either end go. It is cut between characters to fit. */
void message_clean_text(cairn_bytes text, char *clean, size_t capacity);

#endif
