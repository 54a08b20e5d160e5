/* Checks of the tables that a physics plugin may leave out. Each needs its table to be there. */
#include "conformance/checks.h"

#include "formats/array.h"
#include "formats/error.h"

#include <cairn/physics_debug.h>
#include <cairn/physics_queries.h>
#include <cairn/physics_registry.h>
#include <math.h>
#include <string.h>

/* m. It allows for the margin that a shape cast may stop short by. */
#define HIT_TOLERANCE 0.02
enum { ROOM = 256, STEPS = 30 };

static const cairn_query_shape ball = {.type = CAIRN_SHAPE_SPHERE, .radius = 0.25f};

static const void *find_table(subject *test, const char *id, size_t size) {
    return plugin_file_table(&test->file, id, size, test->error);
}

bool extensions_check_misses(subject *test) {
    const cairn_physics_queries *queries = find_table(test, CAIRN_PHYSICS_QUERIES, sizeof *queries);
    const cairn_ray rays[] = {{.origin = {50, 50, 50}, .direction = {0, 1, 0}},
                              {.origin = {NAN, 0, 0}, .direction = {0, 1, 0}}};
    cairn_hit hit;
    cairn_id part;
    for (size_t i = 0; queries && i < COUNT_OF(rays); i++)
        if (queries->cast_ray(test->first, &rays[i], NULL, &hit) ||
            queries->cast_shape(test->first, &ball, &rays[i], NULL, &hit) ||
            queries->overlap(test->first, &ball, rays[i].origin, NULL, &part, 1))
            return error_set(test->error, "it finds a part %s",
                             i ? "at a place that is not finite" : "where there is none");
    return queries != NULL;
}

static bool is_hit(const cairn_hit *hit, cairn_id part, double distance) {
    return hit->part == part && fabs(hit->distance - distance) < HIT_TOLERANCE &&
           hit->normal[1] > 0;
}

bool extensions_check_hits(subject *test) {
    const cairn_physics_queries *queries = find_table(test, CAIRN_PHYSICS_QUERIES, sizeof *queries);
    cairn_id low = subject_part(test, "low").id, high = subject_part(test, "high").id,
             found[2] = {0};
    const cairn_ray down = {.origin = {0, 5, 0}, .direction = {0, -2, 0}};
    const cairn_query_filter past_high = {
        .size = sizeof past_high, .ignored = &high, .ignored_count = 1};
    const double between[3] = {0, 1.15, 0}, to_high = 5 - 2.2, to_low = 5 - 1.1;
    cairn_hit hit;
    return queries &&
           subject_expect(test,
                          queries->cast_ray(test->first, &down, NULL, &hit) &&
                              is_hit(&hit, high, to_high),
                          "a ray does not hit the top of the stack") &&
           subject_expect(test,
                          queries->cast_ray(test->first, &down, &past_high, &hit) &&
                              is_hit(&hit, low, to_low),
                          "a ray does not pass through a part that it ignores") &&
           subject_expect(test,
                          queries->cast_shape(test->first, &ball, &down, NULL, &hit) &&
                              is_hit(&hit, high, to_high - ball.radius),
                          "a ball that is cast does not hit the top of the stack") &&
           subject_expect(test,
                          queries->overlap(test->first, &ball, between, NULL, found, 1) == 2 &&
                              found[0] == low && !found[1],
                          "an overlap does not fill just its capacity and count the rest");
}

static bool read_debug(subject *test, const cairn_physics_debug *debug) {
    cairn_counter counters[ROOM];
    cairn_tunable tunables[ROOM];
    cairn_debug_line lines[ROOM];
    cairn_world *world = test->first;
    size_t counter_count = debug->read_counters(world, counters, ROOM);
    size_t tunable_count = debug->read_tunables(world, tunables, ROOM);
    size_t line_count = debug->read_lines(world, UINT32_MAX, lines, ROOM);
    bool is_sound = true;
    for (size_t i = 0; i < counter_count && i < ROOM; i++)
        is_sound &= memchr(counters[i].name, 0, sizeof counters[i].name) != NULL;
    for (size_t i = 0; i < tunable_count && i < ROOM; i++)
        is_sound &= memchr(tunables[i].name, 0, sizeof tunables[i].name) != NULL;
    return subject_expect(test, is_sound, "a name does not end with a zero") &&
           subject_expect(test,
                          debug->read_counters(world, NULL, 0) == counter_count &&
                              debug->read_tunables(world, NULL, 0) == tunable_count &&
                              debug->read_lines(world, UINT32_MAX, NULL, 0) == line_count,
                          "a count depends on the capacity");
}

bool extensions_check_debug(subject *test) {
    const cairn_physics_debug *debug = find_table(test, CAIRN_PHYSICS_DEBUG, sizeof *debug);
    return debug && read_debug(test, debug) && subject_step(test, test->first, STEPS) &&
           read_debug(test, debug);
}

static double stand_still(void *context, double time) {
    (void)context, (void)time;
    return 0;
}

bool extensions_check_registry(subject *test) {
    const cairn_physics_registry *registry =
        find_table(test, CAIRN_PHYSICS_REGISTRY, sizeof *registry);
    return registry && registry->add_motion(test->first, "still", stand_still, NULL, test->error) &&
           subject_step(test, test->first, 1);
}
