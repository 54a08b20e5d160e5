#include "cutting.h"

#include "cut_choice.h"

/* Cuts for each piece that may be kept. Merging chooses better among many small shares than cutting
 * can foresee. */
enum { CUTS_A_PIECE = 3 };

/* A corner this near to a cut lies in it. Files round their numbers, so the faces of one plane are
 * never quite in it. */
#define IN_PLANE 1e-4
/* Three planes whose normals span less volume than this do not meet in a point. */
#define PARALLEL 1e-9

/* A convex region of space, and the share of the model that is in it. */
typedef struct cell {
    byte_buffer planes; /* it lies below each */
    byte_buffer facets;
    cluster share;
} cell;

static void cell_release(cell *released) {
    buffer_release(&released->planes);
    buffer_release(&released->facets);
    cluster_release(&released->share);
}

/* A face in the plane of a cut would be a flap on the side that the model is not on, and the side
 * that it is on has its corners already. Only a face with the open on both sides must be kept. */
static bool is_fin(const interior *model, const facet *side, dvec3 normal) {
    dvec3 middle =
        dvec3_lerp(side->corners[0], dvec3_lerp(side->corners[1], side->corners[2], 0.5), 2.0 / 3);
    return side->is_sheet ||
           (!interior_contains(model, dvec3_add_scaled(middle, normal, IN_PLANE)) &&
            !interior_contains(model, dvec3_sub_scaled(middle, normal, IN_PLANE)));
}

/* Adds what is below the cut. `takes_fins` is true for one of a cut's two sides. */
static void clip_facet(const interior *model, const facet *side, plane cut, bool takes_fins,
                       byte_buffer *kept) {
    double heights[3];
    int below = 0, above = 0, count = 0;
    for (int k = 0; k < 3; k++) {
        heights[k] = plane_height(cut, side->corners[k]);
        heights[k] = fabs(heights[k]) < IN_PLANE ? 0 : heights[k];
        below += heights[k] < 0;
        above += heights[k] > 0;
    }
    if (!below && (above || !takes_fins || !is_fin(model, side, cut.normal)))
        return;
    dvec3 polygon[4];
    for (int k = 0; k < 3; k++) {
        double here = heights[k], next = heights[(k + 1) % 3];
        if (here <= 0)
            polygon[count++] = side->corners[k];
        if (here * next < 0)
            polygon[count++] =
                dvec3_lerp(side->corners[k], side->corners[(k + 1) % 3], here / (here - next));
    }
    for (int k = 2; k < count; k++) {
        facet part = {{polygon[0], polygon[k - 1], polygon[k]}, side->is_sheet};
        LIST_ADD(kept, part);
    }
}

/* Where three planes meet, once each is moved in far enough to be clear of any face that it runs
 * along. False if that is not in the cell. */
static bool find_cell_corner(const cell *region, const plane *a, const plane *b, const plane *c,
                             dvec3 *corner) {
    const double inset = 2 * IN_PLANE;
    dvec3 bc = dvec3_cross(b->normal, c->normal);
    double volume = dvec3_dot(a->normal, bc);
    if (fabs(volume) < PARALLEL)
        return false;
    *corner = dvec3_scale(bc, (a->offset - inset) / volume);
    *corner =
        dvec3_add_scaled(*corner, dvec3_cross(c->normal, a->normal), (b->offset - inset) / volume);
    *corner =
        dvec3_add_scaled(*corner, dvec3_cross(a->normal, b->normal), (c->offset - inset) / volume);
    FOR_EACH_IN (plane, bound, &region->planes)
        if (plane_height(*bound, *corner) > -IN_PLANE)
            return false;
    return true;
}

