/* Measuring a union is costly, and most pairs are hopeless. So each pair waits in a heap under an
 * estimate from below, which is refined only when it comes to the top. */
#include "merging.h"

enum { BRIDGES_PROBED = 6, MOST_SAMPLES = 192 };

/* A union is measured only until it proves this many times worse than its estimate. */
#define WORTH_REQUEUING 1.5

typedef enum estimate { FROM_BOUNDS, FROM_BRIDGES, MEASURED } estimate;

typedef struct pair {
    double concavity;
    uint32_t a, b;
    estimate basis;
} pair;

typedef struct merger {
    decomposer *job;
    byte_buffer *clusters;
    byte_buffer heap; /* pair */
    size_t live_count;
} merger;

static cluster *cluster_at(const merger *state, uint32_t index) {
    return LIST_ITEMS(state->clusters, cluster) + index;
}

static bool is_live(const merger *state, uint32_t index) {
    return cluster_at(state, index)->hull.faces.size;
}

/* Among equals, one that is ready to merge saves measuring the rest. */
static bool goes_before(const pair *a, const pair *b) {
    return a->concavity != b->concavity ? a->concavity < b->concavity : a->basis > b->basis;
}

static void push(byte_buffer *heap, pair added) {
    if (!LIST_ADD(heap, added))
        return;
    pair *pairs = LIST_ITEMS(heap, pair);
    size_t at = LIST_COUNT(heap, pair) - 1;
    for (; at && goes_before(&added, &pairs[(at - 1) / 2]); at = (at - 1) / 2)
        pairs[at] = pairs[(at - 1) / 2];
    pairs[at] = added;
}

static pair pop(byte_buffer *heap) {
    heap->size -= sizeof(pair);
    size_t count = LIST_COUNT(heap, pair), at = 0;
    pair *pairs = LIST_ITEMS(heap, pair), top = pairs[0], last = pairs[count];
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && goes_before(&pairs[child + 1], &pairs[child]);
        if (!goes_before(&pairs[child], &last))
            break;
        pairs[at] = pairs[child];
    }
    pairs[at] = last;
    return top;
}

static double gap_between(dbox3 a, dbox3 b) {
    dvec3 one_way = dvec3_sub(a.low, b.high), other_way = dvec3_sub(b.low, a.high);
    return fmax(fmax(fmax(one_way.x, other_way.x), fmax(one_way.y, other_way.y)),
                fmax(one_way.z, other_way.z));
}

/* Pairs it with each cluster before it. */
static void add_pairs(merger *state, uint32_t newest) {
    const cluster *b = cluster_at(state, newest);
    for (uint32_t i = 0; i < newest; i++) {
        const cluster *a = cluster_at(state, i);
        double least =
            fmax(fmax(a->concavity, b->concavity), gap_between(a->hull.bounds, b->hull.bounds) / 2);
        if (is_live(state, i))
            push(&state->heap, (pair){least, i, newest, FROM_BOUNDS});
    }
}

static dvec3 random_corner(decomposer *job, const convex_hull *hull) {
    size_t count = LIST_COUNT(&hull->corners, dvec3);
    return LIST_ITEMS(&hull->corners, dvec3)[(size_t)(decomposer_random(job) * (double)count)];
}

static void probe_bridges(merger *state, pair *next) {
    for (int i = 0; i < BRIDGES_PROBED; i++) {
        dvec3 from = random_corner(state->job, &cluster_at(state, next->a)->hull);
        dvec3 to = random_corner(state->job, &cluster_at(state, next->b)->hull);
        next->concavity =
            interior_clearance(&state->job->model, dvec3_lerp(from, to, 0.5), next->concavity);
    }
    next->basis = FROM_BRIDGES;
}

static bool unite(const merger *state, const pair *next, cluster *joined) {
    const cluster *both[2] = {cluster_at(state, next->a), cluster_at(state, next->b)};
    size_t sample_count = (both[0]->samples.size + both[1]->samples.size) / sizeof(surface_sample),
           due = 0;
    byte_buffer points = {0};
    for (int i = 0; i < 2; i++) {
        buffer_append(&points, both[i]->hull.corners.data, both[i]->hull.corners.size);
        FOR_EACH_IN (surface_sample, sample, &both[i]->samples) {
            due += MOST_SAMPLES;
            if (due >= sample_count)
                LIST_ADD(&joined->samples, *sample);
            due %= sample_count;
        }
    }
    bool done = cluster_wrap(state->job, joined, &points) && !joined->samples.failed;
    buffer_release(&points);
    return done;
}

static bool merge(merger *state, const pair *next) {
    cluster joined = {.concavity = next->concavity};
    if (!unite(state, next, &joined) || !LIST_ADD(state->clusters, joined)) {
        cluster_release(&joined);
        return false;
    }
    cluster_release(cluster_at(state, next->a));
    cluster_release(cluster_at(state, next->b));
    state->live_count--;
    add_pairs(state, LIST_COUNT(state->clusters, cluster) - 1);
    return true;
}

static bool measure(merger *state, pair *next, bool is_hurried) {
    double enough =
        is_hurried ? INFINITY : WORTH_REQUEUING * fmax(next->concavity, state->job->tolerance);
    cluster joined = {.concavity = next->concavity};
    bool done = unite(state, next, &joined);
    if (done)
        cluster_measure(state->job, &joined, enough);
    next->concavity = joined.concavity;
    next->basis = joined.concavity > enough ? FROM_BRIDGES : MEASURED;
    cluster_release(&joined);
    return done;
}

static bool advance(merger *state, pair next) {
    bool is_hurried = state->job->work->spent > state->job->work->budget;
    if (!is_live(state, next.a) || !is_live(state, next.b))
        return true;
    if (next.basis == MEASURED)
        return merge(state, &next);
    if (next.basis == FROM_BOUNDS)
        probe_bridges(state, &next);
    else if (!measure(state, &next, is_hurried))
        return false;
    /* With no budget left, it takes the first pair that it measures, and does not look for better.
     */
    if (is_hurried && next.basis == MEASURED)
        return merge(state, &next);
    push(&state->heap, next);
    return true;
}

bool merge_clusters(decomposer *job, byte_buffer *clusters) {
    const size_t first_count = LIST_COUNT(clusters, cluster);
    merger state = {job, clusters, .live_count = first_count};
    for (uint32_t i = 0; i < first_count; i++)
        add_pairs(&state, i);
    bool done = true;
    while (done && state.heap.size && !state.heap.failed) {
        pair next = pop(&state.heap);
        bool is_worth_trying =
            next.concavity <= job->tolerance && job->work->spent <= job->work->budget;
        if (!is_worth_trying && state.live_count <= job->most_pieces)
            break;
        double share = 1 - (double)state.live_count / (double)first_count;
        done = effort_continues(job->work, MERGING_STARTS + (1 - MERGING_STARTS) * share) &&
               advance(&state, next);
    }
    done = done && !state.heap.failed;
    buffer_release(&state.heap);
    return done;
}
