/* Who drives what. A machine is the parts that can move and are joined to each other. During a run,
 * the entities of one that is taken have a "driver", so that they hear only that player's keys. */
#ifndef NETWORK_WORLD_DRIVERS_H
#define NETWORK_WORLD_DRIVERS_H

#include "world/shared_world.h"

#include <formats/command.h>

/* What the world should hold of one player. Zero is nothing. */
typedef struct driver {
    bool has_keys, has_grab;
    cairn_id machine; /* any part of it, or zero */
} driver;

/* The player who has the machine that `part` belongs to, or CAIRN_MOST_PLAYERS. */
uint32_t drivers_find(const shared_world *world, const driver drivers[CAIRN_MOST_PLAYERS],
                      cairn_id part);

/* Adds the commands that make the world hold just that. If memory runs out, the list says so. */
void drivers_plan(const shared_world *world, const driver drivers[CAIRN_MOST_PLAYERS],
                  command_list *commands);

#endif
