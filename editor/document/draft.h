/* An edit in the making. An edit that depends on what the world holds is planned on the
 * simulation's thread, where the world can be read at once: a planner adds commands to a draft, and
 * they are applied together as one step to undo. */
#ifndef EDITOR_DOCUMENT_DRAFT_H
#define EDITOR_DOCUMENT_DRAFT_H

#include "document/document.h"

typedef struct draft {
    simulation_context *sim;
    selection chosen;    /* as it was when the edit was asked for */
    const void *request; /* a copy of the edit's */
    const cairn_value *arguments;

    arena *memory; /* for whatever the planner reads and makes; it says if memory ran out */
    command_list commands;
    cairn_id next_ids[ITEM_KIND_COUNT];
    void *names; /* a search tree of those that have been reserved */
} draft;

typedef bool planner(draft *plan, cairn_error *error);

typedef struct edit {
    planner *plan; /* or NULL, for an edit that is just `command` */
    const char *label;
    uint64_t gesture;     /* the planner sees the world as it was before the gesture */
    bool selects;         /* what it adds */
    const char *activity; /* as a job's */
    bool quiet;           /* likewise */
    const void *request;
    size_t request_size;
    cairn_value arguments; /* these two are copied */
    cairn_command command;
} edit;

/* [the window's thread] */
void document_plan(document *self, const edit *wanted);

/* An empty draft, for the world as it is now. */
draft draft_start(simulation_context *sim, arena *memory);
void draft_release(draft *plan);

/* All that has been drafted, as one command that borrows from the draft. */
cairn_command draft_whole(const draft *plan);

/* As context_inspect. */
const cairn_value *draft_inspect(const draft *plan, item wanted);

/* Each copies what it is given. */
void draft_command(draft *plan, const cairn_command *command);
/* A part that it moves does not take the rest of its body along: see carry.h. */
void draft_set(draft *plan, item target, cairn_value values);
void draft_remove(draft *plan, item target);
/* Gives the object a fresh id, and numbers its "name" if that is taken. An object that has an id
 * is taken to have had both reserved. */
cairn_id draft_add(draft *plan, item_kind kind, cairn_value object);
cairn_id draft_reserve_id(draft *plan, item_kind kind);
/* Reserves `wanted`; or, if an item of that kind has it, the same name with a number. */
const char *draft_reserve_name(draft *plan, item_kind kind, const char *wanted);

#endif
