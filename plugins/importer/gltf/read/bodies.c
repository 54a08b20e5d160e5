#include "gltf/read/bodies.h"

#include "gltf/read/ledger.h"
#include "gltf/read/nodes.h"
#include "gltf/read/parts.h"

#define SENSOR_SHARE 1e-6   /* of its body's mass: a trigger has none, and every part needs some */
#define LIGHTEST_PART 1e-12 /* kg, that a world takes */
/* An infinite moment that no lock can stand for is this many times the body's greatest other one.
 * Much more, and a float would lose the others beside it. */
#define STIFF_MOMENT 1e3
#define ALIGNED 1e-6 /* the sine below which two axes are one: ten times a float's rounding */

#define FOR_EACH_MEMBER(each, body) \
    for (part * (each) = (body)->members; (each); (each) = (each)->next_member)

static void set(reader *self, part *subject, const char *key, cairn_value value) {
    value_set(self->memory, &subject->record, key, value);
}

static mass_data mass_in_world(const part *subject) {
    return mass_placed(mass_of_part(&subject->record, subject->shape), subject->node->pose);
}

static mass_data mass_of_body(const node *body) {
    mass_data sum = {0};
    FOR_EACH_MEMBER(each, body)
    sum = mass_sum(sum, mass_in_world(each));
    return sum;
}

static void set_centre(reader *self, part *subject, dvec3 centre) {
    set(self, subject, "centre_of_mass",
        vector_value(self->memory, dtransform_local_point(subject->node->pose, centre)));
}

static dvec3 centre_of(reader *self, const node *body, dvec3 otherwise) {
    if (!value_find(body->motion, "centerOfMass"))
        return otherwise;
    return affine_apply(body->world,
                        get_vector(&self->file, body->motion, "centerOfMass", DVEC3_ZERO));
}

static dvec3 in_world(reader *self, const node *body, const char *key) {
    return dquat_rotate(body->pose.rotation,
                        get_vector(&self->file, body->motion, key, DVEC3_ZERO));
}

/* Mass */

/* Colliders share the mass by their volumes. Without one, a marker has it all. */
static void share_mass(reader *self, node *body) {
    double volume = 0;
    FOR_EACH_MEMBER(each, body)
    volume += each->is_sensor ? 0 : each->shape.mass;
    double given = get_amount(&self->file, body->motion, "mass", 0);
    double mass = given > 0 ? given : volume > 0 ? volume * STANDARD_DENSITY : 1;
    FOR_EACH_MEMBER(each, body) {
        each->record = RECORD_WITHOUT(self->memory, &each->record, "mass", "density",
                                      "centre_of_mass", "inertia", "inertia_rotation");
        double share = each->is_sensor ? SENSOR_SHARE : volume > 0 ? each->shape.mass / volume : 1;
        if (given > 0 || each->is_sensor || each->is_marker)
            set(self, each, "mass", VALUE_NUMBER(fmax(share * mass, LIGHTEST_PART)));
    }
}

/* Locks hold the world's axes. They stand for infinite moments if at most one axis is left to turn
 * about, that is one of the world's, and the body has no other spin. */
static bool lock_turning(reader *self, const node *body, dvec3 moments, dquat axes,
                         cairn_value *locks) {
    dvec3 unlocked = DVEC3_ZERO;
    for (int axis = 0; axis < 3; axis++)
        unlocked = dvec3_add_scaled(unlocked, dvec3_axis(axis), dvec3_at(moments, axis) > 0);
    if (dvec3_dot(unlocked, unlocked) > 1)
        return false;
    unlocked = dquat_rotate(axes, unlocked);
    dvec3 nearest = dvec3_axis(dvec3_longest_axis(unlocked));
    dvec3 spin = in_world(self, body, "angularVelocity");
    if (dvec3_length(dvec3_reject(unlocked, nearest)) > ALIGNED ||
        dvec3_length(dvec3_reject(spin, unlocked)) > ALIGNED * dvec3_length(spin))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(dvec3_at(unlocked, axis)) < 0.5)
            value_set(self->memory, locks, axis_keys[FIRST_ANGULAR_AXIS + axis],
                      VALUE_BOOLEAN(true));
    return true;
}

