/* No two points of a convex surface face each other. So the best cut is the one that parts the most
 * pairs that do. Unlike the volume that a cut takes off the hulls, this sees the worth of the first
 * cut through a ring or a cup, and it needs no hull to be built. */
#include "cut_choice.h"

enum { PAIRS_TRIED = 8192, MOST_CHORDS = 1536, CHORDS_CONSULTED = 24 };

/* A cut along one of the model's faces or axes leaves pieces that merge well afterwards, so it is
 * preferred to a slanted one that is a little better. */
#define SQUARE_CUT_BONUS 1.15
/* A sample counts as this far inside the model, so that a cut along its face leaves it there. */
#define SAMPLE_INSET 2e-4

/* Two samples that face each other. */
typedef struct chord {
    const surface_sample *a, *b;
    double weight; /* the height of each above the other's plane, whichever is less */
} chord;

typedef struct ballot {
    chord chords[MOST_CHORDS];
    size_t chord_count;
    double total_weight, best_score;
    plane best;
} ballot;

static void find_chords(decomposer *job, const cluster *whole, ballot *vote) {
    const surface_sample *samples = LIST_ITEMS(&whole->samples, surface_sample);
    size_t count = LIST_COUNT(&whole->samples, surface_sample);
    for (int i = 0; count && i < PAIRS_TRIED && vote->chord_count < MOST_CHORDS; i++) {
        const surface_sample *a = &samples[(size_t)(decomposer_random(job) * (double)count)];
        const surface_sample *b = &samples[(size_t)(decomposer_random(job) * (double)count)];
        dvec3 span = dvec3_sub(b->point, a->point);
        double weight = dminimum(dvec3_dot(a->normal, span), -dvec3_dot(b->normal, span));
        if (weight > job->tolerance) {
            vote->chords[vote->chord_count++] = (chord){a, b, weight};
            vote->total_weight += weight;
        }
    }
}

static bool is_above(plane cut, const surface_sample *sample) {
    return plane_height(cut, dvec3_sub_scaled(sample->point, sample->normal, SAMPLE_INSET)) > 0;
}

static void nominate(ballot *vote, plane cut, double bonus) {
    double score = 0;
    FOR_EACH_OF (each, vote->chords, vote->chord_count)
        score += is_above(cut, each->a) != is_above(cut, each->b) ? bonus * each->weight : 0;
    if (score > vote->best_score) {
        vote->best_score = score;
        vote->best = cut;
    }
}

static void nominate_from(ballot *vote, const chord *source) {
    plane a = plane_through(source->a->point, source->a->normal);
    plane b = plane_through(source->b->point, source->b->normal);
    nominate(vote, a, SQUARE_CUT_BONUS);
    nominate(vote, b, SQUARE_CUT_BONUS);
    /* The plane that is equally far from both passes through the notch between them. */
    dvec3 across = dvec3_sub(a.normal, b.normal);
    nominate(vote, (plane){dvec3_normalize(across), (a.offset - b.offset) / dvec3_length(across)},
             1);
    dvec3 middle = dvec3_lerp(source->a->point, source->b->point, 0.5);
    nominate(vote, plane_through(middle, dvec3_axis(dvec3_longest_axis(across))), 1);
}

/* A flat sheet has no samples that face each other, and a small hole may have none. */
plane choose_cut(decomposer *job, const cluster *whole) {
    ballot vote = {.best = whole->across_hollow};
    find_chords(job, whole, &vote);
    nominate(&vote, whole->across_hollow, 1);
    double due = decomposer_random(job);
    FOR_EACH_OF (each, vote.chords, vote.chord_count) {
        due += CHORDS_CONSULTED * each->weight / vote.total_weight;
        if (due >= 1)
            nominate_from(&vote, each);
        due -= floor(due);
    }
    return vote.best;
}
