/* Mass, buoyancy, identity and the refusal of bad definitions. */
#include "reference.h"

#include <string.h>

typedef struct integrals {
    double volume;
    dvec3 centre;
    dsymmetric3 spread; /* the mean of p p' about the origin */
} integrals;

/* Halton's sequence. */
static double scatter(uint32_t index, uint32_t base) {
    double sum = 0, unit = 1;
    for (; index; index /= base)
        sum += (unit /= base) * (index % base);
    return sum;
}

/* Over the part of the shape where dot(up, p) <= level. */
static integrals integrate(const shape *shape, vec3 up, float level) {
    enum { SAMPLES = 30000 };
    placed_shape solid = place(shape, vec3_all(0), NO_ROTATION);
    dvec3 low = vec3_widen(shape->bounds.low),
          size = dvec3_sub(vec3_widen(shape->bounds.high), low);
    integrals sum = {0};
    for (uint32_t i = 1; i <= SAMPLES; i++) {
        dvec3 p = dvec3_add(
            low, dvec3_multiply(size, (dvec3){scatter(i, 2), scatter(i, 3), scatter(i, 5)}));
        if (dvec3_dot(p, vec3_widen(up)) > level || surface_distance(&solid, p) > 0)
            continue;
        sum.volume++;
        sum.centre = dvec3_add(sum.centre, p);
        p = dvec3_sub(p, vec3_widen(shape->centre));
        sum.spread = dsymmetric3_add(sum.spread, (dsymmetric3){p.x * p.x, p.y * p.y, p.z * p.z,
                                                               p.x * p.y, p.x * p.z, p.y * p.z});
    }
    return (integrals){sum.volume / SAMPLES * size.x * size.y * size.z,
                       dvec3_scale(sum.centre, 1 / sum.volume),
                       dsymmetric3_scale(sum.spread, 1 / sum.volume)};
}

static void mass_matches_integration(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * (CONVEX_TYPES - 1); trial++) {
        set_case("trial %d", trial);
        const shape *shape = random_convex(1 + trial / 2, 1);
        integrals whole = integrate(shape, vec3_all(0), 1);
        assert_near(shape->volume / whole.volume, 1, 5e-3);
        assert_vectors_near(shape->centre, dvec3_narrow(whole.centre), 3e-3);
        dsymmetric3 s = whole.spread;
        symmetric3 inertia = shape->inertia;
        const double errors[] = {inertia.xx - s.yy - s.zz, inertia.yy - s.xx - s.zz,
                                 inertia.zz - s.xx - s.yy, inertia.xy + s.xy,
                                 inertia.xz + s.xz,        inertia.yz + s.yz};
        for (size_t i = 0; i < COUNT(errors); i++)
            assert_near(errors[i], 0, 4e-3 * (s.xx + s.yy + s.zz));
    }
}

static void radii_hold_and_are_held(void **state) {
    (void)state;
    placed_shape centre = place(make_round(CAIRN_SHAPE_POINT, 0, 0), vec3_all(0), NO_ROTATION);
    for (int trial = 0; trial < 200; trial++) {
        set_case("trial %d", trial);
        const shape *shape = random_convex(trial % CONVEX_TYPES, 1);
        placed_shape solid = place(shape, vec3_negate(shape->centre), NO_ROTATION);
        assert_near(-surface_distance(&solid, (dvec3){0}), shape->inner_radius, 1e-6);
        dvec3 direction = vec3_widen(random_direction());
        double reach = -separation_along(&solid, &centre, direction);
        assert_at_most(reach, shape->outer_radius + 1e-6);
        dvec3 turned = quat_rotate_precisely(turn_about(random_direction(), 0.1f), direction);
        assert_near(-separation_along(&solid, &centre, turned), reach,
                    0.1 * shape->sweep_radius + 1e-6);
    }
}

