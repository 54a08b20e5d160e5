/* The free camera: it orbits, pans, zooms, flies and frames. */
#include "viewport/camera.h"

static const double TURN_PER_POINT = 0.006; /* rad */
static const double ZOOM_PER_NOTCH = 0.85;
static const double FARTHEST_FOCUS = 1e6; /* m */
static const double SLOWEST_FLIGHT = 1;   /* m/s */
static const double FAST_FLIGHT_FACTOR = 3;
/* Room round what is framed, as a factor on its radius; and the least radius, in m. */
static const double FRAMING_MARGIN = 1.4, LEAST_FRAMED = 0.02;

dbox3 camera_world_bounds(viewport *self) {
    const snapshot *moment = document_snapshot(self->document);
    dbox3 box = DBOX3_EMPTY;
    size_t count = moment->part_count ? moment->part_count : moment->static_count;
    for (size_t index = 0; index < count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape) && shape.type != CAIRN_SHAPE_PLANE &&
            document_shows(self->document, (item){ITEM_PART, part->id}))
            dbox3_add_box(&box, part_pose(part), shape_bounds(&shape));
    }
    return box;
}

static void turn_head(viewport *self, float right, float down) {
    camera_take_control(self, false);
    if (self->until_turned)
        viewport_set_orthographic(self, false);
    self->yaw -= right * TURN_PER_POINT / self->scale;
    self->pitch = dclamp(self->pitch - down * TURN_PER_POINT / self->scale, -PI / 2, PI / 2);
}

void viewport_look(viewport *self, float right, float down) {
    dvec3 position = camera_eye(self);
    turn_head(self, right, down);
    if (self->mode != CAMERA_FOLLOW)
        camera_put_eye(self, position);
}

void viewport_orbit(viewport *self, float right, float down) {
    if (self->mode == CAMERA_WALK)
        viewport_look(self, right, down);
    else
        turn_head(self, right, down);
}

void viewport_pan(viewport *self, float right, float down) {
    if (self->mode == CAMERA_WALK)
        return;
    camera_take_control(self, true);
    lens view = viewport_lens(self);
    self->focus = dvec3_add_scaled(self->focus,
                                   dquat_rotate(camera_orientation(self), DVEC3(-right, down, 0)),
                                   lens_point_size(&view, self->focus) / self->scale);
}

static void set_distance(viewport *self, double distance) {
    self->distance = dclamp(distance, NEAREST_FOCUS, FARTHEST_FOCUS);
}

void viewport_zoom(viewport *self, float notches) {
    if (self->mode == CAMERA_WALK)
        return;
    camera_take_control(self, false);
    set_distance(self, self->distance * pow(ZOOM_PER_NOTCH, notches));
}

void viewport_frame_selection(viewport *self) {
    dbox3 box = selection_bounds(self->document, DTRANSFORM_IDENTITY);
    if (dbox3_is_empty(box))
        box = camera_world_bounds(self);
    double radius = dbox3_is_empty(box) ? 0 : dvec3_length(dbox3_size(box)) / 2;
    double narrowest = fmin(1, (double)self->area.width / self->area.height);
    self->mode = CAMERA_FREE;
    self->focus = dbox3_is_empty(box) ? DVEC3_ZERO : dbox3_centre(box);
    self->distance =
        radius > 0 ? FRAMING_MARGIN * fmax(radius, LEAST_FRAMED) / (narrowest * sin(self->fov / 2))
                   : STANDARD_DISTANCE;
}

void viewport_look_along(viewport *self, int axis, bool from_positive) {
    double sign = from_positive ? 1 : -1;
    camera_take_control(self, false);
    if (self->mode == CAMERA_WALK)
        self->mode = CAMERA_FREE;
    self->pitch = axis == 1 ? -sign * PI / 2 : 0;
    self->yaw = axis == 0 ? sign * PI / 2 : axis == 2 && !from_positive ? PI : 0;
}

bool camera_fly(viewport *self, double seconds, camera_motion motion) {
    dvec3 heading = dvec3_add_scaled(
        dquat_rotate(camera_orientation(self), DVEC3(motion.right, 0, -motion.forward)), DVEC3_UP,
        motion.up);
    if (dvec3_length(heading) == 0)
        return false;
    camera_take_control(self, true);
    double speed = fmax(self->distance, SLOWEST_FLIGHT) * (motion.fast ? FAST_FLIGHT_FACTOR : 1);
    dvec3 travel = dvec3_scale(dvec3_normalize(heading), speed * seconds);
    /* Going forward would change nothing in an orthographic view, so there it zooms. */
    if (self->orthographic) {
        set_distance(self, self->distance + dvec3_dot(travel, camera_backward(self)));
        travel = dvec3_reject(travel, camera_backward(self));
    }
    self->focus = dvec3_add(self->focus, travel);
    return true;
}