/* The share's corners are those of its facets, and those of the cell that are within the model. */
static bool wrap_cell(const decomposer *job, cell *region, bool all_sheets) {
    byte_buffer points = {0};
    FOR_EACH_IN (facet, side, &region->facets) {
        bool is_sheet = side->is_sheet || all_sheets;
        dvec3 skin =
            dvec3_scale(dvec3_normalize(facet_cross(side)), is_sheet ? SHEET_THICKNESS / 2 : 0);
        for (int k = 0; k < (is_sheet ? 6 : 3); k++) {
            dvec3 point = dvec3_add_scaled(side->corners[k % 3], skin, k < 3 ? 1 : -1);
            LIST_ADD(&points, point);
        }
    }
    dvec3 corner;
    FOR_EACH_IN (plane, a, &region->planes)
        for (const plane *b = a + 1; list_holds(&region->planes, b); b++)
            for (const plane *c = b + 1; list_holds(&region->planes, c); c++)
                if (find_cell_corner(region, a, b, c, &corner) &&
                    interior_contains(&job->model, corner))
                    LIST_ADD(&points, corner);
    bool done = cluster_wrap(job, &region->share, &points);
    buffer_release(&points);
    return done;
}

static bool is_flat(const convex_hull *hull) {
    return !(hull->volume > IN_PLANE / 4 * hull->area);
}

/* Takes the cell over. A flat share, such as a fin on a closed shell, is thickened as a sheet is.
 */
static bool add_cell(decomposer *job, cell *region, byte_buffer *cells) {
    const convex_hull *hull = &region->share.hull;
    bool done = !region->planes.failed && !region->facets.failed && wrap_cell(job, region, false) &&
                (!is_flat(hull) || wrap_cell(job, region, true)) &&
                cluster_sample(job, &region->share, &region->facets);
    if (done && hull->faces.size) {
        cluster_measure(job, &region->share, INFINITY);
        if (LIST_ADD(cells, *region))
            return true;
    }
    cell_release(region);
    return done && !cells->failed;
}

static bool add_side(decomposer *job, const cell *whole, plane cut, bool takes_fins,
                     byte_buffer *cells) {
    cell side = {0};
    buffer_append(&side.planes, whole->planes.data, whole->planes.size);
    LIST_ADD(&side.planes, cut);
    FOR_EACH_IN (facet, each, &whole->facets)
        clip_facet(&job->model, each, cut, takes_fins, &side.facets);
    return add_cell(job, &side, cells);
}

static bool split(decomposer *job, byte_buffer *cells, size_t index) {
    cell whole = LIST_ITEMS(cells, cell)[index];
    LIST_ERASE(cells, cell, index, 1);
    plane cut = choose_cut(job, &whole.share);
    bool done = add_side(job, &whole, cut, true, cells) &&
                add_side(job, &whole, (plane){dvec3_negate(cut.normal), -cut.offset}, false, cells);
    cell_release(&whole);
    return done;
}

static size_t most_concave(const byte_buffer *cells) {
    const cell *all = LIST_ITEMS(cells, cell);
    size_t worst = 0;
    for (size_t i = 1; i < LIST_COUNT(cells, cell); i++)
        worst = all[i].share.concavity > all[worst].share.concavity ? i : worst;
    return worst;
}

bool cut_model(decomposer *job, byte_buffer *clusters) {
    const byte_buffer *facets = &job->model.surface.facets;
    const size_t most_cuts = CUTS_A_PIECE * job->most_pieces;
    byte_buffer cells = {0};
    cell whole = {0};
    buffer_append(&whole.facets, facets->data, facets->size);
    bool done = add_cell(job, &whole, &cells);
    for (size_t cuts = 0; done && cells.size && cuts < most_cuts; cuts++) {
        size_t worst = most_concave(&cells);
        if (LIST_ITEMS(&cells, cell)[worst].share.concavity <= job->tolerance)
            break;
        /* A third of the budget is kept for merging. */
        job->work->was_hurried = job->work->spent > job->work->budget / 3 * 2;
        if (job->work->was_hurried)
            break;
        /* The first cuts handle the most facets. */
        double share = sqrt((double)cuts / (double)most_cuts);
        done = effort_continues(job->work,
                                CUTTING_STARTS + (MERGING_STARTS - CUTTING_STARTS) * share) &&
               split(job, &cells, worst);
    }
    FOR_EACH_IN (cell, each, &cells) {
        if (LIST_ADD(clusters, each->share))
            each->share = (cluster){0};
        cell_release(each);
    }
    buffer_release(&cells);
    return done && !clusters->failed;
}
