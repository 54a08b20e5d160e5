#include "cluster.h"

/* Sampling by area finds the large hollows, and sampling by facet finds the small holes, on which a
 * model spends many facets. */
enum { SAMPLES_BY_AREA = 128, SAMPLES_BY_FACET = 64, HULL_PROBES = 96 };
enum { HULL_WORK_A_POINT = 24 }; /* as effort counts it */

/* As shares of the tolerance: how far the model may stand out of a hull, and the least concavity
 * that is worth the time to tell from none. */
#define HULL_SLACK 0.125
#define LEAST_CONCAVITY 0.25
/* How far from a facet a point is clearly on one side of it, past the rounding of a model's file.
 */
#define CLEAR_OF_FACET 5e-5

/* Knuth's MMIX generator. */
double decomposer_random(decomposer *job) {
    job->random_state = job->random_state * 6364136223846793005u + 1442695040888963407u;
    return (double)(job->random_state >> 11) * 0x1p-53;
}

static dvec3 random_point(decomposer *job, const dvec3 corners[3]) {
    double out = sqrt(decomposer_random(job));
    return dvec3_lerp(corners[0], dvec3_lerp(corners[1], corners[2], decomposer_random(job)), out);
}

bool cluster_wrap(const decomposer *job, cluster *made, const byte_buffer *points) {
    convex_hull_release(&made->hull);
    job->work->spent += HULL_WORK_A_POINT * LIST_COUNT(points, dvec3);
    return convex_hull_build(points, HULL_SLACK * job->tolerance, &made->hull);
}

/* Gives a sample for each side that is in the open: two on a sheet, and none where it is buried. */
static void sample_facet(decomposer *job, const facet *side, byte_buffer *samples) {
    surface_sample sample = {random_point(job, side->corners), dvec3_normalize(facet_cross(side))};
    double clear = side->is_sheet && job->model.grid.size ? 2 * VOXEL_SIDE : CLEAR_OF_FACET;
    for (int way = 0; way < 2 && facet_area(side) > 0; way++) {
        if (!interior_contains(&job->model, dvec3_add_scaled(sample.point, sample.normal, clear)))
            LIST_ADD(samples, sample);
        sample.normal = dvec3_negate(sample.normal);
    }
}

bool cluster_sample(decomposer *job, cluster *made, const byte_buffer *facets) {
    size_t count = LIST_COUNT(facets, facet);
    double area = 0, due = decomposer_random(job);
    FOR_EACH_IN (facet, side, facets)
        area += facet_area(side);
    FOR_EACH_IN (facet, side, facets) {
        due += SAMPLES_BY_FACET / (double)count;
        due += area > 0 ? SAMPLES_BY_AREA * facet_area(side) / area : 0;
        while (due >= 1) {
            sample_facet(job, side, &made->samples);
            due--;
        }
    }
    return !made->samples.failed;
}

static void probe(const decomposer *job, cluster *made, dvec3 point, dvec3 span) {
    double clearance = interior_clearance(&job->model, point, made->concavity);
    if (clearance > made->concavity) {
        made->concavity = clearance;
        made->across_hollow = plane_through(point, dvec3_normalize(span));
    }
}

/* An edge's ends are on the model, so its middle is no further from it than half its length. */
static void probe_edges(const decomposer *job, cluster *made, double enough) {
    const dvec3 *corners = LIST_ITEMS(&made->hull.corners, dvec3);
    FOR_EACH_IN (hull_face, face, &made->hull.faces) {
        for (int k = 0; k < 3 && made->concavity <= enough; k++) {
            uint8_t from = face->corners[k], to = face->corners[(k + 1) % 3];
            dvec3 span = dvec3_sub(corners[to], corners[from]);
            if (from < to && dvec3_length(span) > 2 * made->concavity)
                probe(job, made, dvec3_add_scaled(corners[from], span, 0.5), span);
        }
    }
}

static void probe_faces(decomposer *job, cluster *made, double enough) {
    const dvec3 *corners = LIST_ITEMS(&made->hull.corners, dvec3);
    double due = decomposer_random(job);
    FOR_EACH_IN (hull_face, face, &made->hull.faces) {
        dvec3 own[3] = {corners[face->corners[0]], corners[face->corners[1]],
                        corners[face->corners[2]]};
        due += HULL_PROBES * face->area / made->hull.area;
        while (due >= 1 && made->concavity <= enough) {
            dvec3 point = random_point(job, own);
            probe(job, made, point, dvec3_sub(own[(int)(3 * decomposer_random(job))], point));
            due--;
        }
    }
}

/* How far a ray goes before it leaves the hull, or any distance under `least`. */
static double reach_within(const convex_hull *hull, const surface_sample *ray, double least) {
    double reach = 1;
    FOR_EACH_IN (hull_face, face, &hull->faces) {
        double closing = dvec3_dot(face->surface.normal, ray->normal);
        double depth = -plane_height(face->surface, ray->point);
        if (closing > 0 && depth < reach * closing)
            reach = depth / closing;
        if (reach < least)
            break;
    }
    return reach;
}

/* Looks out from the model, and so finds cavities, and holes too small for a probe on the hull. */
static void probe_from_samples(const decomposer *job, cluster *made, double enough) {
    FOR_EACH_IN (surface_sample, sample, &made->samples) {
        double reach =
            made->concavity <= enough ? reach_within(&made->hull, sample, made->concavity) : 0;
        while (reach > made->concavity) {
            probe(job, made, dvec3_add_scaled(sample->point, sample->normal, reach),
                  sample->normal);
            reach /= 2;
        }
    }
}

void cluster_measure(decomposer *job, cluster *made, double enough) {
    made->concavity = fmax(made->concavity, LEAST_CONCAVITY * job->tolerance);
    probe_edges(job, made, enough);
    probe_faces(job, made, enough);
    probe_from_samples(job, made, enough);
}

void cluster_release(cluster *released) {
    convex_hull_release(&released->hull);
    buffer_release(&released->samples);
}
