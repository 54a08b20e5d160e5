#include "scenes.h"

#include "machines.h"

#define CUBE "{'type': 'box', 'size': [1, 1, 1]}"
#define BALL "{'type': 'sphere', 'radius': 0.5}"

static int side_for(double count) {
    return (int)lround(sqrt(count));
}

static void add_wall(byte_buffer *parts, int base, double x, double z) {
    for (int row = 0; row < base; row++)
        for (int i = 0; i < base - row; i++)
            test_append(parts, ",{'shape': 'cube', 'position': [%g, %g, %g]}", x + i + 0.5 * row,
                        row + 0.5, z);
}

static void wall(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    add_wall(parts, side_for(10000 * scale), 0, 0);
}

static void stacks(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    for (int side = side_for(182 * scale), x = 0; x < side; x++)
        for (int z = 0; z < side; z++)
            add_wall(parts, 10, 12 * x - 6 * side, 4 * z);
}

static void pour(byte_buffer *parts, double scale, const char *const *shapes, int shape_count) {
    for (int side = side_for(256 * scale), i = 0; i < side * side * 12; i++) {
        int x = i % side, z = i / side % side, y = i / (side * side);
        test_append(parts, ",{'shape': '%s', 'position': [%g, %g, %g]}",
                    shapes[(int)(scatter(i) * shape_count)], 1.2 * x + 0.1 * scatter(3 * i),
                    0.7 + 1.3 * y, 1.2 * z + 0.1 * scatter(7 * i));
    }
}

static void rocks(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    pour(parts, scale, (const char *const[]){"rock"}, 1);
}

static void mixture(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    pour(parts, scale, (const char *const[]){"rock", "cube", "ball", "pill", "drum"}, 5);
}

static void cloth(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int side = side_for(10000 * scale), x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) {
            test_append(parts,
                        ",{'name': '%d %d', 'shape': 'ball', 'layer': 'noncolliding', 'position': "
                        "[%d, %d, 0], %s}",
                        x, y, x, -y, y ? "'velocity': [0, 0, 1]" : "'motion': 'static'");
            const char *const joint = "'type': 'ball'";
            if (x)
                test_append(constraints, ",{%s, 'a': '%d %d', 'b': '%d %d', 'at': [%g, %d, 0]}",
                            joint, x - 1, y, x, y, x - 0.5, -y);
            if (y)
                test_append(constraints, ",{%s, 'a': '%d %d', 'b': '%d %d', 'at': [%d, %g, 0]}",
                            joint, x, y - 1, x, y, x, 0.5 - y);
        }
    }
}

static void add_ragdoll(byte_buffer *parts, byte_buffer *constraints, int doll,
                        const double at[3]) {
    static const struct {
        int parent;
        bool hinged;
        double radius, length, x, y, joint_y;
    } bones[] = {{-1, false, 0.14, 0.1, 0, 1.0, 0},        {0, false, 0.15, 0.15, 0, 1.35, 1.17},
                 {1, false, 0.1, 0.05, 0, 1.72, 1.58},     {0, false, 0.07, 0.28, -0.1, 0.66, 0.87},
                 {3, true, 0.06, 0.3, -0.1, 0.23, 0.45},   {0, false, 0.07, 0.28, 0.1, 0.66, 0.87},
                 {5, true, 0.06, 0.3, 0.1, 0.23, 0.45},    {1, false, 0.05, 0.2, -0.24, 1.33, 1.48},
                 {7, true, 0.045, 0.2, -0.24, 1.02, 1.17}, {1, false, 0.05, 0.2, 0.24, 1.33, 1.48},
                 {9, true, 0.045, 0.2, 0.24, 1.02, 1.17}};
    for (int i = 0; i < (int)(sizeof bones / sizeof *bones); i++) {
        test_append(parts,
                    ",{'name': '%d %d', 'shape': {'type': 'capsule', 'radius': %g, 'length': %g}, "
                    "'position': [%g, %g, %g], 'velocity': [0, 0, %g]}",
                    doll, i, bones[i].radius, bones[i].length, at[0] + bones[i].x,
                    at[1] + bones[i].y, at[2], scatter(doll + i) - 0.5);
        if (i)
            test_append(
                constraints, ",{'type': %s, 'a': '%d %d', 'b': '%d %d', 'at': [%g, %g, %g]}",
                bones[i].hinged ? "'hinge', 'axis': [1, 0, 0], 'limits': [0, 2.2]" : "'ball'", doll,
                bones[i].parent, doll, i, at[0] + bones[i].x, at[1] + bones[i].joint_y, at[2]);
    }
}

