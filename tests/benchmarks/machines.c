#include "machines.h"

/* Arguments for a rotation of "[0, 0, %g, %g]" or the like. */
#define HALF_ANGLE(angle) sin((angle) / 2), cos((angle) / 2)

static int count_for(double count) {
    return (int)fmax(round(count), 1);
}

/* A level chain along x, whose first link is tied to the world. */
static void add_chain(byte_buffer *parts, byte_buffer *constraints, int name, int links, double y,
                      const char *joint) {
    for (int i = 0; i < links; i++) {
        test_append(parts,
                    ",{'name': '%d %d', 'shape': {'type': 'box', 'size': [0.3, 0.06, 0.06]}, "
                    "'mass': 1, 'position': [%g, %g, %d]}",
                    name, i, 0.2 + 0.4 * i, y, 2 * name);
        test_append(constraints, ",{%s, 'b': '%d %d', 'at': [%g, %g, %d]", joint, name, i, 0.4 * i,
                    y, 2 * name);
        test_append(constraints, i ? ", 'a': '%d %d'}" : "}", name, i - 1);
    }
}

void flails(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int i = 0; i < count_for(120 * scale); i++) {
        int links = 12 + i % 9;
        add_chain(parts, constraints, i, links, 10,
                  i % 2 ? "'type': 'ball'" : "'type': 'hinge', 'axis': [0, 0, 1]");
        test_append(parts, ",{'name': '%d', 'shape': 'ball', 'mass': %d, 'position': [%g, 10, %d]}",
                    i, 20 + i % 40, 0.4 * links + 0.55, 2 * i);
        test_append(constraints, ",{'type': 'ball', 'a': '%d %d', 'b': '%d', 'at': [%g, 10, %d]}",
                    i, links - 1, i, 0.4 * links, 2 * i);
    }
}

/* Tracks. */

#define TRACK_PITCH 0.2
#define TRACK_RADIUS 0.33 /* of the line through its pins */

/* The place of a pin, round two wheels that are `span` apart. */
static void place_pin(double along, double span, double *x, double *y) {
    double half = span + M_PI * TRACK_RADIUS, side = fmod(along, 2 * half) < half ? 1 : -1;
    along = fmod(along, half);
    double angle = fmax(along - span, 0) / TRACK_RADIUS;
    *x = side * (fmin(along, span) - span / 2 + TRACK_RADIUS * sin(angle));
    *y = 0.36 - side * TRACK_RADIUS * cos(angle);
}

/* A loop of an even number of slats, and the wheels in it, which are hinged to `hull`. */
static void add_track(byte_buffer *parts, byte_buffer *constraints, int hull, int slats, double x,
                      double z) {
    double span = slats * TRACK_PITCH / 2 - M_PI * TRACK_RADIUS;
    for (int i = 0; i < slats; i++) {
        double x0, y0, x1, y1;
        place_pin(i * TRACK_PITCH, span, &x0, &y0);
        place_pin((i + 1) * TRACK_PITCH, span, &x1, &y1);
        test_append(parts,
                    ",{'name': '%d %g %d', 'shape': {'type': 'box', 'size': [0.17, 0.05, 0.3]}, "
                    "'mass': 3, 'friction': 1, 'position': [%.6f, %.6f, %g], "
                    "'rotation': [0, 0, %.7f, %.7f]}",
                    hull, z, i, x + (x0 + x1) / 2, (y0 + y1) / 2, z,
                    HALF_ANGLE(atan2(y1 - y0, x1 - x0)));
        test_append(constraints,
                    ",{'type': 'hinge', 'a': '%d %g %d', 'b': '%d %g %d', 'at': [%.6f, %.6f, %g], "
                    "'axis': [0, 0, 1]}",
                    hull, z, i, hull, z, (i + 1) % slats, x + x1, y1, z);
    }
    for (int wheels = 3 + slats / 30, i = 0; i < wheels; i++) {
        test_append(parts,
                    ",{'name': '%d %g wheel %d', 'shape': {'type': 'cylinder', 'radius': 0.283, "
                    "'length': 0.26}, 'mass': 20, 'friction': 1, 'rotation': " ON_ITS_SIDE
                    ", 'position': [%.6f, 0.35, %g]}",
                    hull, z, i, x + span * ((double)i / (wheels - 1) - 0.5), z);
        test_append(constraints,
                    ",{'type': 'hinge', 'a': '%d', 'b': '%d %g wheel %d', 'axis': [0, 0, 1], "
                    "'motor': {'speed': -4, 'max_force': 200}}",
                    hull, hull, z, i);
    }
}

