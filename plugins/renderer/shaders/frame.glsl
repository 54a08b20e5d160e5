// The bindings that every shader shares, and the camera.
#extension GL_EXT_control_flow_attributes : require
#include "layout.h"

layout(constant_id = 0) const uint FEATURES = 0u;
#define HAS(feature) ((FEATURES & (feature)) != 0u)

layout(binding = BINDING_FRAME, std140) uniform FrameBlock { frame_uniforms bound_frame; };
layout(push_constant) uniform DrawBlock { draw_constants bound_draw; };

#ifdef RECEIVES_RELAY // see relay.glsl
frame_uniforms frame;
draw_constants draw;
#else
#define frame bound_frame
#define draw bound_draw
#endif

float saturate(float value) { return clamp(value, 0.0, 1.0); }
float largest(vec3 values) { return max(values.x, max(values.y, values.z)); }

// Depth is near / distance: 1 at the near plane and 0 at infinity, which suits a float buffer. In an
// orthographic view it falls evenly to a far plane.
vec4 project(vec3 position) {
    float ahead = dot(position, frame.forward.xyz);
    vec2 depth = HAS(FEATURE_ORTHOGRAPHIC)
                     ? vec2(frame.orthographic.x - ahead * frame.forward.w, 1.0)
                     : vec2(frame.forward.w, ahead);
    return vec4(dot(position, frame.right.xyz) * frame.right.w,
                -dot(position, frame.up.xyz) * frame.up.w,
                depth);
}

// `path` is the length of `position`.
vec3 toward_eye(vec3 position, float path) {
    return HAS(FEATURE_ORTHOGRAPHIC) ? -frame.forward.xyz : -position / path;
}

// A corner of the triangle that covers the view, from -1 to 3.
vec2 covering_corner(int vertex) { return vec2(vertex & 1, vertex >> 1) * 4.0 - 1.0; }

// A corner of the two triangles that make a square, from -1 to 1.
vec2 square_corner(int vertex) { return vec2(0x32 >> vertex & 1, 0x2c >> vertex & 1) * 2.0 - 1.0; }
