/* Lays a chain, a rope or a track through the points that are clicked and round the wheels. Wheels
 * alone make a loop. */
#include "tools/fitting.h"
#include "tools/links.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <formats/list.h>

enum { KIND, LINK, SAG, PAIR };

static const cairn_tool_option options[] = {
    [KIND] = {"Kind", CAIRN_OPTION_CHOICE, CHOICES("Chain", "Rope", "Track")},
    [LINK] = {"Link", CAIRN_OPTION_NUMBER, 1, 0.05, 20, "×",
              .help = "Its size. Longer links are fewer, and quicker to simulate"},
    [SAG] = {"Sag", CAIRN_OPTION_NUMBER, 10, 0, 200, "%",
             .help = "Of the span, between two points that are off the ground"},
    [PAIR] = {"Both sides", CAIRN_OPTION_BOOLEAN, 1,
              .help = "Adds a twin round the wheels on the other side of a vehicle"},
};

/* By link_kind, at size 1. */
static const struct proportions {
    double open_pitch; /* m */
    double loop_pitch; /* over the radius of the smallest wheel */
    double thickness;  /* over the pitch */
} proportions[] = {{0.25, 0.8, 0.5}, {0.25, 0.8, 0.25}, {0.4, 1, 0.2}};

/* A track's width over that of its widest wheel, or with no wheel over its pitch. */
static const double WIDTH_ON_WHEELS = 1.1, OPEN_WIDTH = 3;
/* The room between a loop and a wheel, over the wheel's radius. A vehicle's wheels move on their
 * springs, and a track that goes taut is dear to solve. */
static const double VEHICLE_SLACK = 0.07, FIXED_SLACK = 0.005;
/* Wheels are parallel if the sine between their axes is below this. */
static const double PARALLEL = 0.01;
/* Points on the screen within which a click is on the last point again. */
static const double SAME_CLICK = 6;

typedef struct mark {
    surface on; /* its part is zero in the air and on the ground, where nothing is tied */
    bool is_wheel, is_on_ground;
} mark;

typedef struct chain_state {
    mark marks[ROUTE_MOST_STOPS];
    size_t count;
} chain_state;

/* Marks */

/* Shift, or empty sky, gives a point in the air as far from the eye as the last one. */
static bool mark_under_pointer(const tool_context *context, mark *found) {
    const chain_state *state = context->state;
    solid part;
    *found = (mark){.on = context->pointer.under};
    if (context->pointer.action == CAIRN_POINTER_LEAVE)
        return false;
    if (solid_under_pointer(context, &part) &&
        !(state->count && context->pointer.modifiers & CAIRN_MODIFIER_SHIFT)) {
        found->is_wheel = part.shape.type == CAIRN_SHAPE_CYLINDER && snap_step(context, 1) > 0;
        found->is_on_ground = shape_is_ground(part.shape.type);
        found->on.part = found->is_on_ground ? 0 : found->on.part;
        return true;
    }
    found->on = (surface){0};
    return state->count &&
           ray_meets_plane(context->pointer.sight, state->marks[state->count - 1].on.point,
                           dvec3_normalize(dvec3_reject(lens_forward(&context->lens), DVEC3_UP)),
                           &found->on.point);
}

/* Whether it is a wheel that has been marked, or the last point again. */
static bool is_repeat(const tool_context *context, const mark *next) {
    const chain_state *state = context->state;
    FOR_EACH_OF (known, state->marks, state->count)
        if (next->is_wheel && known->is_wheel && known->on.part == next->on.part)
            return true;
    pixel last;
    return state->count &&
           lens_project(&context->lens, state->marks[state->count - 1].on.point, &last) &&
           pixel_distance(last, context->pointer.at) < SAME_CLICK * context->lens.scale;
}

static bool is_loop(const chain_state *marked) {
    FOR_EACH_OF (next, marked->marks, marked->count)
        if (!next->is_wheel)
            return false;
    return marked->count > 1;
}

/* An open strand is tied to a wheel at either end, and goes round the others. */
static bool read_wheel(const tool_context *context, const chain_state *marked, size_t index,
                       solid *wheel) {
    return marked->marks[index].is_wheel &&
           (is_loop(marked) || (index && index + 1 < marked->count)) &&
           snapshot_solid(context->snapshot, marked->marks[index].on.part, wheel);
}

/* The order */

