// How much of the sun reaches a point.
layout(binding = BINDING_SHADOW) uniform sampler2DArrayShadow shadow_map;

const int SHADOW_TAPS = int((FEATURES >> FEATURE_SHADOW_TAPS_SHIFT) & 3u);
const int CASCADES = int((FEATURES >> FEATURE_CASCADES_SHIFT) & 7u);
const float CASCADE_MARGIN = 0.99; // of its half side: room for the filter and the normal offset
const float FADE_WIDTH = 0.15;     // of the last cascade's half side

float sunlit_share(vec3 position, vec3 normal) {
    if (SHADOW_TAPS == 0) {
        return 1.0;
    }
    mat3 sun_axes = mat3(frame.shadow_right.xyz, frame.shadow_down.xyz, frame.to_sun.xyz);
    vec3 seen = position * sun_axes;

    // The finest cascade that holds the point.
    vec4 cascade = vec4(0.0);
    float layer = frame.shadow_down.w;
    float reach = 1.0;
    [[unroll]] for (int i = MAX_CASCADES - 1; i >= 0; i--) {
        float outward = largest(abs(seen - frame.cascades[i].xyz)) * frame.cascades[i].w;
        bool holds = i < CASCADES && outward < CASCADE_MARGIN;
        cascade = holds ? frame.cascades[i] : cascade;
        layer = holds ? float(i) : layer;
        reach = holds ? outward : reach;
    }

    // Stepping out along the normal, as far as the filter reaches, keeps a surface off itself.
    float texel = frame.shadow_right.w;
    vec3 inside = 0.5 + 0.5 * (seen - cascade.xyz) * cascade.w +
                  normal * sun_axes * (texel * (0.7 * float(SHADOW_TAPS) - 0.2));
    float lit = 0.0;
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        if (max(tap % 3, tap / 3) < SHADOW_TAPS) {
            vec2 offset = (vec2(tap % 3, tap / 3) - 0.5 * float(SHADOW_TAPS - 1)) * texel;
            lit += texture(shadow_map, vec4(inside.xy + offset, layer, inside.z));
        }
    }
    lit /= float(SHADOW_TAPS * SHADOW_TAPS);
    float strength = layer == frame.shadow_down.w ? (CASCADE_MARGIN - reach) / FADE_WIDTH : 1.0;
    return mix(1.0, lit, saturate(strength));
}
