#include "tools/links.h"

#include "tools/fitting.h"
#include "tools/part_meshes.h"
#include "tools/skid.h"

#include <formats/error.h>
#include <formats/list.h>

static const struct link_style {
    const char *name, *link_name, *label;
    double density; /* kg/m³, of the shape that it collides as */
    finish surface;
} styles[] = {
    [LINK_CHAIN] =
        {"chain", "link", "Lay a chain", 3000, {{0.62, 0.62, 0.63}, 0.38, 0.7, "metal", NULL}},
    [LINK_ROPE] =
        {"rope", "strand", "Lay a rope", 900, {{0.5, 0.36, 0.18}, 0.95, 0, "plain", "grain"}},
    [LINK_TRACK] =
        {"track", "shoe", "Lay a track", 3000, {{0.12, 0.12, 0.12}, 0.6, 0.5, "metal", NULL}},
};

/* A shoe has this share of the mass of the vehicle's hull. Much lighter ones take the solver past
 * its budget, and much heavier ones leave the wheels too little of the weight to drive with. */
static const double CARRIER_MASS_SHARE = 0.01;
/* The friction of a loop and of its wheels. The loop's multiplies that of what it touches, so a
 * track slips on plain ground, at 0.6, before its wheels slip in it. More is dearer to solve. */
static const double LOOP_FRICTION = 1;
/* rad/s: the most for a wheel in a track. Faster shoes strike the ground, and are dearer still. */
static const double TRACK_WHEEL_SPEED = 10;
/* /s: without it, a round link would spin about its length for ever. */
static const double ROUND_LINK_DAMPING = 2;

/* A strand as it is being laid. */
typedef struct layer {
    draft *plan;
    const links_order *order;
    const strand *run;
    byte_buffer pins;
    size_t count;        /* of links */
    double length, mass; /* of one; a mass of zero follows from the density */
} layer;

static dvec3 pin_at(const layer *work, size_t index) {
    return LIST_ITEMS(&work->pins, dvec3)[index];
}

/* Links */

/* The axis that a link hinges about: that of a wheel on the route, or else a level one. */
static dvec3 pin_axis(const layer *work, dvec3 along, dvec3 previous) {
    static const double UPRIGHT = 0.1; /* the sine below which a link has no heading of its own */
    dvec3 axis = dvec3_cross(DVEC3_UP, along);
    if (dvec3_length(axis) < UPRIGHT)
        axis = previous;
    FOR_EACH_OF (stop, work->run->way.stops, work->run->way.count)
        if (stop->radius > 0)
            axis = stop->axis;
    axis = dvec3_reject(dvec3_scale(axis, dvec3_dot(axis, previous) < 0 ? -1 : 1), along);
    return dvec3_length(axis) > UPRIGHT / 2 ? dvec3_normalize(axis) : dvec3_perpendicular(along);
}

/* Its x is along the link, and its z is the axis of its pins. */
static dtransform link_frame(const layer *work, size_t index, dvec3 previous_axis) {
    dvec3 from = pin_at(work, index), to = pin_at(work, index + 1);
    dvec3 along = dvec3_normalize(dvec3_sub(to, from)), axis = pin_axis(work, along, previous_axis);
    dquat swing = dquat_between(dvec3_axis(2), axis);
    dvec3 local = dquat_unrotate(swing, along);
    dquat twist = dquat_about(dvec3_axis(2), cairn_atan2(local.y, local.x));
    return (dtransform){dvec3_lerp(from, to, 0.5), dquat_multiply(swing, twist)};
}

static dvec3 shoe_size(const layer *work) {
    return DVEC3(work->length, work->order->thickness, work->order->width);
}

static cairn_id add_link(const layer *work, dtransform frame) {
    arena *memory = work->plan->memory;
    const struct link_style *style = &styles[work->order->kind];
    cairn_value shape = RECORD_OF(memory, {"type", VALUE_TEXT("box")},
                                  {"size", vector_value(memory, shoe_size(work))});
    cairn_value part = RECORD_OF(memory, {"name", VALUE_TEXT(style->link_name)},
                                 {work->mass > 0 ? "mass" : "density",
                                  rounded_value(work->mass > 0 ? work->mass : style->density)});
    if (work->order->kind != LINK_TRACK) {
        frame.rotation = dquat_multiply(frame.rotation, dquat_between(DVEC3_UP, dvec3_axis(0)));
        shape = RECORD_OF(memory, {"type", VALUE_TEXT("capsule")},
                          {"radius", number_value(work->order->thickness / 2)},
                          {"length", number_value(work->length)});
    }
    if (work->run->way.is_loop) {
        value_set(memory, &part, "friction", VALUE_NUMBER(LOOP_FRICTION));
        value_set(memory, &part, "friction_combine", VALUE_TEXT("product"));
    } else if (work->order->kind != LINK_TRACK) {
        value_set(memory, &part, "angular_damping", VALUE_NUMBER(ROUND_LINK_DAMPING));
    }
    value_set(memory, &part, "shape", shape);
    value_merge(memory, &part, pose_value(memory, frame));
    return draft_add(work->plan, ITEM_PART, part);
}

