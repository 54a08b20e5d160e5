/* Two worlds that get the same invented commands and steps, and must stay alike bit for bit. */
#ifndef TESTS_KIT_TWINS_H
#define TESTS_KIT_TWINS_H

#include <stdbool.h>

/* One twin is also read and asked about after each command and, with `reopens`, saved and opened.
 */
void twins_stay_alike(int worlds, bool reopens);

#endif
