/* The orthographic view. It sees behind the eye too, so that nothing is cut off however far it is
 * zoomed in, and a ray through the pointer has to start behind all that is seen. */
#include "viewport/camera.h"

/* The sine of the shallowest angle at which rays are made to start above a plane. */
static const double SHALLOWEST = 0.02;
/* m between the nearest thing and the start of a ray. */
static const double CLEARANCE = 2;
/* Heights of the picture, from which perspective changes a size by only a few percent. */
static const double AFAR = 25;

void viewport_set_orthographic(viewport *self, bool orthographic) {
    if (orthographic) {
        camera_take_control(self, false);
        if (self->mode == CAMERA_WALK)
            self->mode = CAMERA_FREE;
    }
    self->orthographic = orthographic;
    self->until_turned = false;
    camera_find_standoff(self);
}

void viewport_set_orthographic_until_turned(viewport *self) {
    bool lasts = self->orthographic && !self->until_turned;
    viewport_set_orthographic(self, true);
    self->until_turned = !lasts;
}

bool viewport_is_orthographic(const viewport *self) {
    return self->orthographic;
}

/* How far behind the eye a plane is, at most, anywhere in the picture. */
static double plane_setback(const lens *view, dtransform plane) {
    dvec3 normal = dtransform_axis(plane, 1);
    dvec3 seen = dquat_unrotate(view->eye.rotation, normal);
    double width = view->height * view->area.width / view->area.height;
    double lowest = dvec3_dot(dvec3_sub(view->eye.position, plane.position), normal) -
                    (fabs(seen.x) * width + fabs(seen.y) * view->height) / 2;
    return seen.z > SHALLOWEST ? -lowest / seen.z : -INFINITY;
}

static double part_setback(const lens *view, const cairn_part_state *part,
                           const cairn_shape_view *shape) {
    if (shape->type == CAIRN_SHAPE_PLANE)
        return plane_setback(view, part_pose(part));
    dbox3 box = shape_bounds(shape);
    return dtransform_local_point(view->eye, dvec3_load(part->position)).z +
           dvec3_length(dbox3_centre(box)) + dvec3_length(dbox3_size(box)) / 2;
}

/* No farther than is needed, since a ray is cast in floats, and a long one misses small things. */
void camera_find_standoff(viewport *self) {
    const snapshot *moment = document_snapshot(self->document);
    lens view = viewport_lens(self);
    self->standoff = 0;
    if (!self->orthographic)
        return;
    for (size_t index = 0; index < moment->part_count + moment->static_count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape))
            self->standoff = fmax(self->standoff, part_setback(&view, part, &shape) + CLEARANCE);
    }
    /* What lies beyond the renderer's reach is not seen, and so is not picked. */
    self->standoff = fmin(self->standoff, CAIRN_ORTHOGRAPHIC_REACH(view.height) - self->distance);
}

cairn_render_camera camera_seen_from_afar(const viewport *self) {
    double height = camera_orthographic_height(self), distance = AFAR * height;
    cairn_render_camera camera = viewport_camera(self);
    dvec3_store(camera.position, dvec3_add_scaled(self->focus, camera_backward(self), distance));
    camera.fov = (float)(height / distance);
    return camera;
}
