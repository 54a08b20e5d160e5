#version 450
// Puts the 3D view in its place in the frame. Where it was drawn with one sample a pixel, edges are
// blurred along their length, after the idea of Lottes's FXAA.
#include "frame.glsl"

layout(binding = BINDING_COLOR) uniform sampler2D scene; // sRGB values, not decoded
layout(location = 0) out vec4 pixel;

const float EDGE_CONTRAST = 0.05; // of full brightness; fainter edges are left alone
const float LONGEST_BLUR = 3.0;   // pixels each way

vec3 scene_at(vec2 place) { return textureLod(scene, place * frame.viewport.zw, 0.0).rgb; }
float brightness(vec3 color) { return dot(color, vec3(0.3, 0.55, 0.15)); }

vec3 smoothed(vec2 place, vec3 middle) {
    vec4 corners = vec4(brightness(scene_at(place + vec2(-0.5, -0.5))),
                        brightness(scene_at(place + vec2(0.5, -0.5))),
                        brightness(scene_at(place + vec2(-0.5, 0.5))),
                        brightness(scene_at(place + vec2(0.5, 0.5))));
    vec2 along = vec2(corners.x + corners.y - corners.z - corners.w,
                      corners.y + corners.w - corners.x - corners.z);
    float steepest = max(abs(along.x), abs(along.y));
    if (steepest < EDGE_CONTRAST) {
        return middle;
    }
    // The nearer an edge is to level or upright, the longer its steps are.
    float reach = min(0.5 * steepest / (min(abs(along.x), abs(along.y)) + 1e-3), LONGEST_BLUR);
    vec2 stride = along * (reach / steepest);
    return (middle + scene_at(place + stride) + scene_at(place - stride)) / 3.0;
}

void main() {
    vec2 place = gl_FragCoord.xy - draw.pass.xy;
    vec3 color = texelFetch(scene, ivec2(place), 0).rgb;
    pixel = vec4(HAS(FEATURE_SMOOTH_EDGES) ? smoothed(place, color) : color, 1.0);
}
