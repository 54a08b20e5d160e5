/* Solves contacts: up to four points that only push, and one friction for them all. */
#include "lanes/contact_batch.h"

INLINE void apply_torque(twist_pair *pair, const contact_batch *batch, wide_vec3 impulse,
                         bool is_static) {
    pair->b.spin =
        wide_vec3_add(pair->b.spin, wide_symmetric3_apply(batch->mass_b.inverse_inertia, impulse));
    if (!is_static)
        pair->a.spin = wide_vec3_sub(pair->a.spin,
                                     wide_symmetric3_apply(batch->mass_a.inverse_inertia, impulse));
}

INLINE void warm(const solve *solve, contact_batch *batch, bool is_static) {
    normal_pass pass = begin_pass(solve, batch, is_static);
    for (uint32_t i = 0; i < batch->point_count; i++)
        push_point(&pass, batch, &batch->points[i], batch->points[i].impulse, is_static);
    end_pass(&pass, batch, is_static);
    slide(&pass.pair, batch, batch->slide_impulse, is_static);
    if (batch->point_count > 1)
        apply_torque(&pass.pair, batch, wide_vec3_scale(batch->normal, batch->twist_impulse),
                     is_static);
    if (batch->rolls)
        apply_torque(&pass.pair, batch, extras_of(batch)->rolling_impulse, is_static);
    scatter_pair(solve, batch, &pass.pair, is_static);
}

/* A point that is apart may close its gap in one substep; one in overlap is a soft spring. */
INLINE void press(const solve *solve, contact_batch *batch, bool is_static) {
    wide_mask movable = above(batch->mass_a.inverse_mass, ZERO);
    wide rate = choose(movable, splat(solve->contact.rate), splat(solve->static_contact.rate));
    wide firmness = choose(movable, splat(1 / (1 + solve->contact.compliance)),
                           splat(1 / (1 + solve->static_contact.compliance)));
    wide fastest = splat(-solve->dynamics->tuning.push_speed);
    normal_pass pass = begin_pass(solve, batch, is_static);
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide_mask apart = above(point->separation, ZERO);
        wide bias = choose(apart, point->separation * solve->substep_rate,
                           wide_max(point->separation * rate, fastest));
        wide speed = (pass.parting + bias) + turning_speed(batch, i, &pass.pair, is_static);
        wide impulse = wide_max(
            (point->impulse - point->mass * speed) * choose(apart, splat(1), firmness), ZERO);
        push_point(&pass, batch, point, impulse - point->impulse, is_static);
        point->impulse = impulse;
    }
    end_pass(&pass, batch, is_static);
    scatter_pair(solve, batch, &pass.pair, is_static);
}

/* `time` is since the slice began. Returns the islands' leverages. */
INLINE wide measure_separations(const solve *solve, contact_batch *batch, float time,
                                bool is_static) {
    wide_motion b = gather_motion(solve, &batch->b);
    wide_motion a = {.shift = ZERO3};
    if (!is_static)
        a = gather_motion(solve, &batch->a);
    wide shift = wide_vec3_dot(batch->normal, wide_vec3_sub(b.shift, a.shift));
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide change = shift + turning_gap(point, a.turn, b.turn, is_static);
        if (batch->driven)
            change = change + extras_of(batch)->normal_rate[i] * time;
        point->separation = point->first_separation + change;
    }
    return b.leverage;
}

/* After an impact has moved the bodies. One that has bounced starts from behind the surface. */
INLINE void follow(const solve *solve, contact_batch *batch, uint32_t index, bool is_static) {
    wide_mask is_displaced = displaced_lanes(solve, solve_batch(solve, CONTACTS, index));
    if (!mask_bits(is_displaced))
        return;
    wide before[MANIFOLD_POINTS] = {0};
    for (uint32_t i = 0; i < batch->point_count; i++)
        before[i] = batch->points[i].separation;
    measure_separations(solve, batch, solve_time(solve), is_static);
    for (uint32_t i = 0; i < batch->point_count; i++)
        batch->points[i].separation =
            choose(is_displaced, wide_max(batch->points[i].separation, wide_min(before[i], ZERO)),
                   before[i]);
}

