#include "solver/effort.h"

#include "solver/system.h"

#include <formats/log.h>
#include <inttypes.h>
#include <string.h>

enum {
    /* Constraints times substeps, in the lanes. Beyond it, contacts get the base substeps and
     * joints, whose stretch adds up along a chain, twice that. */
    ITERATION_BUDGET = 16384,
    EXACT_BUDGET = 8192,        /* the same for the exact solver, and for finding contacts again */
    MOST_ITERATED_SUBSTEPS = 8, /* beyond so many, joints are solved directly */
    /* Beyond so many the exact solver takes over. A contact that needs more is under so heavy a
     * blow that its spring would throw that back. */
    FAIR_SUBSTEPS = 24,
    /* An island tries less every so many steps, doubled each time that it has had to go up. */
    SHORTEST_REVIEW = 4,
    MOST_BACKOFF = 5,
    BLOW_BACKOFF = 2,     /* what one blow may account for */
    RETRY_INTERVAL = 256, /* steps, after which what was beyond the budget is tried again */
    QUIET_STEPS = 3600    /* with no overrun, before the log tells of one again */
};

/* The error that an island has to expect of fewer substeps before it takes them. */
#define COMFORTABLE_ERROR 0.5f

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t base_substeps(const dynamics *dynamics) {
    return (uint32_t)dynamics->tuning.substeps;
}

/* Few different counts keep islands in the same groups: 4, 6, 8, 12, 16, 24 and so on. */
static uint32_t next_count(uint32_t count) {
    return count < BASE_SUBSTEPS ? count + 1 : count + (count % 3 ? count / 2 : count / 3);
}

static uint32_t round_up(float substeps) {
    uint32_t count = 1;
    while (count < MOST_SUBSTEPS && !((float)count >= substeps))
        count = next_count(count);
    return count;
}

static uint32_t round_down(uint32_t substeps) {
    uint32_t count = 1;
    while (count < MOST_SUBSTEPS && next_count(count) <= substeps)
        count = next_count(count);
    return count;
}

static float error_of(const island *island, constraint_class type) {
    uint32_t bits = atomic_load_explicit(&island->errors[type], memory_order_relaxed);
    float error;
    memcpy(&error, &bits, sizeof error);
    return error < UNLIMITED ? error : UNLIMITED;
}

static float worst_error(const island *island) {
    return maximum(error_of(island, CONTACTS), error_of(island, JOINTS));
}

void island_clear_errors(island *island) {
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++)
        atomic_init(&island->errors[type], 0);
    island->is_unstable = false;
}

/* The budget. */

static uint32_t most_substeps(const dynamics *dynamics, const island *island) {
    uint32_t base = base_substeps(dynamics), joints = island->constraints[JOINTS].count;
    uint32_t constraints = island_constraints(island) + 1;
    uint32_t most = ITERATION_BUDGET / constraints;
    if (island->effort.method <= METHOD_ARTICULATE && joints > island->constraints[CONTACTS].count)
        most = larger(most, 2 * base);
    if (island->effort.method > METHOD_ARTICULATE)
        most = smaller(most, EXACT_BUDGET /
                                 (island->effort.method == METHOD_EXACT ? constraints : joints));
    return larger(round_down(most), base);
}

/* A bar holds until the island has shrunk to the power of two below its size then. */
static uint32_t size_class(uint32_t constraints) {
    return constraints ? 32 - (uint32_t)__builtin_clz(constraints) : 0;
}

static bool may_afford(const island *island, method method) {
    if (method == METHOD_ARTICULATE)
        return island_may_articulate(island);
    uint32_t joints = island->constraints[JOINTS].count;
    uint32_t contacts = method == METHOD_EXACT ? island->constraints[CONTACTS].count : 0;
    uint32_t bar = method == METHOD_EXACT ? island->effort.exact_bar : island->effort.joints_bar;
    return joints + contacts > 0 && system_may_be_ordered(contacts, joints) &&
           (!bar || size_class(joints + contacts) < bar);
}

/* The island's own if no better one would help. Where contacts have to be iterated, so that
 * there is no exact answer, articulations give way only if they are unstable. */
