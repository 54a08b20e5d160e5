/* Hot swap: replacing the physics plugin of an open world. Threads: as for the simulation. */
#ifndef CAIRN_SIMULATION_SWAP_H
#define CAIRN_SIMULATION_SWAP_H

#include "simulation_core.h"

#define CAIRN_SIMULATION_SWAP "cairn.simulation.swap/1"

typedef enum cairn_swap_state {
    CAIRN_SWAP_IDLE,
    CAIRN_SWAP_TRYING, /* a child process is trying a library, and the old one runs on */
    CAIRN_SWAP_DONE,   /* reported by one poll only */
    CAIRN_SWAP_REFUSED /* reported by one poll only */
} cairn_swap_state;

typedef struct cairn_swap_news {
    cairn_swap_state state;
    double pause; /* s that the world stood still, when done */
    /* When refused, it names the library and the cause. When done, it is empty, or a notice for the
     * user that has not been logged: that the swap went back to the last good step. */
    cairn_error reason;
} cairn_swap_news;

typedef struct cairn_simulation_swap {
    uint32_t size;

    /* Keeps a library loaded after a swap, to `load` a checkpoint on it later. */
    void (*hold_library)(cairn_library *library);
    void (*drop_library)(cairn_library *library);

    /* Offers the library each time its file settles with new content, unless that content was
     * refused before. A NULL path means that of --physics, or else the installed one. `wake`,
     * unless NULL, is called on another thread whenever `poll_swap` has something to do. */
    bool (*watch_physics)(cairn_simulation *simulation, const char *path, void (*wake)(void *),
                          void *context, cairn_error *error);
    /* Offers a library now, even one that was refused. A NULL path means the watched one. */
    void (*offer_physics)(cairn_simulation *simulation, const char *path);
    /* Moves an offer along, and swaps once its trial has passed. Call it between steps: it costs
     * next to nothing when idle. With `wait`, it does not return CAIRN_SWAP_TRYING. */
    void (*poll_swap)(cairn_simulation *simulation, bool wait, cairn_swap_news *news);
} cairn_simulation_swap;

#endif
