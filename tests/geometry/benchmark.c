/* Nanoseconds of processor time a call, for pairs that jostle as they do in a heap. With an
 * argument, only the rows whose names contain it. */
#include "fixtures.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

/* More pairs than a branch predictor can learn. */
enum { PAIRS = 2048, FRAMES = 8, ROUNDS = 12 };

static const float MARGIN = 0.02f;
static const float JOSTLE = 0.01f; /* rad a frame */

typedef struct row {
    const char *name;
    placed_shape a;
    const shape *b;
    float separation;
    bool upright; /* b lies square on top of a */
} row;

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Poses b for each frame, `separation` short of where it would touch a. */
static void stage(const row *row, placed_shape *frames) {
    bool from_above = row->upright || !shape_is_convex(row->a.shape);
    vec3 outward = from_above ? (vec3){0, 1, 0} : random_direction();
    vec3 aside = random_vector(shape_is_convex(row->a.shape) ? 0.3f : 100);
    aside.y = 0;
    quat rotation = row->upright ? NO_ROTATION : random_rotation();
    quat jostle = turn_about(random_direction(), row->upright ? JOSTLE / 100 : JOSTLE);
    for (int frame = 0; frame < FRAMES; frame++) {
        rotation = quat_normalize(quat_multiply(jostle, rotation));
        placed_shape b = place(row->b, vec3_add_scaled(aside, outward, 20), rotation);
        cast_hit hit = {.fraction = 0.5f};
        cast_shape(&row->a, &b, vec3_scale(outward, -40), &hit);
        b.pose.position =
            dvec3_offset(b.pose.position, vec3_scale(outward, row->separation - 40 * hit.fraction));
        frames[frame * PAIRS] = b;
    }
}

static void measure(const row *row) {
    static placed_shape frames[FRAMES * PAIRS];
    static collide_cache caches[PAIRS];
    memset(caches, 0, sizeof caches);
    for (int pair = 0; pair < PAIRS; pair++)
        stage(row, frames + pair);
    double best = INFINITY, points = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = thread_seconds();
        for (int frame = 0; frame < FRAMES; frame++) {
            const placed_shape *b = frames + PAIRS * (round % 2 ? FRAMES - 1 - frame : frame);
            for (int pair = 0; pair < PAIRS; pair++) {
                collision found;
                collide(&row->a, &b[pair], (collide_reach){.margin = MARGIN}, &caches[pair],
                        &found);
                for (uint32_t i = 0; i < found.count; i++)
                    points += found.manifolds[i].count;
            }
        }
        best = dminimum(best, thread_seconds() - start);
    }
    printf("%-32s %6.0f ns %5.1f points\n", row->name, 1e9 * best / (FRAMES * PAIRS),
           points / (ROUNDS * FRAMES * PAIRS));
}

static float hills(float x, float z) {
    return 5 * sinf(x / 6) * cosf(z / 6);
}

static placed_shape at_origin(const shape *shape) {
    return place(shape, vec3_all(0), NO_ROTATION);
}

int main(int count, char **arguments) {
    const shape *rock = make_rock(32, vec3_all(0.5f)), *box = make_box(1, 1, 1);
    const shape *ball = make_round(CAIRN_SHAPE_SPHERE, 0.5f, 0);
    const shape *capsule = make_round(CAIRN_SHAPE_CAPSULE, 0.4f, 1);
    const shape *cylinder = make_round(CAIRN_SHAPE_CYLINDER, 0.5f, 0.6f);
    placed_shape plane = at_origin(make_shape((shape_definition){.type = CAIRN_SHAPE_PLANE}));
    placed_shape field = make_ground(AS_HEIGHTFIELD, 100, 3, hills);
    placed_shape fine = make_ground(AS_HEIGHTFIELD, 600, 0.5f, hills);
    placed_shape mesh = make_ground(AS_MESH, 100, 3, hills);
    const float touch = -0.002f;
    const row rows[] = {
        {"hull, hull: apart", at_origin(rock), rock, 0.1f, false},
        {"hull, hull", at_origin(rock), rock, touch, false},
        {"box, box: apart", at_origin(box), box, 0.1f, false},
        {"box, box: stacked", at_origin(box), box, touch, true},
        {"box, box: tumbled", at_origin(box), box, touch, false},
        {"box, hull", at_origin(box), rock, touch, false},
        {"sphere, sphere", at_origin(ball), ball, touch, false},
        {"box, sphere", at_origin(box), ball, touch, false},
        {"hull, sphere", at_origin(rock), ball, touch, false},
        {"capsule, capsule", at_origin(capsule), capsule, touch, false},
        {"box, capsule", at_origin(box), capsule, touch, false},
        {"hull, capsule", at_origin(rock), capsule, touch, false},
        {"box, cylinder", at_origin(box), cylinder, touch, false},
        {"hull, cylinder", at_origin(rock), cylinder, touch, false},
        {"cylinder, cylinder: stacked", at_origin(cylinder), cylinder, touch, true},
        {"cylinder, cylinder: tumbled", at_origin(cylinder), cylinder, touch, false},
        {"plane, box", plane, box, touch, true},
        {"plane, hull", plane, rock, touch, false},
        {"plane, cylinder", plane, cylinder, touch, false},
        {"heightfield, box: above", field, box, 2, false},
        {"heightfield, box: near", field, box, 0.2f, false},
        {"heightfield, box", field, box, touch, false},
        {"heightfield, sphere", field, ball, touch, false},
        {"heightfield, capsule", field, capsule, touch, false},
        {"heightfield, cylinder", field, cylinder, touch, false},
        {"heightfield, hull", field, rock, touch, false},
        {"fine heightfield, box", fine, box, touch, false},
        {"fine heightfield, sphere", fine, ball, touch, false},
        {"fine heightfield, cylinder", fine, cylinder, touch, false},
        {"mesh, box", mesh, box, touch, false},
        {"mesh, sphere", mesh, ball, touch, false},
    };
    for (size_t i = 0; i < COUNT(rows); i++)
        if (count < 2 || strstr(rows[i].name, arguments[1]))
            measure(&rows[i]);
    return reset_fixtures(NULL);
}