static method better_method(const island *island) {
    bool joints_fail = error_of(island, JOINTS) > 1 || island->traits.has_exact_joints;
    if (joints_fail && island->effort.method == METHOD_ITERATE &&
        may_afford(island, METHOD_ARTICULATE))
        return METHOD_ARTICULATE;
    if (may_afford(island, METHOD_EXACT))
        return METHOD_EXACT;
    if (island->effort.method == METHOD_ARTICULATE)
        joints_fail = island->is_unstable;
    return joints_fail && may_afford(island, METHOD_EXACT_JOINTS) ? METHOD_EXACT_JOINTS
                                                                  : island->effort.method;
}

static uint32_t lesser_bar(uint32_t a, uint32_t b) {
    return a && b ? smaller(a, b) : a + b;
}

/* What a lesser method needed says nothing of a better one. An island that has just been made has
 * no record of failed tries: else one blow would slow a whole heap for seconds. */
effort effort_merge(effort a, effort b) {
    return (effort){.substeps = larger(a.method < b.method ? 0 : a.substeps,
                                       b.method < a.method ? 0 : b.substeps),
                    .method = larger(a.method, b.method),
                    .exact_bar = lesser_bar(a.exact_bar, b.exact_bar),
                    .joints_bar = lesser_bar(a.joints_bar, b.joints_bar)};
}

void effort_fit(const dynamics *dynamics, island *island) {
    effort *effort = &island->effort;
    if (island->traits.has_exact_joints)
        effort->method = METHOD_EXACT;
    if (effort->method > METHOD_ARTICULATE && !may_afford(island, METHOD_EXACT) &&
        may_afford(island, METHOD_ARTICULATE))
        effort->method = METHOD_ARTICULATE; /* see better_method() */
    while (effort->method != METHOD_ITERATE && !may_afford(island, effort->method))
        effort->method--;
    effort->substeps = effort->substeps > base_substeps(dynamics)
                           ? smaller(effort->substeps, most_substeps(dynamics, island))
                           : base_substeps(dynamics);
}

uint32_t effort_slices(const island *island) {
    uint32_t most = larger(EXACT_BUDGET / (island_constraints(island) + 1), 1);
    uint32_t slices =
        island->traits.slices > 1 ? smaller(round_up(island->traits.slices), round_down(most)) : 1;
    return island->effort.method == METHOD_EXACT ? larger(slices, island->effort.substeps) : slices;
}

uint32_t effort_spare_substeps(const island *island) {
    return smaller(EXACT_BUDGET / (island_constraints(island) + 1), MOST_SUBSTEPS);
}

/* Rising. */

static float substeps_wanted(const island *island) {
    float taken = (float)island->substeps_taken;
    return maximum(taken * sqrtf(worst_error(island)), taken + 1);
}

/* Iterated joints cost little more if they are solved directly, and some shake at any count. But
 * the exact solver costs tens of times what the lanes do, and for contacts hundreds. */
static bool deserves_better(const dynamics *dynamics, const island *island, uint32_t attempts) {
    method own = island->effort.method, better = better_method(island);
    uint32_t most = most_substeps(dynamics, island), fair = FAIR_SUBSTEPS;
    if (error_of(island, JOINTS) > 1 && own == METHOD_ITERATE)
        fair = attempts > 1 ? 0 : smaller(most, MOST_ITERATED_SUBSTEPS);
    else if (error_of(island, JOINTS) > 1)
        fair = smaller(most, fair);
    return better > own && substeps_wanted(island) > (float)fair;
}

bool effort_rejects(const dynamics *dynamics, island *island) {
    if (worst_error(island) <= 1)
        return false;
    if (island->substeps_taken < most_substeps(dynamics, island) ||
        deserves_better(dynamics, island, 1))
        return true;
    island->is_inexact = true;
    return false;
}

void effort_raise(const dynamics *dynamics, island *island, uint32_t attempts) {
    effort *effort = &island->effort;
    if (deserves_better(dynamics, island, attempts)) {
        effort->method = better_method(island);
        effort->substeps = base_substeps(dynamics);
    } else {
        effort->substeps =
            smaller(round_up(substeps_wanted(island)), most_substeps(dynamics, island));
    }
    effort->backoff += attempts == 1 && effort->backoff < MOST_BACKOFF;
}

bool effort_hurry(const dynamics *dynamics, island *island) {
    bool had_more = island->effort.substeps > base_substeps(dynamics);
    island->effort.substeps = base_substeps(dynamics);
    return had_more;
}

