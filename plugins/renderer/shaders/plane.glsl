// Where a pixel's ray meets the endless plane being drawn.
layout(location = 0) in vec3 ray;

vec3 point_on_plane() {
    return HAS(FEATURE_ORTHOGRAPHIC) ? ray
                                     : ray * (draw.plane.w / max(-dot(ray, draw.plane.xyz), 1e-6));
}

// On top of the haze, a plane melts into the horizon at a distance that follows the eye's height.
float plane_clear_share(float path) {
    float outward = path * draw.plane_uv.z;
    return clear_share(path) / (1.0 + outward * outward);
}
