/* The shared world as this player expects it to be: a copy of the true one, with the requests that
 * the host has yet to answer, and stepped ahead to when the next key press will arrive there. While
 * there is one, the context's view is of it, so tools, planners and snapshots need know nothing of
 * the network.
 *
 * Steps repeat bit for bit, so the copy stays right until the true world has a command. It is then
 * made again. The dearer that is, the less far it runs ahead. [the simulation's thread] */
#ifndef EDITOR_SHARING_PREDICTION_H
#define EDITOR_SHARING_PREDICTION_H

#include "runner/context.h"

typedef struct prediction {
    simulation_context *sim;
    const cairn_network *network;
    cairn_room *room;

    cairn_forecast *copy; /* or NULL */
    cairn_ticket applied; /* the last request that it has had */
    uint64_t true_steps;  /* that the room has taken */
    uint64_t basis;       /* the true world's other changes, counted when it was copied */
    bool is_wrong;        /* for a cause that `basis` does not show */
    uint64_t gesture;     /* of its last edit, */
    kept_command inverse; /* and what takes that back */

    double copy_rates[2];                        /* s a part that the last two copies took */
    double rates_expire, next_copy, gesture_end; /* by services_clock */
    bool lags;                                   /* it runs less far ahead than it should */
} prediction;

/* Call it after each poll of the room. */
void prediction_update(prediction *self);
/* Call it after each request, and before the room is polled. */
void prediction_take_requests(prediction *self);
/* As an authority's. */
bool prediction_reopen_gesture(prediction *self, uint64_t gesture, cairn_error *error);
/* Applies a command to the copy alone, which is made if there is none. `inverse` may be NULL. */
bool prediction_rehearse(prediction *self, const cairn_command *command, kept_command *inverse,
                         cairn_error *error);
/* Whether the context's view has had every command that the true world has. */
bool prediction_is_current(const prediction *self);
/* Gives the context the true world again, until the next update. */
void prediction_drop(prediction *self);

#endif
