/* The lens, and its orthographic view. Like one in perspective it leaves out what is behind the
 * camera, or distant scenery would hide the machine. But zooming in does not bring that front plane
 * any nearer. */
#include "viewport/camera.h"

/* A tilted view moves its front plane back, so that things on the ground at the bottom of the
 * picture are not cut: by up to this factor, unless the tangent of its pitch is under LEVEL. */
static const double MOST_TILTED = 2, LEVEL = 0.02;
/* Heights of the picture, from which perspective changes a size by only a few percent. */
static const double AFAR = 25;

void viewport_set_orthographic(viewport *self, bool orthographic) {
    if (orthographic) {
        camera_take_control(self, false);
        if (self->mode == CAMERA_WALK)
            self->mode = CAMERA_FREE;
    }
    if (!self->orthographic)
        self->entered_at = self->distance;
    self->orthographic = orthographic;
    self->until_turned = false;
    camera_find_ground(self);
}

void viewport_set_orthographic_until_turned(viewport *self) {
    bool lasts = self->orthographic && !self->until_turned;
    viewport_set_orthographic(self, true);
    self->until_turned = !lasts;
}

bool viewport_is_orthographic(const viewport *self) {
    return self->orthographic;
}

double camera_orthographic_height(const viewport *self) {
    return self->orthographic ? 2 * self->distance * tan(self->fov / 2) : 0;
}

/* From the focus. */
static double front_distance(const viewport *self) {
    double height = camera_orthographic_height(self), slope = fabs(tan(self->pitch));
    double to_picture_edge =
        slope > LEVEL ? fmin(height / 2 / slope, MOST_TILTED * self->distance) : 0;
    return fmin(fmax(fmax(self->distance, self->entered_at), to_picture_edge),
                CAIRN_ORTHOGRAPHIC_REACH(height));
}

lens viewport_lens(const viewport *self) {
    return (lens){.eye = camera_pose(self),
                  .fov = self->fov,
                  .area = self->area,
                  .scale = self->scale,
                  .height = camera_orthographic_height(self),
                  .standoff = self->orthographic ? front_distance(self) - self->distance : 0,
                  .ground = self->ground,
                  .ground_normal = self->ground_normal};
}

void camera_find_ground(viewport *self) {
    const snapshot *moment = document_snapshot(self->document);
    self->ground_normal = DVEC3_ZERO;
    for (size_t index = 0; self->orthographic && index < moment->static_count; index++) {
        const cairn_part_state *part = &moment->static_parts[index];
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape) && shape.type == CAIRN_SHAPE_PLANE) {
            self->ground = dvec3_load(part->position);
            self->ground_normal = dtransform_axis(part_pose(part), 1);
            return;
        }
    }
}

void camera_centre_in_view(const viewport *self, cairn_render_camera *camera) {
    dvec3_store(camera->position, self->focus);
    camera->near_plane = (float)front_distance(self);
}

cairn_render_camera camera_seen_from_afar(const viewport *self) {
    double height = camera_orthographic_height(self), distance = AFAR * height;
    cairn_render_camera camera = viewport_camera(self);
    dvec3_store(camera.position, dvec3_add_scaled(self->focus, camera_backward(self), distance));
    camera.fov = (float)(height / distance);
    return camera;
}
