/* Summing tetrahedra integrates the winding number exactly. Where that is neither 0 nor 1, as where
 * parts overlap, the surplus is measured along a grid of lines and taken away. So a sound mesh gets
 * its exact values, and only the flaws of any other are sampled. */
#include "mass.h"

#include <formats/inertia.h>

enum { LINES_A_SIDE = 192 };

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

/* `sign` is -1 for a model that is inside out. */
static bool remove_surplus(integrals *sum, const facet_tree *surface, int sign) {
    dbox3 bounds = facet_tree_bounds(surface);
    dvec3 step = dvec3_scale(dbox3_size(bounds), 1.0 / LINES_A_SIDE);
    byte_buffer crossings = {0};
    for (int line = 0; !crossings.failed && line < LINES_A_SIDE * LINES_A_SIDE; line++) {
        /* Each row and column is shifted by the golden ratio, so that faces along the axes do not
         * fall alike between all the lines. */
        int column = line % LINES_A_SIDE, row = line / LINES_A_SIDE;
        double x = bounds.low.x + step.x * (column + fmod((row + 1) * 0.6180339887, 1));
        double y = bounds.low.y + step.y * (row + fmod((column + 1) * 0.6180339887, 1));
        buffer_clear(&crossings);
        facet_tree_cross(surface, DVEC3(x, y, -INFINITY), note_crossing, &crossings);
        LIST_SORT(&crossings, crossing, compare_crossings);
        const crossing *at = LIST_ITEMS(&crossings, crossing);
        int winding = 0;
        for (size_t i = 0; i + 1 < LIST_COUNT(&crossings, crossing); i++) {
            winding -= sign * at[i].turn;
            add_simplex(sum, (dvec3[]){{x, y, at[i].z}, {x, y, at[i + 1].z}}, 2, 2,
                        ((winding != 0) - winding) * step.x * step.y * (at[i + 1].z - at[i].z));
        }
    }
    bool done = !crossings.failed;
    buffer_release(&crossings);
    return done;
}

bool mass_measure(const interior *model, mass_properties *mass) {
    double signed_volume = 0;
    FOR_EACH_IN (facet, side, &model->surface.facets)
        signed_volume += side->is_sheet ? 0 : facet_volume(side);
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
    if (!remove_surplus(&sum, &model->surface, sign))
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
