#include "broadphase/broadphase.h"

#include "contacts/contacts.h"
#include "dynamics/limits.h"
#include "dynamics/workers.h"

#include <float.h>

enum {
    SEARCH_GRAIN = 32,
    WALKED_AT_ONCE = 8,
    OVERLAPS_PER_TALLY = 4096, /* a worker meets so many before it tells the others */
    BULK_SHARE = 4 /* arrivals beyond one in this many are quicker built in than inserted */
};

#define NO_BOUNDS ((dbox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* A float box that holds `bounds`, measured from `origin`. */
static box3 narrow(dvec3 origin, dbox bounds) {
    vec3 low = dvec3_between(origin, bounds.low), high = dvec3_between(origin, bounds.high);
    return (box3){vec3_sub_scaled(low, vec3_abs(low), FLT_EPSILON),
                  vec3_add_scaled(high, vec3_abs(high), FLT_EPSILON)};
}

static bool overlap(const dbox *a, const dbox *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

static bool is_fixed_plane(const body *body) {
    return body->motion_type == MOTION_STATIC && body->outer_radius == INFINITY;
}

static bool reaches_plane(const body *plane, const dbox *box) {
    vec3 up = quat_rotate(plane->rotation, (vec3){0, 1, 0});
    double height = up.x * ((up.x > 0 ? box->low.x : box->high.x) - plane->position.x) +
                    up.y * ((up.y > 0 ? box->low.y : box->high.y) - plane->position.y) +
                    up.z * ((up.z > 0 ? box->low.z : box->high.z) - plane->position.z);
    return height <= 0;
}

static bool meet(const body *a, const dbox *bounds_a, const body *b, const dbox *bounds_b) {
    return overlap(bounds_a, bounds_b) && (a->home != HOME_PLANES || reaches_plane(a, bounds_b)) &&
           (b->home != HOME_PLANES || reaches_plane(b, bounds_a));
}

static body_home rightful_home(const dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    if (body->motion_type == MOTION_STATIC)
        return is_fixed_plane(body) ? HOME_PLANES : HOME_STATIC;
    return is_awake(dynamics, slot) ? HOME_AWAKE : HOME_ASLEEP;
}

static void note_move(dynamics *dynamics, uint32_t slot, dbox old) {
    body *body = body_at(dynamics, slot);
    if (body->move != NONE)
        return;
    body->move = dynamics->broadphase.moves.count;
    *ARRAY_ADD(dynamics->heap, dynamics->broadphase.moves) = (move){old, slot};
}

void broadphase_add(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    body->bounds = body_fresh_bounds(dynamics, body);
    *ARRAY_ADD(dynamics->heap, dynamics->broadphase.homeless) = slot;
    if (dynamics->live)
        broadphase_introduce(dynamics, slot);
}

void broadphase_introduce(dynamics *dynamics, uint32_t slot) {
    note_move(dynamics, slot, NO_BOUNDS);
}

static void leave_home(dynamics *dynamics, uint32_t slot) {
    broadphase *broadphase = &dynamics->broadphase;
    body *body = body_at(dynamics, slot);
    if (body->home < HOME_PLANES)
        tree_remove(&broadphase->trees[body->home], slot);
    for (uint32_t i = 0; body->home == HOME_PLANES && i < broadphase->planes.count; i++)
        if (broadphase->planes.items[i] == slot)
            broadphase->planes.items[i] = broadphase->planes.items[--broadphase->planes.count];
    body->home = HOME_NONE;
}

void broadphase_remove(dynamics *dynamics, uint32_t slot) {
    leave_home(dynamics, slot);
    if (body_at(dynamics, slot)->move != NONE)
        dynamics->broadphase.moves.items[body_at(dynamics, slot)->move].body = NONE;
}

void broadphase_rehome(dynamics *dynamics, uint32_t slot) {
    leave_home(dynamics, slot);
    *ARRAY_ADD(dynamics->heap, dynamics->broadphase.homeless) = slot;
}

static void collect_leaf(void *context, uint32_t item, box3 box) {
    leaf_list *leaves = context;
    if (item != NONE)
        leaves->items[leaves->count++] = (tree_leaf){box, item};
}

/* Builds a tree again, from what it holds and `arrivals`, about one of its own bodies. */
static void rebuild(dynamics *dynamics, body_home home, const uint32_t *arrivals, uint32_t count) {
    broadphase *broadphase = &dynamics->broadphase;
    tree *tree = &broadphase->trees[home];
    leaf_list *leaves = &broadphase->leaves;
    leaves->count = 0;
    ARRAY_RESERVE(dynamics->heap, *leaves, (size_t)tree->leaf_count + count);
    tree_each_box(tree, collect_leaf, leaves);
    for (uint32_t i = 0; i < count; i++)
        leaves->items[leaves->count++].item = arrivals[i];
    if (leaves->count)
        broadphase->origins[home] =
            body_at(dynamics, leaves->items[leaves->count / 2].item)->position;
    FOR_EACH (leaf, *leaves) {
        leaf->box = narrow(broadphase->origins[home], body_at(dynamics, leaf->item)->bounds);
    }
    tree_build(dynamics->heap, tree, leaves->items, leaves->count);
}

static void settle_into(dynamics *dynamics, body_home home) {
    broadphase *broadphase = &dynamics->broadphase;
    slot_list *arrivals = home == HOME_PLANES ? &broadphase->planes : &dynamics->scratch;
    dynamics->scratch.count = 0;
    FOR_EACH (slot, broadphase->homeless) {
        body *body = body_at(dynamics, *slot);
        if (body->id && body->home == HOME_NONE && rightful_home(dynamics, *slot) == home) {
            body->home = (uint8_t)home;
            *ARRAY_ADD(dynamics->heap, *arrivals) = *slot;
        }
    }
    if (home == HOME_PLANES)
        return;
    tree *tree = &broadphase->trees[home];
    uint32_t left = arrivals->count;
    for (bool few = left <= tree->leaf_count / BULK_SHARE; few && left; left--) {
        uint32_t slot = arrivals->items[left - 1];
        box3 box = narrow(broadphase->origins[home], body_at(dynamics, slot)->bounds);
        if (!tree_insert(dynamics->heap, tree, slot, box))
            break;
    }
    if (left || tree_is_worn(tree))
        rebuild(dynamics, home, arrivals->items, left);
}

static void take_moves(dynamics *dynamics) {
    broadphase *broadphase = &dynamics->broadphase;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (move, worker->moves) {
            body *body = body_at(dynamics, move->body);
            if (!overlap(&move->bounds, &move->bounds))
                continue; /* they are not numbers: health_check() will stop the body */
            if (dynamics->live)
                note_move(dynamics, move->body, body->bounds);
            body->bounds = move->bounds;
            if (body->home < HOME_PLANES)
                tree_move(&broadphase->trees[body->home], move->body,
                          narrow(broadphase->origins[body->home], body->bounds));
        }
        worker->moves.count = 0;
    }
}

