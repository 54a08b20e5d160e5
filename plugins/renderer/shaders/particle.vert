#version 450
#include "frame.glsl"

layout(location = 0) in vec4 centre; // position; radius
layout(location = 1) in vec4 particle_color;
layout(location = 2) in vec3 turn; // cosine, sine, glow

layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 color; // premultiplied

void main() {
    corner = square_corner(gl_VertexIndex);
    vec2 offset = mat2(turn.x, turn.y, -turn.y, turn.x) * corner * centre.w;
    gl_Position = project(centre.xyz + frame.right.xyz * offset.x + frame.up.xyz * offset.y);
    color = vec4(particle_color.rgb, 1.0 - turn.z) * saturate(particle_color.a);
}
