/* The tools, in the order of the toolbar. To add one, define NAME_tool in a new file in this
 * folder, and add TOOL(NAME) here. */
#include "tools/tool.h"

#include <formats/array.h>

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
    TOOL(sculpt)    \
    TOOL(grab)      \
    TOOL(shoot)
/* clang-format on */

#define DECLARE(name) extern const tool name##_tool;
#define LIST(name) &name##_tool,

TOOLS(DECLARE)
const tool *const tool_table[] = {TOOLS(LIST)};

size_t tool_count(void) {
    return COUNT_OF(tool_table);
}

const tool_info *tool_at(size_t index) {
    return &tool_table[index]->info;
}
