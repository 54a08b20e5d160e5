#version 450
#include "frame.glsl"

void main() { gl_Position = vec4(covering_corner(gl_VertexIndex), 0.0, 1.0); }
