#include "gltf/read/fixtures.h"

#define GREATEST 1e6      /* these are the scene's ranges: of an intensity and a range, */
#define LEAST_ANGLE 0.001 /* and of a spot's cone and a field of view */
#define WIDEST_VIEW 3.1
#define STANDARD_VIEW 0.9

static const cairn_value *light_of(reader *self, const node *owner) {
    document *file = &self->file;
    return get_item(file, get_extension(file, owner->json, LIGHTS), "light", LIGHT_SOURCES);
}

static bool is_sun(const cairn_value *light) {
    return !strcmp(text_or(light, "type", ""), "directional");
}

/* To the middle of what is drawn, but no less than a metre. */
static double distance_to_scene(const reader *self, const node *from) {
    dvec3 middle = dbox3_is_empty(self->bounds) ? self->offset : dbox3_centre(self->bounds);
    return dclamp(dvec3_distance(from->pose.position, middle), 1, GREATEST);
}

/* glTF has no exposure, and files put daylight anywhere from 1 to 100,000 lux. So the scene is
 * exposed as a camera would be: for the light that is strongest at its middle. */
double fixtures_daylight(reader *self) {
    double strongest = 0;
    FOR_EACH_NODE(each, self) {
        const cairn_value *light = light_of(self, each);
        double distance = is_sun(light) ? 1 : distance_to_scene(self, each);
        if (light)
            strongest = fmax(strongest, get_amount(&self->file, light, "intensity", 1) /
                                            (distance * distance));
    }
    return strongest > 0 && !self->own ? strongest : DAYLIGHT;
}

static cairn_value read_light(reader *self, const cairn_value *light, double daylight) {
    document *file = &self->file;
    arena *memory = self->memory;
    const char *type = require(file, light, "type") ? get_text(file, light, "type", "") : "";
    bool is_spot = !strcmp(type, "spot");
    if (!is_spot && !is_sun(light) && strcmp(type, "point") != 0)
        refuse(file, light, "its type must be directional, point or spot");
    dvec3 color = get_vector(file, light, "color", DVEC3_ONE);
    color = DVEC3(dclamp(color.x, 0, 1), dclamp(color.y, 0, 1), dclamp(color.z, 0, 1));
    double intensity = get_amount(file, light, "intensity", 1) / daylight /
                       (is_sun(light) ? 1 : LAMP_DISTANCE * LAMP_DISTANCE);
    double range = get_amount(file, light, "range", 0) * self->scale;
    cairn_value made = RECORD_OF(memory, {"type", VALUE_TEXT(is_sun(light) ? "sun" : type)},
                                 {"direction", vector_value(memory, DVEC3(0, 0, -1))},
                                 {"color", vector_value(memory, color)},
                                 {"intensity", VALUE_NUMBER(fmin(intensity, GREATEST))},
                                 {"range", VALUE_NUMBER(fmin(range, GREATEST))});
    if (is_spot) {
        const cairn_value *cone = get_record(file, light, "spot");
        double outer =
            dclamp(get_number(file, cone, "outerConeAngle", PI / 4), LEAST_ANGLE, PI / 2);
        double inner = dclamp(get_number(file, cone, "innerConeAngle", 0), 0, outer);
        value_set(memory, &made, "angle", VALUE_NUMBER(outer));
        value_set(memory, &made, "softness", VALUE_NUMBER(1 - inner / outer));
    }
    return made;
}

/* The editor turns about a camera's target, so that is as far off as the scene. */
static cairn_value read_camera(reader *self, const node *owner, const cairn_value *camera) {
    document *file = &self->file;
    arena *memory = self->memory;
    const cairn_value *lens = get_record(file, camera, "perspective");
    const cairn_value *box = get_record(file, camera, "orthographic");
    double distance = distance_to_scene(self, owner);
    double view = get_number(file, lens, "yfov", STANDARD_VIEW);
    if (value_find(lens, "aspectRatio") || value_find(lens, "zfar"))
        losses_add(&file->lost, label_of_node(self, owner),
                   "a camera takes the aspect ratio and the clipping planes of the viewer");
    if (box && !lens) {
        losses_add(&file->lost, label_of_node(self, owner),
                   "an orthographic camera becomes one with perspective");
        view = 2 * cairn_atan2(fabs(get_number(file, box, "ymag", 1)), distance);
    }
    return RECORD_OF(memory, {"position", vector_value(memory, DVEC3_ZERO)},
                     {"target", vector_value(memory, DVEC3(0, 0, -distance))},
                     {"fov", VALUE_NUMBER(dclamp(view, LEAST_ANGLE, WIDEST_VIEW))},
                     {"follow", VALUE_TEXT("pose")});
}

cairn_value fixtures_read(reader *self, const node *owner, double daylight) {
    const cairn_value *light = light_of(self, owner);
    const cairn_value *camera = get_item(&self->file, owner->json, "camera", CAMERAS);
    cairn_value components = EMPTY_RECORD;
    if (light)
        value_add(self->memory, &components, "light", read_light(self, light, daylight));
    if (camera)
        value_add(self->memory, &components, "camera", read_camera(self, owner, camera));
    return components;
}

cairn_value fixtures_kept(reader *self, const node *owner) {
    const cairn_value *kept = value_get(owner->own, "components"), *light = light_of(self, owner);
    if (!value_is(kept, CAIRN_VALUE_RECORD) || !owner->parent || owner->first_child)
        return VALUE_NULL;
    cairn_value seal = seal_of_fixture(
        light ? light : get_item(&self->file, owner->json, "camera", CAMERAS), owner->json);
    if (self->scale == 1 && value_equal(&seal, value_get(owner->own, "seal")))
        return *kept;
    losses_add(&self->file.lost, label_of_node(self, owner), CHANGED_SINCE_WRITTEN);
    return VALUE_NULL;
}
