/* Still water up to a level: buoyancy on each part's submerged volume, and drag on the body. */
#include "forces/kind.h"

typedef struct water_force {
    force_header header;
    double level;
    float density, drag;
} water_force;
ASSERT_FITS_FORCE(water_force);

static const property level_property = {STORED("level", NUMBER, water_force, level), .unit = "m",
                                        EITHER_WAY(FARTHEST_POSITION),
                                        .help = "The height of the surface."};

static const property density = {STORED("density", NUMBER, water_force, density), .unit = "kg/m³",
                                 .high = 1e12f, .standard = {STANDARD_DENSITY},
                                 .help = "Of the water."};

static const property drag = {
    STORED("drag", NUMBER, water_force, drag), .unit = "1/s", .high = LARGEST_RATE,
    .help = "Damps velocity and spin, times the submerged share of a part's volume."};

const force_kind water_kind = {FORCE_SCHEMA("water", &level_property, &density, &drag)};

/* Radians a substep, squared: a body that bobs this fast is stepped wholly by backward Euler. */
#define STIFF_BOBBING 0.25f

/* A wet piece's area at the waterline, over the mass that it has to lift. The area is taken as that
 * of a prism with the same volume and the same depth of centroid. */
static float stiffness_of(const force_target *target, const shape *shape, float volume,
                          vec3 centroid, float depth) {
    float radius = shape->outer_radius, travel = fabsf(target->twist.velocity.y) * target->time;
    if (depth > radius + travel)
        return 0;
    float waterline = volume / maximum(2 * depth, volume / ((float)PI * radius * radius));
    return waterline * force_mobility(target, centroid, (vec3){0, 1, 0});
}

static void apply_water(force_target *target, double level, const water_effect *water,
                        damping *damping) {
    const body *body = target->body;
    float depth = (float)(level - target->pose.position.y);
    vec3 lift =
        vec3_scale(target->dynamics->model->settings.gravity, -water->density * target->time);
    float whole = 0, wet = 0, stiffness = 0;
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        force_site site = force_site_of(target, i);
        const shape *shape = site.part->shape;
        submerged piece = {shape->volume, shape->centre};
        if (depth < body->outer_radius)
            piece = shape_submerged(shape, quat_unrotate(site.place.rotation, (vec3){0, 1, 0}),
                                    depth - site.place.position.y);
        whole += shape->volume;
        if (!(piece.volume > 0))
            continue;
        vec3 centroid = transform_point(site.place, piece.centroid);
        force_add_impulse(target, vec3_scale(lift, piece.volume), centroid);
        wet += piece.volume;
        stiffness += stiffness_of(target, shape, piece.volume, centroid, depth - centroid.y);
    }
    damping->all += water->drag * (whole > 0 ? wet / whole : depth > 0);

    /* Under a light, thin part the surface is a spring that the substeps cannot follow, and each
     * dip would throw the part higher. Backward Euler is the same as damping at time * frequency²;
     * the stiffer the spring, the more of that is taken. */
    float full_rate = stiffness * vec3_length(lift);
    damping->bobbing += minimum(full_rate * target->time / STIFF_BOBBING, 1) * full_rate;
}

uint32_t waters_above(const dynamics *dynamics, double height, float offset) {
    uint32_t low = 0, high = dynamics->waters.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if ((float)(dynamics->waters.items[middle].height - height) > offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The waters that cover the whole body act as one. Only the levels that cut it cost more. */
void apply_waters(force_target *target, damping *damping) {
    const dynamics *dynamics = target->dynamics;
    const water_level *levels = dynamics->waters.items;
    float radius = target->body->outer_radius;
    uint32_t covering = waters_above(dynamics, target->pose.position.y, radius);
    uint32_t wetting = waters_above(dynamics, target->pose.position.y, -radius);
    if (covering)
        apply_water(target, levels[covering - 1].height, &levels[covering - 1].with_higher,
                    damping);
    for (uint32_t i = covering; i < wetting; i++)
        apply_water(target, levels[i].height, &levels[i].own, damping);
}

static void add_water(water_effect *sum, const water_force *water) {
    sum->density += water->density;
    sum->drag += water->drag;
}

void waters_list(dynamics *dynamics) {
    const force *forces = dynamics->model->forces.items;
    ranking *order = &dynamics->ranking;
    order->count = dynamics->waters.count = 0;
    for (uint32_t slot = 0; slot < dynamics->model->forces.count; slot++) {
        const water_force *water = (const void *)&forces[slot];
        if (forces[slot].id && forces[slot].part == NONE)
            *ARRAY_ADD(dynamics->heap, *order) =
                (rank){rank_key(-water->level), forces[slot].id, slot, 0};
    }
    ranking_sort(order);

    water_effect sum = {0};
    water_level *level = NULL;
    FOR_EACH (entry, *order) {
        const water_force *water = (const void *)&forces[entry->slot];
        if (!level || level->height != water->level) {
            level = ARRAY_ADD(dynamics->heap, dynamics->waters);
            *level = (water_level){.height = water->level};
        }
        add_water(&level->own, water);
        add_water(&sum, water);
        level->with_higher = sum;
    }
}
