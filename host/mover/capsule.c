#include "mover/capsule.h"

/* Of a skin: a shorter motion is not worth a cast. */
static const double LEAST_MOTION = 1e-4;
/* A cosine: motion that enters a plane by less is along it, within the rounding of its normal. */
static const double ALONG = 1e-6;

/* Casts the capsule, made thinner by `inset`. */
static bool cast(capsule *self, double inset, dvec3 direction, double reach, cairn_hit *hit) {
    cairn_query_shape shape = {.type = CAIRN_SHAPE_CAPSULE,
                               .radius = (float)(self->radius - inset),
                               .length = (float)(self->height - 2 * self->radius)};
    cairn_ray path = {{self->feet.x, self->feet.y + self->height / 2, self->feet.z},
                      {direction.x, direction.y, direction.z},
                      reach};
    return self->queries &&
           self->queries->cast_shape(self->world, &shape, &path, &self->filter, hit);
}

static touch touch_of(const cairn_hit *hit) {
    return (touch){hit->part, dvec3_load(hit->point),
                   dvec3_normalize(dvec3_load_floats(hit->normal))};
}

/* How far the plane of a touch is inside the whole capsule, in m. */
static double depth_of(const capsule *self, touch met) {
    double nearest_cap = met.normal.y > 0 ? self->radius : self->height - self->radius;
    dvec3 centre = dvec3_add_scaled(self->feet, DVEC3_UP, nearest_cap);
    return self->radius - dvec3_dot(dvec3_sub(centre, met.point), met.normal);
}

static bool passes(const capsule *self, const cairn_hit *hit, dvec3 direction) {
    touch met = touch_of(hit);
    /* A cast that starts just touching has no distance either, and that surface must hold. */
    bool is_overlapped = hit->distance == 0 && (depth_of(self, met) > 1.25 * self->skin ||
                                                dvec3_dot(direction, met.normal) >= 0);
    cairn_part_state part;
    return (self->passes >= PASS_OVERLAPPED && is_overlapped) ||
           (self->passes == PASS_COMOVING &&
            self->physics->read_part(self->world, hit->part, &part) &&
            dvec3_dot(part_velocity_at(&part, met.point), direction) > self->carried_speed / 2);
}

static bool cast_core(capsule *self, dvec3 direction, double reach, cairn_hit *hit) {
    size_t hidden = self->filter.ignored_count;
    bool found;
    while ((found = cast(self, self->skin, direction, reach, hit)) &&
           self->filter.ignored_count < hidden + MOST_PASSED && passes(self, hit, direction))
        self->ignored[self->filter.ignored_count++] = hit->part;
    self->filter.ignored_count = hidden;
    return found;
}

bool capsule_sweep(capsule *self, dvec3 *motion, touch *met) {
    double length = dvec3_length(*motion), clear = length;
    if (length < LEAST_MOTION * self->skin)
        return false;
    dvec3 direction = dvec3_scale(*motion, 1 / length);
    cairn_hit hit;
    /* It looks a radius further, since a surface at a shallow angle is within a skin long before
     * the core meets it. */
    if (cast_core(self, direction, length + self->radius, &hit)) {
        *met = touch_of(&hit);
        double closing = dmaximum(-dvec3_dot(direction, met->normal), ALONG);
        clear = dclamp(hit.distance - self->skin / closing, 0, length);
    }
    self->feet = dvec3_add_scaled(self->feet, direction, clear);
    *motion = dvec3_scale(direction, length - clear);
    return clear < length;
}

bool capsule_slide(capsule *self, dvec3 motion) {
    planes walls = {0};
    touch met;
    while (walls.count < MOST_PLANES && capsule_sweep(self, &motion, &met))
        motion = planes_clip(&walls, met.normal, motion);
    return walls.count > 0;
}

bool capsule_overlaps(capsule *self, double inset, touch *met, double *depth) {
    cairn_hit hit;
    if (!cast(self, inset, DVEC3_UP, LEAST_MOTION * self->skin, &hit))
        return false;
    *met = touch_of(&hit);
    *depth = depth_of(self, *met);
    return true;
}

bool capsule_look_down(capsule *self, dvec3 from, double reach, touch *met) {
    cairn_ray ray = {{from.x, from.y, from.z}, {0, -1, 0}, reach};
    cairn_hit hit;
    if (!self->queries->cast_ray(self->world, &ray, &self->filter, &hit) || hit.distance == 0)
        return false;
    *met = touch_of(&hit);
    return true;
}

void capsule_press(capsule *self, cairn_id part, dvec3 direction) {
    for (size_t i = 0; i < self->pushed_count; i++)
        if (self->pushed[i].id == part)
            return;
    if (self->pushed_count < MOST_PUSHED)
        self->pushed[self->pushed_count++] = (struct pushed_part){part, direction};
}

static bool enters_any(const planes *met, dvec3 motion) {
    for (size_t i = 0; i < met->count; i++)
        if (dvec3_dot(motion, met->normals[i]) < -ALONG * dvec3_length(motion))
            return true;
    return false;
}

dvec3 planes_clip(planes *met, dvec3 normal, dvec3 motion) {
    dvec3 along = dvec3_reject(motion, normal);
    bool is_blocked = enters_any(met, along);
    for (size_t i = 0; is_blocked && i < met->count; i++) {
        dvec3 crease = dvec3_normalize(dvec3_cross(met->normals[i], normal));
        along = dvec3_scale(crease, dvec3_dot(crease, motion));
        is_blocked = enters_any(met, along);
    }
    met->normals[met->count++] = normal;
    return is_blocked ? DVEC3_ZERO : along;
}
