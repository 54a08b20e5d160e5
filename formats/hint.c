#include "formats/hint.h"

#include "formats/error.h"
#include "formats/text.h"

#include <string.h>

/* No longer word is compared, which bounds the work. */
enum { LONGEST_WORD = 64 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Insertions, deletions, changes and swaps of neighbours: the optimal string alignment distance. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_size][b_size];
}

void hint_offer(word_hint *hint, const char *valid) {
    size_t given_size = strlen(hint->given), valid_size = strlen(valid);
    if (given_size > LONGEST_WORD || valid_size > LONGEST_WORD)
        return;
    size_t distance = edit_distance(hint->given, given_size, valid, valid_size);
    bool is_part = smaller(given_size, valid_size) >= 3 &&
                   (strstr(valid, hint->given) || strstr(hint->given, valid));
    bool is_near = is_part || 4 * distance <= given_size + valid_size;
    if (is_near && (!hint->nearest || distance < hint->distance)) {
        hint->nearest = valid;
        hint->distance = distance;
    }
}

bool hint_refuse(const word_hint *hint, const char *what, cairn_error *error) {
    if (!hint->nearest)
        return error_set(error, "unknown %s %s", what, text_quote(hint->given).text);
    return error_set(error, "unknown %s %s; did you mean %s?", what, text_quote(hint->given).text,
                     text_quote(hint->nearest).text);
}
