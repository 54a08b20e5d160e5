/* The scene's own camera, or one that frames the world. */
#include "view.h"

#include <formats/array.h>
#include <formats/dvector.h>
#include <string.h>

#define FRAMING_FOV 0.8f     /* rad */
#define FRAMING_SHARE 0.85f  /* of the picture that the world's bounds fill */
#define LEAST_DISTANCE 0.05f /* m, from a world that is a single point */
#define NEAR_PLANE 0.02      /* m, unless the world is tiny */
/* Scenery is framed too while it reaches no further than this many times what moves. */
#define SCENERY_REACH 3.0

/* Level, unless it looks straight up or down: then -z is the top of the picture. */
static quat rotation_facing(vec3 forward) {
    float flat = hypotf(forward.x, forward.z);
    float yaw = flat > 0 ? atan2f(-forward.x, -forward.z) : 0;
    return quat_multiply(quat_about((vec3){0, 1, 0}, yaw),
                         quat_about((vec3){1, 0, 0}, atan2f(forward.y, flat)));
}

/* The turn about y that takes the camera's line of sight where the part takes it, seen from above.
 * So rolling and pitching leave it alone, whichever of the part's axes is its front. */
static quat heading_of(quat rotation, vec3 sight) {
    vec3 level = {sight.x, 0, sight.z};
    if (level.x == 0 && level.z == 0)
        level.z = -1;
    vec3 turned = quat_rotate(rotation, level);
    return quat_about((vec3){0, 1, 0}, atan2f(turned.x, turned.z) - atan2f(level.x, level.z));
}

static bool look_through(const cairn_view_input *input, const entity *owner,
                         cairn_render_camera *camera) {
    placement place;
    if (!owner || !owner->values.camera || !place_entity(input, owner, &place))
        return false;
    const camera_component *lens = owner->values.camera;
    vec3 sight = dvec3_between(dvec3_load(lens->position), dvec3_load(lens->target));
    scaled_pose mount = place.world;
    mount.scale = vec3_all(1);
    if (place.part && lens->follow == FOLLOW_POSITION)
        mount.rotation = NO_ROTATION;
    if (place.part && lens->follow == FOLLOW_HEADING)
        mount.rotation = heading_of(mount.rotation, sight);

    *camera = (cairn_render_camera){.fov = lens->fov};
    scaled_pose_point(&mount, lens->position, camera->position);
    quat rotation = quat_multiply(mount.rotation, rotation_facing(sight));
    memcpy(camera->rotation, &rotation, sizeof camera->rotation);
    return true;
}

static void include(dbox3 *all, dbox3 more) {
    if (dbox3_is_empty(more))
        return;
    dbox3_add(all, more.low);
    dbox3_add(all, more.high);
}

static dbox3 bounds_of(const scaled_pose *placed, const float low[3], const float high[3]) {
    dvec3 scale = vec3_widen(placed->scale);
    dbox3 box = DBOX3_EMPTY;
    dbox3_add_box(&box, (dtransform){dvec3_load(placed->position), quat_widen(placed->rotation)},
                  (dbox3){dvec3_multiply(dvec3_load_floats(low), scale),
                          dvec3_multiply(dvec3_load_floats(high), scale)});
    return box;
}

typedef struct framing {
    dbox3 subject; /* what moves */
    dbox3 shown;
} framing;

static void offer(framing *frame, dbox3 box) {
    dbox3 with_subject = frame->subject;
    include(&with_subject, box);
    if (dbox3_is_empty(frame->subject) ||
        dvec3_length(dbox3_size(with_subject)) <=
            SCENERY_REACH * dvec3_length(dbox3_size(frame->subject)))
        include(&frame->shown, box);
}