void broadphase_recheck(dynamics *dynamics, uint32_t slot) {
    take_moves(dynamics);
    broadphase_check(dynamics, workers_own(dynamics), slot);
    take_moves(dynamics);
}

void broadphase_query(const dynamics *dynamics, heap *heap, body_home home, dbox bounds,
                      slot_list *found) {
    const broadphase *broadphase = &dynamics->broadphase;
    if (home == HOME_PLANES) {
        FOR_EACH (plane, broadphase->planes) {
            *ARRAY_ADD(heap, *found) = *plane;
        }
    } else if (broadphase->trees[home].leaf_count) {
        tree_query(heap, &broadphase->trees[home], narrow(broadphase->origins[home], bounds),
                   found);
    }
}

void broadphase_trace(const dynamics *dynamics, body_home last, tree_path path, tree_visitor *visit,
                      void *context) {
    FOR_EACH (plane, dynamics->broadphase.planes) {
        path.reach = visit(context, *plane, path.reach);
    }
    dvec3 start = path.origin;
    for (body_home home = HOME_STATIC; home <= last; home++) {
        dvec3 origin = dynamics->broadphase.origins[home];
        path.origin = (dvec3){start.x - origin.x, start.y - origin.y, start.z - origin.z};
        path.reach = tree_trace(&dynamics->broadphase.trees[home], &path, visit, context);
    }
}

