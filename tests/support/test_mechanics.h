/* Builds a test world piece by piece, and reads its motion as vectors of doubles.
 *
 * Formats give an object's members, without braces, and ' stands for ":
 *
 *     test_world *world = test_begin("'gravity': [0, -1, 0]");
 *     test_add_part(world, "ball", SPHERE(0.5) ", 'position': [0, %g, 0]", height);
 *     test_run(world, 2);
 *     assert_near(test_velocity(world, "ball").y, -2, 1e-4);
 */
#ifndef TESTS_SUPPORT_TEST_MECHANICS_H
#define TESTS_SUPPORT_TEST_MECHANICS_H

#include "core/precise.h"
#include "test_world.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Runs the block that follows with the double `name` as each of the values in turn. */
#define FOR_VALUES(name, ...)                                                             \
    for (size_t name##_at = 0; name##_at < COUNT(((double[]){__VA_ARGS__})); name##_at++) \
        for (double(name) = ((double[]){__VA_ARGS__})[name##_at], *name##_due = &(name);  \
             name##_due; name##_due = NULL)

/* The standard settings. */
#define GRAVITY 9.81
enum { RATE = 60 };

#define WEIGHTLESS "'gravity': [0, 0, 0]"
#define SLEEPLESS "'sleep': false"

/* Members of a part. An argument may be a conversion, such as %g. */
#define POINT "'shape': {'type': 'point'}"
#define SPHERE(radius) "'shape': {'type': 'sphere', 'radius': " #radius "}"
#define BOX(x, y, z) "'shape': {'type': 'box', 'size': [" #x ", " #y ", " #z "]}"
#define CUBE(side) BOX(side, side, side)
#define CAPSULE(radius, length) \
    "'shape': {'type': 'capsule', 'radius': " #radius ", 'length': " #length "}"
#define CYLINDER(radius, length) \
    "'shape': {'type': 'cylinder', 'radius': " #radius ", 'length': " #length "}"
#define AT(x, y, z) ", 'position': [" #x ", " #y ", " #z "]"
#define MOVING(x, y, z) ", 'velocity': [" #x ", " #y ", " #z "]"
#define SPINNING(x, y, z) ", 'spin': [" #x ", " #y ", " #z "]"
#define TERRAIN ", 'layer': 'terrain'"
/* Lays a capsule's or a cylinder's axis along z. */
#define LYING ", 'rotation': [1, 0, 0, 1]"

#define X_AXIS ((dvec3){1, 0, 0})
#define Y_AXIS ((dvec3){0, 1, 0})
#define Z_AXIS ((dvec3){0, 0, 1})

/* An empty world. `settings` may be NULL. */
TEST_FORMAT(1) test_world *test_begin(const char *settings, ...);
/* The same, with the plane y = 0 as the part "ground". */
TEST_FORMAT(1) test_world *test_begin_on_ground(const char *settings, ...);

/* `name` may be NULL. */
TEST_FORMAT(3) void test_add_part(test_world *world, const char *name, const char *members, ...);
TEST_FORMAT(3) void test_add_force(test_world *world, const char *name, const char *members, ...);
/* `a` is NULL for the world, and `members` may be NULL. */
TEST_FORMAT(6)
void test_join(test_world *world, const char *name, const char *type, const char *a, const char *b,
               const char *members, ...);
TEST_FORMAT(4)
void test_set(test_world *world, cairn_kind kind, const char *name, const char *members, ...);
void test_remove(test_world *world, cairn_kind kind, const char *name);

typedef struct test_name {
    char text[32];
} test_name;

/* "link 3". The text lasts to the end of the caller's expression. */
#define NUMBERED(stem, number) (test_numbered(stem, number).text)
test_name test_numbered(const char *stem, int number);

void test_run(test_world *world, double seconds);
/* Steps on to the top of the flight that follows the part's next bounce, and gives that height. */
double test_next_peak(test_world *world, const char *part);
/* Runs, and fails at any step with over `ratio` times the total energy that it began with. */
void test_run_without_gain(test_world *world, double seconds, double ratio);

dvec3 test_position(const test_world *world, const char *part);
dvec3 test_velocity(const test_world *world, const char *part);
dvec3 test_spin(const test_world *world, const char *part);
/* One of the part's own directions, in world axes. */
dvec3 test_direction(const test_world *world, const char *part, dvec3 local);
bool test_is_asleep(const test_world *world, const char *part);
double test_coordinate(const test_world *world, const char *constraint);
/* How far apart a constraint's two anchors are. */
double test_span(const test_world *world, const char *constraint);

/* Sums over the dynamic parts. */
dvec3 test_momentum(test_world *world);
double test_top_speed(test_world *world);

/* One of the debug table's counters. */
double test_counter(test_world *world, const char *name);
/* The last step's first event of this type, or NULL. */
const cairn_event *test_event(test_world *world, cairn_event_type type);

static inline double distance_between(dvec3 a, dvec3 b) {
    return dvec3_length(dvec3_sub(a, b));
}

#define assert_vector_near(value, wanted_x, wanted_y, wanted_z, tolerance)                       \
    test_check_vector(value, (dvec3){wanted_x, wanted_y, wanted_z}, tolerance, #value, __FILE__, \
                      __LINE__)

void test_check_vector(dvec3 value, dvec3 wanted, double tolerance, const char *what,
                       const char *file, int line);

#endif
