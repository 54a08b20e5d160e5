/* The properties of the selection, as the plugins describe them. */
#include "document/paint.h"
#include "document/space.h"
#include "forms/field.h"
#include "panels/items.h"
#include "panels/shelf_rows.h"
#include "shell/shell.h"

#include <formats/list.h>

enum { MOST_LINKS_LISTED = 40 };

static const char *const named_elsewhere[] = {"id", "name", NULL};

static void submit(shell *self, item_kind kind, form *filled) {
    if (kind == ITEM_ENTITY && value_is(value_get(&filled->changes, "light"), CAIRN_VALUE_RECORD))
        panels_keep_daylight(self);
    if (filled->changes.count)
        document_set(self->document, kind, shell_gesture(self, filled->dragging), filled->changes);
}

/* A form over the selected items of a kind, with the active one first; or with `of_entities`, over
 * their entities. */
static form form_over(shell *self, item_kind kind, bool of_entities) {
    const snapshot *moment = shell_snapshot(self);
    form whole = {.owner = self};
    FOR_EACH_OF (next, moment->inspected, moment->inspected_count) {
        if (next->item.kind != kind)
            continue;
        size_t place = item_equals(next->item, self->document->selection.active) ? 0 : whole.count;
        whole.objects[whole.count++] = whole.objects[place];
        whole.objects[place] = of_entities ? next->entity : next->value;
    }
    return whole;
}

static void draw_title(shell *self, item active, const cairn_value *value) {
    size_t alike = 0;
    FOR_EACH (chosen, self->document->selection)
        alike += chosen->kind == active.kind;
    gui_box icon = gui_add_region("icon", gui_row_height(), gui_row_height()).box;
    icon_paint(panels_item_icon(self, active), icon, gui_scaled(16), GUI_ACCENT);
    gui_same_line(GAP);
    if (alike > 1) {
        control_heading(active.kind == ITEM_ENTITY
                            ? phrase_of("%zu entities", alike).text
                            : phrase_count(alike, item_key(active.kind)).text);
        return;
    }
    item bearer = panels_name_bearer(self, active);
    phrase name = panels_item_name(self, bearer);
    bool has_name = *text_of(value, "name") || !item_equals(bearer, active);
    const char *typed = control_text("name", has_name ? name.text : "", name.text, 0);
    if (typed)
        document_rename(self->document, bearer, typed);
}

static void draw_link(shell *self, item link) {
    gui_region row =
        control_entry(link.id, panels_item_icon(self, link), panels_item_name(self, link).text,
                      panels_item_type(self, link), false);
    if (row.clicked)
        document_select(self->document, SELECT_ONLY, &link, 1);
}

static void draw_links(shell *self, cairn_id part) {
    const snapshot *moment = shell_snapshot(self);
    item links[MOST_LINKS_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < moment->constraint_count && count < COUNT_OF(links); i++)
        if ((moment->constraints[i].a == part || moment->constraints[i].b == part) &&
            !snapshot_holds_piece(self->tables.scenes, moment, &moment->constraints[i]))
            links[count++] = (item){ITEM_CONSTRAINT, moment->constraints[i].id};
    const catalog_entry *forces = moment->catalog->entries[ITEM_FORCE];
    for (size_t i = 0; i < moment->catalog->counts[ITEM_FORCE] && count < COUNT_OF(links); i++)
        if (forces[i].part == part)
            links[count++] = (item){ITEM_FORCE, forces[i].id};
    gui_begin_scope("links");
    if (count && control_section("Constraints and forces", true, NULL))
        for (size_t i = 0; i < count; i++)
            draw_link(self, links[i]);
    gui_end_scope();
}

/* What a part that has no colour of its own shows. */
static cairn_value inherited_material(const shell *self, cairn_id part) {
    const cairn_value *material = NULL;
    for (cairn_entity_info entity = {.parent = panels_entity_of(self, part)};
         !material &&
         self->tables.scenes->read_entity(shell_snapshot(self)->scene, entity.parent, &entity);)
        material = value_get(document_inspect_entity(self->document, entity.id), "material");
    solid shown;
    if (!material && snapshot_solid(shell_snapshot(self), part, &shown))
        return paint_default(shell_scratch(self), &shown);
    return value_or(material, EMPTY_RECORD);
}

static void draw_color(shell *self, form *entities, cairn_id part) {
    const cairn_value *material =
        find_property(value_get(self->scene_description, "entity"), "material");
    form inner = form_enter(entities, "material");
    cairn_value inherited = inherited_material(self, part);
    inner.derived = &inherited;
    form_draw_property(&inner, find_property(value_get(material, "properties"), "color"));
    form_leave(entities, "material", &inner);
}

