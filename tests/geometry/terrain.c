/* Meshes and heightfields, against a plane and against a solid column under each triangle. */
#include "reference.h"

#ifndef TRIALS /* define it higher for a longer search */
#define TRIALS 300
#endif

static const vec3 UP = {0, 1, 0};
static const float MARGIN = 0.02f;

static float flat(float x, float z) {
    return 0 * (x + z);
}

static float bumpy(float x, float z) {
    return 0.35f * sinf(1.7f * x + 1) * cosf(1.3f * z) + 0.1f * sinf(5 * x * z);
}

static float swell(float x, float z) {
    return 0.12f * sinf(1.1f * x + 1) * cosf(0.8f * z);
}

/* Level for x < 0; beyond, it falls or rises by one in ten. */
static float crest(float x, float z) {
    return flat(x, z) - 0.1f * maximum(x, 0);
}

static float ramp(float x, float z) {
    return -crest(x, z);
}

static float dome(float x, float z) {
    return -0.01f * (x * x + z * z);
}

typedef struct columns {
    uint32_t count;
    placed_shape *items;
} columns;

static columns make_columns(const placed_shape *ground) {
    cairn_shape_view view;
    shape_view(&test_heap, (shape *)ground->shape, &view);
    columns made = {view.triangle_count,
                    heap_allocate(&test_heap, view.triangle_count * sizeof(placed_shape))};
    for (uint32_t i = 0; i < made.count; i++) {
        vec3 points[6];
        for (int k = 0; k < 3; k++) {
            points[k] = points[k + 3] = ((const vec3 *)view.vertices)[view.triangles[3 * i + k]];
            points[k + 3].y = -3;
        }
        made.items[i] = (placed_shape){
            make_shape((shape_definition){CAIRN_SHAPE_HULL, .vertex_count = 6, .vertices = points}),
            ground->pose};
    }
    return made;
}

static float distance_to_columns(const columns *columns, const placed_shape *b) {
    float least = 1;
    for (uint32_t i = 0; i < columns->count; i++) {
        collision found = collide_afresh(&columns->items[i], b, least + 0.1f);
        least = minimum(least, deepest_separation(&found));
    }
    return least;
}

/* Above one for a miss. */
static float cast_at_columns(const columns *columns, const placed_shape *b, vec3 travel) {
    float first = 2;
    cast_hit hit;
    for (uint32_t i = 0; i < columns->count; i++)
        if (cast_shape(&columns->items[i], b, travel, &hit))
            first = minimum(first, hit.fraction);
    return first;
}

/* Lowers a shape from above until it is `height` over the ground. */
static placed_shape set_down(const placed_shape *ground, const shape *shape, quat rotation, float x,
                             float z, float height) {
    vec3 centre = quat_rotate(rotation, shape->centre);
    placed_shape made = place(shape, vec3_sub((vec3){x, 4, z}, centre), rotation);
    cast_hit hit;
    assert_true(cast_shape(ground, &made, (vec3){0, -8, 0}, &hit));
    made.pose.position.y += height - 8 * hit.fraction;
    return made;
}

static placed_shape random_above(const placed_shape *ground, int trial, float height) {
    const shape *shape = random_convex(trial % CONVEX_TYPES, 0.7f);
    quat rotation = trial % 3 ? random_rotation() : turn_about(UP, (float)(trial % 2));
    vec3 spot = trial % 5 ? random_vector(1) : vec3_all(0);
    return set_down(ground, shape, rotation, spot.x, spot.z, height);
}

static collision collide_moving(const placed_shape *a, const placed_shape *b, vec3 travel) {
    collision found;
    collide(a, b, (collide_reach){MARGIN, travel}, &(collide_cache){0}, &found);
    return found;
}

/* How far the solver would have to turn the travel aside, in metres. */
static float deflection(const collision *found, vec3 travel) {
    float worst = 0;
    for (const manifold *each = found->manifolds; each < found->manifolds + found->count; each++)
        for (uint32_t i = 0; i < each->count; i++)
            worst = maximum(worst, -vec3_dot(travel, each->normal) -
                                       maximum(each->points[i].separation, 0));
    return worst;
}

