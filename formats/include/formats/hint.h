/* The valid word nearest to a mistaken one. */
#ifndef FORMATS_HINT_H
#define FORMATS_HINT_H

#include <cairn/base.h>

/* Start with {.given = word}, offer each valid word, then read `nearest`. */
typedef struct word_hint {
    const char *given;
    const char *nearest; /* NULL while no word is near enough to be what was meant */
    size_t distance;
} word_hint;

void hint_offer(word_hint *hint, const char *valid);

/* Sets `unknown WHAT "given"; did you mean "nearest"?`, and returns false. */
bool hint_refuse(const word_hint *hint, const char *what, cairn_error *error);

#endif
