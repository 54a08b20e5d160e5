#include "components.h"

#include "property_rows.h"

#include <string.h>

#define FAR 1e12      /* m: as far as a double still resolves a millimetre */
#define LARGE 1e6     /* keeps every product of two or three of these within a float */
#define PI 3.14159266 /* rounded up, so that a half turn is in range however it is spelled */

#define OWNER transform_component
static const property transform_rows[] = {
    {POINT(position), .low = -FAR, .high = FAR, .help = "Within the part, or else the parent."},
    {ROTATION(rotation), .help = "Within the part, or else the parent."},
    {VECTOR(scale), .low = 1e-6, .high = LARGE, .standard = {1, 1, 1},
     .help = "Along local axes. A built-in model is 1 m each way before it."},
};
static const property_table transform = TABLE(transform_rows, NULL);
#undef OWNER

#define OWNER model_component
static const property model_rows[] = {
    {TEXT(mesh, "mesh"), .help = "A mesh resource."},
    {CHOICE(shape, "box", "sphere", "cylinder", "cone", "wedge"),
     .help = "Drawn when there is no mesh."},
};
static const property_table model = TABLE(model_rows, NULL);
#undef OWNER

#define OWNER material_component
static const property material_rows[] = {
    {COLOR(color), .high = 1, .standard = {0.8, 0.8, 0.8, 1},
     .help = "Alpha below 1 is transparent."},
    {NUMBER(roughness), .high = 1, .standard = {0.6}, .help = "From a mirror to chalk."},
    {NUMBER(metalness), .high = 1, .help = "1 for bare metal."},
    {COLOR(emission), .high = 1000, .help = "Light that the surface gives off."},
    {TEXT(color_map, "texture"), .help = "Multiplies the colour."},
    {TEXT(normal_map, "texture"), .help = "In tangent space, green up."},
    {TEXT(bump_map, "texture"), .help = "Heights, used when there is no normal map."},
    {TEXT(roughness_map, "texture"), .help = "Its green multiplies the roughness."},
    {TEXT(metalness_map, "texture"), .help = "Its blue multiplies the metalness."},
    {CHOICE(mapping, "auto", "uv", "box"),
     .help = "How maps lie: box repeats them each metre. Auto is uv on a model, else box."},
    {NUMBERS(uv_scale), .low = 1e-6, .high = LARGE, .standard = {1, 1},
     .help = "How often maps repeat, across and down."},
    {NUMBER(normal_scale), .low = 1e-3, .high = 100, .standard = {1},
     .help = "Strength of the normal map."},
    {NUMBER(bump_height), .unit = "m", .low = 1e-6, .high = 100, .standard = {0.01},
     .help = "Between the bump map's black and white."},
    {BOOLEAN(blended), .help = "The colour map's alpha is transparency."},
    {BOOLEAN(double_sided), .help = "Seen from behind too."},
    {BOOLEAN(unlit), .help = "Drawn in its colour exactly."},
    {BOOLEAN(shadow), .standard = {1}, .help = "Casts a shadow."},
    {BOOLEAN(grid), .standard = {1}, .help = "On a plane, shows a grid."},
};
static const property_table material = TABLE(material_rows, NULL);
#undef OWNER

#define OWNER light_component
static const property light_rows[] = {
    {CHOICE(type, "point", "spot", "sun"), .help = "Only the first sun shines."},
    {POINT(position), .low = -FAR, .high = FAR, .help = "Within the entity."},
    {DIRECTION(direction), .standard = {0, -1, 0}, .help = "That a sun's or spot's light travels."},
    {COLOR(color), .high = 1, .standard = {1, 0.97, 0.92}, .help = "Of the light."},
    {NUMBER(intensity), .high = LARGE, .standard = {1},
     .help = "1 is daylight: everywhere for a sun, and 3 m from any other."},
    {NUMBER(range), .unit = "m", .high = LARGE,
     .help = "Where it has faded out; 0 derives it from the intensity."},
    {NUMBER(angle), .unit = "rad", .low = 0.001, .high = PI / 2, .standard = {0.6},
     .help = "From a spot's axis to its edge."},
    {NUMBER(softness), .high = 1, .standard = {0.3}, .help = "The share of a spot that fades."},
    {BOOLEAN(shadows), .standard = {1}, .help = "A sun casts shadows."},
};
static const property_table light = TABLE(light_rows, NULL);
#undef OWNER

#define OWNER camera_component
static const property camera_rows[] = {
    {POINT(position), .low = -FAR, .high = FAR, .standard = {0, 3, 8},
     .help = "Of the eye, within the entity."},
    {POINT(target), .low = -FAR, .high = FAR, .help = "What it looks at, within the entity."},
    {NUMBER(fov), .unit = "rad", .low = 0.001, .high = 3.1, .standard = {0.9},
     .help = "From the top of the picture to its bottom."},
    {CHOICE(follow, "heading", "position", "pose"),
     .help = "On a part: turn with it but stay level, only move with it, or be fixed to it."},
    {TEXT(caption, "text"),
     .help = "The first camera's is shown over the editor's view. [W] draws a key."},
};
static const property_table camera = TABLE(camera_rows, NULL);
#undef OWNER

