/* Solves contacts: up to four points that only push, and one friction for them all. */
#include "lanes/contact_batch.h"

INLINE void wring(twist_pair *pair, const contact_batch *batch, wide_vec3 impulse, bool footing) {
    pair->b.spin =
        wide_vec3_add(pair->b.spin, wide_symmetric3_apply(batch->mass_b.inverse_inertia, impulse));
    if (!footing)
        pair->a.spin = wide_vec3_sub(pair->a.spin,
                                     wide_symmetric3_apply(batch->mass_a.inverse_inertia, impulse));
}

INLINE void warm(const solve *solve, contact_batch *batch, bool footing) {
    normal_pass pass = begin_pass(solve, batch, footing);
    for (uint32_t i = 0; i < batch->point_count; i++)
        push_point(&pass, batch, &batch->points[i], batch->points[i].impulse, footing);
    end_pass(&pass, batch, footing);
    slide(&pass.pair, batch, batch->slide_impulse, footing);
    if (batch->point_count > 1)
        wring(&pass.pair, batch, wide_vec3_scale(batch->normal, batch->twist_impulse), footing);
    if (batch->rolls)
        wring(&pass.pair, batch, extras_of(batch)->rolling_impulse, footing);
    scatter_pair(solve, batch, &pass.pair, footing);
}

/* A point that is apart may close its gap in one substep; one in overlap is a soft spring. */
INLINE void press(const solve *solve, contact_batch *batch, bool footing) {
    wide_mask movable = above(batch->mass_a.inverse_mass, ZERO);
    wide rate = choose(movable, splat(solve->contact.rate), splat(solve->footing.rate));
    wide firmness =
        choose(movable, splat(1 / (1 + solve->contact.give)), splat(1 / (1 + solve->footing.give)));
    wide fastest = splat(-solve->dynamics->tuning.push_speed);
    normal_pass pass = begin_pass(solve, batch, footing);
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide_mask apart = above(point->separation, ZERO);
        wide bias = choose(apart, point->separation * solve->substep_rate,
                           wide_max(point->separation * rate, fastest));
        wide speed = (pass.parting + bias) + turning_speed(batch, i, &pass.pair, footing);
        wide impulse = wide_max(
            (point->impulse - point->mass * speed) * choose(apart, splat(1), firmness), ZERO);
        push_point(&pass, batch, point, impulse - point->impulse, footing);
        point->impulse = impulse;
    }
    end_pass(&pass, batch, footing);
    scatter_pair(solve, batch, &pass.pair, footing);
}

INLINE void measure_separations(const solve *solve, contact_batch *batch, bool footing) {
    wide_motion b = gather_motion(solve, &batch->b);
    wide_motion a = {.shift = ZERO3};
    if (!footing)
        a = gather_motion(solve, &batch->a);
    wide shift = wide_vec3_dot(batch->normal, wide_vec3_sub(b.shift, a.shift));
    float time = (float)(solve->substep + 1) * solve->substep_time;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide change = shift + turning_gap(point, a.turn, b.turn, footing);
        if (batch->driven)
            change = change + extras_of(batch)->normal_rate[i] * time;
        point->separation = point->first_separation + change;
    }
}

INLINE void resist_twist(twist_pair *pair, contact_batch *batch, wide limit, bool footing) {
    wide rate = wide_vec3_dot(batch->normal, wide_vec3_sub(pair->b.spin, pair->a.spin));
    if (batch->driven)
        rate = rate + extras_of(batch)->twist_rate;
    wide impulse = wide_clamp(batch->twist_impulse - batch->twist_mass * rate, -limit, limit);
    wring(pair, batch, wide_vec3_scale(batch->normal, impulse - batch->twist_impulse), footing);
    batch->twist_impulse = impulse;
}