static void flat_ground_is_a_plane(void **state) {
    (void)state;
    placed_shape plane =
        place(make_shape((shape_definition){.type = CAIRN_SHAPE_PLANE}), vec3_all(0), NO_ROTATION);
    for (int kind = 0; kind < 2 * GROUND_FORMS; kind++) {
        placed_shape ground =
            kind % 2 ? make_ground(kind / 2, 64, 0.125f, flat) : make_ground(kind / 2, 8, 1, flat);
        for (int trial = 0; trial < TRIALS; trial++) {
            set_case("ground %d, type %d, trial %d", kind, trial % CONVEX_TYPES, trial);
            placed_shape b = random_above(&plane, trial, random_between(-0.01f, 0.015f));
            vec3 travel = vec3_multiply(random_vector(0.3f), (vec3){1, (float)(trial % 2), 1});
            collision found = collide_moving(&ground, &b, travel);
            collision expected = collide_moving(&plane, &b, travel);
            assert_near((double)found.count, 1, 0);
            assert_vectors_near(found.manifolds[0].normal, UP, 1e-5);
            assert_near(deepest_separation(&found), deepest_separation(&expected), 1e-3);
        }
    }
}

static void a_box_stands_on_its_corners_over_any_number_of_triangles(void **state) {
    (void)state;
    placed_shape ground = make_ground(AS_MESH, 200, 0.02f, flat);
    placed_shape box = place(make_box(2, 1, 3), (vec3){0.01f, 0.499f, 0}, turn_about(UP, 0.3f));
    collision found = collide_afresh(&ground, &box, MARGIN);
    assert_true(found.count == 1 && found.manifolds[0].count == 4);
    for (int i = 0; i < 4; i++) {
        vec3 corner = quat_unrotate(box.pose.rotation, found.manifolds[0].points[i].position);
        assert_vectors_near(vec3_abs(corner), ((vec3){1, 0.5f, 1.5f}), 0.05);
    }
}

static void bumpy_ground_matches_its_columns(void **state) {
    (void)state;
    for (int kind = 0; kind < 2 * GROUND_FORMS; kind++) {
        uint32_t cells = kind % 2 ? 16 : 6;
        placed_shape field = make_ground(AS_HEIGHTFIELD, cells, 6.0f / (float)cells, bumpy);
        placed_shape ground = make_ground(kind / 2, cells, 6.0f / (float)cells, bumpy);
        columns solid = make_columns(&field);
        for (int trial = 0; trial < TRIALS; trial++) {
            set_case("ground %d, type %d, trial %d", kind, trial % CONVEX_TYPES, trial);
            float height = trial % 4 ? random_between(-0.012f, 0.015f) : random_between(0, 1);
            placed_shape b = random_above(&ground, trial, height);
            collision found = collide_afresh(&ground, &b, MARGIN);
            float distance = distance_to_columns(&solid, &b);
            if (!found.count) {
                assert_at_most(MARGIN, distance + 1e-3);
                assert_at_most(found.gap, distance + 1e-4);
            } else if (height > 0) {
                assert_near(deepest_separation(&found), distance, 3e-3);
            } else { /* a thin column may have a shorter way out than the whole */
                assert_at_most(deepest_separation(&found), 0.5 * distance + 2e-3);
                if (b.shape->volume > 0) /* a point is below every face that it is near */
                    assert_at_most(2 * height, deepest_separation(&found) + 2e-3);
            }
        }
    }
}

/* A soup has no neighbours to tell how it bends, so each of its triangles in reach gets a walk. */
static void sifting_by_normals_loses_no_contact(void **state) {
    (void)state;
    placed_shape soup = make_ground(AS_SOUP, 64, 0.125f, swell);
    const placed_shape grounds[] = {make_ground(AS_HEIGHTFIELD, 64, 0.125f, swell),
                                    make_ground(AS_MESH, 64, 0.125f, swell)};
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        set_case("type %d, trial %d", trial % CONVEX_TYPES, trial);
        const shape *shape = random_convex(trial % CONVEX_TYPES, 1.2f);
        quat lying = turn_about((vec3){0, 0, 1}, 1.5708f * (float)(trial % 2));
        quat rotation = quat_multiply(turn_about(UP, random_between(0, 3)), lying);
        rotation =
            quat_multiply(turn_about((vec3){1, 0, 0}, random_between(-0.1f, 0.1f)), rotation);
        vec3 spot = random_vector(2), travel = random_vector(trial % 3 ? 0.1f : 0);
        placed_shape b =
            set_down(&soup, shape, rotation, spot.x, spot.z, random_between(-0.002f, 0.05f));
        collision expected = collide_moving(&soup, &b, travel);
        float distance = deepest_separation((collision[]){collide_afresh(&soup, &b, 1)});
        FOR_EACH_OF (ground, grounds, 2) {
            collision found = collide_moving(ground, &b, travel);
            assert_near(deflection(&found, travel), deflection(&expected, travel), 4e-3);
            if (distance < MARGIN - 1e-3) /* what moves is measured where it will land */
                assert_near(deepest_separation(&found), deepest_separation(&expected),
                            trial % 3 ? 4e-3 : 2e-3);
            if (!found.count)
                assert_at_most(found.gap, distance + 1e-4);
        }
    }
}

