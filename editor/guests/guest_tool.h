/* A plugin's tool, as one of the toolbox's. */
#ifndef EDITOR_GUESTS_GUEST_TOOL_H
#define EDITOR_GUESTS_GUEST_TOOL_H

#include "tools/tool.h"

/* It borrows `given`, which has passed guest_check. */
tool guest_tool(const cairn_tool *given);

#endif
