#version 450
// Puts the 3D view in its place in the frame. Where it was drawn with one sample a pixel, edges are
// blurred along their length, after the idea of Lottes's FXAA.
#include "frame.glsl"

layout(binding = BINDING_COLOR) uniform sampler2D scene; // sRGB values, not decoded

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 texel;
layout(location = 0) out vec4 pixel;

const float EDGE_CONTRAST = 0.05; // of full brightness; fainter edges are left alone
const float LONGEST_BLUR = 2.5;   // pixels each way

vec3 scene_at(vec2 offset) { return textureLod(scene, (place + offset) * texel, 0.0).rgb; }

// The four pixels of a quad each average the four round their outer corner, and share the results
// through derivatives: one tap each finds the slope of a block of sixteen.
vec2 brightness_slope() {
    vec2 outward = fract(0.5 * gl_FragCoord.xy) * 2.0 - 1.0;
    float corner = dot(scene_at(outward), vec3(0.3, 0.5, 0.2));
    vec2 slope = vec2(dFdxFine(corner), dFdyFine(corner));
    return slope - outward.yx * dFdyFine(slope.x);
}

vec3 smoothed(vec3 middle) {
    vec2 slope = brightness_slope();
    float steepest = max(abs(slope.x), abs(slope.y));
    if (steepest < EDGE_CONTRAST) {
        return middle;
    }
    // The nearer an edge is to level or upright, the longer its steps are.
    float reach = min(0.45 * steepest / (min(abs(slope.x), abs(slope.y)) + 1e-3), LONGEST_BLUR);
    vec2 along = vec2(-slope.y, slope.x) * (reach / steepest);
    return (middle + scene_at(along) + scene_at(-along)) / 3.0;
}

void main() {
    vec3 color = texelFetch(scene, ivec2(place), 0).rgb;
    pixel = vec4(HAS(FEATURE_SMOOTH_EDGES) ? smoothed(color) : color, 1.0);
}