static void only_what_would_be_hit_deflects(void **state) {
    (void)state;
    placed_shape ground = make_ground(AS_HEIGHTFIELD, 12, 0.75f, bumpy);
    columns solid = make_columns(&ground);
    int hits = 0, misses = 0;
    for (int trial = 0; trial < 4 * TRIALS; trial++) {
        set_case("type %d, trial %d", trial % CONVEX_TYPES, trial);
        placed_shape b = random_above(&ground, trial, random_between(0.04f, 0.2f));
        vec3 travel = vec3_multiply(random_vector(0.8f), (vec3){1, 0.3f, 1});
        float fraction = cast_at_columns(&solid, &b, travel);
        collision found = collide_moving(&ground, &b, travel);
        cast_hit hit;
        if (cast_shape(&ground, &b, travel, &hit)) {
            hits++;
            assert_near(hit.fraction, fraction, 5e-3);
            /* What the points leave of the travel goes no deeper than a resting shape does. */
            float sinking = -(1 - fraction) * vec3_dot(travel, hit.normal);
            if (sinking > 0.02f)
                assert_at_most(1e-4, deflection(&found, travel));
        } else {
            misses++;
            assert_at_most(0.999, fraction);
            b.pose.position.y -= MARGIN / 2; /* to graze is to hit */
            if (!cast_shape(&ground, &b, travel, &hit))
                assert_at_most(deflection(&found, travel), 1e-3);
        }
    }
    assert_true(hits > TRIALS / 2 && misses > TRIALS / 2);
}

static void nothing_trips_on_the_way_over_a_crest(void **state) {
    (void)state;
    for (int form = 0; form < GROUND_FORMS; form++) {
        placed_shape ground = make_ground(form, 16, 0.5f, crest);
        for (int trial = 0; trial < TRIALS; trial++) {
            set_case("ground %d, type %d, trial %d", form, trial % CONVEX_TYPES, trial);
            const shape *shape = random_convex(trial % CONVEX_TYPES, 0.7f);
            quat rotation = trial % 2 ? random_rotation() : turn_about(UP, (float)(trial % 3));
            placed_shape b = set_down(&ground, shape, rotation, -2, 0, -0.002f);
            b.pose.position.x += random_between(1, 2.3f);
            vec3 travel = {random_between(0, 0.3f), 0, random_between(-0.1f, 0.1f)};
            collision found = collide_moving(&ground, &b, travel);
            assert_at_most(deflection(&found, travel), 2e-3);
        }
    }
}

static void a_ball_on_a_dome_has_one_normal(void **state) {
    (void)state;
    const shape *ball = make_round(CAIRN_SHAPE_SPHERE, 0.5f, 0);
    for (int form = 0; form < GROUND_FORMS; form++) {
        placed_shape ground = make_ground(form, 40, 0.1f, dome);
        for (int trial = 0; trial < TRIALS; trial++) {
            set_case("ground %d, trial %d", form, trial);
            vec3 spot = random_vector(1);
            placed_shape b = set_down(&ground, ball, NO_ROTATION, spot.x, spot.z, -0.002f);
            collision found = collide_afresh(&ground, &b, MARGIN);
            assert_int_equal(found.count, 1);
            vec3 smooth = vec3_direction((vec3){0.02f * spot.x, 1, 0.02f * spot.z}, UP);
            assert_vectors_near(found.manifolds[0].normal, smooth, 6e-3);
        }
    }
}

static void a_ramp_is_seen_coming(void **state) {
    (void)state;
    placed_shape ground = make_ground(AS_SOUP, 8, 1, ramp);
    placed_shape ball =
        place(make_round(CAIRN_SHAPE_SPHERE, 0.5f, 0), (vec3){-0.2f, 0.499f, 0.3f}, NO_ROTATION);
    collision found = collide_moving(&ground, &ball, (vec3){0.4f, 0, 0});
    assert_int_equal(found.count, 2);
    const manifold *slope = &found.manifolds[found.manifolds[0].normal.x == 0];
    vec3 normal = vec3_direction((vec3){-0.1f, 1, 0}, UP);
    assert_vectors_near(slope->normal, normal, 1e-5);
    assert_near(slope->points[0].separation, 0.499 * normal.y - 0.2 * normal.x - 0.5, 1e-5);
}

