/* Finds which parts of two compound bodies are near each other. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"

/* The members of `body` that may be near `box`, which is in the frame `from`. */
static void members_near(heap *heap, const body *body, pose from, box3 box, collide_reach reach,
                         slot_list *found) {
    found->count = 0;
    if (!body->compound) {
        *ARRAY_ADD(heap, *found) = 0;
        return;
    }
    box = box3_transform(box, pose_relative(body_pose(body), from));
    box = box3_sweep(box3_grow(box, reach.margin), quat_unrotate(body->rotation, reach.travel));
    tree_query(heap, &body->compound->tree, box, found);
}

collide_reach pair_reach(const dynamics *dynamics, const encounter *met) {
    const body *a = met->a, *b = met->b;
    float margin = contact_margin(dynamics, minimum(a->inner_radius, b->inner_radius));
    return (collide_reach){margin + met->turn_reach,
                           vec3_scale(vec3_sub(b->velocity, a->velocity), met->slice.duration)};
}

void pair_list_members(const dynamics *dynamics, worker *worker, const encounter *met,
                       uint64_t most) {
    const body *a = met->a, *b = met->b;
    collide_reach of_b = pair_reach(dynamics, met);
    collide_reach of_a = {of_b.margin, vec3_negate(of_b.travel)};
    heap *heap = &worker->heap;

    worker->member_pairs.count = 0;
    members_near(heap, b, body_pose(a), a->local_bounds, of_a, &worker->candidates);
    FOR_EACH (member_b, worker->candidates) {
        const part *part = member_part(dynamics, b, *member_b);
        box3 box = shape_box(part->shape, body_member_local(b, *member_b, part));
        members_near(heap, a, body_pose(b), box, of_b, &worker->more_candidates);
        FOR_EACH (member_a, worker->more_candidates) {
            *ARRAY_ADD(heap, worker->member_pairs) =
                (rank){.first = *member_a, .second = *member_b};
        }
        if (worker->member_pairs.count > most)
            return;
    }
}
