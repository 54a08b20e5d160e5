/* Which joints are drawn, in what, and in how much detail. */
#include "bearings.h"
#include "tethers.h"

#include <formats/list.h>

/* More than this many are a net, a cloth or a heap of machines, whose far bolts and coils nobody
 * would see. */
#define MOST_JOINTS_IN_DETAIL 400

/* Distances from the eye are sorted into shells, each about 9% deeper than the one within it. */
#define SHELL_COUNT 256
#define INNERMOST_SHELL_SQUARED 0x1p-8f /* m² */

typedef struct joint_style {
    char type[16];
    void (*draw)(const drawn_joint *joint);
    void (*sketch)(const drawn_joint *joint); /* beyond the nearest; NULL draws nothing there */
} joint_style;

static const joint_style styles[] = {
    {"hinge", draw_axle, NULL},       {"motor", draw_axle, NULL},
    {"ball", draw_ball, NULL},        {"slider", draw_ram, NULL},
    {"piston", draw_ram, NULL},       {"suspension", draw_strut, NULL},
    {"rope", draw_rope, sketch_rope}, {"bungee", draw_bungee, sketch_bungee},
    {"rod", draw_rod, draw_rod},      {"spring", draw_spring, draw_rod},
    {"pulley", draw_pulley, NULL},
};

/* What an entity does to a joint. */
typedef struct joint_look {
    cairn_id constraint, entity;
    bool hides, paints;
    paint own_paint;
} joint_look;

static int compare_looks(const void *first, const void *second) {
    const joint_look *a = first, *b = second;
    int order = compare_ids(&a->constraint, &b->constraint);
    return order ? order : compare_ids(&a->entity, &b->entity);
}

void gather_joint_looks(cairn_view *view) {
    const catalog *version = &view->scene.version;
    buffer_clear(&view->joint_looks);
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_CONSTRAINT) {
        joint_look made = {.constraint = survey_constraint_of(&view->scene.world, each),
                           .entity = each->id,
                           .hides = !trace_lineage(&view->scene, each).visible,
                           .paints = each->values.material};
        if (made.paints)
            made.own_paint = paint_of(&view->store, version, each->values.material, false);
        LIST_ADD(&view->joint_looks, made);
    }
    LIST_SORT(&view->joint_looks, joint_look, compare_looks);
}

/* Constraints and looks are both in order of id, so one pass joins them. */
typedef struct joint_walk {
    const cairn_view *view;
    size_t next_look;
    const joint_style *last_style; /* neighbours are often of one type */
    const paint *own_paint;
} joint_walk;

static const joint_style *style_of(joint_walk *walk, const cairn_constraint_state *constraint) {
    if (!strncmp(constraint->type, walk->last_style->type, sizeof constraint->type))
        return walk->last_style;
    FOR_EACH_OF (style, styles, COUNT_OF(styles))
        if (!strncmp(constraint->type, style->type, sizeof constraint->type))
            return walk->last_style = style;
    return NULL;
}

/* NULL for a constraint that is not to be seen. */
static const joint_style *visit(joint_walk *walk, const cairn_constraint_state *constraint) {
    const joint_look *looks = LIST_ITEMS(&walk->view->joint_looks, joint_look);
    size_t count = LIST_COUNT(&walk->view->joint_looks, joint_look);
    bool hidden = constraint->flags & CAIRN_CONSTRAINT_BROKEN;
    walk->own_paint = NULL;
    for (; walk->next_look < count && looks[walk->next_look].constraint <= constraint->id;
         walk->next_look++) {
        const joint_look *each = &looks[walk->next_look];
        if (each->constraint != constraint->id)
            continue;
        hidden |= each->hides;
        if (each->paints && !walk->own_paint)
            walk->own_paint = &each->own_paint;
    }
    return hidden ? NULL : style_of(walk, constraint);
}

/* The top bits of a positive float grow as its logarithm does: four steps to each doubling. */
static uint32_t shell_of(const cairn_render_camera *eye, const cairn_constraint_state *constraint) {
    float ratio = 1 + vec3_length_squared(
                          dvec3_between(dvec3_load(eye->position), dvec3_load(constraint->at_a))) /
                          INNERMOST_SHELL_SQUARED;
    uint32_t bits;
    memcpy(&bits, &ratio, sizeof bits);
    uint32_t shell = (bits - 0x3f800000u) >> 21;
    return shell < SHELL_COUNT ? shell : SHELL_COUNT - 1;
}

/* Joints in shells below `shell` are in detail, and so are `spare` of those in it. */
typedef struct detail_budget {
    uint32_t shell;
    size_t spare;
} detail_budget;

static detail_budget find_budget(const cairn_view *view, const cairn_view_input *input,
                                 const cairn_render_camera *eye) {
    size_t counts[SHELL_COUNT] = {0};
    joint_walk walk = {.view = view, .last_style = styles};
    FOR_EACH_OF (constraint, input->constraints, input->constraint_count)
        if (visit(&walk, constraint))
            counts[shell_of(eye, constraint)]++;
    detail_budget budget = {0, MOST_JOINTS_IN_DETAIL};
    while (budget.shell < SHELL_COUNT && counts[budget.shell] <= budget.spare)
        budget.spare -= counts[budget.shell++];
    return budget;
}

static bool spend(detail_budget *budget, uint32_t shell) {
    if (shell != budget->shell || !budget->spare)
        return shell < budget->shell;
    budget->spare--;
    return true;
}

void add_joints(cairn_view *view, const cairn_view_input *input, const cairn_render_camera *eye) {
    if (!environment_shows_joints(&view->scene.version))
        return;
    detail_budget budget = find_budget(view, input, eye);
    joint_walk walk = {.view = view, .last_style = styles};
    FOR_EACH_OF (constraint, input->constraints, input->constraint_count) {
        const joint_style *style = visit(&walk, constraint);
        if (!style)
            continue;
        bool in_detail = spend(&budget, shell_of(eye, constraint));
        if (!in_detail && !style->sketch)
            continue;
        drawn_joint joint = {.view = view,
                             .input = input,
                             .eye = eye,
                             .state = constraint,
                             .own_paint = walk.own_paint};
        joint_locate(&joint);
        (in_detail ? style->draw : style->sketch)(&joint);
    }
}
