#version 450
#define RECEIVES_RELAY
#include "frame.glsl"
#include "relay.glsl"
#include "atmosphere.glsl"
#include "shadows.glsl"
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in vec4 color;
layout(location = 3) in vec3 mapped;
layout(location = 4) in vec3 local_normal;

layout(location = 0) out vec4 pixel;

// Upright and unmirrored on each side face.
vec2 box_uv() {
    vec3 weight = abs(local_normal);
    vec3 side = sign(local_normal);
    return weight.y >= largest(weight) ? vec2(mapped.x, mapped.z * side.y)
           : weight.x > weight.z       ? vec2(-mapped.z * side.x, -mapped.y)
                                       : vec2(mapped.x * side.z, -mapped.y);
}

vec4 finished_pixel(vec3 seen, float cover) {
    return HAS(FEATURE_BLENDED) ? vec4(seen, 1.0) * cover : opaque_pixel(seen);
}

void main() {
    relay();
    vec2 uv = (HAS(FEATURE_BOX_MAPPED) ? box_uv() : mapped.xy) * draw.mapping.xy;
    vec4 base = base_color(color, uv);
    float alpha = HAS(FEATURE_BLENDED) ? saturate(base.a) : 1.0;
    if (HAS(FEATURE_UNLIT)) {
        pixel = finished_pixel(base.rgb, alpha);
        return;
    }
    float path = length(position);
    vec3 outward = direction_or_zero(gl_FrontFacing ? normal : -normal);
    Reflected light =
        light_surface(describe_surface(position, -position / path, outward, base.rgb, uv));

    // Clear glass still reflects, and hides as much as it reflects. Only a cut-out does not.
    float cover = 1.0;
    vec3 sum = light.diffuse + light.specular;
    if (HAS(FEATURE_BLENDED)) {
        vec3 shine = light.specular * saturate(10.0 * alpha);
        cover = mix(alpha, 1.0, saturate(largest(shine)));
        sum = (light.diffuse * alpha + shine) / max(cover, 1e-4);
    }
    pixel = finished_pixel(seen_from_eye(sum, position, path, clear_share(path)), cover);
}