/* The values that the plugin derives for the keys that a part leaves out, such as its mass. */
static cairn_value derived_for_part(const cairn_part_state *state, const form *parts) {
    arena *memory = form_memory(parts);
    cairn_value derived = RECORD_OF(memory, {"mass", VALUE_TEXT("from the density")});
    if (value_get(parts->objects[0], "mass"))
        value_set(memory, &derived, "density", VALUE_TEXT("from the mass"));
    if (!state || parts->count > 1)
        return derived;
    if (state->flags & CAIRN_PART_DYNAMIC)
        value_set(memory, &derived, "mass", VALUE_NUMBER(state->mass));
    value_set(memory, &derived, "motion",
              VALUE_TEXT(state->flags & CAIRN_PART_STATIC ? "static" : "dynamic"));
    return derived;
}

#define FORM_KEYS "shape", "position", "rotation"
#define PHYSICS_KEYS "motion", "layer", "density", "mass", "friction", "restitution"

/* Those most often wanted come first. Whatever else a plugin describes is in the last section. */
static void draw_part_rows(form *parts, const cairn_value *properties, size_t piece_count) {
    const char *const form_keys[] = {FORM_KEYS, NULL};
    if (piece_count) { /* its own shape is then only the first piece */
        control_row("Shape", "To see the pieces, tick Show shape in its look's model.");
        control_label("pieces", 0, GUI_TEXT, phrase_count(piece_count + 1, "convex piece").text);
    }
    form_draw_only(parts, properties, form_keys + (piece_count > 0));
    gui_begin_scope("physics");
    if (control_section("Physics", true, NULL))
        form_draw_only(parts, properties, (const char *const[]){PHYSICS_KEYS, NULL});
    gui_end_scope();
    gui_begin_scope("more");
    if (control_section("Velocity, damping and more", false, NULL))
        form_draw(parts, properties,
                  (const char *const[]){"id", "name", FORM_KEYS, PHYSICS_KEYS, NULL});
    gui_end_scope();
}

/* A part's look has properties that are named as the part's own are, but lie within the part. */
static cairn_value describe_look(const shell *self) {
    static const char *const labels[][2] = {
        {"position", "Offset"}, {"rotation", "Turn"}, {"shape", "Built-in shape"}};
    arena *memory = shell_scratch(self);
    cairn_value components = value_or(value_get(self->scene_description, "entity"), EMPTY_LIST);
    EDIT_EACH_VALUE (component, memory, &components) {
        cairn_value *members = value_edit(memory, component, "properties");
        EDIT_EACH_VALUE (member, memory, members)
            for (size_t i = 0; i < COUNT_OF(labels); i++)
                if (!strcmp(text_of(member, "name"), labels[i][0]))
                    value_set(memory, member, "label", VALUE_TEXT(labels[i][1]));
    }
    return components;
}

static void draw_parts(shell *self, item active) {
    /* The rest of these have a place of their own, and would only crowd the panel. */
    static const char *const tied_to_the_part[] = {"id",     "name",       "part",   "parent",
                                                   "piece",  "constraint", "prefab", "follows",
                                                   "driver", "play",       "rule",   NULL};
    const snapshot *moment = shell_snapshot(self);
    form parts = form_over(self, ITEM_PART, false), entities = form_over(self, ITEM_PART, true);
    cairn_value derived = derived_for_part(snapshot_part(moment, active.id), &parts);
    parts.derived = &derived;

    draw_color(self, &entities, active.id);
    byte_buffer pieces =
        snapshot_pieces(self->tables.scenes, moment, shell_scratch(self), active.id);
    draw_part_rows(&parts, value_get(moment->description, "part"), LIST_COUNT(&pieces, cairn_id));
    if (parts.count == 1)
        draw_links(self, active.id);
    gui_begin_scope("entity");
    cairn_value look = describe_look(self);
    if (control_section("Look", true, NULL))
        form_draw(&entities, &look, tied_to_the_part);
    gui_end_scope();
    submit(self, ITEM_PART, &parts);
    submit(self, ITEM_ENTITY, &entities);
}

/* A constraint's anchors and axis in world coordinates. Its properties hold them in its parts'
 * frames. */
static cairn_value placing_of(arena *memory, const snapshot *moment,
                              const cairn_constraint_state *state, const cairn_value *value) {
    cairn_value at_b = vector_value(memory, dvec3_load(state->at_b));
    cairn_value placing =
        RECORD_OF(memory, {"at", at_b}, {"at_a", vector_value(memory, dvec3_load(state->at_a))},
                  {"at_b", at_b}, {"axis", vector_value(memory, dvec3_load_floats(state->axis))});
    const cairn_value *wheel_axis = value_get(value, "frame_wheel_axis");
    const cairn_part_state *carrier = snapshot_part(moment, state->a);
    dquat frame = dquat_multiply(carrier ? dquat_load_floats(carrier->rotation) : DQUAT_IDENTITY,
                                 pose_from_value(value_get(value, "frame_a")).rotation);
    value_set(memory, &placing, "orientation", rotation_value(memory, frame));
    if (wheel_axis)
        value_set(memory, &placing, "wheel_axis",
                  vector_value(memory, dquat_rotate(frame, vector_from_value(wheel_axis))));
    return placing;
}

