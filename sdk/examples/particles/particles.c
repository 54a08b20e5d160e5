/* A whole physics plugin, as small as one can be: points that fall and touch nothing. The kit does
 * the rest, and refuses a world that holds anything but points. */
#include <cairn/physics_kit.h>

/* Change this, rebuild, and watch the editor swap it in. */
static bool advance(void *world, const cairn_kit_step *step) {
    (void)world;
    const double dt = step->duration;
    for (size_t i = 0; i < step->body_count; i++) {
        cairn_kit_body *body = step->bodies[i];
        if (body->motion != CAIRN_PART_DYNAMIC)
            continue;
        for (int axis = 0; axis < 3; axis++) {
            const double gain = (body->gravity[axis] + body->force[axis] / body->mass) * dt;
            body->pose.position[axis] += (body->velocity[axis] + gain / 2) * dt;
            body->velocity[axis] += gain;
        }
    }
    return true;
}

static const cairn_kit_solver solver = {.size = sizeof solver,
                                        .shapes = CAIRN_KIT_BIT(CAIRN_SHAPE_POINT),
                                        .resumes_exactly = true,
                                        .step = advance};

CAIRN_KIT_PLUGIN("Particles", "2.0", solver);