static void the_rim_of_a_sheet_collides(void **state) {
    (void)state;
    const shape *ball = make_round(CAIRN_SHAPE_SPHERE, 0.5f, 0);
    for (int form = 0; form < GROUND_FORMS; form++) {
        placed_shape ground = make_ground(form, 4, 1, flat);
        placed_shape b = place(ball, (vec3){2.4f, 0.3f, 0}, NO_ROTATION);
        collision found = collide_afresh(&ground, &b, MARGIN);
        assert_true(found.count == 1 && !found.manifolds[0].on_face);
        assert_vectors_near(found.manifolds[0].normal, ((vec3){0.8f, 0.6f, 0}), 1e-5);
        assert_near(deepest_separation(&found), 0, 1e-5);
    }
}

static void what_has_sunk_is_lifted_and_what_is_behind_is_left(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        set_case("type %d, trial %d", trial % CONVEX_TYPES, trial);
        placed_shape ground = make_ground(trial % GROUND_FORMS, 16, trial % 2 ? 0.25f : 2, flat);
        placed_shape b = random_above(&ground, trial, 0);
        double centre = pose_point(b.pose, b.shape->centre).y, resting = b.pose.position.y;
        double depth = random_between(0.05f, 1) * (centre + 0.015);
        b.pose.position.y -= depth;
        collision found = collide_afresh(&ground, &b, MARGIN);
        assert_near((double)found.count, 1, 0);
        assert_vectors_near(found.manifolds[0].normal, UP, 1e-5);
        assert_near(deepest_separation(&found), -depth, 0.3 * depth + 1e-3);

        b.pose.position.y = resting - centre - 0.6 * b.shape->inner_radius - 0.03;
        assert_int_equal(collide_afresh(&ground, &b, MARGIN).count, 0);
        heap_close(&test_heap);
    }
}

static void the_far_side_of_a_thin_sheet_does_not_pull(void **state) {
    (void)state;
    static const vec3 corners[] = {{-1, 0, -1}, {-1, 0, 2}, {2, 0, -1}};
    static const uint32_t both_sides[] = {0, 1, 2, 0, 2, 1};
    placed_shape sheet = place(
        make_shape((shape_definition){CAIRN_SHAPE_MESH, .vertex_count = 3, .triangle_count = 2,
                                      .vertices = corners, .triangles = both_sides}),
        vec3_all(0), NO_ROTATION);
    for (int side = -1; side <= 1; side += 2) {
        placed_shape die =
            place(make_box(0.01f, 0.01f, 0.01f), (vec3){0, 0.0049f * (float)side, 0}, NO_ROTATION);
        collision found = collide_afresh(&sheet, &die, 2e-4f);
        assert_int_equal(found.count, 1);
        assert_near(found.manifolds[0].normal.y, side, 1e-6);
    }
}

static void a_die_rests_exactly_on_vast_turned_ground(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        set_case("trial %d", trial);
        placed_shape ground = make_ground(trial % GROUND_FORMS, 2, 5e4f, flat);
        ground.pose = (pose){{1e7, -1e7, 1e7}, random_rotation()};
        dvec3 spot = {random_between(1, 9e4f), 0.0049, random_between(1, 9e4f)};
        placed_shape die = {make_box(0.01f, 0.01f, 0.01f), ground.pose};
        die.pose.position =
            dvec3_add(ground.pose.position, quat_rotate_precisely(ground.pose.rotation, spot));
        collision found = collide_afresh(&ground, &die, 2e-4f);
        assert_true(found.count == 1 && found.manifolds[0].count == 4);
        for (int i = 0; i < 4; i++)
            assert_near(found.manifolds[0].points[i].separation, -1e-4, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(flat_ground_is_a_plane),
        GEOMETRY_TEST(a_box_stands_on_its_corners_over_any_number_of_triangles),
        GEOMETRY_TEST(bumpy_ground_matches_its_columns),
        GEOMETRY_TEST(sifting_by_normals_loses_no_contact),
        GEOMETRY_TEST(only_what_would_be_hit_deflects),
        GEOMETRY_TEST(nothing_trips_on_the_way_over_a_crest),
        GEOMETRY_TEST(a_ball_on_a_dome_has_one_normal),
        GEOMETRY_TEST(a_ramp_is_seen_coming),
        GEOMETRY_TEST(the_rim_of_a_sheet_collides),
        GEOMETRY_TEST(what_has_sunk_is_lifted_and_what_is_behind_is_left),
        GEOMETRY_TEST(the_far_side_of_a_thin_sheet_does_not_pull),
        GEOMETRY_TEST(a_die_rests_exactly_on_vast_turned_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