static void draw_readings(const cairn_constraint_state *state) {
    control_row("Carries", "The force on it in the last step.");
    control_label("force", 0, GUI_TEXT, phrase_reading(state->force, "N").text);
}

/* Constraints and forces, whose properties depend on their type. */
static void draw_typed(shell *self, item active) {
    const snapshot *moment = shell_snapshot(self);
    form whole = form_over(self, active.kind, false);
    const char *type = text_of(whole.objects[0], "type");
    for (size_t i = 1; i < whole.count; i++)
        if (strcmp(text_of(whole.objects[i], "type"), type) != 0) {
            control_note("They are of different types. Select one type to edit them together.");
            return;
        }
    const cairn_value *types =
        value_get(moment->description, active.kind == ITEM_FORCE ? "forces" : "constraints");
    const cairn_value *properties = value_get(value_get(types, type), "properties");
    const cairn_constraint_state *state = whole.count == 1 && active.kind == ITEM_CONSTRAINT
                                              ? snapshot_constraint(moment, active.id)
                                              : NULL;
    cairn_value placing =
        state ? placing_of(shell_scratch(self), moment, state, whole.objects[0]) : VALUE_NULL;
    whole.derived = &placing;
    whole.travel = form_travel_of(type);

    control_row("Type", NULL);
    control_label("type", 0, GUI_TEXT, phrase_from_key(type).text);
    if (state)
        joint_look_draw(self, state);
    if (state && moment->run.state != CAIRN_RUN_STOPPED)
        draw_readings(state);
    static const char *const placed_singly[] = {"id",   "name",        "at",         "at_a", "at_b",
                                                "axis", "orientation", "wheel_axis", NULL};
    form_draw(&whole, properties,
              state || active.kind == ITEM_FORCE ? named_elsewhere : placed_singly);
    bindings_draw(self, active, whole.objects[0], properties);
    submit(self, active.kind, &whole);
}

static void draw_entities(shell *self) {
    form whole = form_over(self, ITEM_ENTITY, false);
    form_draw(&whole, value_get(self->scene_description, "entity"),
              (const char *const[]){"id", "name", "prefab", "follows", NULL});
    submit(self, ITEM_ENTITY, &whole);
}

/* The active item, or in a selection too large to inspect whole, another of its kind. */
static const inspected_item *leading_item(const shell *self) {
    const snapshot *moment = shell_snapshot(self);
    const inspected_item *active = snapshot_inspected(moment, self->document->selection.active);
    if (active || !moment->inspected_count)
        return active;
    return selection_has(&self->document->selection, moment->inspected->item) ? moment->inspected
                                                                              : NULL;
}

/* The few keys that a newcomer needs. */
static void draw_first_steps(const shell *self) {
    /* A step that names an action starts with the shortcut that the action has now. */
    typedef struct first_step {
        const char *action, *gesture, *effect;
    } first_step;
    static const first_step steps[] = {
        {"Run: Play or pause", "", "Play or pause"},
        {NULL, "Drag a part", "Pull it, in play"},
        {"Tools: Shoot", ", then click", "Shoot a sphere"},
        {"Run: Stop", "", "Stop, and reset"},
        {NULL, "Right drag", "Orbit"},
        {NULL, "Shift+right drag", "Pan"},
        {NULL, "Wheel", "Zoom"},
        {"View: Frame the selection", "", "Frame the selection"},
        {"Tools: Place", ", then click", "Place a part"},
        {"Edit: Undo", "", "Undo anything"},
        {"Help: Command palette…", "", "Find any action"},
    };
    control_heading("First steps");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const first_step *step = &steps[i];
        phrase keys = step->action ? actions_shortcut_named(self, step->action) : (phrase){""};
        if (step->action && !*keys.text)
            continue;
        phrase gesture = phrase_of("%s%s", keys.text, step->gesture);
        gui_box row = gui_add_region(step->effect, 0, gui_row_height()).box;
        gui_describe(gesture.text);
        gui_paint_label(GUI_REGULAR, cut_left(&row, row.width * 0.46F), 0, GUI_TEXT, gesture.text);
        gui_paint_label(GUI_REGULAR, row, 0, GUI_FAINT_TEXT, step->effect);
    }
}

static void draw_properties(shell *self, void *state) {
    (void)state;
    const inspected_item *leader = leading_item(self);
    if (!self->document->selection.count) {
        control_note("Select something, in the view or in the tree, to see its properties.");
        draw_first_steps(self);
    }
    if (!leader)
        return;
    item active = leader->item;
    draw_title(self, active, leader->value);
    prefab_row_draw(self, active);
    gui_separator();
    if (active.kind == ITEM_PART)
        draw_parts(self, active);
    else if (active.kind == ITEM_ENTITY)
        draw_entities(self);
    else if (active.kind != ITEM_RESOURCE)
        draw_typed(self, active);
}

const panel properties_panel = {"Properties", SIDE_RIGHT, draw_properties};
