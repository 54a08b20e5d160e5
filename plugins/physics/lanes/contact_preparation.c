/* Brings contacts into lanes, and works out their masses. */
#include "lanes/contact_batch.h"

static void survey(contact_batch *batch, const solver_constraint *constraints, uint32_t count,
                   const void *contacts[LANES]) {
    uint32_t points = 1, movable = 0;
    bool driven = false;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const contact *each = contacts[lane] = lane < count ? constraints[lane].item : &NO_CONTACT;
        points = each->count > points ? each->count : points;
        driven |= each->driven;
    }
    lanes_of_constraints(constraints, count, &batch->a, &batch->b);
    for (uint32_t lane = 0; lane < LANES; lane++)
        movable |= batch->a.offsets[lane];
    batch->point_count = points;
    batch->driven = driven;
    batch->is_static = !movable;
}

INLINE void weigh_point(const contact_batch *batch, point_lanes *point, wide_vec3 on_a,
                        wide_vec3 on_b) {
    point->arm_a = wide_vec3_cross(on_a, batch->normal);
    point->arm_b = wide_vec3_cross(on_b, batch->normal);
    point->turn_a = wide_symmetric3_apply(batch->mass_a.inverse_inertia, point->arm_a);
    point->turn_b = wide_symmetric3_apply(batch->mass_b.inverse_inertia, point->arm_b);
    point->mass = reciprocal(
        (batch->mass_a.inverse_mass + batch->mass_b.inverse_mass) +
        (wide_vec3_dot(point->arm_a, point->turn_a) + wide_vec3_dot(point->arm_b, point->turn_b)));
}

/* One mass serves both directions of the surface, so that sliding friction is exactly against the
 * slip. It is the lighter principal one, with which an iteration cannot overshoot. */
INLINE wide slide_mass(const contact_batch *batch) {
    wide_vec3 normal = batch->normal;
    wide_vec3 u =
        choose_vec3(above(wide_abs(normal.x), splat(0.5f)), (wide_vec3){normal.y, -normal.x, ZERO},
                    (wide_vec3){ZERO, normal.z, -normal.y});
    wide_vec3 v = wide_vec3_cross(normal, u);
    wide_vec3 ua = wide_vec3_cross(batch->centre_a, u), va = wide_vec3_cross(batch->centre_a, v);
    wide_vec3 ub = wide_vec3_cross(batch->centre_b, u), vb = wide_vec3_cross(batch->centre_b, v);
    wide uu = turning(&batch->mass_a, ua, ua) + turning(&batch->mass_b, ub, ub);
    wide vv = turning(&batch->mass_a, va, va) + turning(&batch->mass_b, vb, vb);
    wide uv = turning(&batch->mass_a, va, ua) + turning(&batch->mass_b, vb, ub);
    /* Scaled first, so that the squares below stay within a float for any mass. */
    wide sum = uu + vv, scale = reciprocal(sum), spread = (uu - vv) * scale,
         skew = (uv + uv) * scale;
    wide greatest =
        0.5f * sum * (1.0f + wide_sqrt(spread * spread + skew * skew)) / wide_vec3_dot(u, u);
    return reciprocal((batch->mass_a.inverse_mass + batch->mass_b.inverse_mass) + greatest);
}

/* One point alone has no lever with which to resist a twist. */
INLINE wide_mask has_several_points(const contact_batch *batch) {
    return above(splat(NO_POINT),
                 batch->point_count > 1 ? batch->points[1].first_separation : splat(NO_POINT));
}

INLINE void weigh_friction(contact_batch *batch) {
    wide_vec3 normal = batch->normal;
    wide response =
        turning(&batch->mass_a, normal, normal) + turning(&batch->mass_b, normal, normal);
    batch->slide_mass = slide_mass(batch);
    batch->twist_mass = choose(has_several_points(batch), reciprocal(response), ZERO);
}

