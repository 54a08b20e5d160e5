/* Reading colliders, bodies, filters and joints. */
#include "files.h"

#define GRAVITY 9.81
#define WEIGHTLESS "'gravityFactor': 0"

static const cairn_value *read_nodes(const char *nodes, const char *extensions) {
    write_gltf("a.gltf", "'nodes': [%s], 'extensions': {%s}", nodes, extensions);
    open_path("a.gltf");
    return world();
}

TEST(shapes_take_their_nodes_scale) {
    static const char *const cases[][3] = {
        {"'type': 'box', 'box': {'size': [1, 2, 3]}", "2, -3, 1",
         "{'type': 'box', 'size': [2, 6, 3]}"},
        {"'type': 'sphere'", "-4, 4, 4", "{'type': 'sphere', 'radius': 2}"},
        {"'type': 'capsule', 'capsule': {}", "2, 2, 2",
         "{'type': 'capsule', 'radius': 0.5, 'length': 1}"},
        {"'type': 'cylinder', 'cylinder': {'height': 2}", "4, 3, 4",
         "{'type': 'cylinder', 'radius': 1, 'length': 6}"},
        {"'type': 'cylinder', 'cylinder': {'radiusTop': 0}", "1, 1, 1", "{'type': 'hull'}"},
        {"'type': 'sphere'", "1, 2, 1", "{'type': 'hull'}"},
        {"'type': 'plane'", "1, 1, 1", "{'type': 'plane'}"},
        {"'type': 'plane', 'plane': {'sizeX': 2, 'sizeZ': 2}", "1, 1, 1", "{'type': 'mesh'}"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_has(at(read_nodes(format("{'scale': [%s], " PHYSICS(COLLIDER(0)) "}", cases[i][1]),
                                 format(SHAPES("{%s}"), cases[i][0])),
                      "parts/0/shape"),
                   cases[i][2]);
    assert_contains(whole_log(), "becomes a faceted hull: node 0");
    assert_null(at(read_nodes("{'name': 'off', 'scale': [0, 0, 0], " PHYSICS(COLLIDER(0)) "}",
                              SHAPES(UNIT_BOX)),
                   "parts/0"));
    assert_contains(whole_log(), "a scale of zero is left out: node \"off\"");
}

TEST(transforms_compose_through_matrices_and_shear) {
    read_nodes("{'matrix': [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 2, 3, 1], 'children': [1]},"
               "{'name': 'turned', 'translation': [1, 0, 0], " PHYSICS("'motion': {}, " COLLIDER(
                   0)) "},"
                       "{'scale': [3, 1, 1], 'children': [3]},"
                       "{'name': 'sheared', 'rotation': [0, 0, 0.3826834, 0.9238795], " PHYSICS(
                           "'motion': {}, " COLLIDER(0)) "}",
               SHAPES(UNIT_BOX));
    assert_at(position_of("turned"), 1, 2, 1, 1e-9);
    assert_close(part("turned").mass, 8000, 0.01);
    assert_close(part("turned").rotation[1], sqrt(0.5), 1e-6);
    assert_close(part("sheared").mass, 3000, 0.1);
}

TEST(a_compound_has_the_mass_that_its_motion_states) {
    const char *nodes = "{'name': 'dumbbell', 'children': [1, 2, 3], " PHYSICS(
        "'motion': {'mass': 9, " WEIGHTLESS
        "%s}") "},"
               "{'translation': [-1, 0, 0], " PHYSICS(COLLIDER(
                   0)) "},"
                       "{'name': 'big', 'translation': [2, 0, 0], 'scale': [2, 2, 2], " PHYSICS(
                           COLLIDER(0)) "},"
                                        "{'name': 'feeler', 'translation': [0, 9, 0], " PHYSICS(
                                            "'trigger': {'geometry': {'shape': 0}}") "}";
    /* By volume, 1 kg is at x = -1 and 8 kg at 2. */
    const double own_moment = 1.0 / 6 + 8 * 4.0 / 6 + 8.0 / 9 * 3 * 3;
    const struct {
        const char *members;
        double centre, moment;
    } cases[] = {{"", 15.0 / 9, own_moment},
                 {", 'centerOfMass': [1, 0, 0]", 1, own_moment},
                 {", 'centerOfMass': [0.5, 0, 0], 'inertiaDiagonal': [4, 5, 6], "
                  "'inertiaOrientation': [0.7071068, 0, 0, 0.7071068]",
                  0.5, 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *hole = strstr(nodes, "%s");
        read_nodes(format("%.*s%s%s", (int)(hole - nodes), nodes, cases[i].members, hole + 2),
                   SHAPES(UNIT_BOX));
        assert_close(part("dumbbell").mass, 1, 1e-5);
        assert_true(part("feeler").flags & CAIRN_PART_SENSOR);
        apply(
            "{\"op\": \"impulse\", \"part\": \"big\", \"impulse\": [0, 1, 0], \"at\": [3, 0, 0]}");
        assert_close(part("big").spin[2], (3 - cases[i].centre) / cases[i].moment, 1e-4);
    }
}

TEST(velocities_are_in_the_nodes_axes) {
    read_nodes(
        "{'rotation': [0, 0.7071068, 0, 0.7071068], 'children': [1, 2], " PHYSICS(
            "'motion': {'isKinematic': true, 'centerOfMass': [0, 0, 0], 'linearVelocity': [0, 0, "
            "1], "
            "'angularVelocity': [0, 3.14159265, 0]}") "},"
                                                      "{'name': 'tip', 'translation': [0, 0, "
                                                      "2], " PHYSICS(COLLIDER(
                                                          0)) "},"
                                                              "{'translation': [0, 0, 5], " PHYSICS(
                                                                  COLLIDER(0)) "}",
        SHAPES(UNIT_BOX));
    step(60);
    assert_at(position_of("tip"), 1 - 2, 0, 0, 2e-3);
}

TEST(zero_is_an_infinite_mass_or_moment) {
    read_nodes("{'name': 'wheel', " PHYSICS(
                   "'motion': {'mass': 0, 'inertiaDiagonal': [0, 2, 0]}, " COLLIDER(
                       0)) "},"
                           "{'name': 'ghost', 'translation': [5, 0, 0], " PHYSICS(
                               "'motion': {'mass': 3, 'gravityFactor': -1}") "}",
               SHAPES(UNIT_BOX));
    apply("{\"op\": \"impulse\", \"part\": \"wheel\", \"impulse\": [1, 1, 0], \"at\": [0, 0, 1]}");
    step(60);
    cairn_part_state wheel = part("wheel");
    assert_at(position_of("wheel"), 0, 0, 0, 1e-6);
    assert_at(dvec3_load_floats(wheel.spin), 0, 0.5, 0, 1e-5);
    assert_close(part("ghost").velocity[1], GRAVITY, 1e-3);
    assert_close(part("ghost").mass, 3, 0);
}

TEST(a_dynamic_mesh_keeps_its_hollow) {
    for (int is_convex = 0; is_convex < 2; is_convex++) {
        write_gltf("a.gltf",
                   "%s, 'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{" PHYSICS(COLLIDER(
                       0)) "},"
                           "{'translation': [0, 0.51, 0], " PHYSICS(
                               "'motion': {}, 'collider': {'geometry': {'node': 3, 'convexHull': "
                               "%s}}") "},"
                                       "{'name': 'ball', 'translation': [0, 1.2, 0], " PHYSICS(
                                           "'motion': {}, " COLLIDER(
                                               1)) "},"
                                                   "{'mesh': 0, 'translation': [50, 0, 0]}], "
                                                   "'extensions': {" SHAPES(
                                                       "{'type': 'plane'}, {'type': 'sphere', "
                                                       "'sphere': {'radius': 0.1}}") "}",
                   box_mesh(true, ""), is_convex ? "true" : "false");
        open_path("a.gltf");
        step(90);
        assert_close(position_of("ball").y, is_convex + 0.1, 0.03);
        assert_int_equal(strstr(save_text(), "\"piece\": true") != NULL, !is_convex);
    }
}

TEST(materials_keep_their_rules) {
    const cairn_value *read = read_nodes(
        "{" PHYSICS("'collider': {'geometry': {'shape': 0}, 'physicsMaterial': 0}") "}",
        SHAPES(UNIT_BOX) ", " RULES(
            "'physicsMaterials': [{'name': 'ice', 'staticFriction': 0.3, 'dynamicFriction': 0.1, "
            "'restitution': 0.5, 'frictionCombine': 'multiply', 'restitutionCombine': "
            "'minimum'}]"));
    assert_has(at(read, "parts/0"),
               "{'friction': 0.1, 'restitution': 0.5, 'friction_combine': 'product', "
               "'restitution_combine': 'least', 'layer': 'terrain'}");
    assert_contains(whole_log(),
                    "static friction is taken to equal dynamic friction: physics material \"ice\"");
}

TEST(a_pair_collides_if_each_filter_accepts_the_other) {
    static const struct {
        const char *floor, *box;
        bool holds;
    } cases[] = {{"'collisionSystems': ['a', 'b']",
                  "'collisionSystems': ['c'], 'collideWithSystems': ['b']", true},
                 {"'collisionSystems': ['a']",
                  "'collisionSystems': ['c'], 'collideWithSystems': ['b']", false},
                 {"'collisionSystems': ['a'], 'notCollideWithSystems': ['c']",
                  "'collisionSystems': ['c']", false},
                 {"'collisionSystems': ['free'], 'notCollideWithSystems': ['free']",
                  "'collisionSystems': ['c']", true},
                 {"", "'collisionSystems': ['c'], 'collideWithSystems': ['b']", true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        read_nodes(
            "{" PHYSICS(
                "'collider': {'geometry': {'shape': 0}, 'collisionFilter': 0}") "},"
                                                                                "{'name': 'box', "
                                                                                "'translation': "
                                                                                "[0, 1, "
                                                                                "0], " PHYSICS(
                                                                                    "'motion': {}, "
                                                                                    "'collider': "
                                                                                    "{'geometry': "
                                                                                    "{'shape': 0}, "
                                                                                    "'collisionFilt"
                                                                                    "er': 1}") "}",
            format(SHAPES(UNIT_BOX) ", " RULES("'collisionFilters': [{%s}, {%s}]"), cases[i].floor,
                   cases[i].box));
        step(30);
        assert_int_equal(position_of("box").y > 0.9, cases[i].holds);
    }
}

#define LOCK(kind, axes) "{'" kind "Axes': [" axes "], 'min': 0, 'max': 0}"
#define PINNED LOCK("linear", "0, 1, 2")
#define UNTURNED LOCK("angular", "0, 1, 2")

/* A box of 2 kg, and a joint from the world's origin to the box's. */
static const cairn_value *read_joint(const char *description) {
    return read_nodes(
        "{'name': 'joint', " PHYSICS(
            "'joint': {'connectedNode': 1, 'joint': 0}") "},"
                                                         "{'name': 'box', " PHYSICS(
                                                             "'motion': {'mass': 2}, " COLLIDER(
                                                                 0)) "}",
        format(SHAPES(UNIT_BOX) ", " RULES("'physicsJoints': [{%s}]"), description));
}

TEST(a_joint_becomes_the_plainest_constraint) {
    static const char *const cases[][2] = {
        {PINNED ", " UNTURNED, "{'type': 'general', 'linear_x': null, 'angular_z': null}"},
        {PINNED, "{'type': 'ball', 'cone': null}"},
        {PINNED ", {'angularAxes': [0, 2], 'max': 0.5}, {'angularAxes': [1], 'min': -1, 'max': 2}",
         "{'type': 'ball', 'cone': 0.5, 'twist': [-1, 2], 'frame_b': {'rotation': [0.5, 0.5, 0.5, "
         "0.5]}}"},
        {PINNED ", " LOCK("angular", "1, 2") ", {'angularAxes': [0], 'max': 1}",
         "{'type': 'hinge', 'limits': [null, 1]}"},
        {UNTURNED ", " LOCK("linear", "1") ", {'linearAxes': [2], 'min': 3, 'max': 3}",
         "{'type': 'slider', 'frame_a': {'position': [0, 0, 3]}}"},
        {"{'linearAxes': [0, 1, 2], 'max': 2}", "{'type': 'rope', 'length': 2, 'collide': false}"},
        {"{'linearAxes': [0, 1, 2], 'min': 2, 'max': 2}", "{'type': 'rod', 'length': 2}"},
        {"{'linearAxes': [0, 1, 2], 'min': 2, 'max': 2, 'stiffness': 7, 'damping': 3}",
         "{'type': 'spring', 'stiffness': 7, 'damping': 3}"},
        {"{'linearAxes': [0, 1, 2], 'max': 2, 'stiffness': 7}",
         "{'type': 'bungee', 'stiffness': 7}"},
        {"{'linearAxes': [1], 'min': 1, 'max': 1, 'stiffness': 7}",
         "{'type': 'general', 'linear_x': {}, 'linear_y': {'spring': {'stiffness': 7, 'position': "
         "1}}}"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_has(at(read_joint(format("'limits': [%s]", cases[i][0])), "constraints"),
                   format("[%s]", cases[i][1]));
    assert_string_equal(whole_log(), "");
    read_joint("'limits': [{'linearAxes': [0, 1], 'min': 1, 'max': 2, 'stiffness': 5}]");
    assert_contains(whole_log(), "a round limit becomes a square one: node \"joint\"");
    assert_contains(whole_log(), "a soft limit with a range becomes a hard one");
    assert_contains(whole_log(), "the least distance or angle");
}

TEST(a_drive_is_a_force_or_an_acceleration) {
    for (int accelerates = 0; accelerates < 2; accelerates++) {
        const char *mode = accelerates ? "acceleration" : "force";
        read_joint(format(
            "'drives': [{'type': 'linear', 'mode': '%s', 'axis': 1, 'positionTarget': 1, "
            "'stiffness': 100, 'damping': 20},"
            "{'type': 'angular', 'mode': '%s', 'axis': 0, 'velocityTarget': 3, 'damping': 0.5}]",
            mode, mode));
        step(120);
        assert_close(position_of("box").y, 1 - GRAVITY / 100 * (accelerates ? 1 : 2), 2e-3);
        assert_close(part("box").spin[0], 3 * (1 - exp(-2 * 0.5 / (accelerates ? 1 : 2.0 / 6))),
                     0.02);
    }
    read_joint("'drives': [{'type': 'linear', 'mode': 'force', 'axis': 0, 'velocityTarget': 100, "
               "'damping': 1000, 'maxForce': 4}]");
    step(60);
    assert_close(part("box").velocity[0], 2, 1e-3);
}

TEST(a_joint_may_end_on_the_world) {
    read_nodes("{'name': 'box', " PHYSICS("'motion': {}, " COLLIDER(
                   0) ", 'joint': {'connectedNode': 1, 'joint': 0}") "}, {}",
               SHAPES(UNIT_BOX) ", " RULES(
                   "'physicsJoints': [{'limits': [{'linearAxes': [1], 'min': -5, 'max': 1}]}]"));
    step(90);
    /* The limit is on where the world's end is, as the box sees it. */
    assert_at(position_of("box"), 0, -1, 0, 0.01);
}

TEST(a_joint_keeps_whole_bodies_from_colliding) {
    for (int collides = 0; collides < 2; collides++) {
        read_nodes(
            format(
                "{" PHYSICS(COLLIDER(
                    0) ", 'joint': {'connectedNode': 2, 'joint': 0, "
                       "'enableCollision': %s}") "},"
                                                 "{'children': [2, 3], "
                                                 "'translation': [0, 1, 0], " PHYSICS(
                                                     "'motion': {'centerOfMass': [0, "
                                                     "0, 0]}") "},"
                                                               "{'translation': [0, "
                                                               "4, 0], " PHYSICS(COLLIDER(
                                                                   0)) "}, {'name': "
                                                                       "'foot',"
                                                                       " " PHYSICS(COLLIDER(0)) "}",
                collides ? "true" : "false"),
            SHAPES(UNIT_BOX) ", " RULES("'physicsJoints': [{'limits': [" UNTURNED "]}]"));
        step(30);
        assert_int_equal(position_of("foot").y > 0.9, collides);
    }
}

TEST(names_are_made_unique) {
    read_nodes("{'name': 'a', " PHYSICS(COLLIDER(0)) "}, {'name': 'a (2)', " PHYSICS(
                   COLLIDER(0)) "},"
                                "{'name': 'a', 'translation': [7, 0, 0], " PHYSICS(COLLIDER(0)) "}",
               SHAPES(UNIT_BOX));
    assert_at(position_of("a (3)"), 7, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GLTF_TEST(shapes_take_their_nodes_scale),
        GLTF_TEST(transforms_compose_through_matrices_and_shear),
        GLTF_TEST(a_compound_has_the_mass_that_its_motion_states),
        GLTF_TEST(velocities_are_in_the_nodes_axes),
        GLTF_TEST(zero_is_an_infinite_mass_or_moment),
        GLTF_TEST(a_dynamic_mesh_keeps_its_hollow),
        GLTF_TEST(materials_keep_their_rules),
        GLTF_TEST(a_pair_collides_if_each_filter_accepts_the_other),
        GLTF_TEST(a_joint_becomes_the_plainest_constraint),
        GLTF_TEST(a_drive_is_a_force_or_an_acceleration),
        GLTF_TEST(a_joint_may_end_on_the_world),
        GLTF_TEST(a_joint_keeps_whole_bodies_from_colliding),
        GLTF_TEST(names_are_made_unique),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
