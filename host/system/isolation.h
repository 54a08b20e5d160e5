/* The functions of cairn_isolation, on fork and resource limits. */
#ifndef HOST_SYSTEM_ISOLATION_H
#define HOST_SYSTEM_ISOLATION_H

#include <cairn/isolation.h>

bool isolation_call(const cairn_isolated_call *call, const cairn_sink *reply, cairn_error *error);
void isolation_allow(cairn_allowance more);

#endif
