// With FEATURE_RELAY, uniforms reach a fragment shader as flat inputs. Mesa 22's llvmpipe reads each
// float of a uniform anew for every pixel, which costs more than the lighting that uses it.
//
// A fragment shader defines RECEIVES_RELAY before it includes frame.glsl; a shader of an endless
// plane also defines RELAYS_PLANE. Both stages call relay() first. What is not listed is still read
// from the uniforms.
#ifdef RECEIVES_RELAY
#define DECLARE(place, name, value) layout(location = place) flat in vec4 relayed_##name;
#define PASS(place, name, value) value = relayed_##name;
#else
#define DECLARE(place, name, value) layout(location = place) flat out vec4 relayed_##name;
#define PASS(place, name, value) relayed_##name = value;
#endif

#define FOR_SURFACES(DO) \
    DO(5, to_sun, frame.to_sun) \
    DO(6, sun_color, frame.sun_color) \
    DO(7, zenith, frame.zenith) \
    DO(8, horizon, frame.horizon) \
    DO(9, light_from_above, frame.light_from_above) \
    DO(10, light_from_below, frame.light_from_below) \
    DO(11, shadow_right, frame.shadow_right) \
    DO(12, shadow_down, frame.shadow_down) \
    DO(13, near_cascade, frame.cascades[0]) \
    DO(14, next_cascade, frame.cascades[1]) \
    DO(15, emission, draw.emission) \
    DO(16, mapping, draw.mapping)

#ifdef RELAYS_PLANE
#define FOR_PLANES(DO) \
    DO(17, plane, draw.plane) \
    DO(18, plane_u, draw.plane_u) \
    DO(19, plane_v, draw.plane_v) \
    DO(20, plane_uv, draw.plane_uv) \
    DO(21, plane_color, draw.plane_color) \
    DO(22, nadir, frame.nadir) \
    DO(23, cloud_color, frame.cloud_color) \
    DO(24, water_color, frame.water_color) \
    DO(25, swell, frame.ripples[0]) \
    DO(26, waves, frame.ripples[1]) \
    DO(27, ripples, frame.ripples[2])
#else
#define FOR_PLANES(DO)
#endif

FOR_SURFACES(DECLARE)
FOR_PLANES(DECLARE)

void relay() {
#ifdef RECEIVES_RELAY
    frame = bound_frame;
    draw = bound_draw;
#endif
    if (HAS(FEATURE_RELAY)) {
        FOR_SURFACES(PASS)
        FOR_PLANES(PASS)
    }
}
