/* The tables of a plugin that is built on the kit. */
#include "calls/calls.h"
#include "commands/commands.h"
#include "kit/kit.h"
#include "plugin.h"

#include <cairn/physics_traits.h>
#include <formats/plugin.h>

const void *cairn_kit_find_interface(const char *id) {
    static const cairn_physics_traits exact = {.size = sizeof exact},
                                      inexact = {.size = sizeof inexact, .resumes_inexactly = true};
    const named_table tables[] = {
        {CAIRN_PHYSICS, &physics_table},
        {CAIRN_PHYSICS_CALLS, &physics_calls},
        {CAIRN_PHYSICS_COMMANDS, &physics_commands},
        {CAIRN_PHYSICS_QUERIES, &physics_queries},
        {CAIRN_PHYSICS_TRAITS, SOLVER->resumes_exactly ? &exact : &inexact},
        {0}};
    return find_named_table(tables, id);
}
