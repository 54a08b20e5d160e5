/* A glTF joint is any set of limits and drives. They are gathered by axis, and then become the
 * plainest of Cairn's constraints that says the same. */
#include "gltf/read/joints.h"

#include "gltf/read/kept.h"
#include "gltf/read/ledger.h"
#include "gltf/read/nodes.h"
#include "gltf/read/parts.h"

#define MOST_RULES 64             /* limits, or drives, of one joint */
#define MOST_CONSTRAINTS 2000000u /* each pair of parts that must not collide takes one */
#define FARTHEST_LIMIT 1e9        /* m or rad, that a world takes: a further one is none */
#define STIFFEST 1e18             /* likewise, of a stiffness, a damping or a force */

typedef struct axis {
    double low, high;
    /* Springs side by side add up, and so do these products with their targets. */
    double stiffness, damping, stiffness_by_position, damping_by_speed, max_force;
} axis;

typedef struct joint {
    reader *self;
    node *ends[2];
    part *parts[2];       /* the first is NULL for the world */
    dtransform frames[2]; /* within those */
    bool collides;
    const char *name; /* until a constraint has taken it */
    axis axes[AXIS_COUNT];
    int cone_axis; /* negative if there is no cone */
    double cone;
    bool has_constraint;
} joint;

static void note(const joint *work, const char *cause) {
    losses_add(&work->self->file.lost, label_of_node(work->self, work->ends[0]), "%s", cause);
}

static bool is_sprung(const axis *subject) {
    return subject->stiffness > 0 || subject->damping > 0;
}

static bool is_locked(const axis *subject) {
    return subject->low == 0 && subject->high == 0;
}

static bool is_limited(const axis *subject) {
    return subject->low > -FARTHEST_LIMIT || subject->high < FARTHEST_LIMIT;
}

/* Constraints */

/* `leading` is the axis of the frames that becomes their x. */
static void add_constraint(joint *work, const char *type, int leading, cairn_value members) {
    static const dquat x_to[3] = {{0, 0, 0, 1}, {.5, .5, .5, .5}, {-.5, -.5, -.5, .5}};
    arena *memory = work->self->memory;
    value_set(memory, &members, "type", VALUE_TEXT(type));
    value_set(memory, &members, "collide", VALUE_BOOLEAN(work->collides));
    for (int end = 0; end < 2; end++) {
        dtransform frame = work->frames[end];
        cairn_value place = RECORD_OF(memory, {"position", vector_value(memory, frame.position)});
        if (leading >= 0)
            value_set(memory, &place, "rotation",
                      rotation_value(memory, dquat_multiply(frame.rotation, x_to[leading])));
        value_set(memory, &members, end ? "frame_b" : "frame_a", place);
        if (work->parts[end])
            value_set(memory, &members, end ? "b" : "a", VALUE_INTEGER(work->parts[end]->id));
    }
    if (work->name)
        value_set(memory, &members, "name", VALUE_TEXT(work->name));
    work->name = NULL;
    work->has_constraint = true;
    ledger_add(work->self, CAIRN_SUBJECT_CONSTRAINT, members);
}

static void set_limits(arena *memory, cairn_value *record, const char *key, const axis *from) {
    if (is_limited(from))
        value_set(memory, record, key,
                  LIST_OF(memory,
                          from->low > -FARTHEST_LIMIT ? VALUE_NUMBER(from->low) : VALUE_NULL,
                          from->high < FARTHEST_LIMIT ? VALUE_NUMBER(from->high) : VALUE_NULL));
}

static cairn_value spring_of(arena *memory, const axis *from) {
    double position = from->stiffness > 0 ? from->stiffness_by_position / from->stiffness : 0;
    double speed = from->damping > 0 ? from->damping_by_speed / from->damping : 0;
    return RECORD_OF(
        memory, {"stiffness", VALUE_NUMBER(fmin(from->stiffness, STIFFEST))},
        {"damping", VALUE_NUMBER(fmin(from->damping, STIFFEST))},
        {"position", VALUE_NUMBER(position)}, {"speed", VALUE_NUMBER(speed)},
        {"max_force", from->max_force < STIFFEST ? VALUE_NUMBER(from->max_force) : VALUE_NULL});
}

