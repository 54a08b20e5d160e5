#version 450
#include "frame.glsl"

layout(location = 0) out vec2 place;      // within the 3D view, in pixels
layout(location = 1) flat out vec2 texel; // the size of one, in texture coordinates

void main() {
    vec2 corner = covering_corner(gl_VertexIndex);
    place = (0.5 + 0.5 * corner) * frame.viewport.xy;
    texel = frame.viewport.zw;
    gl_Position = vec4(corner, 0.0, 1.0);
}
