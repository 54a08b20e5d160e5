/* What waits for cairn_network.next_news. Zero is an empty queue. */
#ifndef NETWORK_ROOM_NEWS_H
#define NETWORK_ROOM_NEWS_H

#include <cairn/network.h>
#include <formats/buffer.h>

typedef struct news_queue {
    byte_buffer items;
    size_t taken; /* items at its start, the last of which the reader may still be using */
} news_queue;

void news_release(news_queue *queue);
/* Copies it. `name` and `text` may be NULL. If nobody reads, the oldest make room. */
void news_add(news_queue *queue, cairn_news item);
bool news_take(news_queue *queue, cairn_news *item);

#endif