/* A touching contact's place on a goes along with b, so that a turntable keeps its rider. It is
 * taken at the middle of the substep, as a driven surface's velocity is. */
INLINE void resist_sliding(const solve *solve, twist_pair *pair, contact_batch *batch, wide load,
                           bool is_static) {
    wide_vec3 slip = wide_twist_at(pair->b, batch->centre_b), half_way = ZERO3;
    if (!is_static) {
        half_way =
            wide_vec3_scale(wide_vec3_sub(pair->b.velocity, pair->a.velocity),
                            choose(above(load, ZERO), splat(0.5f * solve->substep_time), ZERO));
        batch->centre_a = wide_vec3_add(batch->centre_a, half_way);
        slip = wide_vec3_sub(slip, wide_twist_at(pair->a, batch->centre_a));
    }
    if (batch->driven) {
        const contact_extras *extras = extras_of(batch);
        wide time = splat(solve_time(solve) + 0.5f * solve->substep_time);
        wide_vec3 mean =
            wide_vec3_add_scaled(extras->slide_acceleration, extras->slide_jerk, 0.5f * time);
        slip = wide_vec3_add(slip, wide_vec3_add_scaled(extras->slide_velocity, mean, time));
    }
    slip = wide_vec3_sub_scaled(slip, batch->normal, wide_vec3_dot(slip, batch->normal));
    wide_vec3 impulse =
        limit_length(wide_vec3_sub_scaled(batch->slide_impulse, slip, batch->slide_mass),
                     batch->friction * load);
    slide(pair, batch, wide_vec3_sub(impulse, batch->slide_impulse), is_static);
    batch->slide_impulse = impulse;
    if (!is_static)
        batch->centre_a = wide_vec3_add(batch->centre_a, half_way);
}

INLINE void resist_twist(twist_pair *pair, contact_batch *batch, wide limit, bool is_static) {
    wide rate = wide_vec3_dot(batch->normal, wide_vec3_sub(pair->b.spin, pair->a.spin));
    if (batch->driven)
        rate = rate + extras_of(batch)->twist_rate;
    wide impulse = wide_clamp(batch->twist_impulse - batch->twist_mass * rate, -limit, limit);
    apply_torque(pair, batch, wide_vec3_scale(batch->normal, impulse - batch->twist_impulse),
                 is_static);
    batch->twist_impulse = impulse;
}

INLINE void resist_rolling(twist_pair *pair, contact_batch *batch, wide limit, bool is_static) {
    wide_vec3 rate = wide_vec3_sub(pair->b.spin, pair->a.spin);
    wide_vec3 impulse = limit_length(wide_vec3_sub_scaled(extras_of(batch)->rolling_impulse, rate,
                                                          extras_of(batch)->rolling_mass),
                                     limit);
    apply_torque(pair, batch, wide_vec3_sub(impulse, extras_of(batch)->rolling_impulse), is_static);
    extras_of(batch)->rolling_impulse = impulse;
}

/* A contact is wrong by the depth to which its load presses its spring, or to which it has sunk in
 * this slice. Overlap that it was built with is no error of the solver's, and a passing blow
 * is no weight. */
INLINE wide error_of(const solve *solve, const contact_batch *batch, wide load, wide leverage) {
    wide softness = choose(above(batch->mass_a.inverse_mass, ZERO),
                           splat(solve->contact.compliance / solve->contact.rate),
                           splat(solve->static_contact.compliance / solve->static_contact.rate));
    wide total = ZERO, sunk = ZERO;
    FOR_EACH_OF (point, batch->points, batch->point_count) {
        total = total + point->total;
        sunk = wide_max(sunk, wide_min(point->first_separation, ZERO) - point->separation);
    }
    load = wide_min(load, total * (1 / (float)solve->slice.substeps));
    wide lightness = wide_max(batch->mass_a.inverse_mass, batch->mass_b.inverse_mass);
    wide lasting = wide_min(load, batch->first_load) * solve->substep_rate;
    wide ringing =
        wide_sqrt(lasting * lightness * (1 / (DAMPED_LOAD * weighing_gravity(solve->dynamics))));
    wide sag =
        load * softness * lightness * wide_max(wide_max(lasting * leverage, ringing), splat(1));
    wide depth = wide_max(sag, sunk * (1 / SINKING_TOLERANCE));
    wide radius = wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
    wide tolerance = wide_clamp(CONTACT_TOLERANCE * radius, splat(LEAST_CONTACT_TOLERANCE),
                                splat(MOST_CONTACT_TOLERANCE));
    return depth / choose(above(radius, ZERO), tolerance, splat(MOST_CONTACT_TOLERANCE));
}

