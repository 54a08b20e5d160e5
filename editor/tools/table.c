/* The tools, in the order of the toolbar. To add one, define NAME_tool in a new file in this
 * folder, and add TOOL(NAME) here. */
#include "tools/tool.h"

/* clang-format off */
#define TOOLS(TOOL) \
    TOOL(select)    \
    TOOL(move)      \
    TOOL(rotate)    \
    TOOL(scale)     \
    TOOL(place)     \
    TOOL(wheel)     \
    TOOL(connect)   \
    TOOL(force)     \
    TOOL(attach)    \
    TOOL(array)     \
    TOOL(wall)      \
    TOOL(chain)     \
    TOOL(gear)      \
    TOOL(stamp)     \
    TOOL(sculpt)    \
    TOOL(measure)   \
    TOOL(grab)      \
    TOOL(shoot)
/* clang-format on */

#define DECLARE(name) extern const tool name##_tool;
#define LIST(name) &name##_tool,

TOOLS(DECLARE)
const tool *const tool_table[] = {TOOLS(LIST) NULL};
