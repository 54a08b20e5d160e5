// Places a mesh's vertex, relative to the eye.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 instance_high;
layout(location = 2) in vec3 instance_low;
layout(location = 3) in vec4 instance_rotation;
layout(location = 4) in vec3 instance_scale;

vec3 rotate(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 placed_vertex() {
    // The high halves cancel exactly near the eye, provided that the compiler keeps this order.
    precise vec3 origin = (instance_high - frame.eye_high.xyz) + (instance_low - frame.eye_low.xyz);
    return origin + rotate(instance_rotation, vertex_position * instance_scale);
}
