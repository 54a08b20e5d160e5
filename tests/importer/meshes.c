#include "meshes.h"

#include <stdio.h>

indexed_mesh mesh_view(const test_mesh *mesh) {
    return (indexed_mesh){LIST_ITEMS(&mesh->points, vec3), LIST_ITEMS(&mesh->indices, uint32_t),
                          LIST_COUNT(&mesh->points, vec3),
                          LIST_COUNT(&mesh->indices, uint32_t) / 3};
}

void mesh_release(test_mesh *mesh) {
    buffer_release(&mesh->points);
    buffer_release(&mesh->indices);
}

const char *mesh_save(test_mesh *mesh, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        abort();
    FOR_EACH_IN (vec3, point, &mesh->points)
        fprintf(file, "v %.9g %.9g %.9g\n", point->x, point->y, point->z);
    for (size_t i = 0; i < LIST_COUNT(&mesh->indices, uint32_t); i += 3)
        fprintf(file, "f %zu %zu %zu\n", i + 1, i + 2, i + 3);
    fclose(file);
    mesh_release(mesh);
    return path;
}

void mesh_add_triangle(test_mesh *mesh, dvec3 a, dvec3 b, dvec3 c) {
    const vec3 corners[] = {dvec3_narrow(a), dvec3_narrow(b), dvec3_narrow(c)};
    FOR_EACH_OF (corner, corners, 3) {
        uint32_t index = LIST_COUNT(&mesh->points, vec3);
        LIST_ADD(&mesh->indices, index);
        LIST_ADD(&mesh->points, *corner);
    }
}

static void add_quad(test_mesh *mesh, dvec3 a, dvec3 b, dvec3 c, dvec3 d) {
    mesh_add_triangle(mesh, a, b, c);
    mesh_add_triangle(mesh, a, c, d);
}

void mesh_add_box(test_mesh *mesh, dvec3 low, dvec3 high) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1},
                                    {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}};
    dbox3 box = {low, high};
    for (int i = 0; i < 6; i++)
        add_quad(mesh, dbox3_corner(box, faces[i][0]), dbox3_corner(box, faces[i][1]),
                 dbox3_corner(box, faces[i][2]), dbox3_corner(box, faces[i][3]));
}

static dvec3 swept(double radius, double height, double turns) {
    return DVEC3(radius * cos(2 * PI * turns), height, radius * sin(2 * PI * turns));
}

void mesh_add_lathe(test_mesh *mesh, const double (*profile)[2], size_t count, int sides) {
    for (size_t row = 0; row + 1 < count; row++) {
        const double *a = profile[row], *b = profile[row + 1];
        for (int i = 0; i < sides; i++) {
            double from = (double)i / sides, to = (i + 1.0) / sides;
            add_quad(mesh, swept(a[0], a[1], from), swept(b[0], b[1], from), swept(b[0], b[1], to),
                     swept(a[0], a[1], to));
        }
    }
}

void mesh_add_cup(test_mesh *mesh, int sides) {
    static const double profile[][2] = {{0, 0},      {0.5, 0},     {0.5, 0.8},
                                        {0.44, 0.8}, {0.44, 0.06}, {0, 0.06}};
    mesh_add_lathe(mesh, profile, COUNT_OF(profile), sides);
}

static dvec3 on_ring(double radius, double tube, double ripple, double around, double across) {
    tube *= 1 + ripple * sin(2 * PI * 9 * around) * sin(2 * PI * 4 * across);
    return swept(radius + tube * cos(2 * PI * across), tube * sin(2 * PI * across), around);
}

void mesh_add_ring(test_mesh *mesh, double radius, double tube, int sides, double ripple) {
    const int rows = sides / 2;
    for (int i = 0; i < sides; i++) {
        for (int k = 0; k < rows; k++) {
            double u[] = {(double)i / sides, (i + 1.0) / sides},
                   v[] = {(double)k / rows, (k + 1.0) / rows};
            add_quad(mesh, on_ring(radius, tube, ripple, u[0], v[0]),
                     on_ring(radius, tube, ripple, u[0], v[1]),
                     on_ring(radius, tube, ripple, u[1], v[1]),
                     on_ring(radius, tube, ripple, u[1], v[0]));
        }
    }
}

void mesh_add_gear(test_mesh *mesh, int teeth) {
    static const double outline[][2] = {
        {0.42, -0.3}, {0.5, -0.15}, {0.5, 0.15}, {0.42, 0.3}, {0.42, 0.7}};
    for (int tooth = 0; tooth < teeth; tooth++) {
        for (int k = 0; k < 4; k++) {
            dvec3 rings[2][4];
            for (int end = 0; end < 2; end++) {
                double turns = (tooth + outline[k + end][1]) / teeth;
                for (int corner = 0; corner < 4; corner++)
                    rings[end][corner] =
                        swept(corner % 3 ? outline[k + end][0] : 0.1, corner < 2 ? 0 : 0.1, turns);
            }
            for (int corner = 0; corner < 4; corner++)
                add_quad(mesh, rings[0][corner], rings[0][(corner + 1) % 4],
                         rings[1][(corner + 1) % 4], rings[1][corner]);
        }
    }
}