static void submerged_pieces_match_integration(void **state) {
    (void)state;
    static const vec3 square[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}};
    for (int trial = 0; trial < 6 * (CONVEX_TYPES - 1); trial++) {
        set_case("trial %d", trial);
        const shape *shape = random_convex(1 + trial / 6, 1);
        vec3 up = trial % 6 < 3 ? square[trial % 6] : random_direction();
        float level = vec3_dot(up, shape->centre) + random_between(-0.6f, 1) * shape->inner_radius;
        integrals expected = integrate(shape, up, level);
        submerged wet = shape_submerged(shape, up, level);
        assert_near(wet.volume, expected.volume, 5e-3 * shape->volume);
        assert_vectors_near(wet.centroid, dvec3_narrow(expected.centre), 6e-3);
    }
}

static void wet_and_dry_make_the_whole(void **state) {
    (void)state;
    for (int trial = 0; trial < 700; trial++) {
        set_case("trial %d", trial);
        const shape *shape = random_convex(trial % CONVEX_TYPES, 1);
        vec3 up = random_direction();
        float level = vec3_dot(up, shape->centre) + random_between(-1.5f, 1.5f);
        submerged wet = shape_submerged(shape, up, level);
        submerged dry = shape_submerged(shape, vec3_negate(up), -level);
        assert_near(wet.volume + dry.volume, shape->volume, 2e-5 * shape->volume);
        vec3 moment =
            vec3_add_scaled(vec3_scale(wet.centroid, wet.volume), dry.centroid, dry.volume);
        assert_vectors_near(moment, vec3_scale(shape->centre, shape->volume), 2e-5 * shape->volume);
    }
}

/* Archimedes' hoof: a plane through a diameter of the base, at 45 degrees. */
static void a_cylinders_hoof_is_two_thirds(void **state) {
    (void)state;
    const shape *cylinder = make_round(CAIRN_SHAPE_CYLINDER, 1, 4);
    submerged wet = shape_submerged(cylinder, (vec3){sqrtf(0.5f), sqrtf(0.5f), 0}, -sqrtf(2));
    assert_near(wet.volume, 2.0 / 3, 1e-5);
    assert_near(wet.centroid.x, -3 * PI / 16, 1e-5);
}

static float tilted(float x, float z) {
    return 0.1f * x + z;
}

static void a_definition_makes_its_shape_again(void **state) {
    (void)state;
    uint64_t last = 0;
    for (int type = 0; type <= CAIRN_SHAPE_HEIGHTFIELD; type++) {
        const shape *first =
            type <= CAIRN_SHAPE_PLANE
                ? random_convex(type, 1)
                : make_ground(type == CAIRN_SHAPE_MESH ? AS_MESH : AS_HEIGHTFIELD, 4, 1, tilted)
                      .shape;
        size_t before = test_heap.bytes;
        shape *again = make_shape(first->definition);
        assert_true(again->hash == first->hash && first->hash != last);
        assert_memory_equal(&again->bounds, &first->bounds,
                            offsetof(shape, sweep_radius) + sizeof(float) -
                                offsetof(shape, bounds));
        last = first->hash;
        cairn_shape_view view;
        shape_view(&test_heap, again, &view);
        assert_int_equal(view.triangle_count > 0,
                         type >= CAIRN_SHAPE_WEDGE && type != CAIRN_SHAPE_PLANE);
        shape_destroy(&test_heap, again);
        assert_int_equal(test_heap.bytes, before);
    }
    assert_true(make_round(CAIRN_SHAPE_SPHERE, 1, 0)->hash ==
                make_round(CAIRN_SHAPE_SPHERE, 1, 7)->hash);
}

static void a_wedge_is_high_at_negative_z(void **state) {
    (void)state;
    const shape *wedge = make_shape((shape_definition){CAIRN_SHAPE_WEDGE, .size = {1, 3, 6}});
    assert_vectors_near(wedge->centre, ((vec3){0, -0.5f, -1}), 1e-6);
    assert_near(wedge->volume, 9, 1e-6);
}

