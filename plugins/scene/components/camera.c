/* A point of view. view/camera.c looks through it. */
#include "section/components.h"

#define OWNER camera_component

static const property *const properties[] = {
    ROW(POINT, position, .unit = "m", .low = -FAR, .high = FAR, .standard = {0, 3, 8},
        .help = "Of the eye, within the entity."),
    ROW(POINT, target, .unit = "m", .low = -FAR, .high = FAR,
        .help = "What it looks at, within the entity."),
    ROW(NUMBER, fov, .unit = "rad", .low = 0.001, .high = 3.1, .standard = {0.9},
        .help = "From the top of the picture to its bottom."),
    ROW(CHOICE, follow, CHOICES("heading", "position", "pose"),
        .help = "On a part: turn with it but stay level, only move with it, or be fixed to it."),
    ROW(TEXT, caption,
        .help = "The first camera's is shown over the editor's view. [W] draws a key."),
    ROW(NUMBER, priority, .low = -FAR, .high = FAR,
        .help = "Of several cameras, the first with the highest priority is looked through."),
    NULL};

const component_type camera_type = {
    COMPONENT(camera, properties, "The first is the one that a render looks through."),
    .flag = CAIRN_COMPONENT_CAMERA};
