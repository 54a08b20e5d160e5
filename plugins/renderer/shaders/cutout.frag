#version 450
#include "frame.glsl"
#include "mapping.glsl"

layout(binding = BINDING_COLOR) uniform sampler2D color_map;

void main() {
    if (is_cut_out(texture(color_map, mapped_uv()).a)) {
        discard;
    }
}
