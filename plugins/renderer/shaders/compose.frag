#version 450
// Puts the 3D view in its place in the frame. Where it was drawn with one sample a pixel, edges are
// blurred along their length. The four pixels of a quad each fetch their neighbours outside it and
// share them through derivatives, which costs a software driver far less than filtered taps.
#include "frame.glsl"

layout(binding = BINDING_COLOR) uniform sampler2D scene; // sRGB values, not decoded

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 last_pixel;
layout(location = 0) out vec4 pixel;

const float FAINTEST_EDGE = 0.04; // of full brightness

vec3 scene_at(vec2 offset) {
    return texelFetch(scene, ivec2(clamp(place + offset, vec2(0.0), last_pixel)), 0).rgb;
}

float brightness(vec3 color) { return dot(color, vec3(0.3, 0.5, 0.2)); }

// This pixel's value less that of the other one in its row of the quad, or in its column.
vec3 across_quad(vec3 value, vec2 outward, bool in_row) {
    return mix(outward.y * dFdyFine(value), outward.x * dFdxFine(value), bvec3(in_row));
}

vec3 smoothed(vec3 middle) {
    vec2 outward = fract(0.5 * gl_FragCoord.xy) * 4.0 - 2.0; // from the quad's centre: 1 or -1
    vec3 beside = scene_at(vec2(outward.x, 0.0)), above = scene_at(vec2(0.0, outward.y));

    // How steeply brightness changes along x and along y, over the whole quad and its neighbours.
    vec2 own = vec2(dFdxFine(brightness(middle + beside)), dFdyFine(brightness(middle + above)));
    vec2 slope = abs(0.5 * own - 0.25 * outward.yx * vec2(dFdyFine(own.x), dFdxFine(own.y)));
    bool level = slope.y > slope.x;
    float steepest = max(slope.x, slope.y);

    // Five pixels in a row, along the axis that is nearer to the edge.
    vec3 outer = level ? beside : above;
    vec3 inner = middle - across_quad(middle, outward, level);
    vec3 far_inner = outer - across_quad(outer, outward, level);
    vec3 far_outer = scene_at(level ? vec2(2.0 * outward.x, 0.0) : vec2(0.0, 2.0 * outward.y));

    // The nearer an edge is to that axis, the longer its steps are.
    float step_length = steepest / (min(slope.x, slope.y) + 1e-3);
    float near_weight = min(0.35 * step_length, 0.9) * saturate(steepest / FAINTEST_EDGE - 1.0);
    float far_weight = near_weight * clamp(0.3 * step_length - 0.6, 0.0, 0.7);
    return (middle + (outer + inner) * near_weight + (far_outer + far_inner) * far_weight) /
           (1.0 + 2.0 * (near_weight + far_weight));
}

void main() {
    vec3 color = scene_at(vec2(0.0));
    pixel = vec4(HAS(FEATURE_SMOOTH_EDGES) ? smoothed(color) : color, 1.0);
}
