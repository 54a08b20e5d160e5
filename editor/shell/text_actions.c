#include "shell/text_actions.h"

#include "document/space.h"
#include "shell/shell.h"

#include <formats/list.h>

/* It stands upright above the point that the user is looking at, and faces the user. */
void text_add_sign(shell *self, const request *asked) {
    const double height = 1;                        /* m above that point */
    const double heading_step = PI / 12;            /* rad, so that it lines up with the axes */
    const double slate[] = {0.02, 0.025, 0.035, 1}; /* white reads well on it against any scene */
    (void)asked;
    double focus[3];
    viewport_focus(self->viewport, focus);
    cairn_render_camera eye = viewport_camera(self->viewport);
    dvec3 right = dquat_rotate(dquat_load_floats(eye.rotation), dvec3_axis(0));
    dtransform place = {DVEC3(focus[0], focus[1] + height, focus[2]),
                        dquat_about(dvec3_axis(1), snap(atan2(-right.z, right.x), heading_step))};

    arena *memory = shell_scratch(self);
    cairn_value text = RECORD_OF(memory, {"content", VALUE_TEXT("Sign")},
                                 {"background", value_of_doubles(memory, slate, COUNT_OF(slate))});
    panels_add_entity(self, "sign",
                      RECORD_OF(memory, {"transform", pose_value(memory, place)}, {"text", text}));
}

static bool anchor_is_taken(shell *self, const byte_buffer *entities, const char *anchor) {
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        if (!(entity->components & CAIRN_COMPONENT_TEXT))
            continue;
        const cairn_value *text =
            value_get(document_inspect_entity(self->document, entity->id), "text");
        if (value_is_true(value_get(text, "on_screen")) && !strcmp(text_of(text, "anchor"), anchor))
            return true;
    }
    return false;
}

/* It goes to a place that is free, so that a second text does not hide the first. */
void text_add_to_screen(shell *self, const request *asked) {
    static const char *const anchors[] = {"top",   "bottom",   "bottom_right", "left",
                                          "right", "top_left", "top_right",    "center"};
    (void)asked;
    byte_buffer entities = document_entities(self->document);
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(anchors) && anchor_is_taken(self, &entities, anchors[choice]))
        choice++;
    arena *memory = shell_scratch(self);
    cairn_value text =
        RECORD_OF(memory, {"content", VALUE_TEXT("Text")}, {"on_screen", VALUE_BOOLEAN(true)},
                  {"anchor", VALUE_TEXT(anchors[choice])});
    panels_add_entity(self, "screen text", RECORD_OF(memory, {"text", text}));
}
