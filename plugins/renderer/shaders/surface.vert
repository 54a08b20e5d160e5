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

vec3 longest_axis_first(vec3 local) {
    vec3 size = abs(instance_scale);
    return size.x >= max(size.y, size.z) ? local : size.y > size.z ? local.yzx : local.zxy;
}

void main() {
    relay();
    local_normal = scaled_normal(vertex_normal);
    position = placed_vertex();
    normal = rotate(instance_rotation, local_normal);
    color = instance_color;
    mapped = mapped_vertex(vertex_uv);
    if (HAS(FEATURE_BOX_MAPPED) && HAS(FEATURE_LENGTHWISE)) {
        mapped = longest_axis_first(mapped);
        local_normal = longest_axis_first(local_normal);
    }
    gl_Position = project(position);
}
