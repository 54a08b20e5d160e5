#version 450
#include "frame.glsl"

layout(binding = BINDING_COLOR) uniform sampler2D color_map;

layout(location = 0) in vec2 corner;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 pixel;

void main() {
    if (HAS(FEATURE_COLOR_MAP)) {
        vec4 texel = texture(color_map, 0.5 + vec2(0.5, -0.5) * corner);
        pixel = color * vec4(texel.rgb, 1.0) * texel.a;
    } else {
        float inside = saturate(1.0 - dot(corner, corner));
        pixel = color * (inside * inside);
    }
}
