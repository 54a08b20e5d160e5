#include "tools/route.h"

#include <formats/list.h>

/* A circle of this many sides is within 0.01% of round. */
enum { CIRCLE_SIDES = 256, SAG_SIDES = 32, FEWEST_LOOP_LINKS = 6 };
/* Enough halvings to find the length of a link to the last bits of a double. */
enum { BISECTIONS = 50 };

/* The line, as a list of dvec3 */

static int compare_points(const void *first, const void *second) {
    const dvec3 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Appends a corner to a hull in the xy plane, and drops those past the first `kept` that it leaves
 * inside. */
static void extend_hull(byte_buffer *hull, size_t kept, dvec3 corner) {
    for (size_t count = LIST_COUNT(hull, dvec3); count > kept; count--) {
        const dvec3 *last = LIST_ITEMS(hull, dvec3) + count - 1;
        if (dvec3_cross(dvec3_sub(*last, last[-1]), dvec3_sub(corner, *last)).z > 0)
            break;
        hull->size -= sizeof corner;
    }
    LIST_ADD(hull, corner);
}

/* The convex hull of the wheels' rims, by Andrew's monotone chain. */
static void trace_loop(const route *way, byte_buffer *line) {
    dtransform plane = {way->stops[0].point, dquat_between(dvec3_axis(2), way->stops[0].axis)};
    byte_buffer rims = {.memory = line->memory};
    for (int side = 0; side < CIRCLE_SIDES; side++) {
        double angle = 2 * PI * side / CIRCLE_SIDES;
        dvec3 outward = DVEC3(cairn_cos(angle), cairn_sin(angle), 0);
        FOR_EACH_OF (wheel, way->stops, way->count) {
            dvec3 centre = dvec3_reject(dtransform_local_point(plane, wheel->point), dvec3_axis(2));
            dvec3 rim = dvec3_add_scaled(centre, outward, wheel->radius);
            LIST_ADD(&rims, rim);
        }
    }
    LIST_SORT(&rims, dvec3, compare_points);
    FOR_EACH_IN (dvec3, rim, &rims)
        extend_hull(line, 1, *rim);
    size_t lower = LIST_COUNT(line, dvec3);
    for (size_t index = LIST_COUNT(&rims, dvec3); index > 1 && lower; index--)
        extend_hull(line, lower, LIST_ITEMS(&rims, dvec3)[index - 2]);
    FOR_EACH_IN (dvec3, corner, line)
        *corner = dtransform_point(plane, *corner);
}

/* The line passes a wheel on the outside of its bend. The result is the wheel's radius, negated if
 * that is clockwise about `axis`. */
static double signed_radius(const route *way, size_t index, dvec3 axis) {
    const route_stop *stop = &way->stops[index];
    if (index == 0 || index + 1 == way->count)
        return 0;
    dvec3 bend =
        dvec3_cross(dvec3_sub(stop->point, stop[-1].point), dvec3_sub(stop[1].point, stop->point));
    return dvec3_dot(bend, axis) < 0 ? -stop->radius : stop->radius;
}

/* The unit vector to the left of the common tangent from one stop to the next. */
static dvec3 left_of_tangent(const route *way, size_t from, dvec3 axis) {
    dvec3 reach = dvec3_reject(dvec3_sub(way->stops[from + 1].point, way->stops[from].point), axis);
    double growth = signed_radius(way, from + 1, axis) - signed_radius(way, from, axis);
    double sine = fabs(growth) < dvec3_length(reach) ? growth / dvec3_length(reach) : 0;
    dvec3 along = dvec3_normalize(reach);
    return dvec3_add_scaled(dvec3_scale(along, sine), dvec3_cross(axis, along),
                            sqrt(1 - sine * sine));
}

static void trace_arc(const route *way, size_t index, byte_buffer *line) {
    const route_stop *wheel = &way->stops[index];
    double radius = signed_radius(way, index, wheel->axis);
    dvec3 from = dvec3_scale(left_of_tangent(way, index - 1, wheel->axis), -radius);
    dvec3 to = dvec3_scale(left_of_tangent(way, index, wheel->axis), -radius);
    dvec3 axis = dvec3_scale(wheel->axis, copysign(1, radius));
    double angle = cairn_atan2(dvec3_dot(dvec3_cross(from, to), axis), dvec3_dot(from, to));
    angle += angle < 0 ? 2 * PI : 0;
    int sides = 1 + (int)(angle / (2 * PI) * CIRCLE_SIDES);
    for (int side = 0; side <= sides; side++) {
        dvec3 rim =
            dvec3_add(wheel->point, dquat_rotate(dquat_about(axis, angle * side / sides), from));
        LIST_ADD(line, rim);
    }
}

/* A parabola, which a catenary is close to. Its ends are left out. */
static void trace_sag(dvec3 from, dvec3 to, double sag, byte_buffer *line) {
    double depth = sag * dvec3_length(dvec3_reject(dvec3_sub(to, from), DVEC3_UP));
    for (int side = 1; side < SAG_SIDES; side++) {
        double share = (double)side / SAG_SIDES;
        dvec3 point = dvec3_lerp(from, to, share);
        point.y -= 4 * depth * share * (1 - share);
        LIST_ADD(line, point);
    }
}

static void trace_path(const route *way, byte_buffer *line) {
    for (size_t index = 0; index < way->count; index++) {
        const route_stop *stop = &way->stops[index];
        if (index && stop->hangs && stop[-1].hangs)
            trace_sag(stop[-1].point, stop->point, way->sag, line);
        if (signed_radius(way, index, stop->axis) != 0)
            trace_arc(way, index, line);
        else
            LIST_ADD(line, stop->point);
    }
}

/* Dividing it */

/* Steps along the line as with a pair of dividers, and writes the `count` pins that follow its
 * start. False if the line ends first. */
static bool step_off(const byte_buffer *line, double chord, dvec3 *pins, size_t count) {
    const dvec3 *corners = LIST_ITEMS(line, dvec3);
    dvec3 pin = corners[0];
    for (size_t next = 1, made = 0; made < count; made++) {
        dvec3 inside = pin;
        for (; dvec3_distance(corners[next], pin) < chord; inside = corners[next++])
            if (next + 1 == LIST_COUNT(line, dvec3))
                return false;
        dvec3 along = dvec3_normalize(dvec3_sub(corners[next], inside));
        dvec3 offset = dvec3_sub(inside, pin);
        double ahead = dvec3_dot(offset, along);
        double root = sqrt(fmax(ahead * ahead + chord * chord - dvec3_dot(offset, offset), 0));
        pins[made] = pin = dvec3_add_scaled(inside, along, root - ahead);
    }
    return true;
}

byte_buffer route_pins(arena *memory, const route *way, double pitch) {
    byte_buffer line = {.memory = memory}, pins = {.memory = memory};
    (way->is_loop ? trace_loop : trace_path)(way, &line);
    const dvec3 *corners = LIST_ITEMS(&line, dvec3);
    double length = 0;
    for (size_t index = 1; index < LIST_COUNT(&line, dvec3); index++)
        length += dvec3_distance(corners[index - 1], corners[index]);
    double links = way->is_loop ? fmax(2 * round(length / pitch / 2), FEWEST_LOOP_LINKS)
                                : round(length / pitch);
    if (!(links >= 1 && links <= ROUTE_MOST_LINKS && length > 0))
        return pins;
    size_t count = (size_t)links;
    dvec3 *room = buffer_extend(&pins, (count + 1) * sizeof *room);
    if (!room)
        return pins;

    /* Links cut corners, so they are shorter than an equal share of the line. */
    double fits = 0, too_long = length / links;
    for (int round = 0; round < BISECTIONS; round++) {
        double chord = (fits + too_long) / 2;
        *(step_off(&line, chord, room + 1, count) ? &fits : &too_long) = chord;
    }
    step_off(&line, fits, room + 1, count);
    room[0] = corners[0];
    room[count] = corners[LIST_COUNT(&line, dvec3) - 1];
    return pins;
}

bool route_encloses(const byte_buffer *pins, dvec3 axis, dvec3 point) {
    const dvec3 *pin = LIST_ITEMS(pins, dvec3);
    for (size_t index = 1; index < LIST_COUNT(pins, dvec3); index++) {
        dvec3 link = dvec3_sub(pin[index], pin[index - 1]);
        if (dvec3_dot(dvec3_cross(link, dvec3_sub(point, pin[index])), axis) < 0)
            return false;
    }
    return true;
}