/* Friction is solved here alone, where the normal impulses hold no push against overlap. A point
 * that is apart and idle is not yet braked: its hit belongs to the next substep. */
INLINE void relax(const solve *solve, contact_batch *batch, uint32_t index, bool is_static) {
    wide leverage =
        measure_separations(solve, batch, solve_time(solve) + solve->substep_time, is_static);
    normal_pass pass = begin_pass(solve, batch, is_static);
    wide load = ZERO, moment = ZERO;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide bias = wide_max(point->separation, ZERO) * solve->substep_rate;
        wide speed = (pass.parting + bias) + turning_speed(batch, i, &pass.pair, is_static);
        wide impulse = wide_max(point->impulse - point->mass * speed, ZERO);
        impulse = choose(above(point->separation, splat(TOUCHING_GAP)),
                         choose(above(point->impulse, ZERO), impulse, ZERO), impulse);
        push_point(&pass, batch, point, impulse - point->impulse, is_static);
        point->impulse = impulse;
        point->total = point->total + impulse;
        load = load + impulse;
        moment = moment + impulse * point->lever;
    }
    end_pass(&pass, batch, is_static);
    if (batch->point_count > 1)
        resist_twist(&pass.pair, batch, batch->friction * moment, is_static);
    if (batch->rolls)
        resist_rolling(&pass.pair, batch, extras_of(batch)->rolling_resistance * load, is_static);
    resist_sliding(solve, &pass.pair, batch, load, is_static);
    scatter_pair(solve, batch, &pass.pair, is_static);
    if (solve_is_ending(solve))
        note_errors(solve, CONTACTS, index, error_of(solve, batch, load, leverage));
}

#define CONTACT_KERNEL(name, pass, ...)                                            \
    static void name(solve *solve, worker *worker, uint32_t first, uint32_t end) { \
        (void)worker;                                                              \
        for (uint32_t i = first; i < end; i++) {                                   \
            contact_batch *batch = solve_batch(solve, CONTACTS, i).lanes;          \
            if (batch->is_static)                                                  \
                pass(__VA_ARGS__, true);                                           \
            else                                                                   \
                pass(__VA_ARGS__, false);                                          \
        }                                                                          \
    }

CONTACT_KERNEL(follow_contacts, follow, solve, batch, i)
CONTACT_KERNEL(warm_contacts, warm, solve, batch)
CONTACT_KERNEL(solve_contacts, press, solve, batch)
CONTACT_KERNEL(relax_contacts, relax, solve, batch, i)

static size_t batch_size(uint32_t kind) {
    bool extras = kind == CONTACT_WITH_EXTRAS;
    return sizeof(contact_batch) + (extras ? MANIFOLD_POINTS : kind) * sizeof(point_lanes) +
           extras * sizeof(contact_extras);
}

const constraint_kernels FOR_WIDTH(contact_kernels) = {
    .kind_count = CONTACT_KIND_COUNT,
    .mixes_kinds = true,
    .batch_size = batch_size,
    .passes = {[PREPARE] = FOR_WIDTH(prepare_contacts),
               [DEPENETRATE] = FOR_WIDTH(depenetrate_contacts),
               [HIDE_OVERLAP] = FOR_WIDTH(hide_overlaps),
               [FOLLOW] = follow_contacts,
               [WARM] = warm_contacts,
               [SOLVE] = solve_contacts,
               [SWING] = FOR_WIDTH(swing_contacts),
               [RELAX] = relax_contacts,
               [RESTORE_OVERLAP] = FOR_WIDTH(restore_overlaps),
               [STORE] = FOR_WIDTH(store_contacts)}};
