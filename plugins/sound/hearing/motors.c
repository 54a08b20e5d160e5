#include "motors.h"

#include "shortlist.h"

#include <formats/json_reader.h>
#include <formats/list.h>
#include <formats/plugin.h>
#include <formats/value.h>

enum { CONSTRAINTS_TRIED_IN_A_STEP = 32, CONSTRAINTS_STUDIED_IN_A_STEP = 8 };
/* Seconds before a constraint's properties are read again. Keys change a motor's all the time, but
 * a joint is seldom given one. */
#define MOTOR_MEMORY 0.08
#define JOINT_MEMORY 2.0

#define SLOWEST_TURN 0.05f   /* rad/s: a servo that holds its place is silent */
#define FASTEST_TURN 1000.0f /* rad/s: anything faster sounds the same */
#define LOUDEST_TURN 30.0f   /* rad/s: anything faster is higher, but no louder */
#define DRUM_RADIUS 0.1f     /* m: a drive along a line counts as turning a drum of this radius */
#define MOTOR_LOUDNESS \
    0.16f /* beside a hit of the driven part at 1 m/s, when it turns at 1 rad/s */
#define UNLIMITED_STRAIN 0.3f /* of a drive that has no greatest force */

/* A kind of constraint that can be driven. */
typedef struct drive_kind {
    const char *type;
    bool is_linear, is_always_driven;
} drive_kind;

static const drive_kind DRIVE_KINDS[] = {{"motor", false, true},       {"piston", true, true},
                                         {"hinge", false, false},      {"slider", true, false},
                                         {"suspension", false, false}, {"general", false, false},
                                         {"rope", true, false},        {"pulley", true, false}};

typedef struct motor_pass {
    const audition *now;
    motor_search *search;
    int studies_left;
    shortlist loudest;
    motor_cue *chosen;
} motor_pass;

/* A motor at a speed of zero is a brake, which is silent. */
static bool note_motor(const cairn_value *motor, known_drive *drive) {
    const cairn_value *limit = value_find(motor, "max_force");
    float most_force = limit ? (float)value_number(limit) : INFINITY;
    if (most_force > 0 &&
        (value_number(value_get(motor, "speed")) != 0 || value_find(motor, "position"))) {
        drive->is_driven = true;
        drive->most_force = most_force;
    }
    return motor != NULL;
}