static void add_hull(byte_buffer *parts, int name, double mass, double length, double x, double z) {
    test_append(parts,
                ",{'name': '%d', 'shape': {'type': 'box', 'size': [%g, 0.3, 1.2]}, 'mass': %g, "
                "'position': [%g, 0.4, %g]}",
                name, length, mass, x, z);
}

void tanks(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int i = 0; i < count_for(10 * scale); i++) {
        add_hull(parts, i, 400, 2.4, 0, 4 * i);
        add_track(parts, constraints, i, 32, 0, 4 * i - 0.85);
        add_track(parts, constraints, i, 32, 0, 4 * i + 0.85);
    }
}

/* Robots. */

/* A driven hub with free rollers round its rim, which lie at 45 degrees to its axle. */
static void add_roller_wheel(byte_buffer *parts, byte_buffer *constraints, int robot, int wheel,
                             double x, double z) {
    enum { ROLLERS = 10 };
    double hand = (wheel == 0 || wheel == 3) ? 1 : -1;
    test_append(parts,
                ",{'name': '%d %d', 'shape': {'type': 'cylinder', 'radius': 0.05, 'length': 0.04}, "
                "'mass': 0.5, 'rotation': " ON_ITS_SIDE ", 'position': [%g, 0.12, %g]}",
                robot, wheel, x, z);
    test_append(constraints,
                ",{'type': 'hinge', 'a': '%d', 'b': '%d %d', 'axis': [0, 0, 1], "
                "'motor': {'speed': %g, 'max_force': 10}}",
                robot, robot, wheel, robot % 2 ? -5 : 5 * hand);
    for (int i = 0; i < ROLLERS; i++) {
        double angle = 2 * M_PI * i / ROLLERS, c = cos(angle), s = sin(angle);
        test_append(parts,
                    ",{'name': '%d %d %d', 'shape': {'type': 'sphere', 'radius': 0.025}, "
                    "'mass': 0.1, 'friction': 1, 'position': [%.6f, %.6f, %g]}",
                    robot, wheel, i, x + 0.095 * c, 0.12 + 0.095 * s, z);
        test_append(constraints,
                    ",{'type': 'hinge', 'a': '%d %d', 'b': '%d %d %d', 'axis': [%.6f, %.6f, %g]}",
                    robot, wheel, robot, wheel, i, -s, c, hand);
    }
}

void rovers(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int i = 0; i < count_for(10 * scale); i++) {
        test_append(parts,
                    ",{'name': '%d', 'shape': {'type': 'box', 'size': [0.6, 0.08, 0.3]}, "
                    "'mass': 8, 'position': [%d, 0.14, 0]}",
                    i, 6 * i);
        for (int wheel = 0; wheel < 4; wheel++)
            add_roller_wheel(parts, constraints, i, wheel, 6 * i + (wheel % 2 ? 0.22 : -0.22),
                             wheel < 2 ? 0.2 : -0.2);
    }
}

/* Each stands on four legs of two servos, and crouches. */
void walkers(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int i = 0; i < count_for(100 * scale); i++) {
        int x = 3 * (i % 10), z = 3 * (i / 10);
        test_append(parts,
                    ",{'name': '%d 0', 'shape': {'type': 'box', 'size': [0.8, 0.15, 0.4]}, "
                    "'mass': 15, 'position': [%d, 0.68, %d]}",
                    i, x, z);
        for (int bone = 0; bone < 8; bone++) {
            double at[2] = {x + (bone & 2 ? 0.35 : -0.35), z + (bone & 4 ? 0.25 : -0.25)};
            double top = bone % 2 ? 0.35 : 0.68,
                   bend = (0.3 + 0.4 * scatter(i)) * (bone & 2 ? 1 : -1);
            test_append(parts,
                        ",{'name': '%d %d', 'shape': {'type': 'capsule', 'radius': 0.035, "
                        "'length': 0.24}, 'mass': 1, 'friction': 0.8, 'position': [%g, %g, %g]}",
                        i, bone + 1, at[0], top - 0.165, at[1]);
            test_append(constraints,
                        ",{'type': 'hinge', 'a': '%d %d', 'b': '%d %d', 'at': [%g, %g, %g], "
                        "'axis': [0, 0, 1], 'limits': [-2, 2], "
                        "'motor': {'position': %g, 'speed': 1, 'max_force': 60}}",
                        i, bone % 2 ? bone : 0, i, bone + 1, at[0], top, at[1],
                        bone % 2 ? -2 * bend : bend);
        }
    }
}

/* Fine meshes. */

