#include "room/news.h"

#include <formats/command.h>
#include <formats/list.h>
#include <formats/text.h>

enum { MOST_NEWS = 16384 };

typedef struct kept_news {
    cairn_news item;
    arena memory;
} kept_news;

static void forget_first(news_queue *queue, size_t count) {
    for (size_t i = 0; i < count; i++)
        arena_release(&LIST_ITEMS(&queue->items, kept_news)[i].memory);
    LIST_ERASE(&queue->items, kept_news, 0, count);
    queue->taken -= count < queue->taken ? count : queue->taken;
}

void news_release(news_queue *queue) {
    forget_first(queue, LIST_COUNT(&queue->items, kept_news));
    buffer_release(&queue->items);
}

static const char *keep_text(arena *memory, const char *text) {
    return text && *text ? arena_copy(memory, text_bytes(text)) : "";
}

void news_add(news_queue *queue, cairn_news item) {
    if (LIST_COUNT(&queue->items, kept_news) - queue->taken >= MOST_NEWS)
        forget_first(queue, queue->taken + MOST_NEWS / 2);
    kept_news kept = {.item = item};
    kept.item.name = keep_text(&kept.memory, item.name);
    kept.item.text = keep_text(&kept.memory, item.text);
    cairn_command *inverse = item.inverse ? arena_allocate(&kept.memory, sizeof *inverse) : NULL;
    if (inverse)
        *inverse = command_copy(&kept.memory, item.inverse);
    kept.item.inverse = kept.memory.failed ? NULL : inverse;
    if (!LIST_ADD(&queue->items, kept))
        arena_release(&kept.memory);
}

bool news_take(news_queue *queue, cairn_news *item) {
    if (2 * queue->taken >= LIST_COUNT(&queue->items, kept_news))
        forget_first(queue, queue->taken);
    if (queue->taken == LIST_COUNT(&queue->items, kept_news))
        return false;
    cairn_news next = LIST_ITEMS(&queue->items, kept_news)[queue->taken++].item;
    next.size = item->size;
    memcpy(item, &next, next.size < sizeof next ? next.size : sizeof next);
    return true;
}
