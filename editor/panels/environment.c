/* What belongs to the whole world: its settings, its sun, its sky and its water. */
#include "forms/field.h"
#include "shell/shell.h"

#include <formats/list.h>

typedef struct surroundings {
    uint64_t revision; /* of the scene that these came from */
    cairn_id sun_id, sky_id;
} surroundings;

static void find_surroundings(shell *self, surroundings *state) {
    if (state->revision == panels_revision(self))
        return;
    *state = (surroundings){.revision = panels_revision(self)};
    byte_buffer entities = document_entities(self->document);
    FOR_EACH_IN (cairn_entity_info, info, &entities) {
        if (!state->sky_id && info->components & CAIRN_COMPONENT_ENVIRONMENT)
            state->sky_id = info->id;
        if (!state->sun_id && info->components & CAIRN_COMPONENT_LIGHT &&
            entity_is_sun(document_inspect_entity(self->document, info->id)))
            state->sun_id = info->id;
    }
}

static void draw_settings(shell *self) {
    const snapshot *moment = shell_snapshot(self);
    form settings = {.owner = self, .objects = {moment->settings}, .count = 1};
    if (control_section("World", true, NULL))
        form_draw(&settings, value_get(moment->description, "settings"), NULL);
    if (settings.changes.count)
        panels_edit(
            self, "Change the settings", shell_gesture(self, settings.dragging),
            (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_SETTINGS, .values = settings.changes});
}

static void draw_component(shell *self, cairn_id id, const char *key, const char *const *omitted) {
    const cairn_value *described = find_property(value_get(self->scene_description, "entity"), key);
    const cairn_value *entity = document_inspect_entity(self->document, id);
    form component = {.owner = self, .objects = {value_get(entity, key)}, .count = 1};
    form_draw(&component, value_get(described, "properties"), omitted);
    if (component.changes.count)
        panels_edit(self, phrase_of("Change the %s", key).text,
                    shell_gesture(self, component.dragging),
                    set_command((item){ITEM_ENTITY, id},
                                RECORD_OF(shell_scratch(self), {key, component.changes})));
}

static void draw_sun(shell *self, const surroundings *state) {
    static const char *const for_lamps[] = {"type", "position", "range", "angle", "softness", NULL};
    if (!control_section("Sun", true, NULL))
        return;
    if (state->sun_id)
        draw_component(self, state->sun_id, "light", for_lamps);
    else if (control_button("Set up a sun"))
        panels_add_sun(self);
}

static void draw_sky(shell *self, const surroundings *state) {
    if (!control_section("Sky", true, NULL))
        return;
    if (state->sky_id)
        draw_component(self, state->sky_id, "environment", NULL);
    else if (control_button("Set up a sky"))
        panels_add_entity(self, "sky",
                          RECORD_OF(shell_scratch(self), {"environment", EMPTY_RECORD}));
}

static void draw_water(shell *self) {
    extern const panel properties_panel;
    if (!control_section("Water", true, NULL))
        return;
    item water = {ITEM_FORCE, snapshot_water(shell_snapshot(self))};
    if (!control_button(water.id ? "Edit the water" : "Add water"))
        return;
    if (water.id)
        document_select(self->document, SELECT_ONLY, &water, 1);
    else
        document_edit(
            self->document, "Add water", 0,
            add_command(ITEM_FORCE,
                        RECORD_OF(shell_scratch(self), {"type", VALUE_TEXT("water")},
                                  {"level", VALUE_INTEGER(1)}, {"drag", VALUE_INTEGER(1)})));
    panels_show(self, &properties_panel);
}

static void draw_environment(shell *self, void *context) {
    surroundings *state = context;
    find_surroundings(self, state);
    gui_begin_scope("world");
    draw_settings(self);
    gui_end_scope();
    gui_begin_scope("sun");
    draw_sun(self, state);
    gui_end_scope();
    gui_begin_scope("sky");
    draw_sky(self, state);
    gui_end_scope();
    draw_water(self);
}

const panel environment_panel = {"Environment", SIDE_RIGHT, draw_environment, sizeof(surroundings)};
