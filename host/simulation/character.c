/* Collide and slide, for a capsule that floats above its feet. */
#include "simulation/table.h"

#include "formats/dvector.h"

/* In m. The capsule floats a step's height above the feet, so that anything lower is walked onto.
 */
static const double RADIUS = 0.3, HEIGHT = 1.8, STEP_HEIGHT = 0.4;
/* m kept from every surface, so that the next cast starts clear of it. */
static const double SKIN = 0.01;
static const double GRAVITY = 9.81, JUMP_SPEED = 4.5, FASTEST_FALL = 55; /* m/s², m/s, m/s */
/* N: enough for a cubic metre of the default density on the default friction. */
static const double PUSH_FORCE = 8000;
/* The least upward component of the normal of a surface that can be walked up. */
static const double WALKABLE = 0.6;

enum { MOST_SLIDES = 3, MOST_IGNORED = 4 };

/* Passes through what it starts inside, so that a character is never trapped. */
static bool cast(const cairn_simulation_view *view, const double feet[3], dvec3 motion,
                 cairn_hit *hit) {
    cairn_query_shape capsule = {.type = CAIRN_SHAPE_CAPSULE,
                                 .radius = (float)RADIUS,
                                 .length = (float)(HEIGHT - STEP_HEIGHT - 2 * RADIUS)};
    cairn_id ignored[MOST_IGNORED];
    cairn_query_filter filter = {.size = sizeof filter, .ignored = ignored};
    cairn_ray path = {{feet[0], feet[1] + (HEIGHT + STEP_HEIGHT) / 2, feet[2]},
                      {motion.x, motion.y, motion.z},
                      dvec3_length(motion) + SKIN};
    while (view->queries && view->queries->cast_shape(view->world, &capsule, &path, &filter, hit)) {
        if (hit->distance > 0 || filter.ignored_count == MOST_IGNORED)
            return true;
        ignored[filter.ignored_count++] = hit->part;
    }
    return false;
}

/* Brings a dynamic part up to the character's speed along `direction`, as far as its force can. */
static void push(const cairn_simulation_view *view, cairn_id id, dvec3 direction,
                 const cairn_character_input *input, const cairn_command_sink *pushes) {
    cairn_part_state part;
    if (!view->physics->read_part(view->world, id, &part) || !(part.flags & CAIRN_PART_DYNAMIC))
        return;
    dvec3 relative = dvec3_sub(dvec3_load(input->velocity), dvec3_load_floats(part.velocity));
    double impulse = fmin(part.mass * dvec3_dot(relative, direction), PUSH_FORCE * input->seconds);
    cairn_command command = {.op = CAIRN_OP_IMPULSE, .subject = CAIRN_SUBJECT_PART, .id = id};
    dvec3_store(command.load.linear, dvec3_scale(direction, impulse));
    if (impulse > 0)
        pushes->take(pushes->context, &command);
}

static void move_horizontally(const cairn_simulation_view *view, cairn_character *body,
                              const cairn_character_input *input,
                              const cairn_command_sink *pushes) {
    dvec3 motion = dvec3_scale(dvec3_load(input->velocity), input->seconds);
    for (int slide = 0; slide < MOST_SLIDES && dvec3_length(motion) > 0; slide++) {
        cairn_hit hit;
        bool blocked = cast(view, body->feet, motion, &hit);
        dvec3 done = blocked ? dvec3_scale(dvec3_normalize(motion),
                                           dclamp(hit.distance - SKIN, 0, dvec3_length(motion)))
                             : motion;
        dvec3_store(body->feet, dvec3_add(dvec3_load(body->feet), done));
        if (!blocked)
            return;
        dvec3 wall = dvec3_normalize(dvec3_reject(dvec3_load_floats(hit.normal), DVEC3_UP));
        motion = dvec3_reject(dvec3_sub(motion, done), wall);
        if (pushes && hit.normal[1] < WALKABLE)
            push(view, hit.part, dvec3_negate(wall), input, pushes);
    }
}

static void move_vertically(const cairn_simulation_view *view, cairn_character *body,
                            double seconds) {
    cairn_hit hit;
    body->vertical_speed = fmax(body->vertical_speed - GRAVITY * seconds, -FASTEST_FALL);
    double drop = -body->vertical_speed * seconds;
    if (drop < 0) {
        body->grounded = false;
        if (cast(view, body->feet, DVEC3(0, -drop, 0), &hit))
            body->vertical_speed = 0;
        else
            body->feet[1] -= drop;
        return;
    }
    /* A character that is on the ground snaps down to it, so that it does not fall down stairs. */
    double reach = STEP_HEIGHT + fmax(drop, body->grounded ? STEP_HEIGHT : 0);
    body->grounded = cast(view, body->feet, DVEC3(0, -reach, 0), &hit);
    if (body->grounded) {
        /* The capsule's round end would otherwise ride up a ledge that is higher than a step. */
        if (hit.point[1] <= body->feet[1] + STEP_HEIGHT)
            body->feet[1] += STEP_HEIGHT - hit.distance;
        body->vertical_speed = 0;
    } else {
        body->feet[1] -= drop;
    }
}

static void move(const cairn_simulation_view *view, cairn_character *body,
                 const cairn_character_input *input, const cairn_command_sink *pushes) {
    if (input->jump && body->grounded)
        body->vertical_speed = JUMP_SPEED;
    move_horizontally(view, body, input, pushes);
    move_vertically(view, body, input->seconds);
}

const cairn_characters character_table = {.size = sizeof(cairn_characters), .move = move};