static cairn_id add_look(const layer *work, cairn_id group, const char *mesh, cairn_id link,
                         size_t index) {
    arena *memory = work->plan->memory;
    bool is_chain = work->order->kind == LINK_CHAIN;
    cairn_value look = EMPTY_RECORD;
    if (mesh)
        look = fitting_model(memory, mesh,
                             is_chain ? dvec3_scale(DVEC3_ONE, work->length) : shoe_size(work));
    if (is_chain)
        value_set(memory, value_edit(memory, &look, "transform"), "rotation",
                  rotation_value(memory, dquat_about(DVEC3_UP, index % 2 ? PI / 4 : -PI / 4)));
    value_merge(memory, &look,
                RECORD_OF(memory, {"parent", VALUE_INTEGER(group)}, {"part", VALUE_INTEGER(link)}));
    return draft_add(work->plan, ITEM_ENTITY, look);
}

static cairn_id add_group(const layer *work) {
    const struct link_style *style = &styles[work->order->kind];
    arena *memory = work->plan->memory;
    return draft_add(work->plan, ITEM_ENTITY,
                     RECORD_OF(memory, {"name", VALUE_TEXT(style->name)},
                               {"material", fitting_material(memory, style->surface)}));
}

/* Joints */

/* A track and every loop are hinged, so that they stay flat. The rest bend every way. */
static void add_pin(const layer *work, cairn_id look, cairn_id a, cairn_id b, size_t pin,
                    dvec3 axis) {
    arena *memory = work->plan->memory;
    bool is_track = work->order->kind == LINK_TRACK;
    if (!a || !b)
        return;
    cairn_id joint = draft_add(
        work->plan, ITEM_CONSTRAINT,
        RECORD_OF(
            memory, {"type", VALUE_TEXT(is_track || work->run->way.is_loop ? "hinge" : "ball")},
            {"a", VALUE_INTEGER(a)}, {"b", VALUE_INTEGER(b)},
            {"at", vector_value(memory, pin_at(work, pin))}, {"axis", vector_value(memory, axis)}));
    /* Only a track has pins to be seen. */
    if (!is_track)
        draft_add(work->plan, ITEM_ENTITY,
                  RECORD_OF(memory, {"parent", VALUE_INTEGER(look)},
                            {"constraint", VALUE_INTEGER(joint)},
                            {"visible", VALUE_BOOLEAN(false)}));
}

/* A hinged loop is flat, so a planar joint on one link keeps all of it in the plane of its wheels.
 * That does the work of flanges or guide horns, with three rows in place of dozens of contacts. */
static void add_guide(const layer *work, cairn_id link, dtransform frame) {
    arena *memory = work->plan->memory;
    cairn_value guide = RECORD_OF(
        memory, {"name", VALUE_TEXT("guide")}, {"type", VALUE_TEXT("general")},
        {"b", VALUE_INTEGER(link)}, {"orientation", rotation_value(memory, frame.rotation)},
        {"linear_x", EMPTY_RECORD}, {"linear_y", EMPTY_RECORD}, {"angular_z", EMPTY_RECORD});
    if (work->run->carrier)
        value_set(memory, &guide, "a", VALUE_INTEGER(work->run->carrier));
    draft_add(work->plan, ITEM_CONSTRAINT, guide);
}

static void add_links(const layer *work, const char *mesh) {
    const strand *run = work->run;
    cairn_id group = add_group(work), look = 0;
    cairn_id first = 0, last = run->way.is_loop ? 0 : run->parts[0];
    /* Upright, a shoe has its grousers down. */
    dvec3 heading = dvec3_sub(pin_at(work, 1), pin_at(work, 0));
    dvec3 axis =
        run->way.is_loop ? run->way.stops[0].axis : dvec3_normalize(dvec3_cross(heading, DVEC3_UP));
    for (size_t index = 0; index < work->count; index++) {
        dtransform frame = link_frame(work, index, axis);
        cairn_id link = add_link(work, frame);
        axis = dtransform_axis(frame, 2);
        look = add_look(work, group, mesh, link, index);
        add_pin(work, look, last, link, index, axis);
        if (!first && run->way.is_loop)
            add_guide(work, link, frame);
        first = first ? first : link;
        last = link;
    }
    add_pin(work, look, run->way.is_loop ? first : run->parts[run->way.count - 1], last,
            work->count, axis);
}

/* The wheels of a loop */

/* The bearings of the carrier's wheels that run in the loop, whether or not it was laid round them.
 */
static byte_buffer list_bearings(const layer *work, const byte_buffer *constraints) {
    const route_stop *first = work->run->way.stops;
    byte_buffer bearings = {.memory = work->plan->memory};
    FOR_EACH_IN (cairn_constraint_state, joint, constraints) {
        solid wheel;
        if (joint->a == work->run->carrier && fitting_is_bearing(joint) &&
            world_solid(work->plan->sim, joint->b, &wheel) &&
            wheel.shape.type == CAIRN_SHAPE_CYLINDER &&
            fabs(dvec3_dot(dvec3_sub(wheel.frame.position, first->point), first->axis)) <
                wheel.shape.length / 2 &&
            route_encloses(&work->pins, first->axis, wheel.frame.position))
            LIST_ADD(&bearings, *joint);
    }
    return bearings;
}