static void choose_sizes(const tool_context *context, const chain_state *marked,
                         links_order *order) {
    const struct proportions *usual = &proportions[order->kind];
    double smallest = INFINITY, widest = 0;
    solid wheel;
    for (size_t index = 0; index < marked->count; index++) {
        if (read_wheel(context, marked, index, &wheel)) {
            smallest = fmin(smallest, wheel.shape.radius);
            widest = fmax(widest, wheel.shape.length);
        }
    }
    double pitch = usual->loop_pitch * smallest;
    order->pitch =
        context->options[LINK] * (is_loop(marked) ? pitch : fmin(pitch, usual->open_pitch));
    order->thickness = usual->thickness * order->pitch;
    order->width = widest > 0 ? WIDTH_ON_WHEELS * widest : OPEN_WIDTH * order->pitch;
}

/* The part that a wheel is mounted on. One with no bearing carries itself. */
static cairn_id carrier_of(const snapshot *moment, cairn_id wheel) {
    FOR_EACH_OF (joint, moment->constraints, moment->constraint_count)
        if (joint->b == wheel && fitting_is_bearing(joint))
            return joint->a;
    return wheel;
}

static bool is_vehicle(const snapshot *moment, cairn_id carrier) {
    const cairn_part_state *part = snapshot_part(moment, carrier);
    return part && part->flags & CAIRN_PART_DYNAMIC;
}

static void plot_strand(const tool_context *context, const chain_state *marked,
                        links_order *order) {
    strand *run = &order->strands[0];
    run->way = (route){
        .count = marked->count, .is_loop = is_loop(marked), .sag = context->options[SAG] / 100};
    run->carrier = run->way.is_loop ? carrier_of(context->snapshot, marked->marks[0].on.part) : 0;
    double slack = is_vehicle(context->snapshot, run->carrier) ? VEHICLE_SLACK : FIXED_SLACK;
    for (size_t index = 0; index < marked->count; index++) {
        const mark *next = &marked->marks[index];
        route_stop *stop = &run->way.stops[index];
        solid wheel;
        run->parts[index] = next->on.part;
        *stop = (route_stop){
            .point = dvec3_add_scaled(next->on.point, next->on.normal, order->thickness / 2),
            .hangs = !next->is_on_ground};
        if (!read_wheel(context, marked, index, &wheel))
            continue;
        /* A link touches the wheel with its middle, so its pins lie further out. */
        double touching = wheel.shape.radius + order->thickness / 2;
        *stop = (route_stop){.point = wheel.frame.position,
                             .axis = dtransform_axis(wheel.frame, 1),
                             .radius = sqrt(touching * touching + order->pitch * order->pitch / 4) +
                                       slack * wheel.shape.radius};
    }
}

static bool is_flat(const route *way, double width) {
    const route_stop *first = way->stops;
    FOR_EACH_OF (wheel, way->stops, way->count)
        if (dvec3_length(dvec3_cross(wheel->axis, first->axis)) > PARALLEL ||
            fabs(dvec3_dot(dvec3_sub(wheel->point, first->point), first->axis)) > width / 2)
            return false;
    return true;
}

/* The furthest wheel of the same shape on the same carrier and axle, or NULL. */
static const cairn_part_state *find_twin(const snapshot *moment, const strand *run, size_t index) {
    const cairn_part_state *wheel = snapshot_part(moment, run->parts[index]), *twin = NULL;
    const route_stop *stop = &run->way.stops[index];
    double furthest = 0;
    FOR_EACH_OF (joint, moment->constraints, moment->constraint_count) {
        const cairn_part_state *other = joint->a == run->carrier && fitting_is_bearing(joint)
                                            ? snapshot_part(moment, joint->b)
                                            : NULL;
        if (!wheel || !other || other->shape != wheel->shape)
            continue;
        dvec3 offset = dvec3_sub(dvec3_load(other->position), stop->point);
        if (dvec3_length(offset) > furthest &&
            dvec3_length(dvec3_reject(offset, stop->axis)) < stop->radius / 2) {
            furthest = dvec3_length(offset);
            twin = other;
        }
    }
    return twin;
}

static void add_twin(const snapshot *moment, links_order *order) {
    strand *twin = &order->strands[1];
    *twin = order->strands[0];
    for (size_t index = 0; index < twin->way.count; index++) {
        const cairn_part_state *wheel = find_twin(moment, &order->strands[0], index);
        if (!wheel)
            return;
        twin->parts[index] = wheel->id;
        twin->way.stops[index].point = dvec3_load(wheel->position);
    }
    order->strand_count += is_flat(&twin->way, order->width);
}

/* False for too few marks, and for a loop round wheels that are not in one plane. */
static bool find_order(const tool_context *context, const chain_state *marked, links_order *order) {
    *order = (links_order){.kind = (link_kind)context->options[KIND], .strand_count = 1};
    choose_sizes(context, marked, order);
    plot_strand(context, marked, order);
    const strand *run = &order->strands[0];
    if (order->kind == LINK_TRACK && context->options[PAIR] != 0 &&
        is_vehicle(context->snapshot, run->carrier))
        add_twin(context->snapshot, order);
    return marked->count > 1 && (!run->way.is_loop || is_flat(&run->way, order->width));
}

