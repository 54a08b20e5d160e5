#include "mover/walking.h"

#include <formats/array.h>

/* A round foot meets the nose of a step at a steep normal, which says nothing of the step. So this
 * looks for the tread: just behind the nose, and then further, for a nose that is bevelled. */
static bool find_tread(capsule *self, touch nose, touch *tread) {
    dvec3 inward = dvec3_normalize(dvec3_negate(level_part(nose.normal)));
    const double setbacks[] = {self->skin, self->radius / 2};
    double top = self->feet.y + self->step_height + 2 * self->skin;
    double reach = top - nose.point.y + 2 * self->skin;
    for (size_t i = 0; reach > 0 && i < COUNT_OF(setbacks); i++) {
        dvec3 from = dvec3_add_scaled(DVEC3(nose.point.x, top, nose.point.z), inward, setbacks[i]);
        if (capsule_look_down(self, from, reach, tread) && tread->normal.y >= self->walkable)
            return true;
    }
    return false;
}

static bool find_support(capsule *self, touch met, support *ground) {
    touch tread = met;
    if (met.normal.y < self->walkable && !(met.normal.y > 0 && find_tread(self, met, &tread)))
        return false;
    *ground = (support){met.part, met.point, tread.normal, tread.point.y};
    return true;
}

/* The capsule's round foot would roll over an edge that is higher than a step, if that is low. */
static bool is_ramp(capsule *self, touch met, const support *ground) {
    if (met.normal.y < self->walkable)
        return false;
    if (!ground || met.point.y - ground->point.y <= self->step_height + self->skin)
        return true;
    /* On a true slope, the surface goes on below the touch. */
    dvec3 outward = dvec3_normalize(level_part(met.normal));
    dvec3 from =
        dvec3_add_scaled(dvec3_add_scaled(met.point, outward, self->skin), DVEC3_UP, self->skin);
    touch below;
    return capsule_look_down(self, from, self->skin * (2 + 1 / self->walkable), &below);
}

/* Up by a step's height, on by `motion`, and down again. `wall` is the level normal of `riser`. */
static bool climb_step(capsule *self, dvec3 motion, touch riser, dvec3 wall, support *ground) {
    /* However slowly it walks, its core must end over the nose, or there is nothing to land on. */
    double overhang = self->radius * (1 - dvec3_dot(riser.normal, wall)) - dvec3_dot(motion, wall);
    motion = dvec3_sub_scaled(motion, wall, dmaximum(2 * self->skin - overhang, 0));

    dvec3 start = self->feet, lift = DVEC3(0, self->step_height + self->skin, 0);
    touch met;
    capsule_sweep(self, &lift, &met);
    dvec3 drop = DVEC3(0, start.y - self->feet.y - self->skin, 0);
    capsule_slide(self, motion);
    double gained = dvec3_dot(dvec3_sub(start, self->feet), wall);
    support step;
    if (gained > -dvec3_dot(motion, wall) / 2 && capsule_sweep(self, &drop, &met) &&
        find_support(self, met, &step) &&
        step.tread - ground->point.y <= self->step_height + self->skin) {
        *ground = step;
        return true;
    }
    self->feet = start;
    return false;
}

void walk_level(capsule *self, dvec3 motion, support *ground) {
    planes walls = {0};
    touch met;
    for (int sweep = 0; sweep < MOST_PLANES && capsule_sweep(self, &motion, &met); sweep++) {
        motion = level_part(motion);
        if (is_ramp(self, met, ground)) {
            motion.y = dmaximum(-dvec3_dot(motion, met.normal) / met.normal.y, 0);
            if (ground)
                *ground = (support){met.part, met.point, met.normal, met.point.y};
            continue;
        }
        dvec3 wall = dvec3_normalize(level_part(met.normal));
        if (ground && self->step_height > 0 && dvec3_dot(motion, wall) < 0 &&
            climb_step(self, motion, met, wall, ground))
            return;
        capsule_press(self, met.part, dvec3_negate(wall));
        motion = planes_clip(&walls, wall, motion);
    }
}

bool walk_down(capsule *self, double distance, support *ground) {
    dvec3 motion = DVEC3(0, -distance, 0);
    planes slopes = {0};
    touch met;
    while (slopes.count < MOST_PLANES && capsule_sweep(self, &motion, &met)) {
        if (find_support(self, met, ground))
            return true;
        /* Steep faces hold it up too, where they meet in a pit or in a gentle crease. */
        dvec3 fall = planes_clip(&slopes, met.normal, DVEC3(0, -1, 0));
        double steepness = dvec3_length(fall); /* the sine of the way down */
        if (1 - steepness * steepness >= self->walkable * self->walkable) {
            *ground = (support){met.part, met.point, DVEC3_UP, met.point.y};
            return true;
        }
        motion = dvec3_scale(fall, dvec3_length(motion));
    }
    return false;
}

bool walk_up(capsule *self, double distance) {
    dvec3 motion = DVEC3(0, distance, 0);
    planes walls = {0};
    touch met;
    while (walls.count < MOST_PLANES && capsule_sweep(self, &motion, &met)) {
        motion = planes_clip(&walls, met.normal, motion);
        if (-met.normal.y >= self->walkable || motion.y <= 0)
            return false;
    }
    return true;
}

bool walk_keep_to_ground(capsule *self, double stride, support *ground) {
    double tangent = sqrt(1 - self->walkable * self->walkable) / self->walkable;
    double reach = self->step_height + stride * tangent + 2 * self->skin;
    dvec3 start = self->feet;
    support below;
    /* The touch moves round the foot as the slope changes, and so may sink further than the feet.
     */
    double lowest = ground->point.y - reach - self->radius * (1 - self->walkable);
    if (walk_down(self, reach, &below) && below.point.y >= lowest) {
        *ground = below;
        return true;
    }
    self->feet = start;
    return false;
}