static double wheel_radius(const layer *work, cairn_id part) {
    solid wheel;
    return world_solid(work->plan->sim, part, &wheel) ? wheel.shape.radius : 0;
}

/* A chain does not slip on its sprockets, so their rims move at one speed. */
static void gear_sprockets(const layer *work, const cairn_constraint_state *a,
                           const cairn_constraint_state *b) {
    if (a == b || strcmp(a->type, "hinge") != 0 || strcmp(b->type, "hinge") != 0)
        return;
    double ratio = copysign(wheel_radius(work, a->b) / wheel_radius(work, b->b),
                            dvec3_dot(dvec3_load_floats(a->axis), dvec3_load_floats(b->axis)));
    draft_add(work->plan, ITEM_CONSTRAINT,
              RECORD_OF(work->plan->memory, {"name", VALUE_TEXT("chain drive")},
                        {"type", VALUE_TEXT("gear")}, {"a", VALUE_INTEGER(a->id)},
                        {"b", VALUE_INTEGER(b->id)}, {"ratio", number_value(ratio)}));
}

static void fit_wheels(const layer *work) {
    draft *plan = work->plan;
    byte_buffer constraints = context_constraints(plan->sim, plan->memory);
    byte_buffer bearings = list_bearings(work, &constraints);
    size_t wheel_count = LIST_COUNT(&bearings, cairn_constraint_state);
    double side_mass = world_machine_mass(plan->sim, plan->memory, work->run->carrier) / 2 +
                       work->mass * (double)work->count;
    FOR_EACH_IN (cairn_constraint_state, bearing, &bearings) {
        double load = side_mass / (double)wheel_count;
        draft_set(plan, (item){ITEM_PART, bearing->b},
                  RECORD_OF(plan->memory, {"friction", VALUE_NUMBER(LOOP_FRICTION)}));
        if (work->order->kind == LINK_CHAIN)
            gear_sprockets(work, LIST_ITEMS(&bearings, cairn_constraint_state), bearing);
        if (work->order->kind == LINK_TRACK && world_part_can_move(plan->sim, work->run->carrier))
            skid_convert(plan, bearing, skid_torque(load, wheel_radius(work, bearing->b)),
                         TRACK_WHEEL_SPEED);
    }
}

/* The edit */

/* The mass of a link that a vehicle stands on, or zero. */
static double carried_link_mass(const layer *work) {
    solid carrier;
    if (work->order->kind != LINK_TRACK ||
        !world_solid(work->plan->sim, work->run->carrier, &carrier))
        return 0;
    return carrier.state.flags & CAIRN_PART_DYNAMIC ? CARRIER_MASS_SHARE * carrier.state.mass : 0;
}

static bool start_layer(layer *work, cairn_error *error) {
    work->pins = route_pins(work->plan->memory, &work->run->way, work->order->pitch);
    if (!work->pins.data) {
        error_set(error, "it must have from 1 to %d links, so change their length",
                  ROUTE_MOST_LINKS);
        return false;
    }
    work->count = LIST_COUNT(&work->pins, dvec3) - 1;
    work->length = dvec3_distance(pin_at(work, 0), pin_at(work, 1));
    work->mass = carried_link_mass(work);
    return true;
}

/* How far its carrier must rise for a loop to clear the ground. */
static double find_rise(const layer *work) {
    const route *way = &work->run->way;
    double rise = 0;
    FOR_EACH_OF (wheel, way->stops, way->is_loop ? way->count : 0)
        rise = fmax(rise, fitting_clearance(work->plan, work->run->carrier, wheel->point,
                                            wheel->radius + work->order->thickness / 2));
    return rise;
}

static bool plan_links(draft *plan, cairn_error *error) {
    const links_order *order = plan->request;
    layer layers[COUNT_OF(order->strands)];
    double rise = 0;
    for (size_t index = 0; index < order->strand_count; index++) {
        layers[index] = (layer){.plan = plan, .order = order, .run = &order->strands[index]};
        if (!start_layer(&layers[index], error))
            return false;
        rise = fmax(rise, find_rise(&layers[index]));
    }
    fitting_lift(plan, order->strands[0].carrier, rise);
    const char *mesh = order->kind == LINK_CHAIN   ? part_mesh_chain_link(plan)
                       : order->kind == LINK_TRACK ? part_mesh_track_shoe(plan)
                                                   : NULL;
    FOR_EACH_OF (work, layers, order->strand_count) {
        if (work->run->way.is_loop)
            fit_wheels(work);
        FOR_EACH_IN (dvec3, pin, &work->pins)
            pin->y += rise;
        add_links(work, mesh);
    }
    return true;
}

void document_lay_links(document *self, const links_order *order) {
    document_plan(self, &(edit){plan_links, styles[order->kind].label, .selects = true,
                                .request = order, .request_size = sizeof *order});
}
