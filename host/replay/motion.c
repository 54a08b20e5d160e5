#include "replay/motion.h"

#include "formats/list.h"
#include "formats/plugin.h"
#include "replay/cells.h"

/* What is kept is a whole number of these. A place is then within 0.03 mm and a rotation within
 * 0.004 degrees, which no picture shows. Speeds serve particles, sound and taking over. */
static const double PLACE_UNIT = 0x1p-14;    /* m, and also rad for a joint's coordinate */
static const double ROTATION_UNIT = 0x1p-15; /* of a quaternion's or an axis's component */
static const double SPEED_UNIT = 0x1p-8;     /* m/s and rad/s */
static const double GREATEST_TIME = 1e18, LEAST_RATE = 1, GREATEST_RATE = 1e5;

enum { WORLD_STEP, WORLD_TIME, WORLD_RATE, WORLD_NEXT_ID, WORLD_HASH, WORLD_COLUMNS };
enum {
    PART_POSITION,
    PART_ROTATION = PART_POSITION + 3,
    PART_VELOCITY = PART_ROTATION + 4,
    PART_SPIN = PART_VELOCITY + 3,
    PART_MASS = PART_SPIN + 3,
    PART_FLAGS,
    PART_COLUMNS
};
enum {
    JOINT_COORDINATE,
    JOINT_AT_A,
    JOINT_AT_B = JOINT_AT_A + 3,
    JOINT_AXIS = JOINT_AT_B + 3,
    JOINT_LENGTH = JOINT_AXIS + 3,
    JOINT_FORCE,
    JOINT_TORQUE,
    JOINT_SPEED,
    JOINT_FLAGS,
    JOINT_A,
    JOINT_B,
    JOINT_TYPE,
    JOINT_COLUMNS = JOINT_TYPE + 2
};
_Static_assert((int)JOINT_COLUMNS <= (int)TABLE_MOST_COLUMNS, "a row holds every column");

static const table_layout WORLD_LAYOUT = {WORLD_COLUMNS, WORLD_RATE};
static const table_layout PART_LAYOUT = {PART_COLUMNS, PART_VELOCITY};
static const table_layout JOINT_LAYOUT = {JOINT_COLUMNS, JOINT_AT_A};

/* States */

static void read_details(world_state *state, const cairn_physics *physics, cairn_world *world) {
    buffer_clear(&state->details);
    FOR_EACH_IN (cairn_constraint_state, joint, &state->constraints) {
        cairn_constraint_detail detail = {.size = sizeof detail};
        if (OFFERS(cairn_physics, physics, read_constraint_detail))
            physics->read_constraint_detail(world, joint->id, &detail);
        LIST_ADD(&state->details, detail);
    }
}

bool world_state_read(world_state *state, const cairn_physics *physics, cairn_world *world) {
    cairn_world_status status = physics_status(physics, world);
    state->step = status.step;
    state->hash = physics->hash(world);
    state->time = status.time;
    state->rate = status.rate;
    state->next_id = status.next_id;
    buffer_clear(&state->parts);
    buffer_clear(&state->constraints);
    LIST_READ(&state->parts, cairn_part_state, physics->read_parts, world, CAIRN_PART_ANY_MOTION);
    LIST_READ(&state->constraints, cairn_constraint_state, physics->read_constraints, world);
    read_details(state, physics, world);
    strikes_read(&state->strikes, physics, world);
    return !state->parts.failed && !state->constraints.failed && !state->details.failed;
}

void world_state_release(world_state *state) {
    buffer_release(&state->parts);
    buffer_release(&state->constraints);
    buffer_release(&state->details);
}

const cairn_constraint_detail *world_state_detail(const world_state *state,
                                                  const cairn_constraint_state *joint) {
    return LIST_ITEMS(&state->details, cairn_constraint_detail) +
           (joint - LIST_ITEMS(&state->constraints, cairn_constraint_state));
}

const cairn_part_state *world_state_part(const world_state *state, cairn_id id) {
    return find_id(state->parts.data, LIST_COUNT(&state->parts, cairn_part_state),
                   sizeof(cairn_part_state), id);
}

const cairn_constraint_state *world_state_constraint(const world_state *state, cairn_id id) {
    return find_id(state->constraints.data, LIST_COUNT(&state->constraints, cairn_constraint_state),
                   sizeof(cairn_constraint_state), id);
}

/* A joint's places are kept in its parts' frames, where they seldom change. */
static dtransform frame_of(const world_state *state, cairn_id id) {
    const cairn_part_state *part = world_state_part(state, id);
    return part ? (dtransform){dvec3_load(part->position), dquat_load_floats(part->rotation)}
                : DTRANSFORM_IDENTITY;
}

/* Rows */

/* A static part keeps every bit of its pose, since it costs nothing after its first frame. A
 * rounded rotation would lift the far end of a large ground by centimetres. */
