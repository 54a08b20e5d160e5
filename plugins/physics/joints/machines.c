/* Picks the joints that iteration cannot hold, and orders them for the direct solver.
 *
 * An iteration passes a load on through a body in proportion to that body's own mass. So an
 * assembly of joints is hard when much mass hangs on little, and then it becomes a machine.
 */
#include "core/union_find.h"
#include "joints/joints.h"

/* An assembly is hard past any of these: its heaviest body over the lightest that passes a load on;
 * all that hangs from an anchor over the same; a body's inertia about a hinge over its own. */
#define HARD_MASS_RATIO 30.0f
#define HARD_HANGING_RATIO 200.0f
#define HARD_LEVER_RATIO 10.0f

/* Iteration takes a body's rows in turn, and their errors can chase each other round it and grow:
 * at a hub that holds over this times its mass against turning, or at a hard lever that ball joints
 * or a slider make. That is rare, so it earns the direct solver only for a small assembly. */
#define SHAKY_HUB_RATIO 3.0f
#define FARTHEST_SLIDE 1e3f /* m: stands for no limit */
enum { MOST_SHAKY_JOINTS = 64 };

/* The direct solver's work goes with the square of each joint's distance, in the order of
 * elimination, from its first neighbour. These bound that square's mean, or else its sum. */
enum { WIDEST_MEAN_SQUARE = 40, MOST_WORK = 12000, MOST_MACHINE_JOINTS = 4096 };

typedef struct survey {
    float mass, heaviest, lightest_link, lever;
    bool anchored, special, shaky;
} survey;

/* Scratch, by place among the awake. */
typedef struct node {
    uint32_t degree, first_incidence;
    uint32_t visit, first_position;
    float held; /* the mass of the bodies whose turning its joints hold */
} node;

typedef struct finder {
    dynamics *dynamics;
    ARRAY(node) nodes;
    ranking incidences; /* by place: the index of each of its joints in the assembly */
    slot_list order, seen;
    uint32_t visit;
} finder;

static uint32_t places_of(const dynamics *dynamics, uint32_t slot,
                          uint32_t places[MOST_JOINT_BODIES]) {
    uint32_t count = joint_bodies(dynamics, slot, places);
    for (uint32_t i = 0; i < count; i++)
        places[i] = dynamics->awake_places.items[places[i]];
    return count;
}

static const body *body_in_place(const dynamics *dynamics, uint32_t place) {
    return body_at(dynamics, dynamics->awake.items[place - 1]);
}

static bool is_special(const joint *joint) {
    return joint->prescribed || joint->kind == JOINT_GEAR;
}

static float lever_ratio(const dynamics *dynamics, const joint_end *end) {
    if (end->body == NONE || !body_is_dynamic(body_at(dynamics, end->body)))
        return 0;
    const body *body = body_at(dynamics, end->body);
    vec3 squares = vec3_squared_levers(quat_unrotate(body->principal, end->anchor));
    vec3 ratios = vec3_multiply(squares, body->inverse_inertia);
    return maximum(ratios.x, maximum(ratios.y, ratios.z)) / body->inverse_mass;
}

static bool is_levered_link(const finder *finder, const joint_end *end) {
    const dynamics *dynamics = finder->dynamics;
    return lever_ratio(dynamics, end) > HARD_LEVER_RATIO &&
           finder->nodes.items[dynamics->awake_places.items[end->body]].degree > 1;
}

/* Whether its travel can make a hard lever on the body that holds its rail. */
static bool slides_far(const dynamics *dynamics, const joint *slider) {
    float travel = minimum(maximum(-slider->settings.low, slider->settings.high), FARTHEST_SLIDE);
    joint_end end = slider->a;
    end.anchor = vec3_add(end.anchor, quat_rotate(end.frame, (vec3){travel, 0, 0}));
    return lever_ratio(dynamics, &end) > HARD_LEVER_RATIO;
}

