#version 450
// The shadow of a mesh that has holes where its colour map is clear.
#include "frame.glsl"
#include "instance.glsl"

layout(location = 6) in vec3 vertex_normal;
layout(location = 7) in vec2 vertex_uv;

layout(location = 3) out vec3 mapped;
layout(location = 4) out vec3 local_normal;

void main() {
    mapped = mapped_vertex(vertex_uv);
    local_normal = scaled_normal(vertex_normal);
    gl_Position = seen_from_sun(placed_vertex());
}
