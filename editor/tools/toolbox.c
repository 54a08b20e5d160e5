#include "tools/toolbox.h"

#include "tools/gauges.h"
#include "tools/markers.h"
#include "tools/select.h"

#include <formats/list.h>

/* s that a click waits for the runner: long enough for an idle one, so that the key which follows
 * finds the click's work done, and short enough not to be felt behind a slow step. */
static const double CLICK_PATIENCE = 0.02;

typedef struct held_tool {
    const tool *kind;
    void *state;
    double options[CAIRN_MOST_TOOL_OPTIONS];
} held_tool;

struct toolbox {
    viewport *viewport;
    tool_context context;
    byte_buffer tools; /* held_tool */
    size_t current;
    uint64_t choices; /* how often a tool has been chosen */

    pointer_event latest;
    lens latest_lens; /* that it was seen through */
    markers markers;
    overlay overlay;
    cairn_error hint;
};

static held_tool *held_at(const toolbox *self, size_t index) {
    return &LIST_ITEMS(&self->tools, held_tool)[index];
}

static const tool *current_tool(const toolbox *self) {
    return held_at(self, self->current)->kind;
}

bool toolbox_add(toolbox *self, const tool *kind) {
    held_tool added = {.kind = kind, .state = calloc(1, kind->state_size ? kind->state_size : 1)};
    for (size_t option = 0; option < kind->info.option_count; option++)
        added.options[option] = kind->info.options[option].standard;
    if (added.state && LIST_ADD(&self->tools, added))
        return true;
    free(added.state);
    return false;
}

size_t toolbox_count(const toolbox *self) {
    return LIST_COUNT(&self->tools, held_tool);
}

const tool_info *toolbox_info(const toolbox *self, size_t index) {
    return &held_at(self, index)->kind->info;
}

static tool_context *context_now(toolbox *self) {
    const held_tool *current = held_at(self, self->current);
    self->context.snapshot = document_snapshot(self->context.document);
    self->context.lens = viewport_lens(self->viewport);
    self->context.options = current->options;
    self->context.snap_to =
        current->kind->snap_option ? (int)current->options[current->kind->snap_option] : 0;
    self->context.state = current->state;
    self->context.detail = current->kind->detail;
    return &self->context;
}

static bool cancel(toolbox *self) {
    const tool *current = current_tool(self);
    bool was_busy = current->cancel && current->cancel(context_now(self));
    memset(held_at(self, self->current)->state, 0, current->state_size);
    return was_busy;
}

toolbox *toolbox_create(document *edited, viewport *view) {
    toolbox *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->viewport = view;
    self->context =
        (tool_context){.document = edited, .markers = &self->markers, .hint = &self->hint};
    self->latest.action = self->context.pointer.action = CAIRN_POINTER_LEAVE;
    for (const tool *const *kind = tool_table; *kind; kind++) {
        if (!toolbox_add(self, *kind)) {
            toolbox_destroy(self);
            return NULL;
        }
    }
    return self;
}

void toolbox_destroy(toolbox *self) {
    if (!self)
        return;
    if (self->tools.size)
        cancel(self);
    FOR_EACH_IN (held_tool, held, &self->tools)
        free(held->state);
    buffer_release(&self->tools);
    markers_release(&self->markers);
    buffer_release(&self->overlay.lines);
    free(self);
}

size_t toolbox_current(const toolbox *self) {
    return self->current;
}

void toolbox_choose(toolbox *self, size_t chosen) {
    if (chosen >= toolbox_count(self))
        return;
    cancel(self);
    self->current = chosen;
    self->choices++;
}

double toolbox_option(const toolbox *self, size_t owner, size_t option) {
    return held_at(self, owner)->options[option];
}

bool toolbox_uses_option(const toolbox *self, size_t owner, size_t option) {
    const tool_info *info = toolbox_info(self, owner);
    return !info->uses_option || info->uses_option(held_at(self, owner)->options, option);
}

void toolbox_set_option(toolbox *self, size_t owner, size_t option, double value) {
    const cairn_tool_option *row = &toolbox_info(self, owner)->options[option];
    size_t last = row->type == CAIRN_OPTION_BOOLEAN;
    while (row->choices && row->choices[last + 1])
        last++;
    held_at(self, owner)->options[option] = row->type == CAIRN_OPTION_NUMBER
                                                ? dclamp(value, row->low, row->high)
                                                : round(dclamp(value, 0, (double)last));
}

/* The pointer */

typedef struct probe {
    pointer pointer;
    uint64_t choices;
    pick_filter filter;
    selection moved; /* to look beyond; empty unless the tool snaps to surfaces */
} probe;

