#version 450
#include "frame.glsl"
#include "instance.glsl"

void main() {
    vec3 position = placed_vertex();
    vec3 seen = position * mat3(frame.shadow_right.xyz, frame.shadow_down.xyz, frame.to_sun.xyz);
    vec3 inside = (seen - draw.pass.xyz) * draw.pass.w;
    gl_Position = vec4(inside.xy, 0.5 + 0.5 * inside.z, 1.0);
}
