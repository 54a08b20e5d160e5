#version 450
#include "frame.glsl"

layout(location = 0) out vec2 place; // within the 3D view, in pixels
layout(location = 1) flat out vec2 last_pixel;

void main() {
    vec2 corner = covering_corner(gl_VertexIndex);
    place = (0.5 + 0.5 * corner) * frame.viewport.xy;
    last_pixel = frame.viewport.xy - 1.0;
    gl_Position = vec4(corner, 0.0, 1.0);
}