static void add_general(joint *work) {
    arena *memory = work->self->memory;
    cairn_value members = EMPTY_RECORD;
    bool holds = false;
    for (int i = 0; i < AXIS_COUNT; i++) {
        axis *each = &work->axes[i];
        if (work->cone_axis >= 0 && i >= FIRST_ANGULAR_AXIS &&
            i != FIRST_ANGULAR_AXIS + work->cone_axis) {
            note(work, "a round limit becomes a square one");
            each->low = fmax(each->low, -work->cone);
            each->high = fmax(each->low, fmin(each->high, work->cone));
        }
        holds |= is_limited(each) || is_sprung(each);
        if (is_locked(each))
            continue;
        cairn_value free_axis = EMPTY_RECORD;
        set_limits(memory, &free_axis, "limits", each);
        if (is_sprung(each))
            value_set(memory, &free_axis, "spring", spring_of(memory, each));
        value_set(memory, &members, axis_keys[i], free_axis);
    }
    if (holds)
        add_constraint(work, "general", 0, members);
}

static void add_plainest(joint *work) {
    arena *memory = work->self->memory;
    int free_count = 0, last_free = 0;
    bool has_springs = false, is_pinned = true, turns_freely = true;
    for (int i = 0; i < AXIS_COUNT; i++) {
        const axis *each = &work->axes[i];
        if (i < FIRST_ANGULAR_AXIS)
            is_pinned &= is_locked(each);
        else if (i != FIRST_ANGULAR_AXIS + work->cone_axis)
            turns_freely &= !is_limited(each);
        if (is_locked(each))
            continue;
        has_springs |= is_sprung(each);
        free_count++;
        last_free = i;
    }
    cairn_value members = EMPTY_RECORD;
    if (!has_springs && free_count == 1 && work->cone_axis < 0) {
        set_limits(memory, &members, "limits", &work->axes[last_free]);
        add_constraint(work, is_pinned ? "hinge" : "slider", last_free % 3, members);
    } else if (!has_springs && is_pinned && turns_freely) {
        if (work->cone_axis >= 0) {
            value_set(memory, &members, "cone", VALUE_NUMBER(work->cone));
            set_limits(memory, &members, "twist",
                       &work->axes[FIRST_ANGULAR_AXIS + work->cone_axis]);
        }
        add_constraint(work, "ball", work->cone_axis < 0 ? 0 : work->cone_axis, members);
    } else {
        add_general(work);
    }
}

/* Limits */

typedef struct limit {
    double low, high, stiffness, damping;
    bool is_soft;
} limit;

static void add_spring(axis *to, double stiffness, double damping, double position, double speed,
                       double max_force) {
    to->stiffness += stiffness;
    to->damping += damping;
    to->stiffness_by_position += stiffness * position;
    to->damping_by_speed += damping * speed;
    to->max_force += max_force;
}

static void limit_axis(joint *work, axis *subject, limit by) {
    if (by.is_soft && by.low == by.high) {
        add_spring(subject, by.stiffness, by.damping, by.low, 0, INFINITY);
        return;
    }
    if (by.is_soft)
        note(work, "a soft limit with a range becomes a hard one");
    subject->low = fmax(subject->low, by.low);
    subject->high = fmin(subject->high, by.high);
    if (subject->low > subject->high) {
        note(work, "limits that leave no room hold their axis at the middle");
        subject->low = subject->high = (subject->low + subject->high) / 2;
    }
}

static void limit_distance(joint *work, limit by) {
    arena *memory = work->self->memory;
    bool pushes = by.low == by.high;
    cairn_value members = RECORD_OF(memory, {"length", VALUE_NUMBER(by.high)});
    if (by.is_soft)
        value_merge(memory, &members,
                    RECORD_OF(memory, {"stiffness", VALUE_NUMBER(fmin(by.stiffness, STIFFEST))},
                              {"damping", VALUE_NUMBER(fmin(by.damping, STIFFEST))}));
    add_constraint(work, by.is_soft ? (pushes ? "spring" : "bungee") : (pushes ? "rod" : "rope"),
                   -1, members);
}

