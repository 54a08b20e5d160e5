#version 450
#include "layout.h"

layout(binding = BINDING_COLOR) uniform sampler2D color_map;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 pixel;

void main() {
    vec4 straight = color * textureLod(color_map, uv, 0.0);
    pixel = vec4(straight.rgb * straight.a, straight.a);
}
