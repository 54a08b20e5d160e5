#include "meshes.h"
#include "solid/convex_hull.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Of a model that is 1 m long, at the usual detail: twice the aim, since concavity is sampled. */
#define LOOSEST (2.0 / 150)

#define assert_near(value, expected, tolerance) assert_float_equal(value, expected, tolerance)

static test_mesh mesh;
static arena memory;
static decomposition result;
static cairn_error error;
static byte_buffer hulls; /* of the pieces, at half size to fit a convex_hull's range */
static uint64_t seed;

static double random_between(double low, double high) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(seed >> 11) * 0x1p-53;
}

static dvec3 random_vector(double low, double high) {
    double x = random_between(low, high), y = random_between(low, high);
    return DVEC3(x, y, random_between(low, high));
}

static int forget(void **state) {
    (void)state;
    FOR_EACH_IN (convex_hull, hull, &hulls)
        convex_hull_release(hull);
    buffer_release(&hulls);
    arena_release(&memory);
    mesh_release(&mesh);
    return 0;
}

static bool try_with(unsigned detail, progress_meter progress) {
    indexed_mesh view = mesh_view(&mesh);
    return decompose(&view, detail, progress, &memory, &result, &error);
}

static void run(unsigned detail) {
    assert_true(try_with(detail, (progress_meter){0}));
    FOR_EACH_OF (piece, result.pieces, result.piece_count) {
        byte_buffer points = {.memory = &memory};
        FOR_EACH_OF (point, piece->points, piece->point_count) {
            dvec3 halved = dvec3_scale(vec3_widen(*point), 0.5);
            LIST_ADD(&points, halved);
        }
        convex_hull hull;
        assert_true(convex_hull_build(&points, 0, &hull) && hull.volume > 0);
        LIST_ADD(&hulls, hull);
    }
}

/* Cuts leave cracks of under a millimetre, which nothing can fall into. */
static bool is_covered(dvec3 point) {
    FOR_EACH_IN (convex_hull, hull, &hulls) {
        bool is_within = true;
        FOR_EACH_IN (hull_face, face, &hull->faces)
            is_within &= plane_height(face->surface, dvec3_scale(point, 0.5)) < 0.0005;
        if (is_within)
            return true;
    }
    return false;
}

/* `distance` is negative within the model, and never more than the true distance. */
static void assert_pieces_match(double (*distance)(dvec3 point)) {
    int inside = 0;
    for (int i = 0; i < 6000; i++) {
        dvec3 point = random_vector(-0.6, 0.9);
        double away = distance(point);
        inside += away < 0;
        if ((away > LOOSEST || away < -LOOSEST / 2) && is_covered(point) != (away < 0))
            fail_msg("(%g, %g, %g) is %g m from the model", point.x, point.y, point.z, away);
    }
    assert_true(inside > 20);
}

static double from_cup(dvec3 p) {
    double radius = hypot(p.x, p.z);
    return fmax(fmax(radius - 0.5, fabs(p.y - 0.4) - 0.4), fmin(0.44 - radius, p.y - 0.06));
}

static double from_ring(dvec3 p) {
    return hypot(hypot(p.x, p.z) - 0.4, p.y) - 0.1;
}

static void a_cup_keeps_its_hollow_and_has_its_own_mass(void **state) {
    (void)state;
    mesh_add_cup(&mesh, 256);
    run(0);
    assert_pieces_match(from_cup);
    assert_in_range(result.piece_count, 12, 40);
    double outer = PI * 0.25 * 0.8, inner = PI * 0.44 * 0.44 * 0.74, volume = outer - inner;
    assert_near(result.mass.volume, volume, 2e-4 * volume);
    assert_near(result.mass.centre.y, (outer * 0.4 - inner * 0.43) / volume, 1e-5);
    assert_near(result.mass.moments.y, (outer * 0.25 - inner * 0.44 * 0.44) / 2 / volume, 1e-4);
}

