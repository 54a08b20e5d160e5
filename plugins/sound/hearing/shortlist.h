/* Keeps the few best of many candidates. */
#ifndef SOUND_SHORTLIST_H
#define SOUND_SHORTLIST_H

#include <stdbool.h>
#include <stddef.h>

enum { LONGEST_SHORTLIST = 64 };

/* The caller keeps the candidates themselves, in an array of `capacity` entries. */
typedef struct shortlist {
    size_t capacity, count;
    size_t weakest; /* once it is full */
    float scores[LONGEST_SHORTLIST];
} shortlist;

/* A score that is not a positive number is never wanted. */
static inline bool shortlist_wants(const shortlist *self, float score) {
    return score > (self->count < self->capacity ? 0 : self->scores[self->weakest]);
}

/* For a score that it wants. Returns the entry for the caller to fill. */
static inline size_t shortlist_add(shortlist *self, float score) {
    size_t entry = self->count < self->capacity ? self->count++ : self->weakest;
    self->scores[entry] = score;
    for (size_t i = 0; i < self->count; i++)
        if (self->scores[i] < self->scores[self->weakest])
            self->weakest = i;
    return entry;
}

#endif
