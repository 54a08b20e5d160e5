#include "tools/markers.h"

#include <formats/list.h>

/* Beyond this many of a kind they would hide the world, so only the selection's are shown. */
enum { MOST_MARKERS = 400 };
/* Beyond this many gizmos would bury the machine that they explain. */
enum { MOST_GIZMOS = 8 };

static const double MARKER_RADIUS = 4, MARKER_REACH = 9, ARROW_LENGTH = 60; /* points */

static bool is_selected(const tool_context *context, item_kind kind, cairn_id id) {
    return selection_has(&context->document->selection, (item){kind, id});
}

static bool has_selected_part(const tool_context *context, const marker *mark) {
    return is_selected(context, ITEM_PART, mark->parts[0]) ||
           is_selected(context, ITEM_PART, mark->parts[1]);
}

/* Whether its item is selected. Unless the world is playing, a marker is also wanted if one of its
 * parts is selected, or with `unasked`. */
static bool is_wanted(const tool_context *context, const marker *mark, bool unasked) {
    bool playing = context->snapshot->run.state == CAIRN_RUN_PLAYING;
    return is_selected(context, mark->item.kind, mark->item.id) ||
           (!playing && (unasked || has_selected_part(context, mark)));
}

static void show(const tool_context *context, marker mark) {
    byte_buffer *shown = &context->markers->shown;
    dtransform place;
    bool in_sight =
        document_shows(context->document, mark.item) &&
        (mark.item.kind != ITEM_ENTITY || !mark.parts[0] ||
         isolation_keeps(&context->document->isolation, (item){ITEM_PART, mark.parts[0]}));
    if (in_sight && LIST_COUNT(shown, marker) < 4 * MOST_MARKERS &&
        item_pose(context->document, mark.item, &place)) {
        mark.place = place.position;
        LIST_ADD(shown, mark);
    }
}

static void offer(const tool_context *context, marker mark, bool unasked) {
    if (is_wanted(context, &mark, unasked))
        show(context, mark);
}

static bool is_sun(const tool_context *context, const cairn_entity_info *entity) {
    return entity->components & CAIRN_COMPONENT_LIGHT &&
           entity_is_sun(document_inspect_entity(context->document, entity->id));
}

/* A model is in plain sight, and needs a marker only if a click could not reach it otherwise. */
static bool needs_marker(const cairn_entity_info *entity, cairn_id carrier) {
    const uint32_t unseen =
        CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_CAMERA | CAIRN_COMPONENT_EMITTER;
    const uint32_t placed_model = CAIRN_COMPONENT_MODEL | CAIRN_COMPONENT_TRANSFORM;
    const uint32_t sign = CAIRN_COMPONENT_TEXT | CAIRN_COMPONENT_TRANSFORM;
    return entity->components & unseen || (entity->components & sign) == sign ||
           (!carrier && (entity->components & placed_model) == placed_model);
}

static void list_entities(const tool_context *context) {
    const cairn_scenes *scenes = context->document->tables.scenes;
    markers *set = context->markers;
    byte_buffer all = document_entities(context->document);
    buffer_clear(&set->entities);
    FOR_EACH_IN (cairn_entity_info, entity, &all) {
        if (entity->components & CAIRN_COMPONENT_PART)
            continue;
        marker mark = {{ITEM_ENTITY, entity->id},
                       .parts = {scene_carrier(scenes, context->snapshot->scene, entity->id)}};
        if (needs_marker(entity, mark.parts[0]) && !is_sun(context, entity))
            LIST_ADD(&set->entities, mark);
    }
    set->revision = context->snapshot->run.revision;
}

/* How much the user has asked to see a marker's gizmo. */
typedef enum interest { UNASKED, ON_SELECTED_PART, SELECTED, ACTIVE, INTEREST_COUNT } interest;

static interest interest_in(const tool_context *context, const marker *mark) {
    if (item_equals(mark->item, context->document->selection.active))
        return ACTIVE;
    if (is_selected(context, mark->item.kind, mark->item.id))
        return SELECTED;
    return has_selected_part(context, mark) ? ON_SELECTED_PART : UNASKED;
}

static bool could_have_gizmo(const marker *mark, interest level) {
    return mark->item.kind == ITEM_FORCE || (mark->item.kind == ITEM_CONSTRAINT && level > UNASKED);
}

/* Gizmos go to the markers of most interest. Those of equal interest all get one, or none does. */
static void grant_gizmos(const tool_context *context) {
    byte_buffer *shown = &context->markers->shown;
    size_t counts[INTEREST_COUNT] = {0}, granted = 0;
    FOR_EACH_IN (marker, mark, shown) {
        interest level = interest_in(context, mark);
        counts[level] += could_have_gizmo(mark, level);
    }
    interest least = INTEREST_COUNT;
    while (least > UNASKED && granted + counts[least - 1] <= MOST_GIZMOS)
        granted += counts[--least];
    FOR_EACH_IN (marker, mark, shown) {
        interest level = interest_in(context, mark);
        mark->has_gizmo = could_have_gizmo(mark, level) && level >= least;
    }
}