static void a_ring_keeps_its_hole(void **state) {
    (void)state;
    mesh_add_ring(&mesh, 0.4, 0.1, 64, 0);
    run(0);
    assert_pieces_match(from_ring);
    assert_in_range(result.piece_count, 8, 40);
}

static void a_gear_keeps_its_teeth_and_its_bore(void **state) {
    (void)state;
    mesh_add_gear(&mesh, 20);
    run(0);
    for (int i = 0; i < 40; i++) {
        dvec3 way = {cos(PI * i / 20), 0, sin(PI * i / 20)}, middle = {0, 0.05, 0};
        assert_int_equal(is_covered(dvec3_add_scaled(middle, way, i % 2 ? 0.44 : 0.495)),
                         i % 2 == 0);
        assert_false(is_covered(dvec3_add_scaled(middle, way, 0.085)));
        assert_true(is_covered(dvec3_add_scaled(middle, way, 0.3)));
    }
}

static void a_table_is_five_boxes(void **state) {
    (void)state;
    mesh_add_box(&mesh, DVEC3(-0.5, 0.6, -0.4), DVEC3(0.5, 0.7, 0.4));
    for (int leg = 0; leg < 4; leg++) {
        dvec3 foot = {leg & 1 ? 0.35 : -0.45, 0, leg & 2 ? 0.25 : -0.35};
        mesh_add_box(&mesh, foot, dvec3_add(foot, DVEC3(0.1, 0.6, 0.1)));
    }
    run(0);
    assert_int_equal(result.piece_count, 5);
    assert_near(result.mass.volume, 0.08 + 4 * 0.006, 1e-6);
}

static void a_turned_box_is_one_piece_with_its_own_axes(void **state) {
    (void)state;
    mesh_add_box(&mesh, DVEC3(-0.1, -0.2, -0.4), DVEC3(0.1, 0.2, 0.4));
    dtransform frame = {{0.2, 0.1, -0.3}, dquat_about(dvec3_normalize(DVEC3(1, 2, 3)), 0.9)};
    FOR_EACH_IN (vec3, point, &mesh.points)
        *point = dvec3_narrow(dtransform_point(frame, vec3_widen(*point)));
    run(0);
    assert_int_equal(result.piece_count, 1);
    assert_int_equal(result.pieces[0].point_count, 8);
    assert_near(dvec3_distance(result.mass.centre, frame.position), 0, 1e-6);
    dsymmetric3 found = dsymmetric3_from_principal(result.mass.axes, result.mass.moments);
    dsymmetric3 expected =
        dsymmetric3_from_principal(frame.rotation, DVEC3(0.8 / 12, 0.68 / 12, 0.2 / 12));
    for (int axis = 0; axis < 3; axis++)
        assert_near(dvec3_distance(dsymmetric3_apply(found, dvec3_axis(axis)),
                                   dsymmetric3_apply(expected, dvec3_axis(axis))),
                    0, 1e-6);
}

static void a_sealed_cavity_stays_empty(void **state) {
    (void)state;
    mesh_add_box(&mesh, DVEC3(-0.5, -0.5, -0.5), DVEC3(0.5, 0.5, 0.5));
    mesh_add_box(&mesh, DVEC3(0.4, 0.4, 0.4), DVEC3(-0.4, -0.4, -0.4));
    run(0);
    assert_false(is_covered(DVEC3(0.38, 0.38, 0.38)));
    assert_true(is_covered(DVEC3(0.45, 0, 0)));
    assert_near(result.mass.volume, 1 - 0.512, 1e-6);
}