static void ragdolls(byte_buffer *parts, byte_buffer *constraints, double scale) {
    for (int side = side_for(100 * scale), i = 0; i < side * side * 4; i++) {
        int x = i % side, z = i / side % side, y = i / (side * side);
        add_ragdoll(parts, constraints, i,
                    (double[]){1.5 * x + 0.3 * scatter(i), 0.2 + 2 * y, 1.5 * z});
    }
}

static void add_dunes(byte_buffer *parts, int samples) {
    test_append(parts,
                ",{'layer': 'terrain', 'position': [-40, 1, -40], 'shape': {'type': 'heightfield', "
                "'columns': %d, 'rows': %d, 'spacing': [2, 2], 'heights': [0",
                samples, samples);
    for (int z = 0; z < samples; z++)
        for (int x = !z; x < samples; x++)
            test_append(parts, ",%.3f", 0.5 * sin(0.4 * x) * cos(0.3 * z));
    test_append(parts, "]}}");
}

static void cars(byte_buffer *parts, byte_buffer *constraints, double scale) {
    int side = side_for(400 * scale);
    add_dunes(parts, 4 * side + 50);
    for (int car = 0; car < side * side; car++) {
        int column = car % side, row = car / side;
        test_append(parts,
                    ",{'name': '%d', 'shape': {'type': 'box', 'size': [3, 0.5, 1.4]}, 'mass': 600, "
                    "'position': [%d, 2.5, %d]}",
                    car, 7 * column, 6 * row);
        for (int wheel = 0; wheel < 4; wheel++) {
            test_append(parts,
                        ",{'name': '%d %d', 'shape': 'wheel', 'mass': 30, 'friction': 1, "
                        "'rotation': " ON_ITS_SIDE ", 'position': [%g, 2.2, %g]}",
                        car, wheel, 7 * column + (wheel % 2 ? 1.2 : -1.2),
                        6 * row + (wheel < 2 ? 0.9 : -0.9));
            test_append(constraints,
                        ",{'type': 'hinge', 'a': '%d', 'b': '%d %d', 'axis': [0, 0, 1], 'motor': "
                        "{'speed': -10, 'max_force': 400}}",
                        car, car, wheel);
        }
    }
}

static void add_bouncers(byte_buffer *parts) {
    for (int x = 0; x < 10; x++)
        for (int z = 0; z < 10; z++)
            test_append(parts, ",{'shape': 'ball', 'restitution': 0.95, 'position': [%d, %g, %d]}",
                        8 * x, 3 + 5 * scatter(10 * x + z), 8 * z);
}

static void add_field(byte_buffer *parts, double count, const char *layer) {
    for (int side = side_for(count), x = 0; x < side; x++)
        for (int z = 0; z < side; z++)
            test_append(parts, ",{'shape': 'cube', 'layer': '%s', 'position': [%d, 0.5, %d]}",
                        layer, 2 * x, -4 - 2 * z);
}

static void statics(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    add_field(parts, 100000 * scale, "terrain");
    add_bouncers(parts);
}

static void sleepers(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)constraints;
    add_field(parts, 100000 * scale, "free");
    add_bouncers(parts);
}

static void nothing(byte_buffer *parts, byte_buffer *constraints, double scale) {
    (void)parts, (void)constraints, (void)scale;
}

