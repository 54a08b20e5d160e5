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

ray lens_ray(const lens *view, pixel through) {
    vector local =
        VECTOR(through.x - middle(view).x, middle(view).y - through.y, -focal_length(view));
    return (ray){view->eye.position, unit(turned(view->eye.rotation, local))};
}

bool lens_project(const lens *view, vector point, pixel *seen) {
    vector local = pose_local_point(view->eye, point);
    if (-local.z < NEAREST)
        return false;
    double factor = focal_length(view) / -local.z;
    *seen = (pixel){middle(view).x + local.x * factor, middle(view).y - local.y * factor};
    return true;
}

double lens_point_size(const lens *view, vector place) {
    return view->scale * fmax(-pose_local_point(view->eye, place).z, NEAREST) / focal_length(view);
}

double lens_distance(const lens *view, pixel from, vector start, vector end) {
    pixel a, b;
    if (!lens_project(view, start, &a) || !lens_project(view, end, &b))
        return INFINITY;
    vector segment = VECTOR(b.x - a.x, b.y - a.y, 0),
           offset = VECTOR(from.x - a.x, from.y - a.y, 0);
    double square = dot(segment, segment);
    double share = square > 0 ? clamp(dot(offset, segment) / square, 0, 1) : 0;
    return separation(offset, times(segment, share)) / view->scale;
}

bool ray_meets_plane(ray sight, vector point, vector normal, vector *meeting) {
    double approach = dot(sight.direction, normal);
    if (fabs(approach) < GRAZING)
        return false;
    double distance = dot(minus(point, sight.origin), normal) / approach;
    *meeting = along(sight.origin, sight.direction, distance);
    return distance > 0;
}

bool ray_passes_line(ray sight, vector point, vector direction, double *distance) {
    vector across = flatten(direction, sight.direction);
    if (magnitude(across) < GRAZING)
        return false;
    *distance = dot(minus(sight.origin, point), across) / dot(across, across);
    return true;
}
