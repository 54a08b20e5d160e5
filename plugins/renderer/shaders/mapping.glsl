// Where a mesh's pixel lies in its material's maps.
layout(location = 3) in vec3 mapped; // uv, or the local position if box-mapped
layout(location = 4) in vec3 local_normal;

// Upright and unmirrored on each side face.
vec2 box_uv() {
    vec3 weight = abs(local_normal);
    vec3 side = sign(local_normal);
    return weight.y >= largest(weight) ? vec2(mapped.x, mapped.z * side.y)
           : weight.x > weight.z       ? vec2(-mapped.z * side.x, -mapped.y)
                                       : vec2(mapped.x * side.z, -mapped.y);
}

vec2 mapped_uv() { return (HAS(FEATURE_BOX_MAPPED) ? box_uv() : mapped.xy) * draw.mapping.xy; }

bool is_cut_out(float alpha) { return alpha < draw.plane_uv.w; }
