// A material's factors and maps.
layout(binding = BINDING_COLOR) uniform sampler2D color_map;
layout(binding = BINDING_RELIEF) uniform sampler2D relief_map;
layout(binding = BINDING_ROUGHNESS) uniform sampler2D roughness_map;
layout(binding = BINDING_METALNESS) uniform sampler2D metalness_map;
layout(binding = BINDING_EMISSION) uniform sampler2D emission_map;

vec3 direction_or_zero(vec3 vector) { return vector * inversesqrt(dot(vector, vector) + 1e-30); }

// How u and v change with each metre along the surface. Screen derivatives give it, so meshes need
// no tangents (Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU").
mat2x3 uv_gradients(vec3 position, vec3 normal, vec2 uv) {
    vec3 along_x = dFdx(position);
    mat2x3 dual = mat2x3(cross(dFdy(position), normal), cross(normal, along_x));
    float area = dot(along_x, dual[0]);
    return dual * transpose(mat2(dFdx(uv), dFdy(uv))) * (area != 0.0 ? 1.0 / area : 0.0);
}

vec3 relief_normal(vec3 position, vec3 normal, vec2 uv) {
    mat2x3 gradients = uv_gradients(position, normal, uv);
    if (HAS(FEATURE_NORMAL_MAP)) {
        vec3 tilt = texture(relief_map, uv).xyz * 2.0 - 1.0;
        vec3 across =
            direction_or_zero(gradients[0]) * tilt.x - direction_or_zero(gradients[1]) * tilt.y;
        return normalize(normal * max(tilt.z, 0.01) + across * draw.mapping.w);
    }
    vec2 stride = max(1.0 / vec2(textureSize(relief_map, 0)), fwidth(uv));
    vec2 corner = uv - 0.5 * stride;
    vec2 rise = vec2(texture(relief_map, corner + vec2(stride.x, 0.0)).r,
                     texture(relief_map, corner + vec2(0.0, stride.y)).r) -
                texture(relief_map, corner).r;
    return normalize(normal - gradients * (rise / stride) * draw.mapping.w);
}

// Four taps on a rotated grid read a finer mipmap than one tap could, so that small shapes stay
// legible. Where the map is magnified, its edges are steepened to the half pixel of a tap.
vec4 sharp_texel(vec2 uv) {
    const vec2 taps[4] = {{-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}};
    const float finer_levels = 1.5;
    mat2 pixel = mat2(dFdx(uv), dFdy(uv));
    vec2 size = vec2(textureSize(color_map, 0));
    float texels = max(length(pixel[0] * size), length(pixel[1] * size));
    float gain = 1.0 / clamp(0.5 * texels, 1e-3, 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec4 texel = texture(color_map, uv + pixel * taps[i], -finer_levels);
        sum += vec4(texel.rgb, saturate(0.5 + gain * (texel.a - 0.5)));
    }
    return 0.25 * sum;
}

vec4 base_color(vec4 tint, vec2 uv) {
    if (!HAS(FEATURE_COLOR_MAP)) {
        return tint;
    }
    return tint * (HAS(FEATURE_SHARP_ALPHA) ? sharp_texel(uv) : texture(color_map, uv));
}

Surface describe_surface(vec3 position, vec3 to_eye, vec3 normal, vec3 color, vec2 uv) {
    Surface surface = Surface(position, to_eye, normal, normal, color, draw.emission.w,
                              draw.mapping.z, draw.emission.rgb);
    if (HAS(FEATURE_NORMAL_MAP | FEATURE_BUMP_MAP)) {
        surface.normal = relief_normal(position, normal, uv);
    }
    if (HAS(FEATURE_ROUGHNESS_MAP)) {
        surface.roughness *= texture(roughness_map, uv).g;
    }
    if (HAS(FEATURE_METALNESS_MAP)) {
        surface.metalness *= texture(metalness_map, uv).b;
    }
    if (HAS(FEATURE_EMISSION_MAP)) {
        surface.emission *= texture(emission_map, uv).rgb;
    }
    return surface;
}
