#version 450
// An endless plane is one triangle over the whole view: a plane's depth is linear on the screen,
// and negative past its horizon, where it is clipped. A normal of zero gives the sky, at infinity.
#define RELAYS_PLANE
#include "frame.glsl"
#include "relay.glsl"

layout(location = 0) out vec3 ray; // through the pixel, to one metre of depth

void main() {
    relay();
    vec2 corner = covering_corner(gl_VertexIndex);
    ray = frame.forward.xyz + frame.right.xyz * (corner.x / frame.right.w) -
          frame.up.xyz * (corner.y / frame.up.w);
    gl_Position = vec4(corner, -frame.forward.w * dot(ray, draw.plane.xyz) / draw.plane.w, 1.0);
}
