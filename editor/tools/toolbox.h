/* The tools, one of which has the pointer. They draw only lines. [the window's thread] */
#ifndef EDITOR_TOOLS_TOOLBOX_H
#define EDITOR_TOOLS_TOOLBOX_H

#include "viewport/viewport.h"
#include "widgets/phrase.h"

#include <cairn/editor_plugin.h>
#include <cairn/window.h>

typedef struct toolbox toolbox;
struct tool;

typedef struct tool_info {
    const char *name; /* such as "move" */
    const char *label, *help;
    const char *shortcut; /* the name of a key, or NULL */
    const cairn_tool_option *options;
    size_t option_count;
    const char *icon; /* as icon_paint takes it */
    /* Unless NULL, a menu such as "Add/Part" that lists the choices of the first option. */
    const char *menu;
    bool off_toolbar; /* it is in the menus and the palette, and has a button only while in use */
    /* Unless NULL, whether an option applies while the options have these values. */
    bool (*uses_option)(const double *values, size_t option);
} tool_info;

/* With the tools of table.c. The document and the viewport outlive it. */
toolbox *toolbox_create(document *edited, viewport *view);
/* Accepts NULL. Do not poll the document afterwards. */
void toolbox_destroy(toolbox *self);

/* The tool outlives the toolbox. False if memory runs out. */
bool toolbox_add(toolbox *self, const struct tool *kind);
size_t toolbox_count(const toolbox *self);
const tool_info *toolbox_info(const toolbox *self, size_t index);

size_t toolbox_current(const toolbox *self);
void toolbox_choose(toolbox *self, size_t chosen);
double toolbox_option(const toolbox *self, size_t owner, size_t option);
bool toolbox_uses_option(const toolbox *self, size_t owner, size_t option);
/* Keeps the value within the option's range. */
void toolbox_set_option(toolbox *self, size_t owner, size_t option, double value);

typedef struct pointer_event {
    cairn_pointer_action action;
    float x, y;         /* in the window's pixels */
    uint32_t modifiers; /* CAIRN_MODIFIER_* */
    uint32_t clicks;
} pointer_event;

/* The tool hears of it once the runner has said what is under the pointer. A press or a release
 * gives the runner a few milliseconds for that, and so polls the document. */
void toolbox_pointer(toolbox *self, const pointer_event *event);
/* For a context menu: selects what is under the pointer, unless that is selected already. */
void toolbox_select_under_pointer(toolbox *self);
/* Offer each key press here before taking it as a shortcut: Escape, and what is typed at a gizmo
 * (x, y, z, digits, Enter). `code` is as in cairn_input. True if the tool took it. */
bool toolbox_key(toolbox *self, uint32_t code, uint32_t modifiers);

/* What the tool wants next, in a line. Lasts until the next call. */
const char *toolbox_hint(toolbox *self);
/* Where the pointer last met a surface. False if it is not over one. */
bool toolbox_surface(const toolbox *self, double point[3]);

typedef struct tool_label {
    dvec3 place;
    phrase text;
} tool_label;

/* The current tool's, in the document's scratch memory. */
byte_buffer toolbox_labels(toolbox *self);

/* Sets the frame's lines: the snapshot's debug lines, markers for constraints, forces, lights and
 * cameras, and the tool's gizmo. They last until the next call. */
void toolbox_draw(toolbox *self, cairn_frame *frame);

#endif
