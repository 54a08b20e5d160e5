/* Checks that contacts and joints do roughly what mechanics says. They are loose enough for any
 * sound solver, and catch one whose bodies freeze, sink or fly off. */
#include "conformance/checks.h"

#include <math.h>

enum { SECOND = 60 }; /* steps */
/* m, or m/s: several times what a soft contact or joint gives, and a fraction of any distance that
 * is checked. */
#define TOLERANCE 0.1

#define CUBE "\"shape\": {\"type\": \"box\", \"size\": [1, 1, 1]}, \"friction\": 0.5"
#define SET(part, values) "{\"op\": \"set\", \"part\": \"" part "\", \"values\": {" values "}}"

const char mechanics_pendulum[] =
    "{\"cairn\": 1, \"parts\": [{\"name\": \"bob\", \"position\": [1, 0, 0],"
    " \"shape\": {\"type\": \"sphere\", \"radius\": 0.1}}],"
    "\"constraints\": [{\"type\": \"hinge\", \"b\": \"bob\", \"at\": [0, 0, 0],"
    " \"axis\": [0, 0, 1]}]}";

const char mechanics_stack[] =
    "{\"cairn\": 1, \"parts\": ["
    "{\"name\": \"ground\", \"shape\": {\"type\": \"plane\"}, \"layer\": \"terrain\","
    " \"friction\": 0.5},"
    "{\"name\": \"low\", " CUBE ", \"position\": [0, 0.6, 0]},"
    "{\"name\": \"high\", " CUBE ", \"position\": [0, 1.7, 0]}]}";

bool mechanics_check_pendulum(subject *test) {
    /* From the horizontal, a pendulum of 1 m takes 0.59 s to reach the bottom. */
    enum { QUARTER_PERIOD = 35 };
    if (!subject_step(test, test->first, QUARTER_PERIOD))
        return false;
    cairn_part_state bob = subject_part(test, "bob");
    return subject_expect(test, fabs(bob.position[1] + 1) < TOLERANCE,
                          "the bob is not 1 m below its hinge after a quarter of a swing");
}

static bool is_resting(const subject *test, const char *name, double height) {
    cairn_part_state box = subject_part(test, name);
    return fabs(box.position[1] - height) < TOLERANCE &&
           hypotf(box.velocity[0], hypotf(box.velocity[1], box.velocity[2])) < TOLERANCE;
}

bool mechanics_check_standing(subject *test) {
    return subject_step(test, test->first, 2 * SECOND) &&
           subject_expect(test, is_resting(test, "low", 0.5) && is_resting(test, "high", 1.5),
                          "the boxes are not at rest, one on the other");
}

/* A stack that is frozen stands too, so this and the next check make it move. */
bool mechanics_check_sliding(subject *test) {
    /* v^2 / (2 mu g), for 3 m/s and a friction of 0.5. */
    const double distance = 0.917;
    if (!mechanics_check_standing(test) ||
        !subject_apply(test, SET("high", "\"position\": [0, 0.5, 3], \"velocity\": [3, 0, 0]")) ||
        !subject_step(test, test->first, 2 * SECOND))
        return false;
    return subject_expect(test,
                          is_resting(test, "high", 0.5) &&
                              fabs(subject_part(test, "high").position[0] - distance) < TOLERANCE,
                          "from 3 m/s, with a friction of 0.5, it does not stop in 0.9 m");
}

bool mechanics_check_toppling(subject *test) {
    return mechanics_check_standing(test) &&
           subject_apply(test, SET("high", "\"position\": [0.8, 1.5, 0]")) &&
           subject_step(test, test->first, 2 * SECOND) &&
           subject_expect(test, subject_part(test, "high").position[1] < 1,
                          "it stays up, with its centre 0.3 m past the edge");
}
