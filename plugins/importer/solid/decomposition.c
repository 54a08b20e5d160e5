#include "decomposition.h"

#include "cutting.h"
#include "mass.h"
#include "merging.h"

#include <formats/error.h>

/* Physics refuses a hull that is less than 0.1 mm across, or thinner than 2e-6 of its distance from
 * its origin. These leave room for the rounding of its corners to floats. */
#define SMALLEST_PIECE 1.1e-4 /* m */
#define THINNEST_PIECE 4e-6

/* Work, as effort counts it. */
enum { LEAST_BUDGET = 200000000, BUDGET_A_PIECE = 2500000, BUDGET_A_TRIANGLE = 2000 };

/* Takes the folder's units back to the mesh's. */
typedef struct frame {
    dvec3 centre;
    double size;
} frame;

static dvec3 restored(const frame *units, dvec3 point) {
    return dvec3_add_scaled(units->centre, point, units->size);
}

static double longest(dvec3 sides) {
    return fabs(dvec3_at(sides, dvec3_longest_axis(sides)));
}

static frame frame_of(const indexed_mesh *mesh) {
    dbox3 bounds = DBOX3_EMPTY;
    FOR_EACH_OF (index, mesh->indices, 3 * mesh->triangle_count)
        dbox3_add(&bounds, vec3_widen(mesh->points[*index]));
    return dbox3_is_empty(bounds) ? (frame){0}
                                  : (frame){dbox3_centre(bounds), longest(dbox3_size(bounds))};
}

static bool is_fit_for_physics(const frame *units, const convex_hull *hull) {
    double reach = fmax(longest(restored(units, hull->bounds.low)),
                        longest(restored(units, hull->bounds.high)));
    return hull->faces.size && longest(dbox3_size(hull->bounds)) * units->size >= SMALLEST_PIECE &&
           2 * hull->volume * units->size >= THINNEST_PIECE * reach * hull->area;
}

static void keep_pieces(const frame *units, const byte_buffer *clusters, arena *memory,
                        decomposition *result) {
    convex_piece *pieces =
        arena_allocate(memory, (LIST_COUNT(clusters, cluster) + 1) * sizeof *pieces);
    double largest = 0;
    result->pieces = pieces;
    FOR_EACH_IN (cluster, each, clusters) {
        size_t count = LIST_COUNT(&each->hull.corners, dvec3);
        vec3 *points = is_fit_for_physics(units, &each->hull)
                           ? arena_allocate(memory, count * sizeof *points)
                           : NULL;
        if (!pieces || !points)
            continue;
        for (size_t i = 0; i < count; i++)
            points[i] = dvec3_narrow(restored(units, LIST_ITEMS(&each->hull.corners, dvec3)[i]));
        size_t last = result->piece_count++, place = each->hull.volume > largest ? 0 : last;
        if (place != last)
            pieces[last] = pieces[place];
        pieces[place] = (convex_piece){points, count};
        largest = fmax(largest, each->hull.volume);
        result->concavity = fmax(result->concavity, each->concavity * units->size);
    }
}

static bool run_stages(decomposer *job, const indexed_mesh *mesh, const frame *units,
                       byte_buffer *clusters, mass_properties *mass) {
    facet_tree *surface = &job->model.surface;
    if (!effort_continues(job->work, 0) ||
        !boundary_repair(mesh, units->centre, units->size, &surface->facets))
        return false;
    return !surface->facets.size ||
           (effort_continues(job->work, SEALING_STARTS) && facet_tree_build(surface) &&
            interior_find_sealed(&job->model) && mass_measure(&job->model, mass) &&
            cut_model(job, clusters) && merge_clusters(job, clusters) &&
            effort_continues(job->work, 1));
}

static bool explain_stop(const effort *work, cairn_error *error) {
    if (work->is_cancelled)
        return error_set(error, "cancelled");
    if (effort_is_exhausted(work))
        return error_set(error, "its triangles are so tangled that cutting it is past the limit of "
                                "work; it can be a hull");
    return error_out_of_memory(error);
}

bool decompose(const indexed_mesh *mesh, unsigned detail, progress_meter progress, arena *memory,
               decomposition *result, cairn_error *error) {
    *result = (decomposition){0};
    detail = detail ? detail : CAIRN_IMPORT_USUAL_DETAIL;
    if (detail > CAIRN_IMPORT_MOST_DETAIL)
        return error_set(error, "the detail must be from 1 to %u", CAIRN_IMPORT_MOST_DETAIL);
    frame units = frame_of(mesh);
    if (units.size < SMALLEST_PIECE)
        return error_set(error, "the model is %g m long, and a solid is at least %g m", units.size,
                         SMALLEST_PIECE);

    size_t most_pieces = 4 * detail * detail;
    effort work = {.budget = LEAST_BUDGET + BUDGET_A_PIECE * most_pieces +
                             BUDGET_A_TRIANGLE * mesh->triangle_count,
                   .progress = progress};
    decomposer job = {.model.surface.work = &work,
                      .tolerance = 1.0 / (6 * detail * detail),
                      .most_pieces = most_pieces,
                      .work = &work};
    byte_buffer clusters = {0};
    mass_properties mass = {0};
    bool done = run_stages(&job, mesh, &units, &clusters, &mass);
    if (done)
        keep_pieces(&units, &clusters, memory, result);
    result->was_hurried = work.was_hurried;
    double area_unit = units.size * units.size;
    result->mass =
        (mass_properties){mass.volume * area_unit * units.size, restored(&units, mass.centre),
                          dvec3_scale(mass.moments, area_unit), mass.axes};
    FOR_EACH_IN (cluster, each, &clusters)
        cluster_release(each);
    buffer_release(&clusters);
    interior_release(&job.model);

    if (!done || memory->failed)
        return explain_stop(&work, error);
    return (result->piece_count && mass.volume > 0) ||
           error_set(error, "the model has no surface, or is too far from its origin for its size");
}
