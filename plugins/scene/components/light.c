/* The sun, and point and spot lights. */
#include "view/view.h"

#include <string.h>

typedef enum light_kind { LIGHT_POINT, LIGHT_SPOT, LIGHT_SUN } light_kind;

typedef struct light_component {
    uint32_t type;
    double position[3];
    float direction[3], color[3];
    float intensity, range, angle, softness;
    bool shadows;
} light_component;

#define OWNER light_component

static const property *const properties[] = {
    ROW(CHOICE, type, CHOICES("point", "spot", "sun"), .help = "Only the first sun shines."),
    ROW(POINT, position, .unit = "m", .low = -FAR, .high = FAR, .help = "Within the entity."),
    UNIT_ROW(DIRECTION, direction, .standard = {0, -1, 0},
             .help = "That a sun's or spot's light travels."),
    ROW(COLOR, color, .high = 1, .standard = {1, 0.97, 0.92}, .help = "Of the light."),
    ROW(NUMBER, intensity, .high = LARGE, .standard = {1},
        .help = "1 is daylight: everywhere for a sun, and 3 m from any other."),
    ROW(NUMBER, range, .unit = "m", .high = LARGE,
        .help = "Where it has faded out; 0 derives it from the intensity."),
    ROW(NUMBER, angle, .unit = "rad", .low = 0.001, .high = 1.57079633, .standard = {0.6},
        .help = "From a spot's axis to its edge."),
    ROW(NUMBER, softness, .high = 1, .standard = {0.3}, .help = "The share of a spot that fades."),
    ROW(BOOLEAN, shadows, .standard = {1}, .help = "A sun casts shadows."),
    NULL};

#define LAMP_REFERENCE_DISTANCE 3.0f /* m at which a lamp of intensity 1 is as bright as day */

static float brightness_of(const light_component *light) {
    return vec3_largest(vec3_load(light->color)) > 0 ? light->intensity : 0;
}

static cairn_render_sun sun_of(const light_component *light, vec3 direction) {
    cairn_render_sun sun = {.direction = {direction.x, direction.y, direction.z},
                            .intensity = brightness_of(light) > 0 ? light->intensity : RENDER_NONE,
                            .shadow_distance = light->shadows ? 0 : RENDER_NONE};
    memcpy(sun.color, light->color, sizeof sun.color);
    return sun;
}

static cairn_render_light lamp_of(const light_component *light, const scaled_pose *frame,
                                  vec3 direction) {
    cairn_render_light lamp = {.intensity = light->intensity * LAMP_REFERENCE_DISTANCE *
                                            LAMP_REFERENCE_DISTANCE,
                               .range = light->range,
                               .direction = {direction.x, direction.y, direction.z}};
    scaled_pose_point(frame, light->position, lamp.position);
    memcpy(lamp.color, light->color, sizeof lamp.color);
    if (light->type == LIGHT_SPOT) {
        lamp.outer_angle = light->angle;
        lamp.inner_angle = light->angle * (1 - light->softness);
    }
    return lamp;
}

static void draw(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
    const catalog *version = &scene_of(input)->version;
    bool has_sun = false;
    frame->sun = (cairn_render_sun){0};
    if (catalog_entity_with(version, CAIRN_COMPONENT_LIGHT))
        frame->sun.intensity = RENDER_NONE;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_LIGHT) {
        const light_component *light = each->values.light;
        placement place;
        if (!place_entity(input, each, &place) || !place.visible)
            continue;
        vec3 direction = quat_rotate(place.world.rotation, vec3_load(light->direction));
        if (light->type == LIGHT_SUN && !has_sun) {
            frame->sun = sun_of(light, direction);
            has_sun = true;
        } else if (light->type != LIGHT_SUN && brightness_of(light) > 0) {
            cairn_render_light lamp = lamp_of(light, &place.world, direction);
            buffer_append(&view->lights, &lamp, sizeof lamp);
        }
    }
}

const component_type light_type = {
    COMPONENT(light, properties, "With no light at all, a world has a default sun."),
    .flag = CAIRN_COMPONENT_LIGHT, .draw = draw};
