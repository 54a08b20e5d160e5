#include "test_mechanics.h"

#include <cairn/physics_debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_keys[] = {
    [CAIRN_PART] = "part", [CAIRN_CONSTRAINT] = "constraint", [CAIRN_FORCE] = "force"};

static void append_member(byte_buffer *members, const char *key, const char *text) {
    if (text)
        test_append(members, "%s'%s': '%s'", members->size ? ", " : "", key, text);
}

/* Appends the arguments that follow `format`, unless that is NULL. */
#define APPEND_MEMBERS(members, format)                   \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        if ((format) && (members)->size)                  \
            test_append(members, ", ");                   \
        if (format)                                       \
            test_append_list(members, format, arguments); \
        va_end(arguments);                                \
    } while (0)

static test_world *begin(byte_buffer settings, const char *parts) {
    test_world *world =
        test_open("{'cairn': 1, 'settings': {%s}, 'parts': [%s]}", buffer_text(&settings), parts);
    buffer_release(&settings);
    return world;
}

test_world *test_begin(const char *settings, ...) {
    byte_buffer text = {0};
    APPEND_MEMBERS(&text, settings);
    return begin(text, "");
}

test_world *test_begin_on_ground(const char *settings, ...) {
    byte_buffer text = {0};
    APPEND_MEMBERS(&text, settings);
    return begin(text, "{'name': 'ground', 'shape': {'type': 'plane'}" TERRAIN "}");
}

static void add(test_world *world, cairn_kind kind, const char *name, byte_buffer members) {
    append_member(&members, "name", name);
    test_apply(world, "{'op': 'add', '%s': {%s}}", kind_keys[kind], buffer_text(&members));
    buffer_release(&members);
}

void test_add_part(test_world *world, const char *name, const char *members, ...) {
    byte_buffer text = {0};
    APPEND_MEMBERS(&text, members);
    add(world, CAIRN_PART, name, text);
}

void test_add_force(test_world *world, const char *name, const char *members, ...) {
    byte_buffer text = {0};
    APPEND_MEMBERS(&text, members);
    add(world, CAIRN_FORCE, name, text);
}

void test_join(test_world *world, const char *name, const char *type, const char *a, const char *b,
               const char *members, ...) {
    byte_buffer text = {0};
    append_member(&text, "type", type);
    append_member(&text, "a", a);
    append_member(&text, "b", b);
    APPEND_MEMBERS(&text, members);
    add(world, CAIRN_CONSTRAINT, name, text);
}

void test_set(test_world *world, cairn_kind kind, const char *name, const char *members, ...) {
    byte_buffer text = {0};
    APPEND_MEMBERS(&text, members);
    test_apply(world, "{'op': 'set', '%s': '%s', 'values': {%s}}", kind_keys[kind], name,
               buffer_text(&text));
    buffer_release(&text);
}

void test_remove(test_world *world, cairn_kind kind, const char *name) {
    test_apply(world, "{'op': 'remove', '%s': '%s'}", kind_keys[kind], name);
}

test_name test_numbered(const char *stem, int number) {
    test_name name;
    snprintf(name.text, sizeof name.text, "%s %d", stem, number);
    return name;
}

void test_run(test_world *world, double seconds) {
    test_step(world, (uint32_t)lround(seconds * test_status(world).rate));
}

static dvec3 from_floats(const float numbers[3]) {
    return (dvec3){numbers[0], numbers[1], numbers[2]};
}

static dvec3 from_doubles(const double numbers[3]) {
    return (dvec3){numbers[0], numbers[1], numbers[2]};
}

dvec3 test_position(const test_world *world, const char *part) {
    cairn_part_state state = test_part(world, part);
    return from_doubles(state.position);
}

dvec3 test_velocity(const test_world *world, const char *part) {
    cairn_part_state state = test_part(world, part);
    return from_floats(state.velocity);
}

dvec3 test_spin(const test_world *world, const char *part) {
    cairn_part_state state = test_part(world, part);
    return from_floats(state.spin);
}

dvec3 test_direction(const test_world *world, const char *part, dvec3 local) {
    cairn_part_state state = test_part(world, part);
    const float *q = state.rotation;
    return quat_rotate_precisely((quat){q[0], q[1], q[2], q[3]}, local);
}

bool test_is_asleep(const test_world *world, const char *part) {
    return test_part(world, part).flags & CAIRN_PART_ASLEEP;
}

double test_coordinate(const test_world *world, const char *constraint) {
    return test_constraint(world, constraint).coordinate;
}

double test_span(const test_world *world, const char *constraint) {
    cairn_constraint_state state = test_constraint(world, constraint);
    return distance_between(from_doubles(state.at_a), from_doubles(state.at_b));
}

typedef struct totals {
    dvec3 momentum;
    double top_speed;
} totals;

static totals sum_over_parts(test_world *world) {
    size_t count = world->physics->read_parts(world->world, CAIRN_PART_DYNAMIC, NULL, 0);
    cairn_part_state *states = calloc(count + 1, sizeof *states);
    if (!states)
        abort();
    world->physics->read_parts(world->world, CAIRN_PART_DYNAMIC, states, count);
    totals sum = {0};
    for (size_t i = 0; i < count; i++) {
        dvec3 velocity = from_floats(states[i].velocity);
        sum.momentum = dvec3_add_scaled(sum.momentum, velocity, states[i].mass);
        if (isnan(dvec3_length(velocity)) || dvec3_length(velocity) > sum.top_speed)
            sum.top_speed = dvec3_length(velocity);
    }
    free(states);
    return sum;
}

dvec3 test_momentum(test_world *world) {
    return sum_over_parts(world).momentum;
}

double test_top_speed(test_world *world) {
    return sum_over_parts(world).top_speed;
}

double test_next_peak(test_world *world, const char *part) {
    for (int step = 0; step < 5 * RATE && test_velocity(world, part).y <= 0; step++)
        test_step(world, 1);
    double peak = test_position(world, part).y;
    for (; test_velocity(world, part).y > 0; test_step(world, 1))
        peak = test_position(world, part).y;
    return peak;
}

void test_run_without_gain(test_world *world, double seconds, double ratio) {
    double at_first = test_counter(world, "total energy");
    for (int step = 0; step < seconds * RATE; step++) {
        test_step(world, 1);
        assert_below(test_counter(world, "total energy"), ratio * at_first);
    }
}

double test_counter(test_world *world, const char *name) {
    const cairn_physics_debug *debug = test_interface(CAIRN_PHYSICS_DEBUG);
    cairn_counter counters[64];
    size_t count = debug->read_counters(world->world, counters, COUNT(counters));
    for (size_t i = 0; i < count && i < COUNT(counters); i++)
        if (!strcmp(counters[i].name, name))
            return counters[i].value;
    fail_msg("there is no counter named %s", name);
    return NAN;
}

const cairn_event *test_event(test_world *world, cairn_event_type type) {
    size_t count;
    const cairn_event *events = world->physics->events(world->world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].type == type)
            return &events[i];
    return NULL;
}

void test_check_vector(dvec3 value, dvec3 wanted, double tolerance, const char *what,
                       const char *file, int line) {
    if (!(distance_between(value, wanted) <= tolerance)) {
        print_error("%s is (%.9g, %.9g, %.9g), not within %g of (%.9g, %.9g, %.9g)\n", what,
                    value.x, value.y, value.z, tolerance, wanted.x, wanted.y, wanted.z);
        test_fail(file, line);
    }
}
