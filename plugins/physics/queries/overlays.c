/* Lines that show the solver's view of the world. */
#include "readout.h"

#include "broadphase/broadphase.h"
#include "joints/joints.h"

#define MARK_SIZE 0.15f    /* m */
#define VELOCITY_TIME 0.2f /* s of travel that a velocity's line shows */
#define FORCE_LENGTH 0.03f /* m for each m/s² that a force gives its body */

enum {
    RED = 0xf0524f,
    ORANGE = 0xf5a03c,
    YELLOW = 0xf2d94e,
    GREEN = 0x5fd068,
    CYAN = 0x4fd6e0,
    BLUE = 0x5b8cf5,
    GREY = 0x8a909a,
    WHITE = 0xffffff
};

typedef struct sketch {
    dynamics *dynamics;
    uint32_t overlays;
    cairn_debug_line *lines;
    size_t capacity, count;
    dvec3 origin; /* of the tree that is being drawn */
} sketch;

static void line(sketch *sketch, dvec3 from, vec3 by, uint32_t colour) {
    dvec3 to = dvec3_offset(from, by);
    if (sketch->count < sketch->capacity)
        sketch->lines[sketch->count] = (cairn_debug_line){
            {from.x, from.y, from.z},
            {to.x, to.y, to.z},
            {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255}};
    sketch->count++;
}

static void axes(sketch *sketch, pose at) {
    mat3 frame = quat_matrix(at.rotation);
    line(sketch, at.position, vec3_scale(frame.x, 2 * MARK_SIZE), RED);
    line(sketch, at.position, vec3_scale(frame.y, MARK_SIZE), GREEN);
    line(sketch, at.position, vec3_scale(frame.z, MARK_SIZE), BLUE);
}

static void outline(sketch *sketch, pose at, box3 box, uint32_t colour) {
    vec3 size = vec3_sub(box.high, box.low);
    for (int corner = 0; corner < 8; corner++) {
        vec3 place = vec3_add(
            box.low, vec3_multiply(size, (vec3){corner & 1, corner >> 1 & 1, corner >> 2}));
        for (int axis = 0; axis < 3; axis++)
            if (!(corner >> axis & 1))
                line(sketch, pose_point(at, place),
                     quat_rotate(at.rotation,
                                 vec3_multiply(size, (vec3){axis == 0, axis == 1, axis == 2})),
                     colour);
    }
}

static void draw_tree_box(void *context, uint32_t item, box3 box) {
    sketch *sketch = context;
    outline(sketch, (pose){sketch->origin, NO_ROTATION}, box, item == NONE ? GREY : CYAN);
}

static void draw_contacts(sketch *sketch, const pair *pair) {
    const body *b = body_at(sketch->dynamics, pair->b);
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        for (uint32_t i = 0; i < each->count; i++) {
            dvec3 point = dvec3_offset(b->position, contact_anchor(each, i));
            if (sketch->overlays & CAIRN_OVERLAY_CONTACTS)
                line(sketch, point, vec3_scale(each->normal, MARK_SIZE),
                     each->force[i] > 0 ? YELLOW : GREY);
            if (sketch->overlays & CAIRN_OVERLAY_FORCES && each->force[i] > 0)
                line(sketch, point,
                     vec3_scale(each->normal, each->force[i] * b->inverse_mass * FORCE_LENGTH),
                     RED);
        }
        if (sketch->overlays & CAIRN_OVERLAY_FORCES)
            line(sketch, dvec3_offset(b->position, each->centre),
                 vec3_scale(each->friction_force, b->inverse_mass * FORCE_LENGTH), ORANGE);
    }
}

static void draw_body(sketch *sketch, uint32_t slot) {
    const body *body = body_at(sketch->dynamics, slot);
    if (sketch->overlays & CAIRN_OVERLAY_VELOCITIES && is_awake(sketch->dynamics, slot))
        line(sketch, body->position, vec3_scale(body->velocity, VELOCITY_TIME), WHITE);
    if (sketch->overlays & CAIRN_OVERLAY_CENTRES)
        axes(sketch, (pose){body->position, quat_multiply(body->rotation, body->principal)});
    if (sketch->overlays & CAIRN_OVERLAY_SLEEP)
        outline(sketch, body_pose(body), body->local_bounds,
                is_awake(sketch->dynamics, slot) ? GREEN : BLUE);
}

/* As of the last step, so a body may since have gone. */
static void draw_islands(sketch *sketch) {
    static const uint32_t colours[] = {RED, GREEN, BLUE, YELLOW, CYAN, ORANGE, WHITE};
    const plan *plan = &sketch->dynamics->plan;
    FOR_EACH (island, plan->islands) {
        const uint32_t *slots = plan->bodies.items + island->bodies.first;
        uint32_t colour = colours[body_at(sketch->dynamics, slots[0])->id % COUNT_OF(colours)];
        for (uint32_t i = 0; i < island->bodies.count; i++) {
            const body *body = body_at(sketch->dynamics, slots[i]);
            if (body->id)
                outline(sketch, body_pose(body), body->local_bounds, colour);
        }
    }
}

static void draw_joints(sketch *sketch) {
    FOR_EACH (each, sketch->dynamics->model->constraints) {
        if (!each->id || each->broken || each->type == CONSTRAINT_GEAR ||
            each->type == CONSTRAINT_ATTACH || each->type == CONSTRAINT_NO_COLLIDE)
            continue;
        pose a = constraint_frame(sketch->dynamics, each->a, each->frame_a);
        pose b = constraint_frame(sketch->dynamics, each->b, each->frame_b);
        axes(sketch, a);
        axes(sketch, b);
        line(sketch, a.position, dvec3_between(a.position, b.position), WHITE);
    }
}

static void draw(void *context) {
    sketch *sketch = context;
    dynamics *dynamics = sketch->dynamics;
    dynamics_prepare(dynamics->world);
    broadphase_update(dynamics, &dynamics->early_events);
    if (sketch->overlays & (CAIRN_OVERLAY_CONTACTS | CAIRN_OVERLAY_FORCES)) {
        FOR_EACH (pair, dynamics->pairs)
            if (pair->count)
                draw_contacts(sketch, pair);
    }
    for (uint32_t slot = 0; slot < dynamics->bodies.count; slot++)
        if (body_at(dynamics, slot)->id && body_at(dynamics, slot)->motion_type != MOTION_STATIC)
            draw_body(sketch, slot);
    if (sketch->overlays & CAIRN_OVERLAY_ISLANDS)
        draw_islands(sketch);
    if (sketch->overlays & CAIRN_OVERLAY_JOINTS)
        draw_joints(sketch);
    for (int home = HOME_AWAKE; sketch->overlays & CAIRN_OVERLAY_TREES && home >= HOME_STATIC;
         home--) {
        sketch->origin = dynamics->broadphase.origins[home];
        tree_each_box(&dynamics->broadphase.trees[home], draw_tree_box, sketch);
    }
}

size_t overlays_read(cairn_world *world, uint32_t overlays, cairn_debug_line *lines,
                     size_t capacity) {
    sketch sketch = {
        .dynamics = world->dynamics, .overlays = overlays, .lines = lines, .capacity = capacity};
    return overlays && world_enter(world, draw, &sketch, NULL) ? sketch.count : 0;
}
