/* Checks of the tables that a physics plugin may leave out. Each needs its table to be there. */
#include "conformance/checks.h"

#include "formats/array.h"
#include "formats/error.h"
#include "formats/text.h"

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

static bool check_misses(subject *test) {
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

static bool check_hits(subject *test) {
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

static bool check_ray_rules(subject *test) {
    const cairn_physics_queries *queries = find_table(test, CAIRN_PHYSICS_QUERIES, sizeof *queries);
    const cairn_ray sideways = {.origin = {-3, 0.6, 0.2}, .direction = {1, 0, 0}},
                    short_of_it = {.origin = {-3, 0.6, 0.2}, .direction = {1, 0, 0}, .reach = 2.4},
                    from_inside = {.origin = {0, 0.6, 0}, .direction = {0, -1, 0}};
    const cairn_query_filter terrain = {
        .size = sizeof terrain, .layers = (const char *[]){"terrain"}, .layer_count = 1};
    cairn_hit hit;
    return queries &&
           subject_expect(test,
                          queries->cast_ray(test->first, &sideways, NULL, &hit) &&
                              fabs(hit.point[0] + 0.5) < HIT_TOLERANCE &&
                              fabs(hit.point[2] - 0.2) < HIT_TOLERANCE &&
                              fabsf(hit.normal[0] + 1) < HIT_TOLERANCE,
                          "a ray does not give the point and the normal of a box's side") &&
           subject_expect(test, !queries->cast_ray(test->first, &short_of_it, NULL, &hit),
                          "a ray hits what is past its reach") &&
           subject_expect(test,
                          queries->cast_ray(test->first, &from_inside, NULL, &hit) &&
                              hit.part == subject_part(test, "low").id && hit.distance == 0,
                          "a ray from inside a box does not hit it at once") &&
           subject_expect(test,
                          queries->cast_ray(test->first, &from_inside, &terrain, &hit) &&
                              is_hit(&hit, subject_part(test, "ground").id, 0.6),
                          "a ray sees a layer that it is not given");
}

static bool is_found_where_it_is(subject *test, const cairn_physics_queries *queries) {
    cairn_part_state high = subject_part(test, "high");
    const cairn_ray down = {.origin = {high.position[0], 9, high.position[2]},
                            .direction = {0, -1, 0}};
    cairn_hit hit;
    return subject_expect(test,
                          queries->cast_ray(test->first, &down, NULL, &hit) &&
                              is_hit(&hit, high.id, 8.5 - high.position[1]),
                          "a ray does not find a box where it has moved to");
}

/* Only `first` is asked, and it must keep up with `second` bit for bit. */
static bool check_queries_in_motion(subject *test) {
    static const char *const moves[] = {
        "{\"op\": \"set\", \"part\": \"high\", \"values\": {\"position\": [20, 5, 0]}}",
        "{\"op\": \"set\", \"part\": \"high\", \"values\": {\"position\": [0.1, 2, 0.2]}}"};
    const cairn_physics_queries *queries = find_table(test, CAIRN_PHYSICS_QUERIES, sizeof *queries);
    if (!queries || !subject_reopen(test, &test->second, &test->host, test->world))
        return false;
    for (int round = 0; round < 2; round++) {
        FOR_EACH_OF (move, moves, COUNT_OF(moves))
            if (!subject_apply(test, *move) || !is_found_where_it_is(test, queries) ||
                !test->physics->apply(test->second, text_bytes(*move), NULL, test->error))
                return false;
        if (!subject_step(test, test->first, 2 * STEPS) || !is_found_where_it_is(test, queries) ||
            !subject_step(test, test->second, 2 * STEPS))
            return false;
    }
    return subject_expect_same(test) || error_prefix(test->error, "asking alters the run");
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

static bool check_debug(subject *test) {
    const cairn_physics_debug *debug = find_table(test, CAIRN_PHYSICS_DEBUG, sizeof *debug);
    return debug && read_debug(test, debug) && subject_step(test, test->first, STEPS) &&
           read_debug(test, debug);
}

static double stand_still(void *context, double time) {
    (void)context, (void)time;
    return 0;
}

static bool check_registry(subject *test) {
    const cairn_physics_registry *registry =
        find_table(test, CAIRN_PHYSICS_REGISTRY, sizeof *registry);
    return registry && registry->add_motion(test->first, "still", stand_still, NULL, test->error) &&
           subject_step(test, test->first, 1);
}

#define QUERIES .interface = CAIRN_PHYSICS_QUERIES
#define DEBUG .interface = CAIRN_PHYSICS_DEBUG

const conformance_check extension_checks[] = {
    {"queries of empty space find nothing", particles, check_misses, QUERIES},
    {"rays, casts and overlaps find a stack", mechanics_stack, check_hits, QUERIES},
    {"a ray keeps to its start, reach and layers", mechanics_stack, check_ray_rules, QUERIES},
    {"rays follow a run, and do not alter it", mechanics_stack, check_queries_in_motion, QUERIES},
    {"counters, tunables and lines can be read", particles, check_debug, DEBUG},
    {"a stack's counters, tunables and lines can be read", mechanics_stack, check_debug, DEBUG},
    {"functions can be registered", particles, check_registry, .interface = CAIRN_PHYSICS_REGISTRY},
    {0}};
