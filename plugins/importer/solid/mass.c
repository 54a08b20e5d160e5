/* Summing tetrahedra integrates the winding number exactly. Where that is neither 0 nor 1, as where
 * parts overlap, the surplus is measured along many lines and taken away. So a sound mesh gets
 * its exact values, and only the flaws of any other are sampled. */
#include "mass.h"

#include <formats/inertia.h>

/* It takes as many lines as one share of the budget pays for. */
enum { LEAST_LINES = 512, MOST_LINES = 32768, BUDGET_SHARES = 16 };

/* The integrals of 1, of p, and of p's products. */
typedef struct integrals {
    double volume;
    dvec3 first;
    dsymmetric3 second;
} integrals;

static void add_products(integrals *sum, dvec3 p, double weight) {
    dsymmetric3 products = {p.x * p.x, p.y * p.y, p.z * p.z, p.x * p.y, p.x * p.z, p.y * p.z};
    sum->second = dsymmetric3_add(sum->second, dsymmetric3_scale(products, weight));
}

static void add_point(integrals *sum, dvec3 point, double volume) {
    sum->volume += volume;
    sum->first = dvec3_add_scaled(sum->first, point, volume);
    add_products(sum, point, volume);
}

/* For a simplex of n corners p with the sum s, the mean of x xᵀ is (Σ p pᵀ + s sᵀ) / (n (n + 1)).
 * Corners past those given are at the origin. */
static void add_simplex(integrals *sum, const dvec3 *corners, int given, int n, double volume) {
    dvec3 total = DVEC3_ZERO;
    for (int k = 0; k < given; k++) {
        total = dvec3_add(total, corners[k]);
        add_products(sum, corners[k], volume / (n * (n + 1)));
    }
    add_products(sum, total, volume / (n * (n + 1)));
    sum->volume += volume;
    sum->first = dvec3_add_scaled(sum->first, total, volume / n);
}

typedef struct crossing {
    double z;
    int turn;
} crossing;

static void note_crossing(void *crossings, double z, int turn) {
    crossing found = {z, turn};
    LIST_ADD(crossings, found);
}

static int compare_crossings(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : a->turn - b->turn;
}

/* Adds what the integral of the winding number lacks along one line, for a unit of area. `sign` is
 * -1 for a model that is inside out. */
static void add_line(integrals *sum, const facet_tree *surface, double x, double y, int sign,
                     byte_buffer *crossings) {
    buffer_clear(crossings);
    facet_tree_cross(surface, DVEC3(x, y, -INFINITY), note_crossing, crossings);
    LIST_SORT(crossings, crossing, compare_crossings);
    const crossing *at = LIST_ITEMS(crossings, crossing);
    int winding = 0;
    for (size_t i = 0; i + 1 < LIST_COUNT(crossings, crossing); i++) {
        winding -= sign * at[i].turn;
        add_simplex(sum, (dvec3[]){{x, y, at[i].z}, {x, y, at[i + 1].z}}, 2, 2,
                    ((winding != 0) - winding) * (at[i + 1].z - at[i].z));
    }
}

/* The lines follow Roberts's R2 sequence, which is evenly spread wherever it is stopped. */
static bool remove_surplus(integrals *sum, const facet_tree *surface, int sign) {
    static const double steps[2] = {0.7548776662466927, 0.5698402909980532};
    const effort *work = surface->work;
    const uint64_t most_spent = work->spent + work->budget / BUDGET_SHARES;
    dbox3 bounds = facet_tree_bounds(surface);
    dvec3 size = dbox3_size(bounds);
    byte_buffer crossings = {0};
    integrals lacking = {0};
    bool done = true;
    int lines = 0;
    while (done && lines < (work->spent < most_spent ? MOST_LINES : LEAST_LINES)) {
        lines++;
        add_line(&lacking, surface, bounds.low.x + size.x * fmod(lines * steps[0], 1),
                 bounds.low.y + size.y * fmod(lines * steps[1], 1), sign, &crossings);
        done = !crossings.failed && effort_continues(surface->work, WEIGHING_STARTS);
    }
    buffer_release(&crossings);
    double area = size.x * size.y / lines;
    sum->volume += lacking.volume * area;
    sum->first = dvec3_add_scaled(sum->first, lacking.first, area);
    sum->second = dsymmetric3_add(sum->second, dsymmetric3_scale(lacking.second, area));
    return done;
}

bool mass_measure(const interior *model, mass_properties *mass) {
    double signed_volume = 0;
    bool has_closed_surfaces = false;
    FOR_EACH_IN (facet, side, &model->surface.facets) {
        signed_volume += side->is_sheet ? 0 : facet_volume(side);
        has_closed_surfaces |= !side->is_sheet;
    }
    int sign = signed_volume < 0 ? -1 : 1;

    integrals sum = {0};
    FOR_EACH_IN (facet, side, &model->surface.facets) {
        if (side->is_sheet)
            add_simplex(&sum, side->corners, 3, 3, facet_area(side) * SHEET_THICKNESS);
        else
            add_simplex(&sum, side->corners, 3, 4, sign * facet_volume(side));
    }
    FOR_EACH_IN (dvec3, centre, &model->sealed_voxels)
        add_point(&sum, *centre, VOXEL_SIDE * VOXEL_SIDE * VOXEL_SIDE);
    if (has_closed_surfaces && !remove_surplus(&sum, &model->surface, sign))
        return false;

    *mass = (mass_properties){.volume = sum.volume, .axes = DQUAT_IDENTITY};
    if (!(sum.volume > 0))
        return true;
    mass->centre = dvec3_scale(sum.first, 1 / sum.volume);
    add_products(&sum, mass->centre, -sum.volume);
    mass->moments = inertia_principal_moments(
        inertia_from_spread(dsymmetric3_scale(sum.second, 1 / sum.volume)), &mass->axes);
    return true;
}
