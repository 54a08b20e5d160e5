/* The last name that a script looked for and did not find. Lua then says only that something is
 * nil, often lines or steps later, so the report of that error adds the name. */
#ifndef SCRIPT_MISS_H
#define SCRIPT_MISS_H

#include <cairn/script.h>

/* Zero is none. */
typedef struct name_miss {
    bool happened;
    cairn_kind kind;
    char name[128];
} name_miss;

void miss_note(name_miss *miss, cairn_kind kind, const char *name);
/* Sets `report` to the cause and the miss, with the nearest name that the world has. It stays as it
 * is if the miss cannot be to blame. */
void miss_explain(const name_miss *miss, const cairn_script_world *world, const char *cause,
                  cairn_error *report);

#endif