#define OWNER emitter_component
static const property emitter_rows[] = {
    {NUMBER(rate), .unit = "1/s", .high = 10000, .standard = {30}, .help = "Particles born."},
    {NUMBER(lifetime), .unit = "s", .low = 0.001, .high = 600, .standard = {2}, .help = "Of each."},
    {VECTOR(velocity), .unit = "m/s", .low = -LARGE, .high = LARGE, .standard = {0, 1, 0},
     .help = "At birth, in local axes."},
    {NUMBER(spread), .unit = "m/s", .high = LARGE, .standard = {0.3},
     .help = "The most that a particle's velocity strays from that."},
    {VECTOR(acceleration), .unit = "m/s²", .low = -LARGE, .high = LARGE, .help = "In world axes."},
    {NUMBER(carry), .high = 1, .help = "The share of the part's velocity that particles keep."},
    {NUMBERS(size), .unit = "m", .high = LARGE, .standard = {0.1, 0.4},
     .help = "Diameter at birth and at death."},
    {COLOR(color), .high = 1000, .standard = {1, 1, 1, 0.6}, .help = "At birth."},
    {COLOR(end_color), .high = 1000, .standard = {1, 1, 1, 0}, .help = "At death."},
    {NUMBER(glow), .high = 1, .help = "0 covers, as smoke does; 1 adds light, as fire does."},
    {TEXT(texture, "texture"), .help = "In place of a soft disc."},
    {TEXT(key, "key"), .help = "Shown only while this key is held."},
};
static const property_table emitter = TABLE(emitter_rows, NULL);
#undef OWNER

#define OWNER environment_component
static const property environment_rows[] = {
    {COLOR(zenith), .high = 100, .help = "The sky overhead; black means a clear day's."},
    {COLOR(horizon), .high = 100, .help = "The sky at the horizon; black means a clear day's."},
    {COLOR(ground), .high = 100, .help = "Below the horizon; black means a clear day's."},
    {NUMBER(ambient), .high = 100, .standard = {1}, .help = "Brightness of the sky and its light."},
    {NUMBER(haze), .unit = "m", .high = FAR,
     .help = "The distance over which haze hides most; 0 means a clear day's."},
    {NUMBER(exposure), .low = 0.001, .high = 1000, .standard = {1},
     .help = "A factor on all light."},
    {COLOR(water), .high = 1, .help = "Seen from above; zeros mean a clear blue-green."},
    {NUMBER(waves), .high = 100, .standard = {1}, .help = "A factor on the water's ripples."},
};
static const property_table environment = TABLE(environment_rows, NULL);
#undef OWNER

#define OWNER script_component
static const property script_rows[] = {
    {TEXT(name, "text"), .help = "Tells it from the entity's other scripts."},
    {TEXT(source, "code"), .required = true, .help = "Lua."},
};
static const property_table script = TABLE(script_rows, NULL);
#undef OWNER

static const char *check_binding(const void *values) {
    const binding_component *binding = values;
    if (is_given(binding->constraint) == is_given(binding->force))
        return "needs either a \"constraint\" or a \"force\"";
    const char *path = binding->property, *dot = strchr(path, '.');
    if (!*path || dot == path || (dot && (!dot[1] || strchr(dot + 1, '.'))))
        return "needs a \"property\" such as \"throttle\" or \"motor.speed\"";
    return NULL;
}

#define OWNER binding_component
static const property binding_rows[] = {
    {TEXT(key, "key"), .required = true, .help = "Such as w, space or left."},
    {REFERENCE(constraint, "constraint"), .help = "What the key drives, unless it is a force."},
    {REFERENCE(force, "force"), .help = "What the key drives, unless it is a constraint."},
    {TEXT(property, "text"), .required = true,
     .help = "Such as motor.speed, steering.angle, winch, throttle or control."},
    {PRECISE(value), .low = -FAR, .high = FAR, .standard = {1}, .help = "While the key is held."},
    {PRECISE(rest), .low = -FAR, .high = FAR, .help = "Once it is let go."},
};
static const property_table binding = TABLE(binding_rows, check_binding);
#undef OWNER

#define OWNER entity_values
static const property entity_rows[] = {
    {TEXT(name, "text"), .help = "Unique among entities."},
    {REFERENCE(parent, "entity"), .help = "Its place in the tree."},
    {REFERENCE(part, "part"), .help = "The part that it paints and moves with."},
    {BOOLEAN(visible), .standard = {1}, .help = "False hides it, its part and its descendants."},
    {OBJECT(transform), .help = "Places its model, light, camera, emitter and children."},
    {OBJECT(model), .help = "A mesh, drawn in place of the part's shape if it has a part."},
    {OBJECT(material), .help = "Also that of descendants that have none."},
    {OBJECT(light), .help = "With no light at all, a world has a default sun."},
    {OBJECT(camera), .help = "The first is the one that a render looks through."},
    {OBJECT(emitter), .help = "Particles, which are only drawn and touch nothing."},
    {OBJECT(environment), .help = "Sky, haze and water. The first one counts."},
    {LIST(scripts, script), .help = "Run before each step."},
    {LIST(bindings, binding), .help = "Keys that drive constraints and forces."},
};
const property_table entity_properties = TABLE(entity_rows, NULL);
