#include "convex_hull.h"

/* A difference of coordinates is below 2^20, so a triple product stays within 63 bits. */
#define GRID_STEPS 0x1p19
#define NO_POINT UINT32_MAX

enum { MOST_CORNERS = 256, MOST_FACES = 2 * MOST_CORNERS };

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct face {
    grid_point normal;
    int64_t offset;
    double to_length; /* from a height */
    double furthest;  /* of the points above it, which are a list with that one first */
    uint32_t above;
    uint8_t corners[3];
} face;

typedef struct builder {
    const dvec3 *points;
    uint32_t *next; /* in each point's list */
    uint32_t point_count, corner_count, face_count;
    uint32_t corners[MOST_CORNERS];
    face faces[MOST_FACES];
    uint32_t loose; /* the list of points whose face has gone */
} builder;

static grid_point rounded(dvec3 p) {
    return (grid_point){(int64_t)(p.x * GRID_STEPS), (int64_t)(p.y * GRID_STEPS),
                        (int64_t)(p.z * GRID_STEPS)};
}

static int64_t dot(grid_point a, grid_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static dvec3 widened(grid_point p) {
    return DVEC3((double)p.x, (double)p.y, (double)p.z);
}

static grid_point cross_of(grid_point a, grid_point b, grid_point c) {
    grid_point u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (grid_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t height_above(const face *side, grid_point p) {
    return dot(side->normal, p) - side->offset;
}

static grid_point corner_at(const builder *job, uint32_t corner) {
    return rounded(job->points[job->corners[corner]]);
}

static face face_of(const builder *job, uint8_t a, uint8_t b, uint8_t c) {
    grid_point normal = cross_of(corner_at(job, a), corner_at(job, b), corner_at(job, c));
    return (face){normal, dot(normal, corner_at(job, a)),
                  1 / (GRID_STEPS * dvec3_length(widened(normal))), .above = NO_POINT,
                  .corners = {a, b, c}};
}

/* How far a point is from the first corner, from the line of two, or from the plane of three. */
static double remoteness(const builder *job, dvec3 point) {
    grid_point p = rounded(point), first = corner_at(job, 0);
    if (job->corner_count == 1)
        return dvec3_distance(widened(p), widened(first));
    if (job->corner_count == 2)
        return dvec3_length(widened(cross_of(first, corner_at(job, 1), p)));
    return fabs((double)height_above(&job->faces[0], p));
}

static bool add_remotest_corner(builder *job) {
    double record = 0;
    for (uint32_t i = 0; i < job->point_count; i++) {
        double distance = remoteness(job, job->points[i]);
        if (distance > record) {
            record = distance;
            job->corners[job->corner_count] = i;
        }
    }
    job->corner_count++;
    return record > 0;
}

/* False if the points are flat. */
static bool start_tetrahedron(builder *job) {
    job->corner_count = 1;
    if (!add_remotest_corner(job))
        return false;
    job->corners[0] = job->corners[1]; /* unlike the first point, this one is a true corner */
    job->corner_count = 1;
    while (job->corner_count < 3)
        if (!add_remotest_corner(job))
            return false;
    job->faces[0] = face_of(job, 0, 1, 2);
    if (!add_remotest_corner(job))
        return false;
    uint8_t b = height_above(&job->faces[0], corner_at(job, 3)) > 0 ? 2 : 1, c = 3 - b;
    const uint8_t faces[4][3] = {{0, b, c}, {b, 0, 3}, {c, b, 3}, {0, c, 3}};
    FOR_EACH_OF (each, faces, 4)
        job->faces[job->face_count++] = face_of(job, (*each)[0], (*each)[1], (*each)[2]);
    return true;
}

/* Gives each loose point to the face from `first` on that it is highest above, if there is one. */
static void assign_loose_points(builder *job, uint32_t first) {
    while (job->loose != NO_POINT) {
        uint32_t point = job->loose;
        job->loose = job->next[point];
        grid_point p = rounded(job->points[point]);
        face *best = NULL;
        double record = 0;
        for (face *side = &job->faces[first]; side < &job->faces[job->face_count]; side++) {
            double distance = (double)height_above(side, p) * side->to_length;
            best = distance > record ? side : best;
            record = dmaximum(record, distance);
        }
        if (!best)
            continue;
        uint32_t *link = record > best->furthest ? &best->above : &job->next[best->above];
        best->furthest = dmaximum(best->furthest, record);
        job->next[point] = *link;
        *link = point;
    }
}

static void loosen_points(builder *job, const face *side) {
    for (uint32_t point = side->above, next; point != NO_POINT; point = next) {
        next = job->next[point];
        job->next[point] = job->loose;
        job->loose = point;
    }
}

/* Replaces the faces that the point sees by a cone from their horizon. */
static void add_corner(builder *job, uint32_t point) {
    uint8_t apex = (uint8_t)job->corner_count++, seen[MOST_FACES][3];
    uint64_t is_seen_edge[MOST_CORNERS][MOST_CORNERS / 64];
    memset(is_seen_edge, 0, apex * sizeof *is_seen_edge);
    job->corners[apex] = point;
    grid_point p = rounded(job->points[point]);
    uint32_t seen_count = 0;
    for (face *side = job->faces; side < &job->faces[job->face_count];) {
        if (height_above(side, p) <= 0) {
            side++;
            continue;
        }
        loosen_points(job, side);
        memcpy(seen[seen_count++], side->corners, 3);
        for (int k = 0; k < 3; k++) {
            uint8_t to = side->corners[(k + 1) % 3];
            is_seen_edge[side->corners[k]][to / 64] |= UINT64_C(1) << to % 64;
        }
        *side = job->faces[--job->face_count];
    }
    uint32_t first = job->face_count;
    for (uint32_t i = 0; i < 3 * seen_count; i++) {
        uint8_t from = seen[i / 3][i % 3], to = seen[i / 3][(i + 1) % 3];
        if (!(is_seen_edge[to][from / 64] >> from % 64 & 1))
            job->faces[job->face_count++] = face_of(job, from, to, apex);
    }
    assign_loose_points(job, first);
}

static void expand(builder *job, double tolerance) {
    for (uint32_t i = 0; i < job->point_count; i++)
        job->next[i] = i + 1 < job->point_count ? i + 1 : NO_POINT;
    assign_loose_points(job, 0);
    while (job->corner_count < MOST_CORNERS) {
        const face *worst = job->faces;
        FOR_EACH_OF (side, job->faces, job->face_count)
            worst = side->furthest > worst->furthest ? side : worst;
        if (!(worst->furthest > tolerance))
            return;
        add_corner(job, worst->above);
    }
}

/* Leaves out corners that later ones have buried. */
static void finish(const builder *job, convex_hull *hull) {
    uint16_t numbers[MOST_CORNERS] = {0}, count = 0;
    FOR_EACH_OF (side, job->faces, job->face_count) {
        dvec3 normal = widened(side->normal);
        hull_face made = {{dvec3_normalize(normal), (double)side->offset * side->to_length},
                          .area = dvec3_length(normal) / (2 * GRID_STEPS * GRID_STEPS)};
        for (int k = 0; k < 3; k++) {
            uint8_t corner = side->corners[k];
            if (!numbers[corner]) {
                numbers[corner] = ++count;
                LIST_ADD(&hull->corners, job->points[job->corners[corner]]);
                dbox3_add(&hull->bounds, job->points[job->corners[corner]]);
            }
            made.corners[k] = (uint8_t)(numbers[corner] - 1);
        }
        LIST_ADD(&hull->faces, made);
        hull->area += made.area;
        hull->volume += made.area * made.surface.offset / 3;
    }
}

bool convex_hull_build(const byte_buffer *points, double tolerance, convex_hull *hull) {
    *hull = (convex_hull){.bounds = DBOX3_EMPTY};
    size_t count = LIST_COUNT(points, dvec3);
    builder *job = points->failed ? NULL : calloc(1, sizeof *job + count * sizeof *job->next);
    if (!job)
        return false;
    job->points = LIST_ITEMS(points, dvec3);
    job->point_count = (uint32_t)count;
    job->next = (uint32_t *)(job + 1);
    if (count && start_tetrahedron(job)) {
        expand(job, tolerance);
        finish(job, hull);
    }
    free(job);
    return !hull->corners.failed && !hull->faces.failed;
}

void convex_hull_release(convex_hull *hull) {
    buffer_release(&hull->corners);
    buffer_release(&hull->faces);
}
