/* The sky, the haze, the look of water and the exposure. */
#include "view/view.h"

#include <string.h>

typedef struct environment_component {
    float zenith[3], horizon[3], ground[3], water[4];
    float ambient, haze, exposure, waves;
    bool joints;
} environment_component;

#define OWNER environment_component

static const property *const properties[] = {
    ROW(COLOR, zenith, .high = 100, .help = "The sky overhead; black means a clear day's."),
    ROW(COLOR, horizon, .high = 100, .help = "The sky at the horizon; black means a clear day's."),
    ROW(COLOR, ground, .high = 100, .help = "Below the horizon; black means a clear day's."),
    ROW(NUMBER, ambient, .high = 100, .standard = {1},
        .help = "Brightness of the sky and its light."),
    ROW(NUMBER, haze, .unit = "m", .high = FAR,
        .help = "The distance over which haze hides most; 0 means a clear day's."),
    ROW(NUMBER, exposure, .low = 0.001, .high = 1000, .standard = {1},
        .help = "A factor on all light."),
    ROW(COLOR, water, .high = 1, .help = "Seen from above; zeros mean a clear blue-green."),
    ROW(NUMBER, waves, .high = 100, .standard = {1}, .help = "A factor on the water's ripples."),
    ROW(BOOLEAN, joints, .standard = {1}, .help = "Draws joints as axles, springs and ropes."),
    NULL};

bool environment_shows_joints(const catalog *version) {
    const entity *owner = catalog_entity_with(version, CAIRN_COMPONENT_ENVIRONMENT);
    return !owner || owner->values.environment->joints;
}

static void draw(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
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
    frame->sky.intensity = environment->ambient > 0 ? environment->ambient : RENDER_NONE;
    frame->sky.haze_distance = environment->haze;
    memcpy(view->water.color, environment->water, sizeof environment->water);
    view->water.wave_height = environment->waves > 0 ? environment->waves : RENDER_NONE;
    if (frame->camera.exposure == 0)
        frame->camera.exposure = environment->exposure;
}

const component_type environment_type = {
    COMPONENT(environment, properties, "Sky, haze and water. The first one counts."),
    .flag = CAIRN_COMPONENT_ENVIRONMENT, .draw = draw};