static survey survey_assembly(finder *finder, const rank *joints, uint32_t count) {
    const dynamics *dynamics = finder->dynamics;
    survey found = {.lightest_link = INFINITY};
    finder->visit++;
    for (const rank *entry = joints; entry < joints + count; entry++) {
        const joint *joint = joint_at(dynamics, entry->slot);
        uint32_t places[MOST_JOINT_BODIES], place_count = places_of(dynamics, entry->slot, places);
        found.anchored |= place_count == 1;
        found.special |= is_special(joint);
        if (joint_has_frames(joint->kind))
            found.lever = maximum(found.lever, maximum(lever_ratio(dynamics, &joint->a),
                                                       lever_ratio(dynamics, &joint->b)));
        if (joint->kind == JOINT_BALL)
            found.shaky |= is_levered_link(finder, &joint->a) || is_levered_link(finder, &joint->b);
        if (joint->kind == JOINT_SLIDER && place_count == 2)
            found.shaky |= slides_far(dynamics, joint);
        for (uint32_t i = 0; i < place_count; i++) {
            node *node = &finder->nodes.items[places[i]];
            if (node->visit == finder->visit)
                continue;
            node->visit = finder->visit;
            float mass = 1 / body_in_place(dynamics, places[i])->inverse_mass;
            found.mass += mass;
            found.heaviest = maximum(found.heaviest, mass);
            if (node->degree > 1)
                found.lightest_link = minimum(found.lightest_link, mass);
            found.shaky |= node->degree > 2 && node->held > SHAKY_HUB_RATIO * mass;
        }
    }
    return found;
}

static bool is_hard(const survey *survey) {
    return survey->special || survey->lever > HARD_LEVER_RATIO ||
           survey->heaviest > HARD_MASS_RATIO * survey->lightest_link ||
           (survey->anchored && survey->mass > HARD_HANGING_RATIO * survey->lightest_link);
}

static void list_incidences(finder *finder, const rank *joints, uint32_t count) {
    ranking *incidences = &finder->incidences;
    incidences->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t places[MOST_JOINT_BODIES];
        for (uint32_t left = places_of(finder->dynamics, joints[i].slot, places); left; left--)
            *ARRAY_ADD(finder->dynamics->heap, *incidences) =
                (rank){.first = places[left - 1], .second = i};
    }
    ranking_sort(incidences);
    for (uint32_t i = incidences->count; i > 0; i--)
        finder->nodes.items[incidences->items[i - 1].first].first_incidence = i - 1;
}

/* Orders the joints breadth first from `start`. */
static void spread(finder *finder, const rank *joints, uint32_t start) {
    uint32_t *seen = finder->seen.items, visit = ++finder->visit;
    finder->order.count = 0;
    finder->order.items[finder->order.count++] = start;
    seen[start] = visit;
    for (uint32_t next = 0; next < finder->order.count; next++) {
        uint32_t places[MOST_JOINT_BODIES];
        for (uint32_t left =
                 places_of(finder->dynamics, joints[finder->order.items[next]].slot, places);
             left; left--) {
            uint32_t place = places[left - 1];
            node *node = &finder->nodes.items[place];
            for (uint32_t i = node->first_incidence;
                 node->visit != visit && i < finder->incidences.count &&
                 finder->incidences.items[i].first == place;
                 i++) {
                uint32_t other = (uint32_t)finder->incidences.items[i].second;
                if (seen[other] != visit)
                    finder->order.items[finder->order.count++] = other;
                seen[other] = visit;
            }
            node->visit = visit;
            node->first_position = NONE;
        }
    }
}

/* Adds the joints in reverse Cuthill-McKee order, which keeps neighbours close, unless even that is
 * too much work. */
static bool add_machine(finder *finder, const rank *joints, uint32_t count, const survey *survey) {
    dynamics *dynamics = finder->dynamics;
    list_incidences(finder, joints, count);
    ARRAY_RESERVE(dynamics->heap, finder->order, count);
    while (finder->seen.count < count)
        *ARRAY_ADD(dynamics->heap, finder->seen) = 0;
    spread(finder, joints, 0);
    spread(finder, joints, finder->order.items[count - 1]);

    machine added = {dynamics->machine_joints.count, count, NONE, survey->mass};
    uint64_t work = 0;
    for (uint32_t position = 0; position < count; position++) {
        uint32_t slot = joints[finder->order.items[count - 1 - position]].slot, first = position;
        uint32_t places[MOST_JOINT_BODIES];
        for (uint32_t left = places_of(dynamics, slot, places); left; left--) {
            uint32_t *earliest = &finder->nodes.items[places[left - 1]].first_position;
            *earliest = *earliest < position ? *earliest : position;
            first = *earliest < first ? *earliest : first;
            added.body = dynamics->awake.items[places[left - 1] - 1];
        }
        work += (uint64_t)(position - first) * (position - first);
        *ARRAY_ADD(dynamics->heap, dynamics->machine_joints) = (machine_joint){slot, first};
    }
    if (work > MOST_WORK && work > (uint64_t)count * WIDEST_MEAN_SQUARE) {
        dynamics->machine_joints.count = added.first;
        return false;
    }
    *ARRAY_ADD(dynamics->heap, dynamics->machines) = added;
    for (uint32_t i = 0; i < count; i++)
        joint_at(dynamics, joints[i].slot)->direct = true;
    return true;
}