/* Ten parts come in each step, and go 200 steps later. */
static void fountain(test_world *world, uint32_t step) {
    enum { EACH_STEP = 10, LIFE = 200 };
    for (int i = (int)step * EACH_STEP; i < ((int)step + 1) * EACH_STEP; i++) {
        test_apply(world,
                   "{'op': 'add', 'part': {'name': '%d', 'shape': '%s', 'position': [%d, 6, %d], "
                   "'velocity': [%g, -4, 0]}}",
                   i, i % 3 ? "cube" : "ball", 2 * (i % 15), 2 * (i / 15 % 15), scatter(i));
        if (step >= LIFE)
            test_apply(world, "{'op': 'remove', 'part': '%d'}", i - LIFE * EACH_STEP);
    }
}

const scene scenes[] = {
    {"wall", "one pyramid of 5,050 cubes", 200, false, wall, NULL},
    {"stacks", "169 pyramids of 55 cubes", 100, false, stacks, NULL},
    {"cloth", "10,000 balls and 19,800 joints", 100, false, cloth, NULL},
    {"rocks", "3,072 hulls poured into a heap", 300, false, rocks, NULL},
    {"mixture", "3,072 of five shapes, likewise", 300, false, mixture, NULL},
    {"ragdolls", "400 ragdolls of 11 capsules", 300, false, ragdolls, NULL},
    {"cars", "400 cars on a heightfield", 300, false, cars, NULL},
    {"flails", "120 chains that swing heavy balls", 150, false, flails, NULL},
    {"tanks", "10 vehicles on tracks of slats", 120, false, tanks, NULL},
    {"rovers", "10 robots on roller wheels", 120, false, rovers, NULL},
    {"walkers", "100 robots on legs of servos", 120, false, walkers, NULL},
    {"logs", "256 logs and planks on 29,000 triangles", 300, false, logs, NULL},
    {"marbles", "800 balls and drums on 180,000 triangles", 300, false, marbles, NULL},
    {"chain", "one chain of 500 joints", 60, false, chain, NULL},
    {"hub", "one hub of 500 joints", 60, false, hub, NULL},
    {"truss", "one truss of 500 joints", 60, false, truss, NULL},
    {"track", "one vehicle with 500 joints in its tracks", 60, false, track, NULL},
    {"fountain", "2,000 parts that come and go", 500, false, nothing, fountain},
    {"statics", "100 balls beside 100,000 static cubes", 600, true, statics, NULL},
    {"sleepers", "100 balls beside 100,000 sleeping cubes", 600, true, sleepers, NULL}};
const size_t scene_count = sizeof scenes / sizeof *scenes;

/* 32 points on a spiral over a sphere, shaken a little. */
static void add_rock(byte_buffer *text) {
    enum { POINTS = 32 };
    for (int i = 0; i < POINTS; i++) {
        double y = (2 * i + 1.0) / POINTS - 1, radius = sqrt(1 - y * y),
               angle = 2.4 * i + scatter(i * i);
        test_append(text, "%s[%.4f, %.4f, %.4f]", i ? "," : "", 0.5 * radius * cos(angle), 0.5 * y,
                    0.5 * radius * sin(angle));
    }
}

byte_buffer scene_text(const scene *scene, double scale) {
    byte_buffer text = {0}, constraints = {0};
    test_append(&text,
                "{'cairn': 1, 'settings': {'sleep': %s}, 'shapes': {'cube': " CUBE ", 'ball': " BALL
                ", 'pill': {'type': 'capsule', 'radius': 0.3, 'length': 0.6}"
                ", 'drum': {'type': 'cylinder', 'radius': 0.4, 'length': 0.9}"
                ", 'wheel': {'type': 'cylinder', 'radius': 0.45, 'length': 0.3}"
                ", 'rock': {'type': 'hull', 'points': [",
                scene->sleeps ? "true" : "false");
    add_rock(&text);
    test_append(&text, "]}}, 'parts': [{'layer': 'terrain', 'shape': {'type': 'plane'}}");
    scene->build(&text, &constraints, scale);
    test_append(&text, "], 'constraints': [");
    if (constraints.size)
        buffer_append(&text, constraints.data + 1, constraints.size - 1);
    test_append(&text, "]}");
    buffer_release(&constraints);
    return text;
}
