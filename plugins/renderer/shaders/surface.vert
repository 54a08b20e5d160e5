#version 450
#include "frame.glsl"
#include "relay.glsl"
#include "instance.glsl"

layout(location = 5) in vec4 instance_color;
layout(location = 6) in vec3 vertex_normal;
layout(location = 7) in vec2 vertex_uv;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out vec4 color;
layout(location = 3) out vec3 mapped; // uv, or the local position if box-mapped
layout(location = 4) out vec3 local_normal;

void main() {
    relay();
    // The cofactors of the scale turn a normal as its inverse would, and allow a scale of zero.
    vec3 cofactors = instance_scale.yzx * instance_scale.zxy;
    float handedness = cofactors.x * instance_scale.x < 0.0 ? -1.0 : 1.0;
    local_normal = normalize(vertex_normal * cofactors * handedness);

    position = placed_vertex();
    normal = rotate(instance_rotation, local_normal);
    color = instance_color;
    mapped = HAS(FEATURE_BOX_MAPPED) ? vertex_position * instance_scale : vec3(vertex_uv, 0.0);
    gl_Position = project(position);
}