/* Over two or three axes, a limit is on a distance or an angle, which has no sign. */
static void limit_several(joint *work, int first, unsigned chosen, limit by) {
    bool is_distance = first == 0 && chosen == 7;
    if (by.low > 0 && !(is_distance && by.low == by.high))
        note(work, "the least distance or angle of a limit over several axes is left out");
    if (by.high >= (first ? PI : FARTHEST_LIMIT))
        return;
    if (by.high > 0 && is_distance) {
        limit_distance(work, by);
    } else if (by.high > 0 && first && chosen != 7 && work->cone_axis < 0) {
        if (by.is_soft)
            note(work, "a soft limit with a range becomes a hard one");
        work->cone_axis = chosen == 6 ? 0 : chosen == 5 ? 1 : 2;
        work->cone = by.high;
    } else {
        if (by.high > 0)
            note(work, "a round limit becomes a square one");
        by.high = fmax(by.high, 0);
        by.low = -by.high;
        for (int i = 0; i < 3; i++)
            if (chosen >> i & 1)
                limit_axis(work, &work->axes[first + i], by);
    }
}

static void read_limit(joint *work, const cairn_value *json, const char *key, int first) {
    document *file = &work->self->file;
    const cairn_value *listed = get_list(file, json, key, CAIRN_VALUE_NUMBER);
    unsigned chosen = 0;
    if (value_count(listed) > 3)
        refuse(file, listed, "there are only three axes");
    FOR_EACH_VALUE (index, listed) {
        double number = value_number(index);
        if (number == 0 || number == 1 || number == 2)
            chosen |= 1u << (int)number;
        else
            refuse(file, index, "an axis is 0, 1 or 2");
    }
    double unit = first ? 1 : work->self->scale;
    limit by = {get_number(file, json, "min", -INFINITY) * unit,
                get_number(file, json, "max", INFINITY) * unit,
                get_amount(file, json, "stiffness", 0), get_amount(file, json, "damping", 0),
                value_find(json, "stiffness")};
    if (chosen & (chosen - 1))
        limit_several(work, first, chosen, by);
    else if (chosen)
        limit_axis(work, &work->axes[first + (int)chosen / 2], by);
}

/* Drives */

/* Of the two bodies against each other, along the axis or about it, as they stand. */
static double effective_mass(const joint *work, int index) {
    dtransform frame = work->ends[0]->pose;
    double inverse = 0;
    for (int end = 0; end < 2; end++) {
        const node *body = work->ends[end]->body;
        if (body && body->mass.mass > 0)
            inverse += 1 / (index < FIRST_ANGULAR_AXIS
                                ? body->mass.mass
                                : mass_moment_about(body->mass, work->ends[end]->pose.position,
                                                    dtransform_axis(frame, index % 3)));
    }
    return inverse > 0 ? 1 / inverse : 0;
}

static bool read_choice(document *file, const cairn_value *drive, const char *key, const char *no,
                        const char *yes) {
    const char *given = require(file, drive, key) ? get_text(file, drive, key, no) : no;
    if (strcmp(given, no) != 0 && strcmp(given, yes) != 0)
        refuse(file, value_get(drive, key), "it must be %s or %s", no, yes);
    return !strcmp(given, yes);
}

static void read_drive(joint *work, const cairn_value *drive) {
    document *file = &work->self->file;
    bool turns = read_choice(file, drive, "type", "linear", "angular");
    uint32_t number = require(file, drive, "axis") ? get_whole(file, drive, "axis", 0) : 0;
    if (number > 2) {
        refuse(file, value_get(drive, "axis"), "an axis is 0, 1 or 2");
        return;
    }
    int index = (turns ? FIRST_ANGULAR_AXIS : 0) + (int)number;
    double gain =
        read_choice(file, drive, "mode", "force", "acceleration") ? effective_mass(work, index) : 1;
    double unit = turns ? 1 : work->self->scale;
    double max_force = get_amount(file, drive, "maxForce", INFINITY);
    axis *driven = &work->axes[index];
    if (is_sprung(driven) && (isfinite(max_force) || isfinite(driven->max_force)))
        note(work, "drives on one axis share the sum of their greatest forces");
    add_spring(driven, gain * get_amount(file, drive, "stiffness", 0),
               gain * get_amount(file, drive, "damping", 0),
               unit * get_number(file, drive, "positionTarget", 0),
               unit * get_number(file, drive, "velocityTarget", 0), max_force);
}

/* The whole joint */