/* Every part is centred on the body's centre, so their inertias simply add up. */
static void give_inertia(reader *self, node *body, mass_data whole, dvec3 moments,
                         cairn_value *locks) {
    dquat axes = dquat_multiply(body->pose.rotation,
                                get_rotation(&self->file, body->motion, "inertiaOrientation"));
    double greatest = fmax(moments.x, fmax(moments.y, moments.z));
    double infinite = greatest > 0 ? greatest : whole.mass;
    if (moments.x * moments.y * moments.z == 0 && !lock_turning(self, body, moments, axes, locks)) {
        losses_add(&self->file.lost, label_of_node(self, body),
                   "an infinite moment of inertia is only a large one");
        infinite *= STIFF_MOMENT;
    }
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(&moments, axis) += dvec3_at(moments, axis) == 0 ? infinite : 0;
    FOR_EACH_MEMBER(each, body) {
        double share = mass_in_world(each).mass / whole.mass;
        dquat own = dquat_multiply(dquat_conjugate(each->node->pose.rotation), axes);
        set_centre(self, each, whole.centre);
        set(self, each, "inertia", vector_value(self->memory, dvec3_scale(moments, share)));
        set(self, each, "inertia_rotation", rotation_value(self->memory, own));
    }
}

/* Cairn writes a world's gravity into each body's factor. Where the world gets that gravity back,
 * this is what it accounts for. */
static double restored_gravity(const reader *self) {
    double pull = -vector_of(value_get(value_get(self->own, "settings"), "gravity")).y;
    return pull != 0 && !self->destination ? pull / STANDARD_GRAVITY : 1;
}

static void weigh(reader *self, node *body) {
    document *file = &self->file;
    share_mass(self, body);
    mass_data whole = mass_of_body(body);
    dvec3 own_centre = whole.centre;
    whole.centre = centre_of(self, body, own_centre);
    cairn_value locks = EMPTY_RECORD;
    if (value_find(body->motion, "inertiaDiagonal")) {
        dvec3 moments = get_vector(file, body->motion, "inertiaDiagonal", DVEC3_ONE);
        if (fmin(moments.x, fmin(moments.y, moments.z)) < 0)
            refuse(file, value_get(body->motion, "inertiaDiagonal"), "it must not be negative");
        give_inertia(self, body, whole, dvec3_scale(moments, self->scale * self->scale), &locks);
    } else if (body->members->is_marker) {
        give_inertia(self, body, whole, dvec3_scale(DVEC3_ONE, whole.mass / 6), /* a 1 m cube's */
                     &locks);
    } else if (value_find(body->motion, "centerOfMass")) {
        /* Moving every part's centre alike keeps the inertia about the whole's. */
        dvec3 shift = dvec3_sub(whole.centre, own_centre);
        FOR_EACH_MEMBER(each, body)
        set_centre(self, each, dvec3_add(mass_in_world(each).centre, shift));
    }
    if (number_or(body->motion, "mass", 1) == 0) {
        for (int axis = 0; axis < 3; axis++)
            value_set(self->memory, &locks, axis_keys[axis], VALUE_BOOLEAN(true));
        if (dvec3_length(in_world(self, body, "linearVelocity")) > 0)
            losses_add(&file->lost, label_of_node(self, body),
                       "an infinite mass that can be turned stays where it is");
    }
    double gravity = get_number(file, body->motion, "gravityFactor", 1) / restored_gravity(self);
    FOR_EACH_MEMBER(each, body) {
        set(self, each, "gravity_scale", VALUE_NUMBER(gravity));
        if (locks.count)
            set(self, each, "locks", locks);
    }
}

/* Motion */

/* The centre of a kinematic body is only what it turns about. */
static void centre_kinematic(reader *self, node *body) {
    mass_data solids = {.centre = body->pose.position};
    FOR_EACH_MEMBER(each, body)
    if (each->shape.mass > 0 && !each->is_sensor)
        solids = mass_sum(solids, mass_placed(each->shape, each->node->pose));
    FOR_EACH_MEMBER(each, body)
    set_centre(self, each, centre_of(self, body, solids.centre));
}