void markers_update(const tool_context *context) {
    const snapshot *moment = context->snapshot;
    markers *set = context->markers;
    buffer_clear(&set->shown);
    if (set->revision != moment->run.revision)
        list_entities(context);

    FOR_EACH_OF (next, moment->constraints, moment->constraint_count) {
        marker mark = {{ITEM_CONSTRAINT, next->id}, .parts = {next->a, next->b}};
        if (is_wanted(context, &mark, moment->constraint_count <= MOST_MARKERS) &&
            !snapshot_holds_piece(context->document->tables.scenes, moment, next))
            show(context, mark);
    }
    FOR_EACH_OF (next, moment->catalog->entries[ITEM_FORCE], moment->catalog->counts[ITEM_FORCE])
        offer(context, (marker){{ITEM_FORCE, next->id}, .parts = {next->part}},
              moment->catalog->counts[ITEM_FORCE] <= MOST_MARKERS);
    FOR_EACH_IN (marker, mark, &set->entities)
        offer(context, *mark,
              !mark->parts[0] && LIST_COUNT(&set->entities, marker) <= MOST_MARKERS);
    for (size_t index = 0; moment->part_count <= MOST_MARKERS && index < moment->part_count;
         index++) {
        cairn_shape_view shape;
        if (snapshot_shape(moment, moment->parts[index].shape, &shape) &&
            shape.type == CAIRN_SHAPE_POINT)
            offer(context, (marker){.item = {ITEM_PART, moment->parts[index].id}}, true);
    }
    grant_gizmos(context);
}

void markers_release(markers *set) {
    buffer_release(&set->shown);
    buffer_release(&set->entities);
}

item item_under_pointer(const tool_context *context) {
    solid under;
    item found = {ITEM_PART, context->pointer.under.part};
    bool part_comes_first = solid_under_pointer(context, &under) && !solid_is_static(&under) &&
                            !is_selected(context, ITEM_PART, found.id);
    double nearest = MARKER_REACH;
    FOR_EACH_IN (marker, mark, &context->markers->shown) {
        double distance =
            lens_distance(&context->lens, context->pointer.at, mark->place, mark->place);
        if (distance < nearest && document_can_pick(context->document, mark->item) &&
            !(part_comes_first && (mark->parts[0] || mark->parts[1]))) {
            nearest = distance;
            found = mark->item;
        }
    }
    return found;
}

static void draw_force(const tool_context *context, overlay *out, const marker *mark) {
    const catalog_entry *force = snapshot_entry(context->snapshot, mark->item);
    const cairn_part_state *part = snapshot_part(context->snapshot, mark->parts[0]);
    dvec3 direction =
        dvec3_normalize(dquat_rotate(part_pose(part).rotation, dvec3_load(force->force)));
    if (dvec3_length(direction) > 0)
        overlay_arrow(out, mark->place,
                      dvec3_add_scaled(mark->place, direction,
                                       ARROW_LENGTH * lens_point_size(out->lens, mark->place)));
}

void markers_draw(const tool_context *context, overlay *out) {
    static const line_color colors[] = {[ITEM_PART] = LINE_PREVIEW,
                                        [ITEM_CONSTRAINT] = LINE_JOINT,
                                        [ITEM_FORCE] = LINE_FORCE,
                                        [ITEM_ENTITY] = LINE_ENTITY};
    FOR_EACH_IN (marker, mark, &context->markers->shown) {
        const cairn_constraint_state *constraint =
            mark->item.kind == ITEM_CONSTRAINT
                ? snapshot_constraint(context->snapshot, mark->item.id)
                : NULL;
        const inspected_item *inspected = snapshot_inspected(context->snapshot, mark->item);
        bool selected = is_selected(context, mark->item.kind, mark->item.id);
        bool broken = constraint && (constraint->flags & CAIRN_CONSTRAINT_BROKEN);
        overlay_pen(out,
                    selected ? LINE_SELECTED
                    : broken ? LINE_FAULT
                             : colors[mark->item.kind],
                    2);
        /* Among joints that are coloured by load, a ring's colour would be read as a load. */
        const joint_loads *loads = context->snapshot->loads;
        if (!constraint || selected || broken || !loads || loads->top == 0)
            overlay_ring(out, mark->place, MARKER_RADIUS);
        if (constraint && mark->has_gizmo)
            draw_constraint(out, context->snapshot, constraint,
                            inspected ? inspected->value : NULL);
        if (mark->item.kind == ITEM_FORCE && mark->has_gizmo)
            draw_force(context, out, mark);
    }
}