static known_drive study(const audition *now, cairn_id id, const drive_kind *kind) {
    const cairn_heard_step *step = now->step;
    known_drive drive = {.id = id, .most_force = INFINITY};
    arena memory = {0};
    byte_buffer text = {.memory = &memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_value value;
    cairn_error error;
    if (!step->physics->inspect(step->world, CAIRN_CONSTRAINT, id, &sink, &error) ||
        !json_read(&memory, buffer_bytes(&text), &value, &error))
        value = EMPTY_RECORD;
    drive.is_driven = value_number(value_get(&value, "winch")) != 0;
    bool has_motor = note_motor(value_find(&value, "motor"), &drive) || kind->is_linear;
    FOR_EACH_VALUE (axis, &value) /* of a general joint */
        has_motor |= note_motor(value_find(axis, "motor"), &drive);
    drive.expiry = now->status.time + (has_motor ? MOTOR_MEMORY : JOINT_MEMORY);
    arena_release(&memory);
    return drive;
}

/* What was last known, if this step has read as many as it may. */
static known_drive drive_of(motor_pass *pass, cairn_id id, const drive_kind *kind) {
    if (kind->is_always_driven)
        return (known_drive){.is_driven = true, .most_force = INFINITY};
    known_drive *entry = &pass->search->drives[id % COUNT_OF(pass->search->drives)];
    if ((entry->id != id || entry->expiry < pass->now->status.time) && pass->studies_left-- > 0)
        *entry = study(pass->now, id, kind);
    return entry->id == id ? *entry : (known_drive){0};
}

static const drive_kind *kind_of(const cairn_constraint_state *state) {
    FOR_EACH_OF (kind, DRIVE_KINDS, COUNT_OF(DRIVE_KINDS))
        if (!strcmp(kind->type, state->type))
            return kind;
    return NULL;
}

/* In rad/s. A suspension's coordinate is its travel, so the spin of its parts is taken instead. */
static float turn_rate_of(const audition *now, const cairn_constraint_state *state,
                          const cairn_part_state *driven, const drive_kind *kind, float speed) {
    if (kind->is_linear)
        return fabsf(speed) / DRUM_RADIUS;
    cairn_part_state base = {0};
    now->step->physics->read_part(now->step->world, state->a, &base);
    return maximum(fabsf(speed),
                   vec3_length(vec3_sub(vec3_load(driven->spin), vec3_load(base.spin))));
}

static bool is_chosen(const motor_pass *pass, cairn_id id) {
    FOR_EACH_OF (each, pass->chosen, pass->loudest.count)
        if (each->key == id)
            return true;
    return false;
}

static void try_constraint(motor_pass *pass, cairn_id id) {
    const audition *now = pass->now;
    const cairn_physics *physics = now->step->physics;
    cairn_world *world = now->step->world;
    cairn_constraint_state state;
    cairn_part_state driven;
    const drive_kind *kind = physics->read_constraint(world, id, &state) ? kind_of(&state) : NULL;
    if (!kind || state.flags & CAIRN_CONSTRAINT_BROKEN || is_chosen(pass, id) ||
        !physics->read_part(world, state.b, &driven) || driven.flags & CAIRN_PART_ASLEEP)
        return;
    cairn_constraint_detail detail = {.size = sizeof detail};
    if (OFFERS(cairn_physics, physics, read_constraint_detail))
        physics->read_constraint_detail(world, id, &detail);
    float rate = turn_rate_of(now, &state, &driven, kind, detail.speed);
    float rank = audition_rank(now, state.at_b, driven.mass * minimum(rate, LOUDEST_TURN));
    if (!(rate > SLOWEST_TURN) || !shortlist_wants(&pass->loudest, rank))
        return;
    known_drive drive = drive_of(pass, id, kind);
    if (!drive.is_driven)
        return;
    float load = kind->is_linear ? state.force : detail.torque;
    float strain =
        isinf(drive.most_force) ? UNLIMITED_STRAIN : clamp(load / drive.most_force, 0, 1);
    pass->chosen[shortlist_add(&pass->loudest, rank)] =
        (motor_cue){.key = id,
                    .level = audition_level(now, state.at_b, rank, MOTOR_LOUDNESS * (1 + strain)),
                    .turn_rate = minimum(rate, FASTEST_TURN) * now->speed,
                    .strain = strain};
}

void hear_motors(const audition *now, motor_search *search, cue_sheet *sheet) {
    motor_pass pass = {
        now, search, CONSTRAINTS_STUDIED_IN_A_STEP, {.capacity = MOST_MOTOR_CUES}, sheet->motors};
    FOR_EACH_OF (id, search->followed, search->followed_count)
        try_constraint(&pass, *id);
    byte_buffer *roster = &search->roster;
    if (!roster->size) {
        buffer_clear(roster);
        LIST_READ(roster, cairn_id, now->step->physics->list, now->step->world, CAIRN_CONSTRAINT);
    }
    for (int tried = 0;
         tried < CONSTRAINTS_TRIED_IN_A_STEP && roster->size && pass.studies_left > 0; tried++) {
        roster->size -= sizeof(cairn_id);
        try_constraint(&pass, LIST_ITEMS(roster, cairn_id)[LIST_COUNT(roster, cairn_id)]);
    }

    search->followed_count = sheet->motor_count = (uint32_t)pass.loudest.count;
    for (size_t i = 0; i < pass.loudest.count; i++)
        search->followed[i] = sheet->motors[i].key;
}

void motor_search_release(motor_search *self) {
    buffer_release(&self->roster);
}