static void missing_and_reversed_triangles_are_mended(void **state) {
    (void)state;
    test_mesh whole = {0};
    mesh_add_cup(&whole, 64);
    const vec3 *points = LIST_ITEMS(&whole.points, vec3);
    for (size_t i = 0; i < LIST_COUNT(&whole.points, vec3); i += 3) {
        int reversed = random_between(0, 1) < 0.7;
        if (i % 69)
            mesh_add_triangle(&mesh, vec3_widen(points[i]), vec3_widen(points[i + 1 + reversed]),
                              vec3_widen(points[i + 2 - reversed]));
    }
    mesh_release(&whole);
    run(0);
    assert_pieces_match(from_cup);
    assert_near(result.mass.volume, PI * (0.2 - 0.44 * 0.44 * 0.74), 0.002);
}

static void a_box_with_no_lid_is_a_thin_tray(void **state) {
    (void)state;
    mesh_add_box(&mesh, DVEC3(-0.5, 0, -0.5), DVEC3(0.5, 0.5, 0.5));
    mesh.indices.size -= 6 * sizeof(uint32_t);
    run(0);
    assert_false(is_covered(DVEC3(0.47, 0.03, 0.47)));
    assert_true(is_covered(DVEC3(0.2, 0, 0.1)) && is_covered(DVEC3(0.5, 0.3, 0.1)));
    assert_near(result.mass.volume, 3 * 0.004, 1e-6);
}

static void a_flat_washer_keeps_its_hole(void **state) {
    (void)state;
    mesh_add_lathe(&mesh, (const double[][2]){{0.3, 0}, {0.5, 0}}, 2, 48);
    run(0);
    for (int i = 0; i < 50; i++) {
        assert_false(is_covered(DVEC3(0.28 * cos(i), 0, 0.28 * sin(i))));
        assert_true(is_covered(DVEC3(0.4 * cos(i), 0, 0.4 * sin(i))));
    }
}

static void loose_triangles_hold_what_they_seal_off(void **state) {
    (void)state;
    mesh_add_box(&mesh, DVEC3(-0.5, -0.4, -0.3), DVEC3(0.5, 0.4, 0.3));
    FOR_EACH_IN (vec3, point, &mesh.points)
        *point = dvec3_narrow(dvec3_add(vec3_widen(*point), random_vector(-0.001, 0.001)));
    run(0);
    assert_int_equal(result.piece_count, 1);
    assert_near(result.mass.volume, 0.48, 0.03);
}

static dbox3 boxes[4];

static double from_boxes(dvec3 point) {
    double least = INFINITY;
    FOR_EACH_OF (box, boxes, COUNT_OF(boxes)) {
        double away = -INFINITY;
        for (int axis = 0; axis < 3; axis++)
            away = fmax(away, fabs(dvec3_at(dvec3_sub(point, dbox3_centre(*box)), axis)) -
                                  dvec3_at(dbox3_size(*box), axis) / 2);
        least = fmin(least, away);
    }
    return least;
}

/* By inclusion and exclusion. */
static double volume_of_boxes(void) {
    double total = 0;
    for (unsigned set = 1; set < 1u << COUNT_OF(boxes); set++) {
        double volume = __builtin_parity(set) ? 1 : -1;
        for (int axis = 0; axis < 3; axis++) {
            double low = -INFINITY, high = INFINITY;
            for (size_t i = 0; i < COUNT_OF(boxes); i++) {
                low = set >> i & 1 ? fmax(low, dvec3_at(boxes[i].low, axis)) : low;
                high = set >> i & 1 ? fmin(high, dvec3_at(boxes[i].high, axis)) : high;
            }
            volume *= fmax(high - low, 0);
        }
        total += volume;
    }
    return total;
}

static void boxes_that_cross_count_once(void **state) {
    for (int round = 0; round < 12; round++) {
        FOR_EACH_OF (box, boxes, COUNT_OF(boxes)) {
            box->low = random_vector(-0.5, 0);
            box->high = dvec3_add(box->low, random_vector(0.1, 0.6));
            mesh_add_box(&mesh, box->low, box->high);
        }
        run(0);
        assert_pieces_match(from_boxes);
        assert_near(result.mass.volume / volume_of_boxes(), 1, 0.005);
        forget(state);
    }
}

