#include "viewport/lens.h"

/* m: nearer than this to the eye's plane, a point has no useful image. */
static const double NEAREST = 1e-3;
/* The sine of the shallowest angle at which a ray counts as meeting a plane or a line. Below it, a
 * drag would fling things to the horizon. */
static const double GRAZING = 0.02;

/* Pixels from the eye to the picture. */
static double focal_length(const lens *view) {
    return 0.5 * view->area.height / tan(view->fov / 2);
}

static pixel middle(const lens *view) {
    return (pixel){view->area.x + 0.5 * view->area.width, view->area.y + 0.5 * view->area.height};
}

static bool is_orthographic(const lens *view) {
    return view->height > 0;
}

/* The length that looks one pixel long, at a depth. */
static double pixel_size(const lens *view, double depth) {
    return is_orthographic(view) ? view->height / view->area.height
                                 : fmax(depth, NEAREST) / focal_length(view);
}

static ray start_above_ground(const lens *view, ray sight) {
    double approach = -dvec3_dot(sight.direction, view->ground_normal);
    double sunk = dvec3_dot(dvec3_sub(view->ground, sight.origin), view->ground_normal) + NEAREST;
    if (approach > GRAZING && sunk > 0)
        sight.origin = dvec3_add_scaled(sight.origin, sight.direction, -sunk / approach);
    return sight;
}

ray lens_ray(const lens *view, pixel through) {
    dvec3 local = dvec3_scale(DVEC3(through.x - middle(view).x, middle(view).y - through.y, 0),
                              pixel_size(view, 1));
    local.z = is_orthographic(view) ? view->standoff : -1;
    if (is_orthographic(view))
        return start_above_ground(view,
                                  (ray){dtransform_point(view->eye, local), lens_forward(view)});
    return (ray){view->eye.position, dvec3_normalize(dquat_rotate(view->eye.rotation, local))};
}

dvec3 lens_point_at_depth(const lens *view, ray sight, double depth) {
    double start = -dtransform_local_point(view->eye, sight.origin).z;
    return dvec3_add_scaled(sight.origin, sight.direction,
                            (depth - start) / dvec3_dot(sight.direction, lens_forward(view)));
}

dvec3 lens_toward_eye(const lens *view, dvec3 place) {
    return is_orthographic(view) ? dtransform_axis(view->eye, 2)
                                 : dvec3_normalize(dvec3_sub(view->eye.position, place));
}

bool lens_project(const lens *view, dvec3 point, pixel *seen) {
    dvec3 local = dtransform_local_point(view->eye, point);
    if (view->standoff - local.z < NEAREST)
        return false;
    double factor = 1 / pixel_size(view, -local.z);
    *seen = (pixel){middle(view).x + local.x * factor, middle(view).y - local.y * factor};
    return true;
}

double lens_point_size(const lens *view, dvec3 place) {
    return view->scale * pixel_size(view, -dtransform_local_point(view->eye, place).z);
}

double lens_distance(const lens *view, pixel from, dvec3 start, dvec3 end) {
    pixel a, b;
    if (!lens_project(view, start, &a) || !lens_project(view, end, &b))
        return INFINITY;
    dvec3 segment = DVEC3(b.x - a.x, b.y - a.y, 0), offset = DVEC3(from.x - a.x, from.y - a.y, 0);
    double square = dvec3_dot(segment, segment);
    double share = square > 0 ? dclamp(dvec3_dot(offset, segment) / square, 0, 1) : 0;
    return dvec3_distance(offset, dvec3_scale(segment, share)) / view->scale;
}

bool ray_meets_plane(ray sight, dvec3 point, dvec3 normal, dvec3 *meeting) {
    double approach = dvec3_dot(sight.direction, normal);
    if (fabs(approach) < GRAZING)
        return false;
    double distance = dvec3_dot(dvec3_sub(point, sight.origin), normal) / approach;
    *meeting = dvec3_add_scaled(sight.origin, sight.direction, distance);
    return distance > 0;
}

bool ray_passes_line(ray sight, dvec3 point, dvec3 direction, double *distance) {
    dvec3 across = dvec3_reject(direction, sight.direction);
    if (dvec3_length(across) < GRAZING)
        return false;
    *distance = dvec3_dot(dvec3_sub(sight.origin, point), across) / dvec3_dot(across, across);
    return true;
}