/* Something has to be able to give way, unless a sensor watches what moves. */
static bool can_pair(const body *a, const body *b) {
    if (!(a->layers & b->layers_met))
        return false;
    if (body_is_dynamic(a) || body_is_dynamic(b))
        return true;
    return (a->has_sensor || b->has_sensor) &&
           (a->motion_type != MOTION_STATIC || b->motion_type != MOTION_STATIC);
}

/* The one that does not give way, or else the larger, is a pair's `a`. */
static bool comes_first(const body *a, const body *b) {
    if (a->motion_type != b->motion_type)
        return a->motion_type > b->motion_type;
    return a->outer_radius != b->outer_radius ? a->outer_radius > b->outer_radius : a->id < b->id;
}

/* Each link of a body's list of pairs is a cache miss, so several lists are walked in turn. */
static void find_lost(const dynamics *dynamics, worker *worker, const move *moves, uint32_t count) {
    uint32_t slots[WALKED_AT_ONCE], next[WALKED_AT_ONCE], walking = 0;
    for (const move *move = moves; walking || move < moves + count;) {
        for (; walking < WALKED_AT_ONCE && move < moves + count; move++) {
            slots[walking] = move->body;
            next[walking] = move->body == NONE ? NONE : body_at(dynamics, move->body)->first_pair;
            walking += next[walking] != NONE;
        }
        for (uint32_t i = walking; i-- > 0;) {
            const pair *pair = pair_at(dynamics, next[i]);
            const body *a = body_at(dynamics, pair->a), *b = body_at(dynamics, pair->b);
            if (!meet(a, &a->bounds, b, &b->bounds))
                *ARRAY_ADD(&worker->heap, worker->lost_pairs) = next[i];
            next[i] = next_pair(pair, slots[i]);
            if (next[i] == NONE) {
                slots[i] = slots[--walking];
                next[i] = next[walking];
            } else {
                __builtin_prefetch(&pair_at(dynamics, next[i])->a);
                __builtin_prefetch(pair_at(dynamics, next[i])->next);
            }
        }
    }
}

/* Returns how many overlaps it met. Unlike candidates, those do not depend on the trees' shape. */
static uint32_t find_new(const dynamics *dynamics, worker *worker, const move *move) {
    uint32_t overlaps = dynamics->broadphase.planes.count;
    uint32_t slot = move->body;
    const body *self = body_at(dynamics, slot);
    worker->candidates.count = 0;
    for (body_home home = self->motion_type == MOTION_STATIC ? HOME_ASLEEP : HOME_STATIC;
         home <= HOME_PLANES && self->layers_met; home++)
        broadphase_query(dynamics, &worker->heap, home, self->bounds, &worker->candidates);
    FOR_EACH (found, worker->candidates) {
        const body *other = body_at(dynamics, *found);
        const dbox *before = &other->bounds;
        if (other->move != NONE) {
            if (*found <= slot)
                continue; /* the other's own search finds this one */
            before = &dynamics->broadphase.moves.items[other->move].bounds;
        }
        if (!other->layers_met || !meet(self, &self->bounds, other, &other->bounds))
            continue;
        overlaps++;
        if (!can_pair(self, other) || meet(self, &move->bounds, other, before))
            continue;
        uint32_t a = comes_first(self, other) ? slot : *found, b = a == slot ? *found : slot;
        *ARRAY_ADD(&worker->heap, worker->new_pairs) =
            (rank){body_at(dynamics, b)->id, body_at(dynamics, a)->id, a, b};
    }
    return overlaps;
}

