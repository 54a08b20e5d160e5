/* Checks that contacts and joints do roughly what mechanics says. They are loose enough for any
 * sound solver, and catch one whose bodies freeze, sink or fly off. */
#ifndef HOST_CONFORMANCE_MECHANICS_H
#define HOST_CONFORMANCE_MECHANICS_H

#include "conformance/subject.h"

/* A ball, "bob", on a hinge 1 m to its side. */
extern const char mechanics_pendulum[];
/* Two 1 m cubes, "low" and "high", at heights of 0.6 and 1.7 m over a plane, "ground". */
extern const char mechanics_stack[];

bool mechanics_check_pendulum(subject *test);
bool mechanics_check_standing(subject *test);
bool mechanics_check_sliding(subject *test);
bool mechanics_check_toppling(subject *test);

#endif
