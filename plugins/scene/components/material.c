/* How a surface looks and sounds. view/materials.c gives it to the renderer. */
#include "section/components.h"

#include <formats/pattern.h>

#define OWNER material_component

static const property *const properties[] = {
    ROW(COLOR, color, .high = 1, .standard = {0.8, 0.8, 0.8, 1},
        .help = "Alpha below 1 is transparent."),
    ROW(NUMBER, roughness, .high = 1, .standard = {0.6}, .help = "From a mirror to chalk."),
    ROW(NUMBER, metalness, .high = 1, .help = "1 for bare metal."),
    ROW(CHOICE, pattern, .choices = pattern_names,
        .help = "Multiplies the colour, unless there is a colour map."),
    ROW(CHOICE, sound,
        CHOICES("plain", "wood", "metal", "rubber", "ice", "stone", "plastic", "glass"),
        .help = "What it sounds like when it is struck or rubbed."),
    ROW(COLOR, emission, .high = 1000, .help = "Light that the surface gives off."),
    ROW(TEXT, color_map, .shown_as = "texture", .help = "Multiplies the colour."),
    ROW(TEXT, normal_map, .shown_as = "texture", .help = "In tangent space, green up."),
    ROW(TEXT, bump_map, .shown_as = "texture",
        .help = "Heights, used when there is no normal map."),
    ROW(TEXT, roughness_map, .shown_as = "texture", .help = "Its green multiplies the roughness."),
    ROW(TEXT, metalness_map, .shown_as = "texture", .help = "Its blue multiplies the metalness."),
    ROW(TEXT, emission_map, .shown_as = "texture", .help = "Multiplies the emission."),
    ROW(CHOICE, mapping, CHOICES("auto", "uv", "box"),
        .help = "How maps lie: box repeats them each metre. Auto is uv on a model, else box."),
    ROW(NUMBERS, uv_scale, .low = 1e-6, .high = LARGE, .standard = {1, 1},
        .help = "How often maps repeat, across and down."),
    ROW(CHOICE, wrap_u, CHOICES("repeat", "clamp", "mirror"),
        .help = "What lies beyond a map's left and right edges."),
    ROW(CHOICE, wrap_v, CHOICES("repeat", "clamp", "mirror"),
        .help = "What lies beyond a map's top and bottom edges."),
    ROW(BOOLEAN, pixelated, .help = "Seen from close by, a map's pixels are sharp squares."),
    ROW(NUMBER, normal_scale, .low = 1e-3, .high = 100, .standard = {1},
        .help = "Strength of the normal map."),
    ROW(NUMBER, bump_height, .unit = "m", .low = 1e-6, .high = 100, .standard = {0.01},
        .help = "Between the bump map's black and white."),
    ROW(NUMBER, alpha_cutoff, .high = 1,
        .help = "Cuts holes where the colour map's alpha is less than this."),
    ROW(BOOLEAN, blended, .help = "The colour map's alpha is transparency."),
    ROW(BOOLEAN, double_sided, .help = "Seen from behind too."),
    ROW(BOOLEAN, unlit, .help = "Drawn in its colour exactly."),
    ROW(BOOLEAN, shadow, .standard = {1}, .help = "Casts a shadow."),
    ROW(BOOLEAN, grid, .standard = {1}, .help = "On a plane, shows a grid."),
    NULL};

const component_type material_type = {
    COMPONENT(material, properties, "Also that of descendants that have none."),
    .flag = CAIRN_COMPONENT_MATERIAL};