INLINE void prepare_friction(contact_batch *batch, const wide carried[ROW_FLOATS], wide time) {
    wide_vec3 normal = batch->normal, force = vec3_in(carried);
    weigh_friction(batch);
    batch->slide_impulse =
        wide_vec3_scale(wide_vec3_sub_scaled(force, normal, wide_vec3_dot(force, normal)), time);
    batch->twist_impulse = choose(has_several_points(batch), carried[3] * time, ZERO);
}

INLINE void weigh_rolling(const contact_batch *batch) {
    wide_symmetric3 m =
        wide_symmetric3_add(batch->mass_a.inverse_inertia, batch->mass_b.inverse_inertia);
    wide xy = wide_abs(m.xy), xz = wide_abs(m.xz), yz = wide_abs(m.yz);
    /* Gershgorin's bound on the greatest principal value. */
    extras_of(batch)->rolling_mass =
        reciprocal(wide_max(m.xx + xy + xz, wide_max(m.yy + xy + yz, m.zz + xz + yz)));
}

INLINE void prepare_rolling(contact_batch *batch, wide resistance, wide_vec3 torque, wide time) {
    wide_mask resists = above(resistance, ZERO);
    batch->rolls = mask_bits(resists);
    if (!batch->rolls)
        return;
    weigh_rolling(batch);
    extras_of(batch)->rolling_resistance = resistance;
    extras_of(batch)->rolling_impulse = choose_vec3(resists, wide_vec3_scale(torque, time), ZERO3);
}

static void prepare_driven(const solve *solve, contact_batch *batch,
                           const solver_constraint *constraints, uint32_t count) {
    static const contact_drive no_drive;
    const void *drives[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const contact *each = lane < count ? constraints[lane].item : &NO_CONTACT;
        drives[lane] = each->driven
                           ? pair_drive(pair_at(solve->dynamics, constraints[lane].slot), each)
                           : &no_drive;
    }
    wide columns[ROW_FLOATS];
    gather(drives, 0, columns);
    memcpy(extras_of(batch)->normal_rate, columns, sizeof extras_of(batch)->normal_rate);
    extras_of(batch)->slide_velocity = vec3_in(columns + 4);
    extras_of(batch)->twist_rate = columns[7];
    gather(drives, offsetof(contact_drive, slide_acceleration), columns);
    extras_of(batch)->slide_acceleration = vec3_in(columns);
    extras_of(batch)->slide_jerk = vec3_in(columns + 3);
}

static void prepare(solve *solve, contact_batch *batch, const solver_constraint *constraints,
                    uint32_t count) {
    const void *contacts[LANES];
    wide head[ROW_FLOATS], xy[ROW_FLOATS], z[ROW_FLOATS], normals[ROW_FLOATS],
        frictions[ROW_FLOATS];
    wide time = splat(solve->substep_time);
    survey(batch, constraints, count, contacts);
    gather(contacts, offsetof(contact, normal), head);
    gather(contacts, offsetof(contact, anchor_x), xy);
    gather(contacts, offsetof(contact, anchor_z), z);
    gather(contacts, offsetof(contact, separation), normals);
    gather(contacts, offsetof(contact, friction_force), frictions);
    if (batch->driven)
        prepare_driven(solve, batch, constraints, count);

    wide_vec3 offset = vec3_in(head + 4);
    batch->normal = vec3_in(head);
    batch->friction = head[3];
    batch->mass_a = gather_mass(solve, &batch->a);
    batch->mass_b = gather_mass(solve, &batch->b);
    batch->centre_b = vec3_in(z + 4);
    batch->centre_a = wide_vec3_add(batch->centre_b, offset);

    twist_pair pair = gather_pair(solve, batch, batch->is_static);
    wide parting = parting_speed(batch, &pair);
    batch->first_load = ZERO;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide_vec3 anchor = {xy[i], xy[4 + i], z[i]};
        weigh_point(batch, point, wide_vec3_add(anchor, offset), anchor);
        point->lever = wide_vec3_length(wide_vec3_sub(anchor, batch->centre_b));
        point->total = ZERO;
        point->separation = point->first_separation = normals[i];
        point->impulse = normals[4 + i] * time;
        batch->first_load = batch->first_load + point->impulse;
        point->approach = -(parting + turning_speed(batch, i, &pair, false));
    }
    prepare_friction(batch, frictions, time);
    prepare_rolling(batch, z[7], vec3_in(frictions + 4), time);
}