static void judge_assembly(finder *finder, const rank *joints, uint32_t count) {
    survey found = survey_assembly(finder, joints, count);
    if (!is_hard(&found)) {
        if (found.shaky && count <= MOST_SHAKY_JOINTS)
            add_machine(finder, joints, count, &found);
        return;
    }
    if (count <= MOST_MACHINE_JOINTS && add_machine(finder, joints, count, &found))
        return;
    /* It is left to iteration, but for the joints that only the direct solver can take. */
    for (const rank *entry = joints; entry < joints + count; entry++) {
        joint *joint = joint_at(finder->dynamics, entry->slot);
        joint->strained = true;
        if (is_special(joint))
            add_machine(finder, entry, 1, &found);
    }
}

/* Whether it is a soft link that iteration follows truly, whatever hangs from it. */
static bool is_supple(const dynamics *dynamics, uint32_t slot) {
    const joint *joint = joint_at(dynamics, slot);
    if (!joint_is_soft(joint->kind))
        return false;
    uint32_t bodies[MOST_JOINT_BODIES];
    float response = 0, time = dynamics->step_time / dynamics->tuning.substeps;
    for (uint32_t left = joint_bodies(dynamics, slot, bodies); left; left--)
        response += body_at(dynamics, bodies[left - 1])->inverse_mass;
    return joint->kind == JOINT_MAGNET ||
           joint->settings.stiffness * response * time * time <= STIFFEST_SPRING;
}

/* Leaves the joints in dynamics->ranking, assembly by assembly. */
static void find_assemblies(finder *finder) {
    dynamics *dynamics = finder->dynamics;
    slot_list *sets = &dynamics->scratch;
    sets_reset(dynamics->heap, sets, dynamics->awake.count + 1);
    dynamics->ranking.count = 0;
    FOR_EACH (slot, dynamics->active_joints) {
        joint *joint = joint_at(dynamics, *slot);
        joint->direct = joint->strained = false;
        if (is_supple(dynamics, *slot) && !joint->prescribed)
            continue;
        uint32_t places[MOST_JOINT_BODIES] = {0};
        uint32_t count = places_of(dynamics, *slot, places);
        for (uint32_t i = 0; i < count; i++) {
            node *node = &finder->nodes.items[places[i]];
            sets_join(sets, places[0], places[i]);
            node->degree++;
            if (count == 2 && joint_has_frames(joint->kind))
                node->held += 1 / body_in_place(dynamics, places[1 - i])->inverse_mass;
        }
        rank entry = {places[0], dynamics->ranking.count, *slot, 0};
        *ARRAY_ADD(dynamics->heap, dynamics->ranking) = entry;
    }
    FOR_EACH (entry, dynamics->ranking) {
        entry->first = sets_find(sets, (uint32_t)entry->first);
    }
    ranking_sort(&dynamics->ranking);
}

void machines_find(dynamics *dynamics) {
    dynamics->machines.count = dynamics->machine_joints.count = 0;
    if (!dynamics->active_joints.count)
        return;
    finder finder = {.dynamics = dynamics};
    finder.nodes.items =
        heap_allocate_zeroed(dynamics->heap, ((size_t)dynamics->awake.count + 1) * sizeof(node));
    find_assemblies(&finder);
    const ranking *joints = &dynamics->ranking;
    for (uint32_t first = 0, end = 0; first < joints->count; first = end) {
        while (end < joints->count && joints->items[end].first == joints->items[first].first)
            end++;
        judge_assembly(&finder, joints->items + first, end - first);
    }
    ARRAY_RELEASE(dynamics->heap, finder.nodes);
    ARRAY_RELEASE(dynamics->heap, finder.incidences);
    ARRAY_RELEASE(dynamics->heap, finder.order);
    ARRAY_RELEASE(dynamics->heap, finder.seen);
}