static bool find_surface(job *work, simulation_context *sim, cairn_error *error) {
    probe *question = work->data;
    pointer *asked = &question->pointer;
    (void)error;
    if (asked->action == CAIRN_POINTER_LEAVE)
        return true;
    asked->under = world_pick_shown(sim, asked->sight, &question->filter);
    if (question->moved.count)
        asked->beyond = world_pick_beyond(sim, asked->sight, &question->filter, &question->moved);
    return true;
}

static void deliver(job *work) {
    toolbox *self = work->context;
    const probe *answer = work->data;
    tool_context *context = context_now(self);
    context->pointer = answer->pointer;
    if (pointer_pressed(context))
        markers_update(context);
    if (answer->choices == self->choices)
        current_tool(self)->point(context);
}

static void post_probe(toolbox *self, cairn_pointer_action action, void (*finish)(job *work)) {
    document *edited = self->context.document;
    job work = {.run = find_surface,
                .finish = finish,
                .context = self,
                .series = action == CAIRN_POINTER_MOVE && finish == deliver};
    const pointer_event *event = &self->latest;
    pixel at = {event->x, event->y};
    self->latest_lens = viewport_lens(self->viewport);
    probe question = {
        {action, event->modifiers, event->clicks, at, .sight = lens_ray(&self->latest_lens, at)},
        self->choices,
        .filter = pick_filter_of(edited, &work.memory)};
    if (context_now(self)->snap_to)
        question.moved = selection_copy(&work.memory, &edited->selection);
    runner_post_data(edited->runner, work, &question, sizeof question);
}

static void deliver_to_selection(job *work) {
    tool_context *context = context_now(work->context);
    context->pointer = ((const probe *)work->data)->pointer;
    markers_update(context);
    select_for_menu(context);
}

void toolbox_select_under_pointer(toolbox *self) {
    post_probe(self, CAIRN_POINTER_MOVE, deliver_to_selection);
    document_settle(self->context.document, CLICK_PATIENCE);
}

void toolbox_pointer(toolbox *self, const pointer_event *event) {
    if (event->action == CAIRN_POINTER_LEAVE && self->latest.action == CAIRN_POINTER_LEAVE)
        return;
    self->latest = *event;
    post_probe(self, event->action, deliver);
    if (event->action == CAIRN_POINTER_PRESS || event->action == CAIRN_POINTER_RELEASE)
        document_settle(self->context.document, CLICK_PATIENCE);
}

/* What is under a pointer at rest changes when the camera moves. */
static void probe_again_if_moved(toolbox *self) {
    dtransform before = self->latest_lens.eye, now = self->context.lens.eye;
    if (self->latest.action != CAIRN_POINTER_LEAVE &&
        (dvec3_distance(before.position, now.position) > 0 ||
         dvec3_distance(dquat_vector(before.rotation), dquat_vector(now.rotation)) > 0))
        post_probe(self, CAIRN_POINTER_MOVE, deliver);
}

bool toolbox_surface(const toolbox *self, double point[3]) {
    const surface *under = &self->context.pointer.under;
    dvec3_store(point, under->point);
    return under->part;
}

bool toolbox_key(toolbox *self, uint32_t code, uint32_t modifiers) {
    const tool *current = current_tool(self);
    if (code == CAIRN_KEY_ESCAPE)
        return cancel(self);
    return current->type && !(modifiers & ~CAIRN_MODIFIER_SHIFT) &&
           current->type(context_now(self), code);
}

/* What the user sees */

const char *toolbox_hint(toolbox *self) {
    return current_tool(self)->hint(context_now(self));
}

byte_buffer toolbox_labels(toolbox *self) {
    byte_buffer labels = {.memory = &self->context.document->scratch};
    if (current_tool(self)->label)
        current_tool(self)->label(context_now(self), &labels);
    return labels;
}

static void draw_debug_lines(overlay *out, const snapshot *moment) {
    out->pen = (cairn_render_line){.on_top = true};
    FOR_EACH_OF (line, moment->lines, moment->line_count) {
        for (int channel = 0; channel < 4; channel++) {
            float share = (float)line->color[channel] / 255;
            out->pen.color[channel] = channel == 3 ? share : share * share; /* near enough sRGB */
        }
        overlay_line(out, dvec3_load(line->from), dvec3_load(line->to));
    }
}

void toolbox_draw(toolbox *self, cairn_frame *frame) {
    tool_context *context = context_now(self);
    overlay *out = &self->overlay;
    out->lens = &context->lens;
    buffer_clear(&out->lines);
    probe_again_if_moved(self);

    draw_debug_lines(out, context->snapshot);
    markers_update(context);
    markers_draw(context, out);
    gauges_draw(context->document, out);
    if (current_tool(self)->draw)
        current_tool(self)->draw(context, out);

    frame->lines = LIST_ITEMS(&out->lines, cairn_render_line);
    frame->line_count = (uint32_t)LIST_COUNT(&out->lines, cairn_render_line);
}