PREFETCHER prefetch_contacts(constraint_batch coming) {
    for (uint32_t lane = 0; lane < coming.count; lane++)
        contact_prefetch(coming.constraints[lane].item);
}

void FOR_WIDTH(prepare_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        constraint_batch batch = solve_batch(solve, CONTACTS, i);
        if (i + 1 < end)
            prefetch_contacts(solve_batch(solve, CONTACTS, i + 1));
        prepare(solve, batch.lanes, batch.constraints, batch.count);
    }
}

/* What lies along a slender body swings with it. What lies across may be rolling, and stays. */
INLINE wide_vec3 swung(const wide row[ROW_FLOATS], wide_vec3 anchor) {
    return wide_vec3_add_scaled(anchor, vec3_in(row + 4), wide_vec3_dot(vec3_in(row), anchor));
}

INLINE void follow_inertia(wide_mass *mass, wide_mask where, wide_symmetric3 now) {
    wide_symmetric3 *m = &mass->inverse_inertia;
    *m = (wide_symmetric3){choose(where, now.xx, m->xx), choose(where, now.yy, m->yy),
                           choose(where, now.zz, m->zz), choose(where, now.xy, m->xy),
                           choose(where, now.xz, m->xz), choose(where, now.yz, m->yz)};
}

/* A lane with no slender body comes out as it was. */
static void swing(const solve *solve, contact_batch *batch, const solver_constraint *constraints,
                  uint32_t count) {
    wide a[ROW_FLOATS], b[ROW_FLOATS], head[ROW_FLOATS], xy[ROW_FLOATS], z[ROW_FLOATS];
    gather_rows(solve->swings, &batch->a, a);
    gather_rows(solve->swings, &batch->b, b);
    wide_mask swings =
        above(wide_vec3_dot(vec3_in(a), vec3_in(a)) + wide_vec3_dot(vec3_in(b), vec3_in(b)), ZERO);
    if (!mask_bits(swings))
        return;
    const void *contacts[LANES];
    list_contacts(constraints, count, contacts);
    gather(contacts, offsetof(contact, normal), head);
    gather(contacts, offsetof(contact, anchor_x), xy);
    gather(contacts, offsetof(contact, anchor_z), z);

    wide_vec3 offset = vec3_in(head + 4), centre = vec3_in(z + 4);
    wide_quat turn_a = gather_motion(solve, &batch->a).turn,
              turn_b = gather_motion(solve, &batch->b).turn;
    follow_inertia(&batch->mass_a, swings, gather_mass(solve, &batch->a).inverse_inertia);
    follow_inertia(&batch->mass_b, swings, gather_mass(solve, &batch->b).inverse_inertia);
    centre = swung(b, centre);
    batch->centre_a = wide_vec3_add(batch->centre_a, wide_vec3_sub(centre, batch->centre_b));
    batch->centre_b = centre;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide_vec3 anchor = {xy[i], xy[4 + i], z[i]};
        wide gap = turning_gap(point, turn_a, turn_b, false);
        weigh_point(batch, point, swung(a, wide_vec3_add(anchor, offset)), swung(b, anchor));
        /* The new arms are for the turning that is yet to come. */
        point->first_separation =
            point->first_separation + (gap - turning_gap(point, turn_a, turn_b, false));
    }
    wide kept = batch->slide_mass; /* where nothing swings, whatever else is in the batch */
    weigh_friction(batch);
    batch->slide_mass = choose(swings, batch->slide_mass, kept);
    if (batch->rolls)
        weigh_rolling(batch);
}

void FOR_WIDTH(swing_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        constraint_batch batch = solve_batch(solve, CONTACTS, i);
        swing(solve, batch.lanes, batch.constraints, batch.count);
    }
}
