#include "solids.h"

#include <stdio.h>

const char *const solid_names[SOLID_COUNT] = {"sphere", "capsule", "cylinder",
                                              "box",    "hull",    "wedge"};
const char *const floor_names[FLOOR_COUNT] = {"mesh", "heightfield", "tiles"};

static void append_prism(byte_buffer *json, double size) {
    test_append(json, "'points': [");
    for (int i = 0; i < 12; i++)
        test_append(json, "%s[%g, %g, %g]", i ? ", " : "", size / 2 * cos(i * PI / 3),
                    i < 6 ? -size / 2 : size / 2, size / 2 * sin(i * PI / 3));
    test_append(json, "]");
}

solid_text solid_member(solid kind, double size) {
    byte_buffer json = {0};
    test_append(&json, "'shape': {'type': '%s', ", solid_names[kind]);
    if (kind == SOLID_SPHERE)
        test_append(&json, "'radius': %g", size / 2);
    else if (kind == SOLID_CAPSULE)
        test_append(&json, "'radius': %g, 'length': %g", size / 4, size / 2);
    else if (kind == SOLID_CYLINDER)
        test_append(&json, "'radius': %g, 'length': %g", size / 2, size);
    else if (kind == SOLID_HULL)
        append_prism(&json, size);
    else
        test_append(&json, "'size': [%g, %g, %g]", size, size, size);
    solid_text member;
    snprintf(member.text, sizeof member.text, "%s}", buffer_text(&json));
    buffer_release(&json);
    return member;
}

double solid_volume(solid kind) {
    const double volumes[SOLID_COUNT] = {PI / 6, 5 * PI / 96, PI / 4, 1, 3 * sqrt(3) / 8, 0.5};
    return volumes[kind];
}

static void append_mesh(byte_buffer *json, int cells, double cell_size) {
    int side = cells + 1;
    test_append(json, "'type': 'mesh', 'vertices': [");
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            test_append(json, "%s[%g, 0, %g]", row + column ? ", " : "", column * cell_size,
                        row * cell_size);
    test_append(json, "], 'triangles': [");
    for (int cell = 0; cell < cells * cells; cell++) {
        int first = cell / cells * side + cell % cells;
        test_append(json, "%s[%d, %d, %d], [%d, %d, %d]", cell ? ", " : "", first, first + side,
                    first + 1, first + 1, first + side, first + side + 1);
    }
    test_append(json, "]");
}

static void append_heightfield(byte_buffer *json, int cells, double cell_size) {
    int side = cells + 1;
    test_append(json,
                "'type': 'heightfield', 'columns': %d, 'rows': %d, 'spacing': [%g, %g], "
                "'heights': [0",
                side, side, cell_size, cell_size);
    for (int i = 1; i < side * side; i++)
        test_append(json, ", 0");
    test_append(json, "]");
}

void add_floor(test_world *world, floor_kind kind, int cells, double cell_size) {
    double corner = -cells * cell_size / 2;
    if (kind == FLOOR_TILES) {
        for (int row = 0; row < cells; row++)
            for (int column = 0; column < cells; column++)
                test_add_part(world, NULL,
                              CUBE(%g) TERRAIN AT(%.17g, %g, %.17g), cell_size, cell_size,
                                                  cell_size, corner + (column + 0.5) * cell_size,
                                                  -cell_size / 2, corner + (row + 0.5) * cell_size);
        return;
    }
    byte_buffer shape = {0};
    (kind == FLOOR_MESH ? append_mesh : append_heightfield)(&shape, cells, cell_size);
    test_add_part(world, "floor",
                  "'shape': {%s}" TERRAIN AT(%g, 0, %g), buffer_text(&shape), corner, corner);
    buffer_release(&shape);
}
