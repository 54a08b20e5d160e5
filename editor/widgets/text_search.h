/* Finding and replacing in a text, whatever the case of its ASCII letters. Matches do not overlap,
 * and an empty query has none. */
#ifndef EDITOR_WIDGETS_TEXT_SEARCH_H
#define EDITOR_WIDGETS_TEXT_SEARCH_H

#include <formats/arena.h>

/* The first match, or NULL. */
const char *search_next(const char *text, const char *query);
size_t search_count(const char *text, const char *query);
/* The match with this number, counted from zero; or NULL. */
const char *search_match(const char *text, const char *query, size_t number);
/* A copy in `memory`, in which `count` matches from the number `first` on are replaced. */
const char *search_replace(arena *memory, const char *text, const char *query,
                           const char *replacement, size_t first, size_t count);

#endif
