/* Checks of the tables that a physics plugin may leave out. Each needs its table to be there. */
#ifndef HOST_CONFORMANCE_EXTENSIONS_H
#define HOST_CONFORMANCE_EXTENSIONS_H

#include "conformance/subject.h"

bool extensions_check_misses(subject *test);
/* On mechanics_stack. */
bool extensions_check_hits(subject *test);
bool extensions_check_debug(subject *test);
bool extensions_check_registry(subject *test);

#endif
