#include "gltf/write/optics.h"

#define NEAR_PLANE 0.02 /* m, as the renderer's */

/* Level, as the scene's cameras are. */
static dquat facing(dvec3 forward) {
    double flat = sqrt(forward.x * forward.x + forward.z * forward.z);
    double yaw = flat > 0 ? cairn_atan2(-forward.x, -forward.z) : 0;
    return dquat_multiply(dquat_about(DVEC3_UP, yaw),
                          dquat_about(dvec3_axis(0), cairn_atan2(forward.y, flat)));
}

static dvec3 vector_or(const cairn_value *record, const char *key, dvec3 otherwise) {
    return value_find(record, key) ? vector_of(value_get(record, key)) : otherwise;
}

static void keep_component(writer *self, cairn_value *node, const cairn_value *component,
                           const cairn_value *description) {
    extras_set(&self->memory, node, "components",
               RECORD_OF(&self->memory, {component->key, *component}));
    extras_set(&self->memory, node, "seal", seal_of_fixture(description, node));
}

/* The numbers here are the scene's defaults. */
void optics_write_light(writer *self, size_t parent, const cairn_value *entity, dvec3 scale) {
    output *file = &self->file;
    arena *memory = &self->memory;
    const cairn_value *light = value_get(entity, "light");
    const char *type = text_or(light, "type", "point");
    bool is_sun = !strcmp(type, "sun");
    double intensity =
        number_or(light, "intensity", 1) * DAYLIGHT * (is_sun ? 1 : LAMP_DISTANCE * LAMP_DISTANCE);
    cairn_value made =
        RECORD_OF(memory, {"type", VALUE_TEXT(is_sun ? "directional" : type)},
                  {"color", vector_value(memory, vector_or(light, "color", DVEC3(1, 0.97, 0.92)))},
                  {"intensity", VALUE_NUMBER(intensity)});
    if (!is_sun && number_or(light, "range", 0) > 0)
        value_set(memory, &made, "range", *value_get(light, "range"));
    if (!strcmp(type, "spot")) {
        double outer = fmin(number_or(light, "angle", 0.6), PI / 2);
        /* The inner angle must be the smaller. */
        double inner = outer * (1 - fmax(number_or(light, "softness", 0.3), 1e-3));
        value_set(memory, &made, "spot",
                  RECORD_OF(memory, {"innerConeAngle", VALUE_NUMBER(inner)},
                            {"outerConeAngle", VALUE_NUMBER(outer)}));
    }
    dtransform local = {dvec3_multiply(vector_of(value_get(light, "position")), scale),
                        facing(vector_or(light, "direction", DVEC3(0, -1, 0)))};
    cairn_value *node = output_node_record(file, output_node(file, parent, "light", local));
    output_extend(file, node, LIGHTS, "light", output_add(file, LIGHT_SOURCES, made));
    keep_component(self, node, light, &made);
    writer_note_keys(self, writer_label("entity", entity), light,
                     " type position direction color intensity range angle softness ");
}

void optics_write_camera(writer *self, size_t parent, const cairn_value *entity) {
    output *file = &self->file;
    arena *memory = &self->memory;
    const cairn_value *camera = value_get(entity, "camera");
    cairn_value lens = RECORD_OF(memory, {"yfov", VALUE_NUMBER(number_or(camera, "fov", 0.9))},
                                 {"znear", VALUE_NUMBER(NEAR_PLANE)});
    cairn_value made =
        RECORD_OF(memory, {"type", VALUE_TEXT("perspective")}, {"perspective", lens});
    dvec3 eye = vector_or(camera, "position", DVEC3(0, 3, 8));
    dtransform local = {eye, facing(dvec3_sub(vector_of(value_get(camera, "target")), eye))};
    cairn_value *node = output_node_record(file, output_node(file, parent, "camera", local));
    value_set(memory, node, "camera", output_add(file, CAMERAS, made));
    keep_component(self, node, camera, &made);
    label subject = writer_label("entity", entity);
    writer_note_keys(self, subject, camera, " position target fov follow ");
    if (value_find(entity, "part") && strcmp(text_or(camera, "follow", ""), "pose") != 0)
        losses_add(&self->lost, subject, "to other programs, a camera is fixed to its part");
}