void effort_bar(const dynamics *dynamics, island *island) {
    assert(island->effort.method > METHOD_ARTICULATE); /* the lanes are never too dear */
    if (island->effort.method == METHOD_EXACT)
        island->effort.exact_bar = size_class(island_constraints(island));
    else
        island->effort.joints_bar = size_class(island->constraints[JOINTS].count);
    effort_fit(dynamics, island);
}

/* Falling. */

static void try_less(const dynamics *dynamics, island *island) {
    effort *effort = &island->effort;
    float needed = (float)island->substeps_taken * sqrtf(worst_error(island) / COMFORTABLE_ERROR);
    uint32_t fewer =
        larger(round_up(maximum(needed, 0.5f * (float)effort->substeps)), base_substeps(dynamics));
    bool is_exact = effort->method > METHOD_ARTICULATE, is_least = fewer >= effort->substeps;
    bool is_base = effort->substeps == base_substeps(dynamics);
    /* Contacts that were rigid become springs, which settle: the stiffer, the less. */
    uint32_t in_lanes = island->constraints[CONTACTS].count ? FAIR_SUBSTEPS : effort->substeps;
    if (is_exact && may_afford(island, METHOD_ARTICULATE)) {
        effort->method = METHOD_ARTICULATE;
        effort->substeps = in_lanes;
    } else if (!is_least) {
        effort->substeps = fewer;
    } else if (is_exact && !island->traits.has_exact_joints) {
        effort->method = METHOD_ITERATE;
        effort->substeps = island->constraints[JOINTS].count ? effort->substeps : in_lanes;
    } else if (effort->method == METHOD_ARTICULATE && is_base) {
        effort->method = METHOD_ITERATE;
    } else if (effort->backoff && is_base) {
        effort->backoff--;
    }
}

static body *island_body(const dynamics *dynamics, const island *island, uint32_t index) {
    return body_at(dynamics, dynamics->plan.bodies.items[island->bodies.first + index]);
}

/* Islands take their turns by their ids, so that they do not all try at once. */
static void review(dynamics *dynamics, island *island) {
    effort *effort = &island->effort;
    uint64_t turn = dynamics->model->step + island_body(dynamics, island, 0)->id;
    /* An exact heap may only have taken a blow, and costs far more than a try that fails. */
    bool is_heap = effort->method == METHOD_EXACT && !island->constraints[JOINTS].count;
    uint64_t interval =
        is_heap && effort->backoff <= BLOW_BACKOFF ? 1 : SHORTEST_REVIEW << effort->backoff;
    if (turn % interval == 0)
        try_less(dynamics, island);
    if (turn % RETRY_INTERVAL == 0)
        effort->exact_bar = effort->joints_bar = 0;
    if (effort->substeps == base_substeps(dynamics))
        effort->substeps = 0;
    if (island->is_mixed || efforts_differ(*effort, island->inherited)) {
        for (uint32_t i = 0; i < island->bodies.count; i++)
            island_body(dynamics, island, i)->effort = *effort;
        dynamics->plan.stale = true;
    }
    effort_fit(dynamics, island);
}

static void tell_of_overrun(dynamics *dynamics, const island *island) {
    const part *first = part_at(dynamics, island_body(dynamics, island, 0)->part);
    if (dynamics->model->step >= dynamics->quiet_until)
        host_log(dynamics->heap->host, CAIRN_LOG_INFO,
                 "step %" PRIu64 ": the %u bodies around part %" PRIu64
                 " are over the solver's budget, and are solved less exactly",
                 dynamics->model->step, island->bodies.count, first->id);
    dynamics->quiet_until = dynamics->model->step + QUIET_STEPS;
    dynamics->inexact_islands++;
}

void efforts_review(dynamics *dynamics) {
    const effort least = {.substeps = base_substeps(dynamics)};
    dynamics->inexact_islands = dynamics->most_substeps = 0;
    FOR_EACH (island, dynamics->plan.islands) {
        dynamics->most_substeps = larger(dynamics->most_substeps, island->substeps_taken);
        if (island->is_inexact)
            tell_of_overrun(dynamics, island);
        if (efforts_differ(island->effort, least) || efforts_differ(island->inherited, (effort){0}))
            review(dynamics, island);
    }
}