static table_row pack_part(const cairn_part_state *part) {
    table_row row = {.id = part->id};
    bool is_exact = part->flags & CAIRN_PART_STATIC;
    for (int axis = 0; axis < 3; axis++)
        row.cells[PART_POSITION + axis] = is_exact ? pack_double(part->position[axis])
                                                   : pack_count(part->position[axis], PLACE_UNIT);
    for (int axis = 0; axis < 4; axis++)
        row.cells[PART_ROTATION + axis] = is_exact
                                              ? pack_float(part->rotation[axis])
                                              : pack_count(part->rotation[axis], ROTATION_UNIT);
    pack_vector(row.cells + PART_VELOCITY, dvec3_load_floats(part->velocity), SPEED_UNIT);
    pack_vector(row.cells + PART_SPIN, dvec3_load_floats(part->spin), SPEED_UNIT);
    row.cells[PART_MASS] = pack_float(part->mass);
    row.cells[PART_FLAGS] = part->flags;
    return row;
}

static bool unpack_rotation(const uint64_t *cells, bool is_exact, float rotation[4]) {
    const double greatest_error = 1e-3; /* in the length; many times what rounding leaves */
    double parts[4], square = 0;
    for (int axis = 0; axis < 4; axis++) {
        parts[axis] =
            is_exact ? unpack_float(cells[axis]) : unpack_count(cells[axis], ROTATION_UNIT);
        square += parts[axis] * parts[axis];
    }
    double length = sqrt(square);
    if (!(fabs(length - 1) < greatest_error))
        return false;
    for (int axis = 0; axis < 4; axis++)
        rotation[axis] = (float)(is_exact ? parts[axis] : parts[axis] / length);
    return true;
}

static bool unpack_part(const table_row *row, cairn_part_state *part) {
    const uint64_t *cells = row->cells;
    *part = (cairn_part_state){.id = row->id,
                               .mass = unpack_float(cells[PART_MASS]),
                               .flags = (uint32_t)cells[PART_FLAGS]};
    bool is_exact = part->flags & CAIRN_PART_STATIC;
    bool is_sound = __builtin_popcount(part->flags & CAIRN_PART_ANY_MOTION) == 1 &&
                    isfinite(part->mass) &&
                    unpack_rotation(cells + PART_ROTATION, is_exact, part->rotation);
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = cells[PART_POSITION + axis];
        part->position[axis] = is_exact ? unpack_double(cell) : unpack_count(cell, PLACE_UNIT);
        is_sound &= fabs(part->position[axis]) <= GREATEST_COUNT * PLACE_UNIT;
    }
    store_floats(part->velocity, unpack_vector(cells + PART_VELOCITY, SPEED_UNIT));
    store_floats(part->spin, unpack_vector(cells + PART_SPIN, SPEED_UNIT));
    return is_sound;
}

static table_row pack_joint(const world_state *state, const cairn_constraint_state *joint) {
    table_row row = {.id = joint->id};
    uint64_t *cells = row.cells;
    dtransform a = frame_of(state, joint->a), b = frame_of(state, joint->b);
    cells[JOINT_COORDINATE] = pack_count(joint->coordinate, PLACE_UNIT);
    pack_vector(cells + JOINT_AT_A, dtransform_local_point(a, dvec3_load(joint->at_a)), PLACE_UNIT);
    pack_vector(cells + JOINT_AT_B, dtransform_local_point(b, dvec3_load(joint->at_b)), PLACE_UNIT);
    pack_vector(cells + JOINT_AXIS, dquat_unrotate(a.rotation, dvec3_load_floats(joint->axis)),
                ROTATION_UNIT);
    cells[JOINT_LENGTH] = pack_float(joint->length);
    cells[JOINT_FORCE] = pack_load(joint->force);
    cells[JOINT_TORQUE] = pack_load(world_state_detail(state, joint)->torque);
    cells[JOINT_SPEED] = pack_count(world_state_detail(state, joint)->speed, SPEED_UNIT);
    cells[JOINT_FLAGS] = joint->flags;
    cells[JOINT_A] = joint->a;
    cells[JOINT_B] = joint->b;
    for (size_t at = 0; at < sizeof joint->type && joint->type[at]; at++)
        cells[JOINT_TYPE + at / 8] |= (uint64_t)(uint8_t)joint->type[at] << 8 * (at % 8);
    return row;
}

