/* Tools and panels that a plugin adds to the editor. A plugin of kind CAIRN_EDITOR_PLUGIN_KIND has
 * the table at the end of this file, and the editor calls it back with a cairn_editing.
 *
 * Every text is UTF-8 and is shown as it is. The descriptions, and all that they point to, last as
 * long as the library. Threads: all of this is on the editor's main thread, which must not wait. */
#ifndef CAIRN_EDITOR_PLUGIN_H
#define CAIRN_EDITOR_PLUGIN_H

#include "command.h"
#include "physics.h"

#define CAIRN_EDITOR_PLUGIN "cairn.editor.plugin/1"
#define CAIRN_EDITOR_PLUGIN_KIND "editor-plugin"

/* The world as the window shows it, and the ways to change it. It lasts for one call, and so does
 * all that it gives. A change shows in a later call, and a refusal goes to the log. */
typedef struct cairn_editing cairn_editing;
struct cairn_editing {
    uint32_t size;
    const cairn_host *host;
    void *state; /* `state_size` bytes that are the tool's or the panel's own */

    const cairn_world_status *world;
    bool is_running; /* between Play and Stop */
    /* Each by ascending id. `parts` are the kinematic and dynamic ones. */
    const cairn_part_state *parts, *static_parts;
    size_t part_count, static_count;
    const cairn_id *selected; /* parts */
    size_t selected_count;

    /* These three give NULL for what is not there. `name` and `inspect` take a part, a constraint
     * or a force. `inspect` gives it as an "add" command takes it, but only while it is selected.
     */
    const cairn_part_state *(*part)(cairn_editing *editing, cairn_id id);
    const char *(*name)(cairn_editing *editing, cairn_id id);
    const cairn_value *(*inspect)(cairn_editing *editing, cairn_id id);

    /* Applies a command as one step to undo, which is called `label`, and selects what it adds. */
    void (*edit)(cairn_editing *editing, const char *label, const cairn_command *command);
    /* The same, but it takes the place of the last `drag` since the button went down, so it must
     * give the whole change. In a tool, Escape takes it back. */
    void (*drag)(cairn_editing *editing, const char *label, const cairn_command *command);
    /* For a push and the like: a run records it, but it cannot be undone. It starts the world
     * playing. */
    void (*send)(cairn_editing *editing, const cairn_command *command);
    /* Selects these parts, and nothing else. */
    void (*select)(cairn_editing *editing, const cairn_id *parts, size_t count);
};

/* Tools */

enum { CAIRN_MOST_TOOL_OPTIONS = 8 };

typedef enum cairn_option_type {
    CAIRN_OPTION_BOOLEAN,
    CAIRN_OPTION_NUMBER,
    CAIRN_OPTION_CHOICE
} cairn_option_type;

/* A control over the 3D view. Its value is a number: 0 or 1 for a boolean, an index for a choice.
 */
typedef struct cairn_tool_option {
    const char *label;
    cairn_option_type type;
    double standard;
    double low, high;           /* of a number */
    const char *unit;           /* of a number, or NULL */
    const char *const *choices; /* ends with NULL; "no_collide" is shown as "No collide" */
    const char *help;           /* or NULL */
} cairn_tool_option;

typedef enum cairn_pointer_action {
    CAIRN_POINTER_MOVE,
    CAIRN_POINTER_PRESS, /* of the left button */
    CAIRN_POINTER_RELEASE,
    CAIRN_POINTER_LEAVE /* it has gone over a panel, with no button held */
} cairn_pointer_action;

/* The pointer as of its latest event, and the tool's options. */
typedef struct cairn_tool_input {
    uint32_t size;
    cairn_pointer_action action;
    bool is_held;                   /* from a press up to its release, or to Escape */
    uint32_t modifiers;             /* CAIRN_MODIFIER_* of window.h */
    double origin[3], direction[3]; /* of the line of sight; the direction is of unit length */
    cairn_id part;                  /* under the pointer, or zero */
    double point[3], normal[3];     /* on that part */
    const double *options;
} cairn_tool_input;

/* Draws over the 3D view, for one frame. */
typedef struct cairn_pen cairn_pen;
struct cairn_pen {
    uint32_t size;
    void (*line)(cairn_pen *pen, const double from[3], const double to[3]);
    void (*arrow)(cairn_pen *pen, const double from[3], const double to[3]);
    void (*circle)(cairn_pen *pen, const double centre[3], const double axis[3], double radius);
};

/* Only `label` and `point` are required. */
typedef struct cairn_tool {
    uint32_t size;
    const char *label, *help;
    const char *shortcut; /* such as "J" or "Ctrl+Shift+J"; it is dropped if it is taken */
    /* Strokes on a grid of 16 by 16, with y down. "L x y x y ..." is a line, C a closed one and F a
     * filled one. "O x y radius" is a circle, and D a filled one. */
    const char *icon;
    const cairn_tool_option *options;
    size_t option_count;
    size_t state_size; /* it is zeroed when the tool is chosen, and by Escape */

    void (*point)(cairn_editing *editing, const cairn_tool_input *input);
    /* The line that says what to do next. Without it, that is `help`. */
    const char *(*hint)(cairn_editing *editing, const cairn_tool_input *input);
    void (*draw)(cairn_editing *editing, const cairn_tool_input *input, cairn_pen *pen);
} cairn_tool;

/* Panels */

/* Each call adds a row. A control returns true when the user has just used it, and has then changed
 * what it points to. It is known by its place among the controls, and not by its label. */
typedef struct cairn_widgets cairn_widgets;
struct cairn_widgets {
    uint32_t size;
    void (*heading)(cairn_widgets *widgets, const char *text);
    void (*text)(cairn_widgets *widgets, const char *text); /* wrapped */
    void (*reading)(cairn_widgets *widgets, const char *label, double value, const char *unit);

    bool (*button)(cairn_widgets *widgets, const char *label); /* buttons in turn share a row */
    bool (*checkbox)(cairn_widgets *widgets, const char *label, bool *value);
    /* Typed or dragged. Equal limits are none. `unit` may be NULL. */
    bool (*number)(cairn_widgets *widgets, const char *label, double *value, double low,
                   double high, const char *unit);
    /* `choices` ends with NULL. */
    bool (*choice)(cairn_widgets *widgets, const char *label, const char *const *choices,
                   size_t *chosen);
    /* Gives what the user has finished typing in place of `text`, until the next call; or NULL. */
    const char *(*field)(cairn_widgets *widgets, const char *label, const char *text);
};

typedef enum cairn_panel_side {
    CAIRN_SIDE_BOTTOM,
    CAIRN_SIDE_LEFT,
    CAIRN_SIDE_RIGHT
} cairn_panel_side;

typedef struct cairn_panel {
    uint32_t size;
    const char *title; /* unlike any other panel's */
    cairn_panel_side side;
    size_t state_size; /* it starts as zeros */
    /* Called while the panel is in front, often several times for one picture. */
    void (*draw)(cairn_editing *editing, cairn_widgets *widgets);
} cairn_panel;

typedef struct cairn_editor_plugin {
    uint32_t size;
    /* Each ends with NULL, or is NULL. */
    const cairn_tool *const *tools;
    const cairn_panel *const *panels;
} cairn_editor_plugin;

#endif
