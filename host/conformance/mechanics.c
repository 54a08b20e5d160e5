/* Checks that contacts and joints do roughly what mechanics says. They are loose enough for any
 * sound solver, and catch one whose bodies freeze, sink or fly off. */
#include "conformance/checks.h"

#include "formats/error.h"

#include <math.h>

enum { SECOND = 60 }; /* steps */
/* m, or m/s: several times what a soft contact or joint gives, and a fraction of any distance that
 * is checked. */
#define TOLERANCE 0.1
/* m/s, of a part that is moving: what gravity adds in two steps. */
#define SPEED_TOLERANCE 0.33

#define CUBE "\"shape\": {\"type\": \"box\", \"size\": [1, 1, 1]}, \"friction\": 0.5"
#define SET(part, values) "{\"op\": \"set\", \"part\": \"" part "\", \"values\": {" values "}}"

const char mechanics_stack[] =
    "{\"cairn\": 1, \"parts\": ["
    "{\"name\": \"ground\", \"shape\": {\"type\": \"plane\"}, \"layer\": \"terrain\","
    " \"friction\": 0.5},"
    "{\"name\": \"low\", " CUBE ", \"position\": [0, 0.6, 0]},"
    "{\"name\": \"high\", " CUBE ", \"position\": [0, 1.7, 0]}]}";

static bool is_resting(const subject *test, const char *name, double height) {
    cairn_part_state box = subject_part(test, name);
    return fabs(box.position[1] - height) < TOLERANCE &&
           hypotf(box.velocity[0], hypotf(box.velocity[1], box.velocity[2])) < TOLERANCE;
}

static bool check_standing(subject *test) {
    return subject_step(test, test->first, 2 * SECOND) &&
           subject_expect(test, is_resting(test, "low", 0.5) && is_resting(test, "high", 1.5),
                          "the boxes are not at rest, one on the other");
}

/* A stack that is frozen stands too, so this and the next check make it move. */
static bool check_sliding(subject *test) {
    /* v^2 / (2 mu g), for 3 m/s and a friction of 0.5. */
    const double distance = 0.917;
    if (!check_standing(test) ||
        !subject_apply(test, SET("high", "\"position\": [0, 0.5, 3], \"velocity\": [3, 0, 0]")) ||
        !subject_step(test, test->first, 2 * SECOND))
        return false;
    return subject_expect(test,
                          is_resting(test, "high", 0.5) &&
                              fabs(subject_part(test, "high").position[0] - distance) < TOLERANCE,
                          "from 3 m/s, with a friction of 0.5, it does not stop in 0.9 m");
}

static bool check_toppling(subject *test) {
    return check_standing(test) &&
           subject_apply(test, SET("high", "\"position\": [0.8, 1.5, 0]")) &&
           subject_step(test, test->first, 2 * SECOND) &&
           subject_expect(test, subject_part(test, "high").position[1] < 1,
                          "it stays up, with its centre 0.3 m past the edge");
}

bool mechanics_check_outcome(subject *test, const outcome *expected) {
    if (!subject_step(test, test->first, expected->steps))
        return false;
    cairn_part_state part = subject_part(test, "it");
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(part.position[axis] - expected->position[axis]) > TOLERANCE)
            return error_set(test->error, "its %c is %.2f m, and should be %.2f", "xyz"[axis],
                             part.position[axis], expected->position[axis]);
        if (fabs(part.velocity[axis] - expected->velocity[axis]) > SPEED_TOLERANCE)
            return error_set(test->error, "its speed along %c is %.2f m/s, and should be %.2f",
                             "xyz"[axis], part.velocity[axis], expected->velocity[axis]);
    }
    return true;
}

/* World text, without a backslash before each quotation mark. */
#define WORLD(...) "{\"cairn\": 1, " #__VA_ARGS__ "}"
/* The same, once the macros in it are expanded. */
#define SCENE(...) WORLD(__VA_ARGS__)
#define ANY NAN

/* clang-format off */
#define BALL "shape": {"type": "sphere", "radius": 0.25}, "mass": 1
#define GROUND {"shape": {"type": "plane"}, "layer": "terrain"}
/* A shape that falls from a height of 1 m, and a ball that falls on one. */
#define DROP(...) SCENE("parts": [GROUND, {"name": "it", "position": [0, 1, 0], "shape": __VA_ARGS__}])
#define DROP_ON(...) SCENE("parts": [{"layer": "terrain", "shape": __VA_ARGS__}, \
                                     {"name": "it", BALL, "position": [0.5, 1, 1]}])
/* A ball that starts 1 m along x from where a constraint holds it. */
#define HANG(...) SCENE("parts": [{"name": "it", BALL, "position": [1, 0, 0]}], \
                        "constraints": [{"b": "it", __VA_ARGS__}])
#define HINGE "type": "hinge", "at": [0, 0, 0], "axis": [0, 0, 1]
#define RESTS_AT(x, y, z) .expected = {2 * SECOND, {x, y, z}, {0, 0, 0}}
/* From the horizontal, a pendulum of 1 m takes 0.59 s to reach the bottom, at sqrt(2 g) m/s. */
#define SWINGS .expected = {35, {ANY, -1, 0}, {-4.4, ANY, 0}}