/* A dimpled bowl of triangles, 30 m across, whose cells are `cell` wide. */
static void add_bowl(byte_buffer *parts, double cell) {
    int cells = count_for(30 / cell);
    test_append(parts, ",{'layer': 'terrain', 'shape': {'type': 'mesh', 'vertices': [");
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
        int row = i / (cells + 1);
        double x = cell * (i % (cells + 1)) - 15, z = cell * row - 15;
        test_append(parts, "%s[%.4f, %.4f, %.4f]", i ? "," : "", x,
                    1 + 0.008 * (x * x + z * z) + 0.15 * sin(0.8 * x) * sin(0.7 * z), z);
    }
    test_append(parts, "], 'triangles': [");
    for (int i = 0; i < cells * cells; i++) {
        int near = i + i / cells, far = near + cells + 1;
        test_append(parts, "%s[%d, %d, %d], [%d, %d, %d]", i ? "," : "", near, far, near + 1,
                    far + 1, near + 1, far);
    }
    test_append(parts, "]}}");
}

/* In layers of `side` by `side`, each turned its own way. */
static void drop_in_bowl(byte_buffer *parts, int count, int side, const char *const shapes[2]) {
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side % side, layer = i / (side * side);
        test_append(parts, ",{'shape': %s, 'position': [%g, %g, %g], 'rotation': [%g, %g, %g, 1]}",
                    shapes[i % 3 == 0], 21.0 * column / side - 10, 4.5 + 21.0 * layer / side,
                    21.0 * row / side - 10, 2 * scatter(i) - 1, scatter(3 * i), scatter(i * i));
    }
}

void logs(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    static const char *const shapes[] = {"{'type': 'capsule', 'radius': 0.15, 'length': 2}",
                                         "{'type': 'box', 'size': [0.3, 0.12, 2.4]}"};
    add_bowl(parts, 0.25);
    drop_in_bowl(parts, count_for(256 * scale), 8, shapes);
}

void marbles(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    static const char *const shapes[] = {"{'type': 'sphere', 'radius': 0.3}",
                                         "{'type': 'cylinder', 'radius': 0.3, 'length': 0.4}"};
    add_bowl(parts, 0.1);
    drop_in_bowl(parts, count_for(800 * scale), 20, shapes);
}

/* Single machines, of any size. */

void chain(byte_buffer *parts, byte_buffer *constraints, double scale) {
    int links = count_for(500 * scale);
    add_chain(parts, constraints, 0, links, 0.5 * links, "'type': 'ball'");
}

void hub(byte_buffer *parts, byte_buffer *constraints, double scale) {
    int arms = count_for(500 * scale);
    double radius = 0.05 * arms;
    test_append(parts, ",{'name': 'hub', 'shape': 'drum', 'mass': 50, 'position': [0, 5, 0]}");
    test_append(constraints,
                ",{'type': 'hinge', 'b': 'hub', 'axis': [0, 1, 0], "
                "'motor': {'speed': %g, 'max_force': 1e9}}",
                1 / radius);
    for (int i = 0; i < arms; i++) {
        double angle = 2 * M_PI * i / arms, x = cos(angle), z = sin(angle);
        test_append(parts,
                    ",{'name': '%d', 'shape': {'type': 'sphere', 'radius': 0.1}, 'mass': 2, "
                    "'position': [%.6f, 5, %.6f]}",
                    i, (radius + 1) * x, (radius + 1) * z);
        test_append(constraints,
                    ",{'type': 'hinge', 'a': 'hub', 'b': '%d', 'at': [%.6f, 5, %.6f], "
                    "'axis': [%.6f, 0, %.6f]}",
                    i, radius * x, radius * z, -z, x);
    }
}

/* A girder of tetrahedra, of rods, on a pier at every twentieth node. */
void truss(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int nodes = count_for(500 * scale / 3), i = 0; i < nodes; i++) {
        test_append(parts,
                    ",{'name': '%d', 'shape': {'type': 'sphere', 'radius': 0.1}, 'mass': %d, "
                    "'position': [%g, %g, %g]%s}",
                    i, i % 7 ? 5 : 200, 0.5 * i, 3 + cos(2 * M_PI * i / 3), sin(2 * M_PI * i / 3),
                    i % 20 < 3 ? ", 'layer': 'terrain'" : "");
        for (int back = 1; back <= 3 && back <= i; back++)
            test_append(constraints, ",{'type': 'rod', 'a': '%d', 'b': '%d'}", i - back, i);
    }
}

void track(byte_buffer *parts, byte_buffer *constraints, double scale) {
    int slats = 2 * count_for(125 * scale);
    add_hull(parts, 0, 12.0 * slats, 2.4, 0, 0);
    add_track(parts, constraints, 0, slats, 0, -0.85);
    add_track(parts, constraints, 0, slats, 0, 0.85);
}