INLINE void resist_rolling(twist_pair *pair, contact_batch *batch, wide limit, bool footing) {
    wide_vec3 rate = wide_vec3_sub(pair->b.spin, pair->a.spin);
    wide_vec3 impulse = limit_length(wide_vec3_sub_scaled(extras_of(batch)->rolling_impulse, rate,
                                                          extras_of(batch)->rolling_mass),
                                     limit);
    wring(pair, batch, wide_vec3_sub(impulse, extras_of(batch)->rolling_impulse), footing);
    extras_of(batch)->rolling_impulse = impulse;
}

/* Friction is solved here alone, where the normal impulses hold no push against overlap. */
INLINE void relax(const solve *solve, contact_batch *batch, bool footing) {
    measure_separations(solve, batch, footing);
    normal_pass pass = begin_pass(solve, batch, footing);
    wide load = ZERO, leverage = ZERO;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide bias = wide_max(point->separation, ZERO) * solve->substep_rate;
        wide speed = (pass.parting + bias) + turning_speed(batch, i, &pass.pair, footing);
        wide impulse = wide_max(point->impulse - point->mass * speed, ZERO);
        push_point(&pass, batch, point, impulse - point->impulse, footing);
        point->impulse = impulse;
        if (solve->last_round)
            point->total = point->total + impulse;
        load = load + impulse;
        leverage = leverage + impulse * point->lever;
    }
    end_pass(&pass, batch, footing);
    if (solve->grips) {
        if (batch->point_count > 1)
            resist_twist(&pass.pair, batch, batch->friction * leverage, footing);
        if (batch->rolls)
            resist_rolling(&pass.pair, batch, extras_of(batch)->rolling_resistance * load, footing);
        resist_sliding(&pass.pair, batch, batch->friction * load, footing);
    }
    scatter_pair(solve, batch, &pass.pair, footing);
}

#define CONTACT_KERNEL(name, pass)                                                 \
    static void name(solve *solve, worker *worker, uint32_t first, uint32_t end) { \
        (void)worker;                                                              \
        for (uint32_t i = first; i < end; i++) {                                   \
            contact_batch *batch = solve_batch(solve, CONTACT_LINKS, i).lanes;     \
            if (batch->footing)                                                    \
                pass(solve, batch, true);                                          \
            else                                                                   \
                pass(solve, batch, false);                                         \
        }                                                                          \
    }

CONTACT_KERNEL(warm_contacts, warm)
CONTACT_KERNEL(solve_contacts, press)
CONTACT_KERNEL(relax_contacts, relax)

static size_t batch_size(uint32_t kind) {
    bool extras = kind == CONTACT_WITH_EXTRAS;
    return sizeof(contact_batch) + (extras ? MANIFOLD_POINTS : kind) * sizeof(point_lanes) +
           extras * sizeof(contact_extras);
}

const link_kernels FOR_WIDTH(contact_kernels) = {.kind_count = CONTACT_KIND_COUNT,
                                                 .mixes_kinds = true,
                                                 .batch_size = batch_size,
                                                 .passes = {[PREPARE] = FOR_WIDTH(prepare_contacts),
                                                            [EASE] = FOR_WIDTH(ease_contacts),
                                                            [FORGIVE] = FOR_WIDTH(forgive_contacts),
                                                            [WARM] = warm_contacts,
                                                            [SOLVE] = solve_contacts,
                                                            [SWING] = FOR_WIDTH(swing_contacts),
                                                            [RELAX] = relax_contacts,
                                                            [RECALL] = FOR_WIDTH(recall_contacts),
                                                            [FORGET] = FOR_WIDTH(forget_contacts),
                                                            [AIM] = FOR_WIDTH(aim_contacts),
                                                            [REBOUND] = FOR_WIDTH(rebound_contacts),
                                                            [RELEASE] = FOR_WIDTH(release_contacts),
                                                            [RELAY] = FOR_WIDTH(relay_contacts),
                                                            [STORE] = FOR_WIDTH(store_contacts)}};
