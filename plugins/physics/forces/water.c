/* Still water up to a level: buoyancy on each part's submerged volume, and drag on the body. */
#include "forces/forces.h"

float apply_buoyancy(force_target *target, const force *water) {
    const body *body = target->body;
    float depth = (float)(water->level - target->pose.position.y);
    if (depth <= -body->outer_radius)
        return 0;
    vec3 lift =
        vec3_scale(target->dynamics->model->settings.gravity, -water->density * target->time);
    float whole = 0, wet = 0;
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        force_site site = force_site_of(target, i);
        submerged piece = {site.shape->volume, site.shape->centre};
        if (depth < body->outer_radius)
            piece = shape_submerged(site.shape, quat_unrotate(site.place.rotation, (vec3){0, 1, 0}),
                                    depth - site.place.position.y);
        if (piece.volume > 0)
            force_strike(target, vec3_scale(lift, piece.volume),
                         transform_point(site.place, piece.centroid));
        whole += site.shape->volume;
        wet += piece.volume;
    }
    return water->drag * (whole > 0 ? wet / whole : depth > 0);
}