static bool unpack_joint(const world_state *state, const table_row *row,
                         cairn_constraint_state *joint, cairn_constraint_detail *detail) {
    const uint64_t *cells = row->cells;
    *detail = (cairn_constraint_detail){sizeof *detail,
                                        (float)unpack_count(cells[JOINT_SPEED], SPEED_UNIT),
                                        unpack_load(cells[JOINT_TORQUE])};
    *joint =
        (cairn_constraint_state){.id = row->id,
                                 .a = cells[JOINT_A],
                                 .b = cells[JOINT_B],
                                 .coordinate = unpack_count(cells[JOINT_COORDINATE], PLACE_UNIT),
                                 .length = unpack_float(cells[JOINT_LENGTH]),
                                 .force = unpack_load(cells[JOINT_FORCE]),
                                 .flags = (uint32_t)cells[JOINT_FLAGS]};
    dtransform a = frame_of(state, joint->a), b = frame_of(state, joint->b);
    dvec3_store(joint->at_a, dtransform_point(a, unpack_vector(cells + JOINT_AT_A, PLACE_UNIT)));
    dvec3_store(joint->at_b, dtransform_point(b, unpack_vector(cells + JOINT_AT_B, PLACE_UNIT)));
    store_floats(joint->axis,
                 dquat_rotate(a.rotation, unpack_vector(cells + JOINT_AXIS, ROTATION_UNIT)));
    bool is_sound = isfinite(joint->length) && isfinite(joint->force) && isfinite(detail->torque);
    for (size_t at = 0; at + 1 < sizeof joint->type; at++) {
        uint8_t letter = (uint8_t)(cells[JOINT_TYPE + at / 8] >> 8 * (at % 8));
        joint->type[at] = (char)letter;
        is_sound &= !letter || (letter > ' ' && letter <= '~');
    }
    return is_sound;
}

/* Frames */

void motion_clear(motion *self) {
    table_clear(&self->world);
    table_clear(&self->parts);
    table_clear(&self->constraints);
}

void motion_release(motion *self) {
    table_release(&self->world);
    table_release(&self->parts);
    table_release(&self->constraints);
    buffer_release(&self->rows);
}

static bool encode_rows(motion *self, table *target, table_layout layout, byte_buffer *frames) {
    bool done =
        !self->rows.failed && table_encode(target, layout, LIST_ITEMS(&self->rows, table_row),
                                           LIST_COUNT(&self->rows, table_row), frames);
    buffer_clear(&self->rows);
    return done;
}

bool motion_encode(motion *self, const world_state *state, byte_buffer *frames) {
    table_row row = {1,
                     {[WORLD_STEP] = state->step,
                      [WORLD_TIME] = pack_double(state->time),
                      [WORLD_RATE] = pack_double(state->rate),
                      [WORLD_NEXT_ID] = state->next_id,
                      [WORLD_HASH] = state->hash}};
    if (!table_encode(&self->world, WORLD_LAYOUT, &row, 1, frames))
        return false;
    FOR_EACH_IN (cairn_part_state, part, &state->parts) {
        row = pack_part(part);
        LIST_ADD(&self->rows, row);
    }
    if (!encode_rows(self, &self->parts, PART_LAYOUT, frames))
        return false;
    FOR_EACH_IN (cairn_constraint_state, joint, &state->constraints) {
        row = pack_joint(state, joint);
        LIST_ADD(&self->rows, row);
    }
    if (!encode_rows(self, &self->constraints, JOINT_LAYOUT, frames))
        return false;
    strikes_encode(&state->strikes, frames);
    return !frames->failed;
}

bool motion_decode(motion *self, size_t most_rows, byte_reader *frames) {
    return table_decode(&self->world, WORLD_LAYOUT, 1, frames) && self->world.rows.size &&
           table_decode(&self->parts, PART_LAYOUT, most_rows, frames) &&
           table_decode(&self->constraints, JOINT_LAYOUT, most_rows, frames) &&
           strikes_decode(&self->strikes, frames);
}

bool motion_read(const motion *self, world_state *state) {
    const uint64_t *cells = LIST_ITEMS(&self->world.rows, tracked_row)->row.cells;
    state->step = cells[WORLD_STEP];
    state->time = unpack_double(cells[WORLD_TIME]);
    state->rate = unpack_double(cells[WORLD_RATE]);
    state->next_id = cells[WORLD_NEXT_ID];
    state->hash = cells[WORLD_HASH];
    state->strikes = self->strikes;
    buffer_clear(&state->details);
    buffer_clear(&state->parts);
    buffer_clear(&state->constraints);
    FOR_EACH_IN (tracked_row, tracked, &self->parts.rows) {
        cairn_part_state *part = buffer_extend(&state->parts, sizeof *part);
        if (!part || !unpack_part(&tracked->row, part))
            return false;
    }
    FOR_EACH_IN (tracked_row, tracked, &self->constraints.rows) {
        cairn_constraint_state *joint = buffer_extend(&state->constraints, sizeof *joint);
        cairn_constraint_detail *detail = buffer_extend(&state->details, sizeof *detail);
        if (!joint || !detail || !unpack_joint(state, &tracked->row, joint, detail))
            return false;
    }
    return fabs(state->time) <= GREATEST_TIME && state->rate >= LEAST_RATE &&
           state->rate <= GREATEST_RATE;
}