static void read_motion(reader *self, node *body) {
    bool is_sealed = true;
    FOR_EACH_MEMBER(each, body)
    is_sealed &= each->is_sealed;
    bool is_kinematic =
        get_flag(&self->file, body->motion, "isKinematic", false) || body_is_kinematic(body);
    dvec3 velocity = dvec3_scale(in_world(self, body, "linearVelocity"), self->scale);
    dvec3 spin = in_world(self, body, "angularVelocity");
    if (!is_sealed && !is_kinematic)
        weigh(self, body);
    else if (!is_sealed && dvec3_length(spin) > 0)
        centre_kinematic(self, body);
    mass_data whole = is_kinematic ? mass_in_world(body->members) : mass_of_body(body);
    body->mass = is_kinematic ? (mass_data){0} : whole;
    FOR_EACH_MEMBER(each, body) {
        dvec3 lever = dvec3_sub(mass_in_world(each).centre, whole.centre);
        set(self, each, "velocity",
            vector_value(self->memory, dvec3_add(velocity, dvec3_cross(spin, lever))));
        set(self, each, "spin", vector_value(self->memory, spin));
        if (is_kinematic && !each->is_sealed)
            set(self, each, "motion", VALUE_TEXT("kinematic"));
    }
}

/* Membership */

static void gather_members(reader *self) {
    for (part *each = self->parts; each; each = each->next) {
        node *body = each->node->body;
        if (!body)
            continue;
        *(body->members ? &body->last_member->next_member : &body->members) = each;
        body->last_member = each;
    }
}

/* A body with no collider still has mass, and may carry joints, triggers and looks. */
static void ensure_mass(reader *self, node *body) {
    FOR_EACH_MEMBER(each, body)
    if (!each->is_sensor || each->is_sealed)
        return;
    part *marker = parts_add_marker(self, body);
    if (marker) {
        marker->next_member = body->members;
        body->members = marker;
    }
}

static part *root_of(part *subject) {
    for (; subject->tied_to; subject = subject->tied_to)
        if (subject->tied_to->tied_to)
            subject->tied_to = subject->tied_to->tied_to;
    return subject;
}

/* False if they were tied already. */
static bool tie(part *a, part *b) {
    a = root_of(a), b = root_of(b);
    if (a != b)
        b->tied_to = a;
    return a != b;
}

/* Those that Cairn wrote keep their names and ids, while their parts are still one body. */
static void restore_attachments(reader *self) {
    const cairn_value *attachments =
        get_list(&self->file, self->own, "attachments", CAIRN_VALUE_RECORD);
    FOR_EACH_VALUE (kept, attachments) {
        part *a = parts_find_kept(self, value_get(kept, "a"));
        part *b = parts_find_kept(self, value_get(kept, "b"));
        if (!b || (!a && value_find(kept, "a")) || b->node->body != (a ? a->node->body : NULL))
            continue;
        cairn_value record = *kept;
        value_set(self->memory, &record, "b", VALUE_INTEGER(b->id));
        if (a) {
            value_set(self->memory, &record, "a", VALUE_INTEGER(a->id));
            tie(a, b);
        }
        ledger_add(self, CAIRN_SUBJECT_CONSTRAINT, record);
    }
}

static void attach_members(reader *self, node *body) {
    FOR_EACH_MEMBER(each, body)
    if (tie(body->members, each))
        ledger_add(self, CAIRN_SUBJECT_CONSTRAINT,
                   RECORD_OF(self->memory, {"type", VALUE_TEXT("attach")},
                             {"a", VALUE_INTEGER(body->members->id)},
                             {"b", VALUE_INTEGER(each->id)}));
}

void bodies_read(reader *self) {
    gather_members(self);
    restore_attachments(self);
    FOR_EACH_NODE(each, self) {
        if (each->motion)
            ensure_mass(self, each);
        each->carrier = each->motion       ? each->members
                        : each->first_part ? each->first_part
                        : each->parent     ? each->parent->carrier
                                           : NULL;
        if (!each->motion || !each->members)
            continue;
        if (!each->first_part && !value_get(&each->members->record, "name"))
            ledger_name(self, CAIRN_SUBJECT_PART, get_text(&self->file, each->json, "name", NULL),
                        &each->members->record);
        read_motion(self, each);
        attach_members(self, each);
    }
}
