#include "viewport/walker.h"

#include "runner/list.h"

/* In m. The capsule floats a step's height above the feet, so that anything lower is walked onto.
 */
static const double RADIUS = 0.3, HEIGHT = 1.8, STEP_HEIGHT = 0.4;
/* m kept from every surface, so that the next cast starts clear of it. */
static const double SKIN = 0.01;
static const double GRAVITY = 9.81, JUMP_SPEED = 4.5, FASTEST_FALL = 55; /* m/s², m/s, m/s */
/* N: enough for a cubic metre of the default density on the default friction. */
static const double PUSH_FORCE = 8000;
/* The least upward share of the normal of a surface that can be walked up. */
static const double WALKABLE = 0.6;

enum { MOST_SLIDES = 3, MOST_IGNORED = 4 };

/* Passes through what it starts inside, so that a walker is never trapped. */
static bool cast(const simulation_context *sim, vector feet, vector motion, cairn_hit *hit) {
    const cairn_simulation_view *view = sim->view;
    cairn_query_shape capsule = {.type = CAIRN_SHAPE_CAPSULE,
                                 .radius = (float)RADIUS,
                                 .length = (float)(HEIGHT - STEP_HEIGHT - 2 * RADIUS)};
    cairn_id ignored[MOST_IGNORED];
    cairn_query_filter filter = {.size = sizeof filter, .ignored = ignored};
    cairn_ray path = {{feet.x, feet.y + (HEIGHT + STEP_HEIGHT) / 2, feet.z},
                      {motion.x, motion.y, motion.z},
                      magnitude(motion) + SKIN};
    while (view->queries && view->queries->cast_shape(view->world, &capsule, &path, &filter, hit)) {
        if (hit->distance > 0 || filter.ignored_count == MOST_IGNORED)
            return true;
        ignored[filter.ignored_count++] = hit->part;
    }
    return false;
}

static void push(simulation_context *sim, const cairn_hit *hit, vector velocity, double seconds) {
    cairn_part_state part;
    cairn_error refusal;
    vector direction = unit(flatten(times(vector_of_floats(hit->normal), -1), UP));
    if (sim->state != RUN_PLAYING ||
        !sim->view->physics->read_part(sim->view->world, hit->part, &part) ||
        !(part.flags & CAIRN_PART_DYNAMIC))
        return;
    double lag = dot(minus(velocity, vector_of_floats(part.velocity)), direction);
    double impulse = fmin(part.mass * lag, PUSH_FORCE * seconds);
    if (impulse > 0)
        context_send(sim,
                     json_pack("{sssoso}", "op", "impulse", "part", id_to_json(hit->part),
                               "impulse", vector_to_json(times(direction, impulse))),
                     NULL, &refusal);
}

static void stride(walker *body, simulation_context *sim, vector velocity, double seconds) {
    vector motion = times(velocity, seconds);
    for (int slide = 0; slide < MOST_SLIDES && magnitude(motion) > 0; slide++) {
        cairn_hit hit;
        if (!cast(sim, body->feet, motion, &hit)) {
            body->feet = plus(body->feet, motion);
            return;
        }
        vector normal = vector_of_floats(hit.normal);
        vector done = times(unit(motion), clamp(hit.distance - SKIN, 0, magnitude(motion)));
        body->feet = plus(body->feet, done);
        motion = flatten(minus(motion, done), unit(flatten(normal, UP)));
        if (normal.y < WALKABLE)
            push(sim, &hit, velocity, seconds);
    }
}

static void rise_or_fall(walker *body, const simulation_context *sim, double seconds) {
    cairn_hit hit;
    body->rise = fmax(body->rise - GRAVITY * seconds, -FASTEST_FALL);
    double drop = -body->rise * seconds;
    if (drop < 0) {
        body->grounded = false;
        if (cast(sim, body->feet, times(UP, -drop), &hit))
            body->rise = 0;
        else
            body->feet.y -= drop;
        return;
    }
    /* One who is on the ground keeps to it down a stair. */
    double reach = STEP_HEIGHT + fmax(drop, body->grounded ? STEP_HEIGHT : 0);
    body->grounded = cast(sim, body->feet, times(UP, -reach), &hit);
    if (body->grounded) {
        /* The capsule's round end would otherwise ride up a ledge that is higher than a step. */
        if (hit.point[1] <= body->feet.y + STEP_HEIGHT)
            body->feet.y += STEP_HEIGHT - hit.distance;
        body->rise = 0;
    } else {
        body->feet.y -= drop;
    }
}

void walker_advance(walker *body, simulation_context *sim, vector velocity, bool jump,
                    double seconds) {
    if (jump && body->grounded)
        body->rise = JUMP_SPEED;
    stride(body, sim, velocity, seconds);
    rise_or_fall(body, sim, seconds);
}