static void bad_definitions_are_refused_by_key(void **state) {
    (void)state;
    static const vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {NAN, 0, 0}};
    static const uint32_t stray[] = {0, 2, 7}, flat[] = {0, 1, 1};
    static const float heights[] = {0, 0, INFINITY, 0};
    const struct {
        shape_definition definition;
        const char *start;
    } cases[] = {
        {{.type = (cairn_shape_type)99}, "type"},
        {{CAIRN_SHAPE_SPHERE, .radius = 0}, "radius"},
        {{CAIRN_SHAPE_SPHERE, .radius = NAN}, "radius"},
        {{CAIRN_SHAPE_CAPSULE, .radius = 1, .length = -1}, "length"},
        {{CAIRN_SHAPE_CYLINDER, .radius = 1, .length = 0}, "length"},
        {{CAIRN_SHAPE_BOX, .size = {1, -1, 1}}, "size"},
        {{CAIRN_SHAPE_WEDGE, .size = {1, 1, 2 * LARGEST_SHAPE_SIZE}}, "size"},
        {{CAIRN_SHAPE_HULL, .vertex_count = 4, .vertices = corners}, "points[3]"},
        {{CAIRN_SHAPE_MESH, .vertex_count = 3, 1, corners, stray}, "triangles[0]"},
        {{CAIRN_SHAPE_MESH, .vertex_count = 3, 1, corners, flat}, "triangles"},
        {{CAIRN_SHAPE_MESH, .vertex_count = 4, 1, corners, flat}, "vertices[3]"},
        {{CAIRN_SHAPE_HEIGHTFIELD, .columns = 2, 2, {1, 1}, heights}, "heights[2]"},
        {{CAIRN_SHAPE_HEIGHTFIELD, .columns = 2, 2, {1, 0}, heights}, "spacing"},
        /* These have no arrays to read. */
        {{CAIRN_SHAPE_HULL, .vertex_count = MOST_HULL_POINTS + 1}, "points"},
        {{CAIRN_SHAPE_HULL, .vertex_count = 4, .triangle_count = UINT32_MAX}, "triangles"},
        {{CAIRN_SHAPE_MESH, .vertex_count = 3, .triangle_count = UINT32_MAX}, "triangles"},
        {{CAIRN_SHAPE_HEIGHTFIELD, .columns = 1u << 31, .rows = 1u << 31}, "columns"},
        {{CAIRN_SHAPE_HEIGHTFIELD, .columns = 1 << 16, .rows = 1 << 16}, "heights"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        cairn_error error;
        assert_null(shape_create(&test_heap, &cases[i].definition, &error));
        assert_memory_equal(error.message, cases[i].start, strlen(cases[i].start));
        assert_int_equal(test_heap.bytes, 0);
    }
}

static void the_most_extreme_blocks_are_whole(void **state) {
    (void)state;
    for (int bits = 0; bits < 16; bits++) {
        set_case("case %d", bits);
        const float ends[] = {SMALLEST_SHAPE_SIZE, LARGEST_SHAPE_SIZE};
        vec3 size = {ends[bits & 1], ends[bits >> 1 & 1], ends[bits >> 2 & 1]};
        bool wedge = bits & 8;
        placed_shape block = place(make_shape((shape_definition){
                                       wedge ? CAIRN_SHAPE_WEDGE : CAIRN_SHAPE_BOX, .size = size}),
                                   vec3_all(0), NO_ROTATION);
        assert_near(block.shape->volume / (size.x * size.y * size.z), wedge ? 0.5 : 1, 1e-6);
        ray_hit hit;
        assert_true(
            cast_ray(&block, (dvec3){size.x, -size.y / 4, 0}, (dvec3){-1, 0, 0}, INFINITY, &hit));
        assert_near(hit.distance / size.x, 0.5, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(mass_matches_integration),
        GEOMETRY_TEST(radii_hold_and_are_held),
        GEOMETRY_TEST(submerged_pieces_match_integration),
        GEOMETRY_TEST(wet_and_dry_make_the_whole),
        GEOMETRY_TEST(a_cylinders_hoof_is_two_thirds),
        GEOMETRY_TEST(a_definition_makes_its_shape_again),
        GEOMETRY_TEST(a_wedge_is_high_at_negative_z),
        GEOMETRY_TEST(bad_definitions_are_refused_by_key),
        GEOMETRY_TEST(the_most_extreme_blocks_are_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
