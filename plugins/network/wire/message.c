#include "wire/message.h"

#include <cairn/network.h>
#include <formats/array.h>
#include <formats/text.h>
#include <math.h>

/* A message is its type in a byte, and then those of these fields that the type has, in this order.
 * `amount` is 64 bits of a double, the last three are sized bytes, and the rest are varints. */
enum {
    PLAYER = 1u << 0,
    FLAGS = 1u << 1,
    STEP = 1u << 2,
    NUMBER = 1u << 3,
    SERIAL = 1u << 4,
    AMOUNT = 1u << 5,
    NAME = 1u << 6,
    TEXT = 1u << 7,
    DATA = 1u << 8
};

static const uint16_t layouts[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_FAREWELL] = TEXT,
    [MESSAGE_PRESENCE] = PLAYER | DATA,
    [MESSAGE_HELLO] = NUMBER | SERIAL | NAME | TEXT,
    [MESSAGE_BEHIND] = FLAGS,
    [MESSAGE_REPORT] = TEXT,
    [MESSAGE_EDIT] = STEP | SERIAL | NAME | DATA,
    [MESSAGE_CANCEL] = SERIAL,
    [MESSAGE_COMMAND] = STEP | FLAGS | DATA,
    [MESSAGE_KEY] = STEP | NUMBER | NAME,
    [MESSAGE_CONTROL] = NUMBER | AMOUNT,
    [MESSAGE_TAKE] = NUMBER,
    [MESSAGE_CHAT] = TEXT,
    [MESSAGE_WELCOME] = PLAYER | NUMBER | SERIAL | DATA,
    [MESSAGE_PLAYER] = PLAYER | FLAGS | NUMBER | SERIAL | NAME,
    [MESSAGE_LEFT] = PLAYER | TEXT,
    [MESSAGE_SAID] = PLAYER | TEXT,
    [MESSAGE_HALTED] = TEXT,
    [MESSAGE_LABELS] = NAME | TEXT,
    [MESSAGE_PIECE] = DATA,
    [MESSAGE_CHECKPOINT] = NUMBER | AMOUNT,
    [MESSAGE_STEP] = NUMBER,
    [MESSAGE_CHANGE] = PLAYER | FLAGS | SERIAL | NAME | TEXT | DATA,
    [MESSAGE_PRESS] = PLAYER | FLAGS | NUMBER | NAME,
    [MESSAGE_RUN] = FLAGS | NUMBER | AMOUNT,
    [MESSAGE_CHECK] = FLAGS | DATA,
    [MESSAGE_ANSWER] = TEXT,
};

enum { LONGEST_VARINT = 10 }; /* bytes */

static size_t varint_size(uint64_t value) {
    size_t size = 1;
    while (value >>= 7)
        size++;
    return size;
}

void message_write(const message *content, byte_buffer *stream) {
    const uint16_t layout = layouts[content->type];
    const uint64_t numbers[] = {content->player, content->flags, content->step, content->number,
                                content->serial};
    const cairn_bytes strings[] = {content->name, content->text, content->data};
    uint64_t amount;
    memcpy(&amount, &content->amount, sizeof amount);

    size_t size = 1 + (layout & AMOUNT ? sizeof amount : 0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        size += layout & PLAYER << i ? varint_size(numbers[i]) : 0;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        size += layout & NAME << i ? varint_size(strings[i].size) + strings[i].size : 0;

    put_varint(stream, size);
    put_u8(stream, (uint8_t)content->type);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (layout & PLAYER << i)
            put_varint(stream, numbers[i]);
    if (layout & AMOUNT)
        put_u64(stream, amount);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        if (layout & NAME << i)
            put_sized(stream, strings[i]);
}

static bool read_body(cairn_bytes bytes, message *content) {
    byte_reader body = reader_over(bytes);
    uint8_t type = take_u8(&body);
    if (type >= MESSAGE_TYPE_COUNT)
        return false;
    const uint16_t layout = layouts[type];
    uint64_t player = layout & PLAYER ? take_varint(&body) : 0;
    *content = (message){.type = type, .player = (uint32_t)player};
    content->flags = layout & FLAGS ? (uint32_t)take_varint(&body) : 0;
    content->step = layout & STEP ? take_varint(&body) : 0;
    content->number = layout & NUMBER ? take_varint(&body) : 0;
    content->serial = layout & SERIAL ? take_varint(&body) : 0;
    uint64_t amount = layout & AMOUNT ? take_u64(&body) : 0;
    memcpy(&content->amount, &amount, sizeof amount);
    content->name = layout & NAME ? take_sized(&body) : text_bytes("");
    content->text = layout & TEXT ? take_sized(&body) : text_bytes("");
    content->data = layout & DATA ? take_sized(&body) : text_bytes("");
    return !body.failed && !reader_remaining(&body) && player < CAIRN_MOST_PLAYERS &&
           isfinite(content->amount);
}

message_outcome message_read(byte_reader *stream, size_t limit, message *content) {
    byte_reader ahead = *stream;
    uint64_t size = take_varint(&ahead);
    if (ahead.failed)
        return reader_remaining(stream) < LONGEST_VARINT ? MESSAGE_PARTIAL : MESSAGE_MALFORMED;
    if (size > limit)
        return MESSAGE_OVERSIZE;
    if (size > reader_remaining(&ahead))
        return MESSAGE_PARTIAL;
    if (!read_body(take_bytes(&ahead, size), content))
        return MESSAGE_MALFORMED;
    *stream = ahead;
    return MESSAGE_WHOLE;
}

/* Not C0 or C1, a separator of lines, or a control of the direction of text. */
static bool is_fit_to_show(const uint8_t *character, size_t size) {
    uint32_t code = size == 1 ? character[0] : character[0] & 0x7fu >> size;
    for (size_t i = 1; i < size; i++)
        code = code << 6 | (character[i] & 0x3f);
    return code > ' ' && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069);
}

void message_clean_text(cairn_bytes text, char *clean, size_t capacity) {
    size_t length = 0, kept = 0;
    for (size_t at = 0; at < text.size;) {
        const uint8_t *next = (const uint8_t *)text.data + at;
        size_t size = text_character_size((cairn_bytes){next, text.size - at});
        bool is_shown = size && is_fit_to_show(next, size);
        if (length + (is_shown ? size : 1) >= capacity)
            break;
        if (is_shown) {
            memcpy(clean + length, next, size);
            kept = length += size;
        } else if (length) {
            clean[length++] = ' ';
        }
        at += size ? size : 1;
    }
    clean[kept] = 0;
}
