/* Rays, against the shapes' own surfaces. */
#include "reference.h"

static float rough(float x, float z) {
    return 0.3f * sinf(3 * x) * cosf(2 * z + x);
}

static void rays_stop_at_the_surface_of_a_solid(void **state) {
    (void)state;
    int hits = 0, misses = 0;
    for (int trial = 0; trial < 1600; trial++) {
        set_case("trial %d", trial);
        placed_shape solid = {random_convex(trial % (CONVEX_TYPES + 1), 1),
                              {{1e7, 3, -1e7}, trial % 3 ? random_rotation() : NO_ROTATION}};
        dvec3 direction =
            trial % 7 ? dvec3_unit(vec3_widen(random_direction())) : (dvec3){0, -1, 0};
        dvec3 aim = dvec3_offset(pose_point(solid.pose, solid.shape->centre), random_vector(0.8f));
        double distance = trial % 5 ? 4 : 1e6;
        dvec3 origin = dvec3_sub_scaled(aim, direction, distance);
        ray_hit hit;
        if (!cast_ray(&solid, origin, direction, INFINITY, &hit)) {
            misses++;
            for (int step = -20; step < 20; step++)
                assert_at_most(
                    0, surface_distance(&solid, dvec3_add_scaled(aim, direction, 0.1 * step)));
        } else if (hit.distance == 0) {
            assert_at_most(surface_distance(&solid, origin), 0);
        } else {
            hits++;
            dvec3 point = dvec3_add_scaled(origin, direction, hit.distance);
            assert_near(surface_distance(&solid, point), 0, 1e-6);
            assert_near(
                surface_distance(&solid, dvec3_offset(point, vec3_scale(hit.normal, 1e-4f))), 1e-4,
                1e-6);
            assert_at_most(dvec3_dot(vec3_widen(hit.normal), direction), 0);
            assert_false(cast_ray(&solid, origin, direction, hit.distance - 1e-3, &hit));
        }
        heap_close(&test_heap);
    }
    assert_true(hits > 300 && misses > 300);
}

static void a_ray_from_inside_hits_at_once(void **state) {
    (void)state;
    for (int type = CAIRN_SHAPE_SPHERE; type < CONVEX_TYPES; type++) {
        placed_shape solid = place(random_convex(type, 1), random_vector(5), random_rotation());
        ray_hit hit;
        assert_true(cast_ray(&solid, pose_point(solid.pose, solid.shape->centre), (dvec3){1, 0, 0},
                             0, &hit));
        assert_true(hit.distance == 0 && !signbit(hit.distance));
    }
}

/* Moeller and Trumbore's test on every triangle that faces the ray. */
static double nearest_of_all(const cairn_shape_view *view, dvec3 origin, dvec3 direction) {
    const vec3 *vertices = (const vec3 *)view->vertices;
    double nearest = INFINITY;
    for (const uint32_t *t = view->triangles; t < view->triangles + 3 * view->triangle_count;
         t += 3) {
        dvec3 first = vec3_widen(vertices[t[0]]), offset = dvec3_sub(origin, first);
        dvec3 a = dvec3_sub(vec3_widen(vertices[t[1]]), first),
              b = dvec3_sub(vec3_widen(vertices[t[2]]), first);
        dvec3 p = dvec3_cross(direction, b), q = dvec3_cross(offset, a);
        double whole = dvec3_dot(a, p), u = dvec3_dot(offset, p), v = dvec3_dot(direction, q);
        if (whole > 0 && u >= 0 && v >= 0 && u + v <= whole && dvec3_dot(b, q) >= 0)
            nearest = fmin(nearest, dvec3_dot(b, q) / whole);
    }
    return nearest;
}

static void rays_find_the_nearest_triangle(void **state) {
    (void)state;
    for (int form = 0; form < GROUND_FORMS; form++) {
        placed_shape ground = make_ground(form, 20, 0.25f, rough);
        ground.pose.position = (dvec3){0};
        cairn_shape_view view;
        shape_view(&test_heap, (shape *)ground.shape, &view);
        for (int trial = 0; trial < 500; trial++) {
            set_case("ground %d, trial %d", form, trial);
            vec3 aim = vec3_multiply(vec3_add(random_vector(3), (vec3){2.5f, 0, 2.5f}),
                                     (vec3){1, 0.1f, 1});
            vec3 slant = {(float)(trial % 4 != 0), trial % 3 ? 0.2f : 0, (float)(trial % 4 != 1)};
            dvec3 direction = dvec3_unit(vec3_widen(vec3_multiply(random_direction(), slant)));
            dvec3 origin = dvec3_sub_scaled(vec3_widen(aim), direction, trial % 2 ? 1 : 1e5);
            double expected = nearest_of_all(&view, origin, direction);
            ray_hit hit;
            assert_int_equal(cast_ray(&ground, origin, direction, INFINITY, &hit),
                             isfinite(expected) != 0);
            if (isfinite(expected))
                assert_near(hit.distance, expected, 1e-6);
        }
    }
}

static void no_ray_slips_through_an_edge_or_vertex(void **state) {
    (void)state;
    for (int form = 0; form < GROUND_FORMS; form++) {
        placed_shape ground = make_ground(form, 16, 0.25f, rough);
        for (int trial = 0; trial < 5000; trial++) {
            set_case("ground %d, trial %d", form, trial);
            float x = 0.25f * (float)(random_bits() % 13) - 1.5f,
                  z = 0.25f * (float)(random_bits() % 13) - 1.5f;
            dvec3 aim = {x, rough(x, z), z};
            float next_x = x + (trial % 3 ? 0.25f : 0), next_z = z - (trial % 3 == 1 ? 0 : 0.25f);
            dvec3 edge = dvec3_sub((dvec3){next_x, rough(next_x, next_z), next_z}, aim);
            aim = dvec3_add_scaled(aim, edge, trial % 2 ? 0 : random_between(0, 1));
            vec3 slant = random_vector(trial % 5 ? 0.3f : 0);
            dvec3 direction = dvec3_unit((dvec3){slant.x, -1, slant.z});
            ray_hit hit;
            assert_true(cast_ray(&ground, dvec3_sub_scaled(aim, direction, 3), direction, 4, &hit));
            assert_near(hit.distance, 3, 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(rays_stop_at_the_surface_of_a_solid),
        GEOMETRY_TEST(a_ray_from_inside_hits_at_once),
        GEOMETRY_TEST(rays_find_the_nearest_triangle),
        GEOMETRY_TEST(no_ray_slips_through_an_edge_or_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