/* An axis that is held at a distance is locked, once the first frame has been moved there. */
static void absorb_offsets(joint *work) {
    dvec3 offset = DVEC3_ZERO;
    for (int i = 0; i < FIRST_ANGULAR_AXIS; i++) {
        axis *each = &work->axes[i];
        if (each->low == each->high) {
            *dvec3_element(&offset, i) = each->low;
            each->low = each->high = 0;
        }
    }
    work->frames[0].position = dtransform_point(work->frames[0], offset);
}

/* The parts that stand for one end's body: all of its members, or those of one static node. */
static const part *next_of_end(const node *end, const part *current) {
    if (end->body)
        return current ? current->next_member : end->body->members;
    const part *next = current ? current->next : end->carrier;
    return next && next->node == end->carrier->node ? next : NULL;
}

/* glTF keeps two bodies from colliding, and Cairn two parts. */
static void keep_apart(joint *work) {
    reader *self = work->self;
    for (const part *a = NULL; (a = next_of_end(work->ends[0], a));)
        for (const part *b = NULL; is_good(self) && (b = next_of_end(work->ends[1], b));) {
            if (a->is_marker || b->is_marker ||
                (work->has_constraint && a == work->parts[0] && b == work->parts[1]))
                continue;
            ledger_add(self, CAIRN_SUBJECT_CONSTRAINT,
                       RECORD_OF(self->memory, {"type", VALUE_TEXT("no_collide")},
                                 {"a", VALUE_INTEGER(a->id)}, {"b", VALUE_INTEGER(b->id)}));
            if (self->constraints.count > MOST_CONSTRAINTS)
                refuse(&self->file, work->ends[0]->json, "the constraints are past the limit of %u",
                       MOST_CONSTRAINTS);
        }
}

/* Only a constraint's first end can be the world, and its axes are those of that end. */
static bool find_parts(joint *work) {
    for (int end = 0; end < 2; end++) {
        node *at = work->ends[end];
        part *carrier = at->carrier || !end ? at->carrier : parts_add_marker(work->self, at);
        work->parts[end] = carrier;
        work->frames[end] = carrier ? dtransform_relative(carrier->node->pose, at->pose) : at->pose;
    }
    return work->parts[1];
}

static const cairn_value *get_rules(document *file, const cairn_value *description,
                                    const char *key) {
    const cairn_value *rules = get_list(file, description, key, CAIRN_VALUE_RECORD);
    if (value_count(rules) <= MOST_RULES)
        return rules;
    refuse(file, rules, "they are past the limit of %d for one joint", MOST_RULES);
    return NULL;
}

static void read_joint(reader *self, node *owner, const cairn_value *json) {
    document *file = &self->file;
    const cairn_value *description = get_item(file, json, "joint", PHYSICS_JOINTS);
    joint work = {self,
                  {owner, get_node(self, json, "connectedNode")},
                  .collides = get_flag(file, json, "enableCollision", false),
                  .name = get_text(file, owner->json, "name", NULL),
                  .cone_axis = -1};
    if (!require(file, json, "joint") || !require(file, json, "connectedNode") || !work.ends[1])
        return;
    owner->is_joint_end = work.ends[1]->is_joint_end = true;
    if (kept_restore_joint(self, owner, work.ends[1], description, work.collides))
        return;
    if (owner->body == work.ends[1]->body) {
        note(&work, "a joint whose ends cannot move apart is left out");
        return;
    }
    if (!find_parts(&work))
        return;
    for (int i = 0; i < AXIS_COUNT; i++)
        work.axes[i] = (axis){.low = -INFINITY, .high = INFINITY};
    const cairn_value *limits = get_rules(file, description, "limits");
    FOR_EACH_VALUE (each, limits) {
        read_limit(&work, each, "linearAxes", 0);
        read_limit(&work, each, "angularAxes", FIRST_ANGULAR_AXIS);
    }
    const cairn_value *drives = get_rules(file, description, "drives");
    FOR_EACH_VALUE (each, drives)
        read_drive(&work, each);
    absorb_offsets(&work);
    add_plainest(&work);
    if (!work.collides)
        keep_apart(&work);
}

void joints_read(reader *self) {
    FOR_EACH_NODE(each, self) {
        const cairn_value *json = get_record(&self->file, each->physics, "joint");
        if (json)
            read_joint(self, each, json);
    }
}
