/* Islands that take their step together in slices, and so have to list their constraints afresh for
 * each. An island that is stepped alone is a party of one. */
#ifndef PHYSICS_SOLVER_PARTY_H
#define PHYSICS_SOLVER_PARTY_H

#include "solver/solve.h"

typedef ARRAY(solver_constraint) constraint_list;

typedef struct party_member {
    island *island;
    index_range pairs, constraints[CONSTRAINT_CLASSES]; /* in the party's arrays */
} party_member;

typedef struct party {
    dynamics *dynamics;
    worker *worker;
    group group; /* the bodies, and the constraints that are in the lanes */
    ARRAY(party_member) members;
    constraint_list constraints[CONSTRAINT_CLASSES]; /* with the bodies as the group counts them */
    ranking pairs;
    bool has_pairs_listed;

    /* The arrays of the group's colourings. */
    constraint_list in_lanes[CONSTRAINT_CLASSES], sorted[CONSTRAINT_CLASSES];
    ARRAY(constraint_span) spans[CONSTRAINT_CLASSES];
} party;

/* Leaves it with no members. `bodies`, in the plan's array, will be theirs. */
void party_begin(party *party, dynamics *dynamics, worker *worker, index_range bodies);
/* The island brings its constraints as the plan has them. */
void party_add(party *party, island *island);
/* Before the first slice: each slice adds to the loads that contacts and joints report. */
void party_clear_loads(const party *party);

/* These pass over the members that are marked as rejected. */

void party_renew_contacts(party *party, slice slice);
/* Colours the constraints that the lanes take. The group's flags have to be set. */
void party_colour(party *party);
/* After the last slice: has the events stage look at every contact that there has been. */
void party_notice_contacts(const party *party);

static inline island_contents party_contents(const party *party, const party_member *member) {
    island_contents contents = {.island = member->island};
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        contents.counts[type] = member->constraints[type].count;
        if (contents.counts[type])
            contents.constraints[type] =
                party->constraints[type].items + member->constraints[type].first;
    }
    return contents;
}

/* If not, the exact solver takes it. */
static inline bool constraint_is_in_lanes(const island *island, constraint_class type,
                                          const solver_constraint *constraint) {
    if (type == CONTACTS)
        return island->effort.method != METHOD_EXACT;
    return island->effort.method <= METHOD_ARTICULATE &&
           !(island->traits.has_exact_joints && joint_needs_exact_solver(constraint->item));
}

#endif
