/* Finds joints that are far from closed, from their parts' poses alone.
 *
 * People make open joints on purpose, by moving one part or shortening a rod, and the solver then
 * draws them shut. So a joint has failed only if it is far open and no nearer than at the last
 * look.
 */
#include "dynamics/health.h"

#include "bodies/bodies.h"
#include "joints/joints.h"

/* Each joint is looked at once in so many steps. Looking at all would add a fifth to a net. */
enum { LOOK_PERIOD = 32 };

/* A gap is far once it is over this, over the radius of the smaller part, and over this share of a
 * rod's or a rope's length. */
#define LEAST_FAR_GAP 0.1f /* m */
#define FAR_STRETCH 0.25f
/* Of the anchors' distance from their parts: what floats may lose of it, many times over. */
#define LEVER_ROUNDING 1e-4f
/* m: a gap that has shrunk by less than this since the last look is not closing. */
#define LEAST_CLOSING 1e-4f

/* In the world. It reads a moving body directly, where the part's whole motion would cost double.
 */
static dvec3 anchor_of(const dynamics *dynamics, uint32_t part, dvec3 anchor) {
    if (part == NONE)
        return anchor;
    const struct part *holder = part_at(dynamics, part);
    membership held = membership_of(dynamics, part);
    const body *body = held.body == NONE ? NULL : body_at(dynamics, held.body);
    pose place =
        body && body->has_moved ? body_member_pose(body, held.member, holder) : holder->motion.pose;
    return pose_point(place, dvec3_narrow(anchor));
}

/* Along its locked axes. */
static float general_gap(const dynamics *dynamics, const constraint *joint, vec3 span) {
    const joint_axis *axes = joint->axes;
    vec3 own = quat_unrotate(constraint_frame(dynamics, joint->a, joint->frame_a).rotation, span);
    own = vec3_without(own, axes[0].is_free | axes[1].is_free << 1 | axes[2].is_free << 2);
    return maximum(vec3_length(own) - LEVER_ROUNDING * vec3_length(span), 0);
}

static float pulley_gap(const constraint *pulley, dvec3 a, dvec3 b) {
    double runs = dvec3_length(dvec3_sub(a, pulley->over_a)) +
                  pulley->ratio * dvec3_length(dvec3_sub(b, pulley->over_b));
    return maximum((float)runs - pulley->length, 0);
}

/* m: how far the anchors are from where the constraint lets them be. */
static float gap_of(const dynamics *dynamics, const constraint *joint) {
    bool holds_anchors = (joint->type >= CONSTRAINT_BALL && joint->type <= CONSTRAINT_ROPE) ||
                         joint->type == CONSTRAINT_GENERAL || joint->type == CONSTRAINT_PULLEY;
    if (joint->broken || !holds_anchors)
        return 0;
    dvec3 a = anchor_of(dynamics, joint->a, joint->frame_a.position);
    dvec3 b = anchor_of(dynamics, joint->b, joint->frame_b.position);
    vec3 span = dvec3_between(a, b);
    if (joint->type == CONSTRAINT_GENERAL)
        return general_gap(dynamics, joint, span);
    if (joint->type == CONSTRAINT_PULLEY)
        return pulley_gap(joint, a, b);
    if (joint->type == CONSTRAINT_SLIDER || joint->type == CONSTRAINT_SUSPENSION) {
        quat frame = constraint_frame(dynamics, joint->a, joint->frame_a).rotation;
        float across = vec3_length(vec3_cross(span, quat_rotate(frame, (vec3){1, 0, 0})));
        return maximum(across - LEVER_ROUNDING * vec3_length(span), 0);
    }
    float excess = vec3_length(span) - joint->length;
    return maximum(joint->type == CONSTRAINT_ROPE ? excess : fabsf(excess), 0);
}

static float far_gap(const dynamics *dynamics, const constraint *joint) {
    float smaller = part_at(dynamics, joint->b)->shape->outer_radius;
    float levers = vec3_length(dvec3_narrow(joint->frame_b.position));
    if (joint->a != NONE) {
        smaller = minimum(smaller, part_at(dynamics, joint->a)->shape->outer_radius);
        levers += vec3_length(dvec3_narrow(joint->frame_a.position));
    }
    return maximum(maximum(LEAST_FAR_GAP, smaller), FAR_STRETCH * joint->length) +
           LEVER_ROUNDING * levers;
}

void gaps_accept_edits(dynamics *dynamics) {
    uint32_t count = dynamics->model->constraints.count;
    ARRAY_RESIZE(dynamics->heap, dynamics->health.gaps, count);
    FOR_EACH (slot, dynamics->changed_joints) {
        if (*slot < count && constraint_at(dynamics, *slot)->id)
            dynamics->health.gaps.items[*slot] = gap_of(dynamics, constraint_at(dynamics, *slot));
    }
}

uint32_t find_open_joint(dynamics *dynamics) {
    uint32_t found = NONE;
    const slot_list *joints = &dynamics->active_joints;
    for (uint32_t i = dynamics->model->step % LOOK_PERIOD; i < joints->count; i += LOOK_PERIOD) {
        uint32_t slot = joints->items[i];
        const constraint *joint = constraint_at(dynamics, slot);
        float gap = gap_of(dynamics, joint), last = dynamics->health.gaps.items[slot];
        dynamics->health.gaps.items[slot] = gap;
        if (found == NONE && gap > LEAST_FAR_GAP && gap > last - LEAST_CLOSING &&
            gap > far_gap(dynamics, joint))
            found = slot;
    }
    return found;
}
