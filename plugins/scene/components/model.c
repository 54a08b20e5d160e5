/* A mesh or a built-in shape. view/parts.c draws it together with the parts. */
#include "section/components.h"

#define OWNER model_component

static const property *const properties[] = {
    ROW(TEXT, mesh, .shown_as = "mesh", .help = "A mesh resource."),
    ROW(CHOICE, shape, CHOICES("box", "sphere", "cylinder", "cone", "wedge"),
        .help = "Drawn when there is no mesh."),
    ROW(BOOLEAN, show_shape,
        .help = "Draws what its part collides as, with any pieces, in place of the model."),
    ROW(CHOICE, mirror, CHOICES("none", "x", "y", "xy", "z", "xz", "yz", "xyz"),
        .help = "The model's own axes along which it is reversed."),
    NULL};

const component_type model_type = {
    COMPONENT(model, properties, "A mesh, drawn in place of the part's shape if it has a part."),
    .flag = CAIRN_COMPONENT_MODEL};
