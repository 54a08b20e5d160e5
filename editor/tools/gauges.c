#include "tools/gauges.h"

#include "document/carry.h"

#include <formats/list.h>

/* A trail has a bead at every so many steps, so their spacing shows the speed. */
enum { STEPS_BETWEEN_BEADS = 6 };
/* A disc is many lines, so in a world of more joints than this each is a small square. */
enum { MOST_DISCS = 400 };

static const float TRAIL_WIDTH = 2, BEAD_WIDTH = 5, SPAN_WIDTH = 4, SQUARE_WIDTH = 5; /* points */
static const double DISC_RADIUS = 6;                                                  /* points */
static const float OLDEST_OPACITY = 0.35f;

static void set_pen(overlay *out, const float color[3], float width) {
    out->pen = (cairn_render_line){.color[3] = 1, .width = width, .on_top = true};
    for (int channel = 0; channel < 3; channel++)
        out->pen.color[channel] = powf(color[channel], 2.2f); /* near enough to linear */
}

/* Trails */

/* A rewound run shows its trail up to the moment shown. */
static size_t points_so_far(const snapshot *moment, const trail *path) {
    size_t count = path->count;
    while (count && moment->run.state != CAIRN_RUN_STOPPED &&
           path->points[count - 1].step > moment->world.step)
        count--;
    return count;
}

static void draw_trail(overlay *out, const trail *path, size_t count) {
    static const float colors[][3] = {
        {1, 0.3f, 0.55f}, {0.1f, 0.55f, 1}, {1, 0.75f, 0.1f}, {0.65f, 0.35f, 1}, {0, 0.8f, 0.5f}};
    set_pen(out, colors[path->part % COUNT_OF(colors)], TRAIL_WIDTH);
    for (size_t index = 1; index < count; index++) {
        const trail_point *point = &path->points[index];
        dvec3 place = dvec3_load(point->position);
        out->pen.color[3] = OLDEST_OPACITY + (1 - OLDEST_OPACITY) * (float)index / (float)count;
        out->pen.width = TRAIL_WIDTH;
        if (!point->follows_gap)
            overlay_line(out, dvec3_load(point[-1].position), place);
        out->pen.width = BEAD_WIDTH;
        if (point->step % STEPS_BETWEEN_BEADS == 0)
            overlay_line(out, place, place);
    }
}

/* Loads */

void load_color(double share, float color[3]) {
    static const float stops[][3] = {{0.15f, 0.3f, 0.95f},
                                     {0.1f, 0.75f, 0.9f},
                                     {0.3f, 0.85f, 0.3f},
                                     {1, 0.85f, 0.1f},
                                     {0.95f, 0.12f, 0.1f}};
    const size_t last = COUNT_OF(stops) - 1;
    double place = dclamp(share, 0, 1) * (double)last;
    size_t below = (size_t)fmin(place, (double)last - 1);
    float along = (float)(place - (double)below);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = (1 - along) * stops[below][channel] + along * stops[below + 1][channel];
}

static void draw_load(overlay *out, const cairn_constraint_state *joint, double share,
                      bool as_disc) {
    dvec3 a = dvec3_load(joint->at_a), b = dvec3_load(joint->at_b), middle = dvec3_lerp(a, b, 0.5);
    float color[3];
    load_color(share, color);
    /* A pulley's rope does not run straight between its ends. */
    bool is_long = dvec3_distance(a, b) > 2 * DISC_RADIUS * lens_point_size(out->lens, middle);
    if (is_long && constraint_spans(joint->type) && strcmp(joint->type, "pulley") != 0) {
        set_pen(out, color, SPAN_WIDTH);
        overlay_line(out, a, b);
    } else if (as_disc) {
        overlay_pen(out, LINE_RIM, 2);
        overlay_ring(out, middle, DISC_RADIUS + 1);
        set_pen(out, color, 2);
        overlay_dot(out, middle, DISC_RADIUS);
    } else {
        set_pen(out, color, SQUARE_WIDTH);
        overlay_line(out, middle, middle);
    }
}

static void draw_loads(document *shown, overlay *out) {
    const snapshot *moment = document_snapshot(shown);
    const joint_loads *loads = moment->loads;
    for (size_t index = 0; loads && loads->top > 0 && index < moment->constraint_count; index++) {
        const cairn_constraint_state *joint = &moment->constraints[index];
        if (loads->values[index] >= 0 && document_shows(shown, (item){ITEM_CONSTRAINT, joint->id}))
            draw_load(out, joint, loads->values[index] / loads->top,
                      moment->constraint_count <= MOST_DISCS);
    }
}

void gauges_draw(document *shown, overlay *out) {
    const snapshot *moment = document_snapshot(shown);
    FOR_EACH_OF (path, moment->trails, moment->trail_count)
        if (isolation_keeps(&shown->isolation, (item){ITEM_PART, path->part}))
            draw_trail(out, path, points_so_far(moment, path));
    draw_loads(shown, out);
}
