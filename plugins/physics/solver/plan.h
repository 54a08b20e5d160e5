/* How the awake bodies are to be solved. It is a pure function of the state, kept only while that
 * is quicker than making it again.
 *
 * Results depend on the order and colour of each island's links, and on its substeps. They do not
 * depend on which islands share a group or which links share a batch, so those follow the thread
 * count and the SIMD width freely.
 */
#ifndef PHYSICS_SOLVER_PLAN_H
#define PHYSICS_SOLVER_PLAN_H

#include "bodies/body.h"

#include <stdatomic.h>

enum {
    BASE_SUBSTEPS = 4,
    MOST_SUBSTEPS = 64,
    MOST_SQUEEZED_CONTACTS = 12, /* in an island whose points are solved at once */
    MOST_BRACED = 96,            /* links in an island that takes a rebound as a whole */
    COLOURS = 64 /* links that find none free are solved one at a time: the overflow */
};

/* Below this ratio of masses across a link, iteration copes with all but a rebound. */
#define MILD_SQUEEZE 30.0f

/* What takes part when a bouncy hit is given its speed back. */
typedef enum rebound_mode {
    REBOUND_LONE,    /* the points that were hit, as if their bodies were free */
    REBOUND_BRACED,  /* and the joints and contacts that hold those bodies */
    REBOUND_GUESSED, /* the same, starting from a guess */
    REBOUND_RELAYED, /* and lively bodies that touch, which hand it on one at a time */
} rebound_mode;

typedef enum link_type { CONTACT_LINKS, JOINT_LINKS, LINK_TYPES } link_type;

/* A contact or a joint between two of a group's bodies. Those count from 1: body 0 is immovable. */
typedef struct solver_link {
    void *item;
    uint32_t a, b;
    uint32_t slot; /* of the pair or the constraint */
    uint16_t kind; /* of joint or contact */
    uint16_t colour;
} solver_link;

/* Links that fill the lanes of one batch. */
typedef struct link_span {
    uint32_t first;
    uint32_t count : 5;
    uint32_t line : 27; /* where its batch starts, in cache lines */
} link_span;

typedef struct index_range {
    uint32_t first, count;
} index_range;

/* No two links of one colour share a body that can move. */
typedef struct colouring {
    index_range links; /* in the plan's arrays; its spans start at the same index */
    uint32_t lines;    /* that its batches take */
    uint32_t colour_count;
    uint32_t starts[COLOURS + 1]; /* of each colour's spans, and then of the overflow's */
    uint32_t span_count;
} colouring;

typedef struct island {
    index_range bodies; /* in the plan's array */
    uint32_t group;
    uint32_t contact_count, joint_count, direct_count;
    uint32_t footing_count; /* pairs with something immovable */
    uint32_t substeps;
    substep_need need; /* its first body's, with the highest level of any */
    uint8_t easing;    /* the most of any of its bodies */
    float mass, heaviest;
    float thinnest; /* m: the least inner radius, of any body but a particle */
    float squeeze;  /* the greatest ratio of masses across a contact of a body that has several */
    bool has_forces, has_slender, has_uneven, restless;
    bool strained; /* has joints that are too many for the direct solver, and too hard for iteration
                    */

    /* The hits that its contacts are about to take. */
    bool struck;
    bool struck_flat; /* on more than one point */
    bool slammed;     /* hard */
    bool shoved;      /* so hard that a body is thrown: see contacts/shoves.c */
    bool bounces;
    bool has_relay; /* a lively contact of two loose bodies takes none */

    /* What the step found. */
    atomic_bool stirred, urgent, overlaps;
    atomic_uint wanted_substeps;
} island;

/* Whether anything acts on it but gravity, and contacts that keep their directions. */
static inline bool island_has_extras(const island *island) {
    return island->has_forces || island->has_slender || island->joint_count || island->direct_count;
}

/* Whether its joints need inertia that turns with their bodies within a step. */
static inline bool island_tumbles(const island *island) {
    return island->joint_count && island->has_uneven;
}

static inline uint32_t island_links(const island *island) {
    return island->contact_count + island->joint_count + island->direct_count;
}

/* Whether a rebound must not add to its energy. A motor or a moving wall may give it any amount. */
static inline bool island_is_limited(const island *island) {
    return island->bounces && !island->restless && island_links(island) <= MOST_BRACED;
}

/* With hardly more links than bodies, nothing braces it. */
static inline bool island_is_column(const island *island) {
    return island->contact_count &&
           island_links(island) <= island->bodies.count + island->bodies.count / 4;
}

/* Islands that are solved together, small enough to stay in cache unless one alone is not. */
typedef struct group {
    const struct kernels *kernels;
    index_range bodies, machines;
    colouring colourings[LINK_TYPES];
    uint32_t substeps;
    uint32_t rounds;  /* of each pass over the contacts */
    uint32_t weight;  /* of work */
    uint32_t tallest; /* bodies, in its largest island that is a column */
    rebound_mode rebound;
    bool has_extras, has_forces, has_slender, has_limited;
    bool tumbles;     /* see island_tumbles() */
    bool is_easing;   /* see lanes/contact_easing.c */
    bool is_squeezed; /* see squeeze.c */
    bool coloured;
} group;

typedef struct link_table {
    ARRAY(solver_link) found, grouped; /* colouring sorts `grouped` back into `found` */
    ARRAY(link_span) spans;
} link_table;

/* An awake body. A link is counted at one of its two. */
typedef struct plan_node {
    float inverse_mass, inner_radius;
    float heaviest_neighbour; /* over its own mass; zero if that is slight */
    uint32_t degree, footing_count, contact_count, joint_count, direct_count;
    uint32_t island, group, index; /* the last is within the group */
    substep_need need;
    uint8_t easing;
    bool has_forces, is_slender, is_uneven, restless, strained, struck, struck_flat, slammed,
        shoved, bounces, has_relay;
} plan_node;

typedef struct plan {
    bool stale;
    ARRAY(island) islands;
    ARRAY(group) groups;
    slot_list own_task, shared;     /* groups that one thread solves, and those that all work on */
    slot_list bodies, body_islands; /* group by group, and within one island by island */
    slot_list machines;
    link_table tables[LINK_TYPES];

    /* By place among the awake, counted from 1. */
    slot_list sets;
    ARRAY(plan_node) nodes;
} plan;

#endif
