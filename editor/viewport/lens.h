/* The camera's projection, between the window's pixels and the world. */
#ifndef EDITOR_VIEWPORT_LENS_H
#define EDITOR_VIEWPORT_LENS_H

#include "document/space.h"

#include <cairn/renderer.h>

typedef struct lens {
    dtransform eye; /* looks along its -z */
    double fov;
    cairn_rectangle area;
    double scale; /* pixels to a point, the unit that handles are sized in */
    /* Unless zero, the view is orthographic, and this many metres high. It then sees from a plane
     * that is `standoff` metres behind the eye. The ground goes on through that plane, so a ray
     * that would start under it starts farther back. Its normal is zero if there is none. */
    double height, standoff;
    dvec3 ground, ground_normal;
} lens;

typedef struct ray {
    dvec3 origin, direction;
} ray;

typedef struct pixel {
    double x, y;
} pixel;

static inline dvec3 lens_forward(const lens *view) {
    return dvec3_scale(dtransform_axis(view->eye, 2), -1);
}

static inline double pixel_distance(pixel a, pixel b) {
    return hypot(a.x - b.x, a.y - b.y);
}

ray lens_ray(const lens *view, pixel through);
/* The point of a ray that is this far ahead of the eye. */
dvec3 lens_point_at_depth(const lens *view, ray sight, double depth);
/* The direction in which a place is left to reach the eye. */
dvec3 lens_toward_eye(const lens *view, dvec3 place);
/* False for a point that is behind the eye, or behind its standoff. */
bool lens_project(const lens *view, dvec3 point, pixel *seen);
/* The length, at a place in the world, that looks one point long. */
double lens_point_size(const lens *view, dvec3 place);
/* In points, from a pixel to the image of a segment; infinite if that is behind the eye. */
double lens_distance(const lens *view, pixel from, dvec3 start, dvec3 end);

/* False if the ray runs along the plane or away from it. */
bool ray_meets_plane(ray sight, dvec3 point, dvec3 normal, dvec3 *meeting);
/* How far along a line it comes nearest to the ray. False if they are parallel. */
bool ray_passes_line(ray sight, dvec3 point, dvec3 direction, double *distance);

#endif