/* The tool */

static void lay(tool_context *context) {
    chain_state *state = context->state;
    links_order order;
    if (!find_order(context, state, &order))
        return;
    document_lay_links(context->document, &order);
    state->count = 0;
}

static void point(tool_context *context) {
    chain_state *state = context->state;
    mark next;
    if (!pointer_pressed(context) || !mark_under_pointer(context, &next))
        return;
    if (is_repeat(context, &next))
        lay(context);
    else if (state->count < ROUTE_MOST_STOPS)
        state->marks[state->count++] = next;
}

static bool type(tool_context *context, uint32_t code) {
    chain_state *state = context->state;
    if (!state->count || (code != CAIRN_KEY_ENTER && code != CAIRN_KEY_BACKSPACE))
        return false;
    if (code == CAIRN_KEY_ENTER)
        lay(context);
    else
        state->count--;
    return true;
}

static const char *hint(tool_context *context) {
    const chain_state *state = context->state;
    links_order order;
    if (!state->count)
        return "Click where it starts; or for a loop, click each wheel that it goes round";
    if (state->count == 1)
        return "Click the next point or wheel. Shift puts a point in the air. Esc cancels";
    if (!find_order(context, state, &order))
        return "The wheels of a loop must be in one plane. Backspace takes back the last";
    if (state->count == ROUTE_MOST_STOPS)
        return "It can have no more points. Press Enter to lay it";
    return "Press Enter to lay it, or click more points or wheels. Backspace takes one back";
}

static void draw_strand(const tool_context *context, const strand *run, double pitch,
                        overlay *out) {
    enum { MOST_DRAWN_PINS = 200 };
    byte_buffer pins = route_pins(&context->document->scratch, &run->way, pitch);
    const dvec3 *pin = LIST_ITEMS(&pins, dvec3);
    for (size_t index = 1; index < LIST_COUNT(&pins, dvec3); index++) {
        overlay_line(out, pin[index - 1], pin[index]);
        if (LIST_COUNT(&pins, dvec3) <= MOST_DRAWN_PINS)
            overlay_ring(out, pin[index], 2);
    }
}

static void draw_mark(const tool_context *context, const mark *shown, overlay *out) {
    solid wheel;
    if (shown->is_wheel && snapshot_solid(context->snapshot, shown->on.part, &wheel))
        overlay_circle(out, wheel.frame.position, dtransform_axis(wheel.frame, 1),
                       wheel.shape.radius);
    else
        overlay_dot(out, shown->on.point, 4);
}

/* The preview takes in what is under the pointer, unless that would break up a loop. */
static void draw(tool_context *context, overlay *out) {
    chain_state marked = *(const chain_state *)context->state;
    links_order order;
    mark next;
    overlay_pen(out, LINE_HOT, 2);
    FOR_EACH_OF (known, marked.marks, marked.count)
        draw_mark(context, known, out);
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    if (mark_under_pointer(context, &next) && !is_repeat(context, &next)) {
        draw_mark(context, &next, out);
        if (marked.count < ROUTE_MOST_STOPS && (next.is_wheel || !is_loop(&marked)))
            marked.marks[marked.count++] = next;
    }
    if (marked.count < 2)
        return;
    overlay_pen(out, find_order(context, &marked, &order) ? LINE_PREVIEW : LINE_FAULT, 2);
    FOR_EACH_OF (run, order.strands, order.strand_count)
        draw_strand(context, run, order.pitch, out);
}

static bool cancel(tool_context *context) {
    return ((const chain_state *)context->state)->count;
}

static bool uses_option(const double *values, size_t option) {
    return option != PAIR || values[KIND] == LINK_TRACK;
}

const tool chain_tool = {
    {"chain", "Chain", "Lay a chain, a rope or a track along a path or round wheels", NULL,
     TOOL_OPTIONS(options),
     .icon =
         "C 1.5 7 3 5 7.5 5 9 7 9 9 7.5 11 3 11 1.5 9 L 6 8 10 8 C 7 7 8.5 5 13 5 14.5 7 14.5 9 "
         "13 11 8.5 11 7 9",
     .menu = "Add/Chain or track", .off_toolbar = true, .uses_option = uses_option},
    .state_size = sizeof(chain_state),
    .point = point,
    .hint = hint,
    .draw = draw,
    .type = type,
    .cancel = cancel,
};
