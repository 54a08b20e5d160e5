#version 450
layout(location = 0) in vec2 across;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 pixel;

void main() { pixel = color * clamp(across.y - abs(across.x), 0.0, 1.0); }
