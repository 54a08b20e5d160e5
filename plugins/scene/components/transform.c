/* Where an entity is, within its part or its parent. view/placement.c applies it. */
#include "section/components.h"

#define OWNER transform_component

static const property *const properties[] = {
    ROW(POINT, position, .unit = "m", .low = -FAR, .high = FAR,
        .help = "Within the part, or else the parent."),
    UNIT_ROW(ROTATION, rotation, .standard = {0, 0, 0, 1},
             .help = "Within the part, or else the parent."),
    ROW(VECTOR, scale, .low = 1e-6, .high = LARGE, .standard = {1, 1, 1},
        .help = "Along local axes. A built-in model is 1 m each way before it."),
    NULL};

const component_type transform_type = {
    COMPONENT(transform, properties, "Places its model, light, camera, emitter and children."),
    .flag = CAIRN_COMPONENT_TRANSFORM};