const conformance_check mechanics_checks[] = {
    {"a stack lands and stands", mechanics_stack, .run = check_standing},
    {"a box that is pushed slides to a stop", mechanics_stack, .run = check_sliding},
    {"a box with no support falls off a stack", mechanics_stack, .run = check_toppling},

    {"a sphere comes to rest", DROP({"type": "sphere", "radius": 0.3}), RESTS_AT(0, 0.3, 0)},
    {"a cylinder comes to rest", DROP({"type": "cylinder", "radius": 0.5, "length": 0.6}),
     RESTS_AT(0, 0.3, 0)},
    {"a capsule comes to rest",
     DROP({"type": "capsule", "radius": 0.3, "length": 1}, "rotation": [0, 0, 1, 1]),
     RESTS_AT(0, 0.3, 0)},
    {"a wedge comes to rest", DROP({"type": "wedge", "size": [1, 0.6, 1]}), RESTS_AT(0, 0.3, 0)},
    {"a hull comes to rest",
     DROP({"type": "hull", "points": [[1, -0.3, 0], [-1, -0.3, 1], [-1, -0.3, -1], [0, 0.3, 0]]}),
     RESTS_AT(0, 0.3, 0)},
    {"a mesh bears a ball",
     DROP_ON({"type": "mesh", "vertices": [[-5, 0.3, -5], [0, 0.3, 9], [5, 0.3, -5]],
              "triangles": [[0, 1, 2]]}),
     RESTS_AT(0.5, 0.55, 1)},
    {"a heightfield bears a ball",
     DROP_ON({"type": "heightfield", "columns": 2, "rows": 2, "spacing": [4, 4],
              "heights": [0.3, 0.3, 0.3, 0.3]}),
     RESTS_AT(0.5, 0.55, 1)},

    /* It falls 2 m in 0.64 s, and rises a quarter of that in half the time. */
    {"a ball bounces",
     SCENE("parts": [GROUND, {"name": "it", BALL, "position": [0, 2.25, 0], "restitution": 0.5}]),
     .expected = {57, {0, 0.75, 0}, {0, 0, 0}}},
    {"a collision keeps momentum",
     SCENE("parts": [{BALL, "position": [-1, 0, 0], "velocity": [4, 0, 0]}, {"name": "it", BALL}]),
     .expected = {SECOND / 2, {0.75, ANY, 0}, {2, ANY, 0}}},
    {"a part falls through a layer that it does not meet",
     SCENE("parts": [GROUND, {"name": "it", BALL, "position": [0, 1, 0], "layer": "noncolliding"}]),
     .expected = {SECOND, {0, -3.9, 0}, {0, -9.8, 0}}},
    {"a kinematic part lifts a ball",
     SCENE("parts": [{"shape": {"type": "box", "size": [2, 1, 2]}, "motion": "kinematic",
                      "velocity": [0, 1, 0]}, {"name": "it", BALL, "position": [0, 0.75, 0]}]),
     .expected = {SECOND, {0, 1.75, 0}, {0, 1, 0}}},
    {"an attached part is carried",
     SCENE("parts": [GROUND, {"name": "base", "shape": {"type": "box", "size": [2, 1, 2]},
                              "position": [0, 1, 0]}, {"name": "it", BALL, "position": [2, 2, 0]}],
           "constraints": [{"type": "attach", "a": "base", "b": "it"}]),
     RESTS_AT(2, 1.5, 0)},

    {"a hinge holds a pendulum", HANG(HINGE), SWINGS},
    {"a ball joint holds a pendulum", HANG("type": "ball", "at": [0, 0, 0]), SWINGS},
    {"a rod holds a pendulum", HANG("type": "rod"), SWINGS},
    {"a rope stops a fall", HANG("type": "rope", "at_a": [1, -1, 0], "length": 2),
     RESTS_AT(1, -3, 0)},
    {"a spring sags by its load over its stiffness",
     HANG("type": "spring", "at_a": [1, 1, 0], "stiffness": 20, "damping": 9), RESTS_AT(1, -0.49, 0)},
    {"a slider keeps to its axis", HANG("type": "slider", "axis": [1, 1, 0]),
     .expected = {SECOND / 2, {0.39, -0.61, 0}, {-2.45, -2.45, 0}}},
    {"a slider stops at its limit", HANG("type": "slider", "limits": [-0.5, 2]),
     RESTS_AT(1, -0.5, 0)},
    {"a hinge stops at its limit", HANG(HINGE, "limits": [-0.5236, 2]), RESTS_AT(0.87, -0.5, 0)},
    {"a ball joint stops at its cone",
     HANG("type": "ball", "at": [0, 0, 0], "axis": [1, 0, 0], "cone": 0.5236),
     RESTS_AT(0.87, -0.5, 0)},
    {"a motor turns a hinge", HANG(HINGE, "motor": {"speed": 1.5708}),
     .expected = {SECOND, {0, 1, 0}, {-1.57, 0, 0}}},
    {"a motor drives a slider", HANG("type": "slider", "motor": {"speed": 1}),
     .expected = {SECOND, {1, 1, 0}, {0, 1, 0}}},
    {"a motor that is too weak gives way",
     HANG("type": "slider", "motor": {"speed": 1, "max_force": 5.81}),
     .expected = {SECOND / 2, {1, -0.5, 0}, {0, -2, 0}}},
    {"a servo goes to its position", HANG(HINGE, "motor": {"position": 1.5708, "speed": 2}),
     RESTS_AT(0, 1, 0)},
    {"a joint holds under its break force",
     HANG("type": "rod", "at_a": [1, 1, 0], "break_force": 15), RESTS_AT(1, 0, 0)},
    {"a joint breaks over it", HANG("type": "rod", "at_a": [1, 1, 0], "break_force": 5),
     .expected = {SECOND, {1, ANY, 0}, {0, -9.7, 0}}},
    {0}};
/* clang-format on */