/* What the workers may still find, between them. The search is cut short exactly if its totals
 * would take either below zero, so that does not depend on how it was shared. */
typedef struct search {
    const dynamics *dynamics;
    _Atomic int64_t overlaps_left, pairs_left;
    _Atomic cairn_id crowded_part; /* zero until then */
} search;

static void search_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    search *search = context;
    const dynamics *dynamics = search->dynamics;
    find_lost(dynamics, worker, dynamics->broadphase.moves.items + first, end - first);
    int64_t overlaps = 0, counted = worker->new_pairs.count;
    cairn_id searched = 0;
    for (uint32_t i = first; i < end && !search->crowded_part; i++) {
        const move *move = &dynamics->broadphase.moves.items[i];
        if (move->body != NONE) {
            overlaps += find_new(dynamics, worker, move);
            searched = body_at(dynamics, move->body)->id;
        }
        if (overlaps < OVERLAPS_PER_TALLY && i + 1 < end)
            continue;
        int64_t pairs = worker->new_pairs.count - counted;
        if (atomic_fetch_sub(&search->overlaps_left, overlaps) < overlaps ||
            atomic_fetch_sub(&search->pairs_left, pairs) < pairs)
            atomic_compare_exchange_strong(&search->crowded_part, &(cairn_id){0}, searched);
        counted += pairs;
        overlaps = 0;
    }
}

/* False, with nothing found, if it passes a limit. */
static bool search_moves(dynamics *dynamics) {
    int64_t room = (int64_t)limit_for(dynamics, MOST_BODY_PAIRS) - dynamics->pair_count;
    search search = {dynamics, (int64_t)limit_for(dynamics, MOST_OVERLAPS), room > 0 ? room : 0, 0};
    workers_run(dynamics, search_range, &search, dynamics->broadphase.moves.count, SEARCH_GRAIN);
    if (search.overlaps_left >= 0 && search.pairs_left >= 0)
        return true;
    dynamics->broadphase.crowded_part = search.crowded_part;
    FOR_EACH_WORKER(worker, dynamics) {
        worker->lost_pairs.count = 0;
        ARRAY_RELEASE(&worker->heap, worker->new_pairs);
    }
    return false;
}

static void take_pairs(dynamics *dynamics, event_list *events) {
    ranking *found = &dynamics->ranking;
    found->count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->lost_pairs) {
            if (pair_at(dynamics, *slot)->a != NONE)
                pair_destroy(dynamics, *slot, events);
        }
        FOR_EACH (entry, worker->new_pairs) {
            *ARRAY_ADD(dynamics->heap, *found) = *entry;
        }
        worker->lost_pairs.count = worker->new_pairs.count = 0;
    }
    ranking_sort(found);
    pairs_reserve(dynamics, found->count);
    FOR_EACH (entry, *found) {
        pair_create(dynamics, entry->slot, entry->other);
    }
}

void broadphase_update(dynamics *dynamics, event_list *events) {
    broadphase *broadphase = &dynamics->broadphase;
    take_moves(dynamics);
    for (body_home home = HOME_STATIC; home <= HOME_PLANES; home++)
        settle_into(dynamics, home);
    broadphase->homeless.count = 0;

    broadphase->overfull = broadphase->overfull || !search_moves(dynamics);
    if (broadphase->overfull)
        return;
    take_pairs(dynamics, events);
    broadphase_forget_moves(dynamics);
}

void broadphase_forget_moves(dynamics *dynamics) {
    broadphase *broadphase = &dynamics->broadphase;
    FOR_EACH (move, broadphase->moves) {
        if (move->body != NONE)
            body_at(dynamics, move->body)->move = NONE;
    }
    broadphase->moves.count = 0;
    broadphase->overfull = false;
}