static void any_heap_of_triangles_gives_sound_pieces(void **state) {
    for (int round = 0; round < 20; round += 6) {
        /* On a coarse lattice, many are flat, repeated or in one plane. */
        dvec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
        for (int i = 0; i <= round * round / 4; i++) {
            mesh_add_triangle(&mesh, corners[0], corners[1], corners[2]);
            dvec3 next = random_vector(0, 3);
            corners[i % 3] = DVEC3(floor(next.x) / 2, floor(next.y) / 2, floor(next.z) / 2);
        }
        run(2);
        assert_in_range(result.piece_count, 1, 16);
        assert_true(result.mass.volume > 0 && result.mass.moments.x > 0 &&
                    result.mass.moments.y > 0 && result.mass.moments.z > 0);
        forget(state);
    }
}

static void more_detail_fits_closer_and_repeats_exactly(void **state) {
    (void)state;
    mesh_add_cup(&mesh, 64);
    run(2);
    decomposition coarse = result;
    run(2);
    assert_int_equal(result.piece_count, coarse.piece_count);
    for (size_t i = 0; i < coarse.piece_count; i++)
        assert_memory_equal(result.pieces[i].points, coarse.pieces[i].points,
                            coarse.pieces[i].point_count * sizeof(vec3));
    run(7);
    assert_true(coarse.piece_count <= 16 && coarse.concavity <= 1.0 / 24);
    assert_true(result.piece_count > coarse.piece_count && result.concavity <= 1.0 / 294);
}

typedef struct watcher {
    double last, patience;
} watcher;

static bool watch(void *context, double share) {
    watcher *seen = context;
    assert_true(share >= seen->last && seen->last <= seen->patience);
    seen->last = share;
    return share <= seen->patience;
}

static void progress_rises_and_can_cancel_any_stage(void **state) {
    (void)state;
    mesh_add_gear(&mesh, 6);
    static const double patience[] = {0.01, 0.2, 0.61, 1};
    FOR_EACH_OF (limit, patience, COUNT_OF(patience)) {
        watcher seen = {0, *limit};
        assert_int_equal(try_with(0, (progress_meter){watch, &seen}), *limit == 1);
        assert_string_equal(error.message, "cancelled");
        assert_true(seen.last >= *limit);
    }
}

static void what_has_no_surface_is_refused(void **state) {
    (void)state;
    mesh_add_triangle(&mesh, DVEC3_ZERO, DVEC3_ZERO, DVEC3_ZERO);
    assert_false(try_with(0, (progress_meter){0}));
    assert_non_null(strstr(error.message, "0 m long"));
    mesh_add_triangle(&mesh, DVEC3_ZERO, DVEC3(1, 0, 0), DVEC3(2, 0, 0));
    assert_false(try_with(0, (progress_meter){0}));
    assert_non_null(strstr(error.message, "no surface"));
}

#define TEST(name) cmocka_unit_test_teardown(name, forget)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_cup_keeps_its_hollow_and_has_its_own_mass),
                                       TEST(a_ring_keeps_its_hole),
                                       TEST(a_gear_keeps_its_teeth_and_its_bore),
                                       TEST(a_table_is_five_boxes),
                                       TEST(a_turned_box_is_one_piece_with_its_own_axes),
                                       TEST(a_sealed_cavity_stays_empty),
                                       TEST(missing_and_reversed_triangles_are_mended),
                                       TEST(a_box_with_no_lid_is_a_thin_tray),
                                       TEST(a_flat_washer_keeps_its_hole),
                                       TEST(loose_triangles_hold_what_they_seal_off),
                                       TEST(boxes_that_cross_count_once),
                                       TEST(any_heap_of_triangles_gives_sound_pieces),
                                       TEST(more_detail_fits_closer_and_repeats_exactly),
                                       TEST(progress_rises_and_can_cancel_any_stage),
                                       TEST(what_has_no_surface_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
