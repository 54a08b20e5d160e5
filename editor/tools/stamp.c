/* Places what was taken from the shelf: a ready part, or a copy of a prefab. */
#include "tools/fitting.h"
#include "tools/landing.h"

#include "document/carry.h"
#include "prefabs/prefabs.h"
#include "shelf/assembly.h"

#include <formats/array.h>
#include <formats/error.h>

enum { TURN, SNAP, JOIN };
enum { JOIN_BY_MOUNT, JOIN_ALWAYS, JOIN_NEVER };

static const cairn_tool_option options[] = {
    [TURN] = {"Turn", CAIRN_OPTION_NUMBER, 0, -360, 360, "°",
              .help = "About the way that it stands"},
    [SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.25, 0, 100, "m", .help = "The grid; 0 is none"},
    [JOIN] = {"Attach", CAIRN_OPTION_CHOICE, CHOICES("If it has a mount", "Yes", "No"),
              .help = "To the part that it is put on"},
};

/* An axle is along a face's normal if the cosine between them is above this. */
static const double PARALLEL = 0.99;

typedef struct stamping {
    assembly_origin origin;
    landing at;
    double turn; /* rad */
    int join;
} stamping;

static bool is_attached(const stamping *asked, const assembly_outline *outline) {
    return asked->at.on.part &&
           (asked->join == JOIN_ALWAYS || (asked->join == JOIN_BY_MOUNT && outline->has_mount));
}

/* What is attached stands along the face's normal. The rest stays upright, and clear of the face.
 */
static dtransform foot_for(const stamping *asked, const assembly_outline *outline) {
    const surface *on = &asked->at.on;
    dquat rotation = dquat_about(DVEC3_UP, asked->turn);
    if (is_attached(asked, outline))
        return (dtransform){on->point, dquat_multiply(landing_upright(&asked->at), rotation)};
    double depth = 0;
    for (int corner = 0; corner < 8; corner++)
        depth =
            fmax(depth, -dvec3_dot(dquat_rotate(rotation, dbox3_corner(outline->bounds, corner)),
                                   on->normal));
    return (dtransform){dvec3_add_scaled(on->point, on->normal, depth), rotation};
}

/* Wheels on the two sides of a chassis face opposite ways, and one key must roll both forward. So a
 * motor's hinge that has no limits is reversed where fitting_axle says so. */
static void match_axles(fragment *piece, dvec3 normal) {
    const dtransform reversal = {.rotation = {.y = 1}};
    EDIT_EACH_VALUE (joint, piece->memory, &piece->objects[ITEM_CONSTRAINT]) {
        const cairn_value *motor = value_get(joint, "motor");
        if (strcmp(text_of(joint, "type"), "hinge") != 0 || !motor ||
            value_get(motor, "position") || value_get(joint, "limits"))
            continue;
        dtransform wheel = pose_from_value(fragment_find(piece, ITEM_PART, id_of(joint, "b")));
        dvec3 axis = dtransform_axis(
            dtransform_compose(wheel, pose_from_value(value_get(joint, "frame_b"))), 0);
        if (dvec3_dot(axis, fitting_axle(normal)) > -PARALLEL)
            continue;
        for (int end = 0; end < 2; end++) {
            dtransform frame = pose_from_value(value_get(joint, frame_key(end)));
            value_set(piece->memory, joint, frame_key(end),
                      pose_value(piece->memory, dtransform_compose(frame, reversal)));
        }
    }
}

static bool plan_stamp(draft *plan, cairn_error *error) {
    const stamping *asked = plan->request;
    const assembly_origin *origin = &asked->origin;
    assembly whole;
    if (origin->prefab ? !prefab_gather(&whole, plan->memory, plan->sim, origin->prefab, error)
                       : !assembly_load(&whole, plan->memory, plan->sim, origin->path.text, error))
        return false;
    bool attached = is_attached(asked, &whole.outline);
    dtransform foot = foot_for(asked, &whole.outline);
    if (attached)
        foot.position.y += landing_clear_the_ground(plan, &asked->at, foot, whole.outline.bounds);
    fragment_move(&whole.piece, dtransform_carried(DTRANSFORM_IDENTITY, whole.foot, foot));
    if (attached && asked->at.on_side)
        match_axles(&whole.piece, asked->at.on.normal);
    fragment_insert(&whole.piece, plan);
    cairn_id first = id_of(value_at(&whole.piece.objects[ITEM_PART], 0), "id");
    if (attached)
        draft_add(plan, ITEM_CONSTRAINT,
                  RECORD_OF(plan->memory, {"type", VALUE_TEXT("attach")},
                            {"a", VALUE_INTEGER(asked->at.on.part)}, {"b", VALUE_INTEGER(first)}));
    return true;
}

/* NULL if it is empty, or holds a prefab of a world that has been closed. */
static const shelf_hand *full_hand(const tool_context *context) {
    const shelf_hand *hand = &context->document->hand;
    bool is_stale = hand->origin.prefab && hand->opened != context->snapshot->opened;
    return hand->outline.part_count && !is_stale ? hand : NULL;
}

static bool find_stamping(const tool_context *context, stamping *asked) {
    asked->origin = context->document->hand.origin;
    asked->turn = context->options[TURN] * PI / 180;
    asked->join = (int)context->options[JOIN];
    return full_hand(context) && landing_find(context, context->options[SNAP], &asked->at);
}

static void point(tool_context *context) {
    stamping asked;
    if (pointer_pressed(context) && find_stamping(context, &asked))
        document_plan(context->document,
                      &(edit){plan_stamp, asked.origin.prefab ? "Place a copy" : "Place",
                              .selects = true, .request = &asked, .request_size = sizeof asked});
}

static const char *hint(tool_context *context) {
    const shelf_hand *hand = full_hand(context);
    if (!hand)
        return "Choose a ready part or a prefab in Window > Shelf";
    error_set(context->hint, "Click a surface to put %s%s on it. Ctrl places freely",
              hand->origin.prefab ? "a copy of " : "", hand->name.text);
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    const assembly_outline *outline = &context->document->hand.outline;
    stamping asked;
    if (!find_stamping(context, &asked))
        return;
    dtransform foot = foot_for(&asked, outline);
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    if (outline->part_count > MOST_OUTLINED_PARTS)
        overlay_shape(out, foot, CAIRN_SHAPE_BOX, outline->bounds);
    else
        FOR_EACH_OF (part, outline->parts, outline->part_count)
            overlay_shape(out, dtransform_compose(foot, part->frame), part->type, part->box);
}

const tool stamp_tool = {
    {"stamp", "Stamp", "Place a ready part, or a copy of a prefab", NULL, TOOL_OPTIONS(options),
     .icon = "C 2 10 14 10 14 14 2 14 L 6.5 10 6.5 6.5 L 9.5 10 9.5 6.5 O 8 4.3 2.7",
     .off_toolbar = true},
    .point = point,
    .hint = hint,
    .draw = draw,
};
