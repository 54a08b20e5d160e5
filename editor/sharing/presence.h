/* What players see of each other: where each looks from, and what each has selected. */
#ifndef EDITOR_SHARING_PRESENCE_H
#define EDITOR_SHARING_PRESENCE_H

#include <cairn/network.h>
#include <formats/buffer.h>
#include <formats/dvector.h>

/* As many ids of four bytes as fit beside the eye. */
enum { PRESENCE_PARTS = 48 };

typedef struct presence {
    dtransform eye;
    cairn_id parts[PRESENCE_PARTS];
    size_t part_count;
} presence;

/* Appends at most CAIRN_PRESENCE_CAPACITY bytes, and so may leave some parts out. */
void presence_write(const presence *own, byte_buffer *bytes);
/* The bytes are untrusted. False if they are no presence, as for a player who has no window. */
bool presence_read(cairn_bytes bytes, presence *read);

/* sRGB, as 0xRRGGBBAA. */
uint32_t player_color(uint32_t number);

#endif
