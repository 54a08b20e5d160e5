/* The kinds of joint and soft link. A new one is a line here, and a file in lanes/joints that says
 * which rows it has at a given pose. */
#ifndef PHYSICS_JOINTS_KINDS_H
#define PHYSICS_JOINTS_KINDS_H

#include <stdbool.h>

struct constraint;
struct joint_view;

/* For a kind with more settings or rows than a lane holds. It reads its constraint, in doubles, and
 * so only the exact solver takes it. */
typedef void exact_measure_function(struct joint_view *view, const struct constraint *constraint);
exact_measure_function measure_general, measure_pulley;

typedef struct joint_traits {
    bool has_rows;     /* from its measure function; a pin's are not among them */
    bool pinned;       /* three more rows hold its anchors together */
    bool has_frames;   /* its rows depend on how its ends are turned */
    bool counts_turns; /* it follows an angle through whole turns */
    bool is_line;      /* its first row pulls along the line between its anchors */
    bool is_sprung;    /* it has a spring, or may have */
    bool is_soft;      /* it holds nothing rigidly, so it is no branch of an articulation */
    bool is_anchored;  /* it pulls on the world as well as on its ends */
    bool couples;      /* it joins two other joints, so only the exact solver takes it */
    exact_measure_function *measure_exactly; /* in place of its measure function; or NULL */
} joint_traits;

/* KIND(name, the end of its measure function's name, traits...) */
#define FOR_EACH_JOINT_KIND(KIND)                                                                  \
    KIND(BALL, nothing, .pinned = true)                                                            \
    KIND(LIMITED_BALL, limited_ball, .has_rows = true, .pinned = true, .has_frames = true,         \
         .counts_turns = true)                                                                     \
    KIND(HINGE, hinge, .has_rows = true, .pinned = true, .has_frames = true, .counts_turns = true) \
    KIND(SLIDER, slider, .has_rows = true, .has_frames = true)                                     \
    KIND(SUSPENSION, suspension, .has_rows = true, .has_frames = true, .is_sprung = true)          \
    KIND(STEERED_SUSPENSION, steered_suspension, .has_rows = true, .has_frames = true,             \
         .is_sprung = true)                                                                        \
    KIND(ROD, rod, .has_rows = true, .is_line = true)                                              \
    KIND(ROPE, rope, .has_rows = true, .is_line = true)                                            \
    KIND(SPRING, spring, .has_rows = true, .is_line = true, .is_sprung = true, .is_soft = true)    \
    /* Of no length, and so no direction. */                                                       \
    KIND(POINT_SPRING, point_spring, .has_rows = true, .is_sprung = true, .is_soft = true)         \
    KIND(BUNGEE, bungee, .has_rows = true, .is_line = true, .is_sprung = true, .is_soft = true)    \
    KIND(MAGNET, magnet, .has_rows = true, .is_soft = true)                                        \
    KIND(GENERAL, nothing, .has_frames = true, .counts_turns = true, .is_sprung = true,            \
         .measure_exactly = measure_general)                                                       \
    KIND(PULLEY, nothing, .has_rows = true, .is_anchored = true,                                   \
         .measure_exactly = measure_pulley)                                                        \
    KIND(GEAR, nothing, .couples = true)

typedef enum joint_kind {
#define ENUMERATE(name, ...) JOINT_##name,
    FOR_EACH_JOINT_KIND(ENUMERATE)
#undef ENUMERATE
        JOINT_KIND_COUNT,
    JOINT_NONE = JOINT_KIND_COUNT /* rigid, broken, or with nothing to move */
} joint_kind;

static inline joint_traits joint_traits_of(joint_kind kind) {
#define DESCRIBE(name, measure, ...) {__VA_ARGS__},
    static const joint_traits traits[JOINT_KIND_COUNT + 1] = {FOR_EACH_JOINT_KIND(DESCRIBE)};
#undef DESCRIBE
    return traits[kind];
}

#endif