static void offer_parts(framing *frame, const cairn_view_input *input,
                        const cairn_part_state *parts, size_t count) {
    cairn_shape_view shape;
    bool has_bounds = false;
    for (size_t i = 0; i < count && input->read_shape; i++) {
        if (i == 0 || parts[i].shape != parts[i - 1].shape)
            has_bounds = input->read_shape(input->context, parts[i].shape, &shape) &&
                         shape.type != CAIRN_SHAPE_PLANE;
        if (has_bounds) {
            scaled_pose placed = part_pose(&parts[i], NULL, 1);
            offer(frame, bounds_of(&placed, shape.low, shape.high));
        }
    }
}

static void offer_models(framing *frame, const cairn_view_input *input) {
    static const unpacked_resource unit = {.low = {-0.5f, -0.5f, -0.5f},
                                           .high = {0.5f, 0.5f, 0.5f}};
    const catalog *version = &scene_of(input)->version;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_MODEL) {
        const char *name = each->values.model->mesh;
        const resource *source = name ? catalog_resource_named(version, name) : NULL;
        const unpacked_resource *mesh = source ? resource_unpack(source) : &unit;
        if (!mesh->view.vertex_count)
            mesh = &unit;
        placement place;
        if (place_entity(input, each, &place) && place.visible)
            offer(frame, bounds_of(&place.world, mesh->low, mesh->high));
    }
}

/* A pendulum is framed with the point that it hangs from. */
static void offer_anchors(framing *frame, const cairn_view_input *input) {
    FOR_EACH_OF (constraint, input->constraints, input->constraint_count) {
        dvec3 anchor = dvec3_load(constraint->at_a);
        if (!constraint->a && !(constraint->flags & CAIRN_CONSTRAINT_BROKEN))
            offer(frame, (dbox3){anchor, anchor});
    }
}

/* How far from the middle of the box a camera with this rotation must be to see every corner. */
static double fitting_distance(dbox3 box, quat rotation, float aspect) {
    vec3 half = vec3_scale(dvec3_between(box.low, box.high), 0.5f);
    float slope = tanf(FRAMING_FOV / 2) * FRAMING_SHARE, distance = LEAST_DISTANCE;
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset = half;
        for (int i = 0; i < 3; i++)
            *vec3_element(&offset, i) *= corner >> i & 1 ? 1 : -1;
        vec3 seen = quat_rotate(quat_conjugate(rotation), offset);
        distance = fmaxf(distance, seen.z + fmaxf(fabsf(seen.x) / aspect, fabsf(seen.y)) / slope);
    }
    return distance;
}

static void frame_world(const cairn_view_input *input, cairn_render_camera *camera) {
    static const dbox3 bare_world = {{-3, 0, -3}, {3, 2, 3}};
    framing frame = {DBOX3_EMPTY, DBOX3_EMPTY};
    offer_parts(&frame, input, input->parts, input->part_count);
    offer_anchors(&frame, input);
    frame.subject = frame.shown;
    offer_parts(&frame, input, input->static_parts, input->static_count);
    offer_models(&frame, input);

    dbox3 shown = dbox3_is_empty(frame.shown) ? bare_world : frame.shown;
    vec3 forward = vec3_normalize((vec3){-0.55f, -0.42f, -1});
    quat rotation = rotation_facing(forward);
    double distance = fitting_distance(shown, rotation, input->aspect > 0 ? input->aspect : 1);
    *camera = (cairn_render_camera){.fov = FRAMING_FOV,
                                    .near_plane = (float)fmin(distance / 20, NEAR_PLANE)};
    dvec3_store(camera->position,
                dvec3_sub_scaled(dbox3_centre(shown), vec3_widen(forward), distance));
    memcpy(camera->rotation, &rotation, sizeof camera->rotation);
}

void choose_camera(const cairn_view_input *input, cairn_render_camera *camera) {
    const catalog *version = &scene_of(input)->version;
    if (look_through(input, catalog_entity(version, input->camera_entity), camera) ||
        look_through(input, catalog_main_camera(version), camera))
        return;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_CAMERA)
        if (look_through(input, each, camera))
            return;
    frame_world(input, camera);
}
