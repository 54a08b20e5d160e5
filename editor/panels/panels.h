/* The panels round the 3D view. Each is a file that defines a `panel`, and a line in table.c. */
#ifndef EDITOR_PANELS_PANELS_H
#define EDITOR_PANELS_PANELS_H

#include "shell/request.h"

typedef enum panel_side { SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_COUNT } panel_side;

typedef struct panel {
    const char *title;
    panel_side side;
    /* Called only while the panel is in front. Its state starts as zeros. */
    void (*draw)(shell *self, void *state);
    size_t state_size;
    void (*release)(shell *self, void *state); /* may be NULL */
    void (*update)(shell *self, void *state);  /* after each poll, shown or not; may be NULL */
    bool plots;                                /* it reads the plot data */
    bool on_request;                           /* it has no tab until it is first shown */
    const void *detail;                        /* for functions that several panels share */
} panel;

/* A panel in the window. */
typedef struct panel_tab {
    const panel *kind;
    void *state;
    bool was_shown;
} panel_tab;

/* The editor's own. Ends with NULL. */
extern const panel *const panel_table[];
extern const panel ghost_panel;

/* Call panels_close whether or not it succeeds. */
bool panels_open(shell *self, const panel *const *table);
/* The panel outlives its tab. False if memory runs out. */
bool panels_add(shell *self, const panel *kind);
void panels_close(shell *self);
void panels_update(shell *self);
/* The panel in front on a side: the one that the preferences name, or else the side's first. */
const panel_tab *panels_front(const shell *self, panel_side side);
bool panels_has_tab(const shell *self, const panel_tab *tab);
/* The one whose state this is. */
const panel_tab *panels_holding(const shell *self, const void *state);
/* Brings it to the front, and returns its state. */
void *panels_show(shell *self, const panel *wanted);
bool panels_shows(const shell *self, const panel *wanted);

/* What panels do for the menus. */
request_handler tree_rename, tree_search, script_add, script_show;
request_handler rule_add;
request_handler script_find, script_show_help;
/* In the scripts if one is being typed into, or else in the tree. */
request_handler edit_find;

#endif
