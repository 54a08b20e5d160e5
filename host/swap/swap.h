/* Hot swap, as <cairn/simulation_swap.h> describes it. */
#ifndef HOST_SWAP_SWAP_H
#define HOST_SWAP_SWAP_H

#include <cairn/simulation.h>

typedef struct swapper swapper;

/* Ends its watch and its trial, if it has them. */
void swap_stop(cairn_simulation *simulation);

bool swap_watch(cairn_simulation *simulation, const char *path, void (*wake)(void *), void *context,
                cairn_error *error);
void swap_offer(cairn_simulation *simulation, const char *path);
void swap_poll(cairn_simulation *simulation, bool wait, cairn_swap_news *news);

#endif
