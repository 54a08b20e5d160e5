#version 450
#include "frame.glsl"
#include "instance.glsl"

void main() { gl_Position = seen_from_sun(placed_vertex()); }
