/* Lights and the environment. To the renderer zero means a default, so "none" is negative. */
#include "view.h"

#include <string.h>

#define LAMP_REFERENCE_DISTANCE 3.0f /* m at which a lamp of intensity 1 is as bright as day */
#define NONE (-1.0f)

static float brightness_of(const light_component *light) {
    return vec3_largest(vec3_load(light->color)) > 0 ? light->intensity : 0;
}

static cairn_render_sun sun_of(const light_component *light, vec3 direction) {
    cairn_render_sun sun = {.direction = {direction.x, direction.y, direction.z},
                            .intensity = brightness_of(light) > 0 ? light->intensity : NONE,
                            .shadow_distance = light->shadows ? 0 : NONE};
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

void add_lights(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
    const catalog *version = &scene_of(input)->version;
    bool has_sun = false;
    frame->sun = (cairn_render_sun){0};
    if (catalog_entity_with(version, CAIRN_COMPONENT_LIGHT))
        frame->sun.intensity = NONE;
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

void set_environment(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
    const cairn_scene *scene = scene_of(input);
    const entity *owner = catalog_entity_with(&scene->version, CAIRN_COMPONENT_ENVIRONMENT);
    view->water = (cairn_render_water){.level = scene->world.water_level};
    frame->water = scene->world.has_water ? &view->water : NULL;
    frame->sky = (cairn_render_sky){0};
    if (!owner)
        return;
    const environment_component *environment = owner->values.environment;
    memcpy(frame->sky.zenith, environment->zenith, sizeof environment->zenith);
    memcpy(frame->sky.horizon, environment->horizon, sizeof environment->horizon);
    memcpy(frame->sky.ground, environment->ground, sizeof environment->ground);
    frame->sky.intensity = environment->ambient > 0 ? environment->ambient : NONE;
    frame->sky.haze_distance = environment->haze;
    memcpy(view->water.color, environment->water, sizeof environment->water);
    view->water.wave_height = environment->waves > 0 ? environment->waves : NONE;
    if (frame->camera.exposure == 0)
        frame->camera.exposure = environment->exposure;
}
