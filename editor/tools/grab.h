/* Holding a part by a spring while the world runs. Zero holds nothing. */
#ifndef EDITOR_TOOLS_GRAB_H
#define EDITOR_TOOLS_GRAB_H

#include "tools/tool.h"

typedef struct grip {
    bool holding;
    double depth; /* m in front of the eye */
} grip;

/* False if the surface belongs to no dynamic part. */
bool grip_take(grip *hold, tool_context *context, surface where);
/* Follows the pointer, and lets go when it is released. */
void grip_follow(grip *hold, tool_context *context);
/* True if it held anything. */
bool grip_release(grip *hold, tool_context *context);

#endif
