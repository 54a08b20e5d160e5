/* Prints the pieces, concavity and processor time of some decompositions: benchmark [DETAIL] */
#include "meshes.h"

#include <stdio.h>
#include <time.h>

static void report(const char *name, test_mesh *mesh, unsigned detail) {
    indexed_mesh view = mesh_view(mesh);
    arena memory = {0};
    decomposition result;
    cairn_error error;
    clock_t start = clock();
    if (decompose(&view, detail, (progress_meter){0}, &memory, &result, &error))
        printf("%-14s %7zu triangles %4zu pieces %6.1f mm %6.2f s\n", name, view.triangle_count,
               result.piece_count, 1000 * result.concavity,
               (double)(clock() - start) / CLOCKS_PER_SEC);
    else
        printf("%-14s %s\n", name, error.message);
    arena_release(&memory);
    mesh_release(mesh);
}

int main(int count, char **arguments) {
    unsigned detail = count > 1 ? (unsigned)strtoul(arguments[1], NULL, 10) : 0;
    test_mesh mesh = {0};
    mesh_add_cup(&mesh, 64);
    report("cup", &mesh, detail);
    mesh_add_ring(&mesh, 0.42, 0.08, 48, 0);
    report("ring", &mesh, detail);
    mesh_add_gear(&mesh, 24);
    report("gear", &mesh, detail);
    mesh_add_ring(&mesh, 0.35, 0.12, 318, 0.3);
    report("rippled ring", &mesh, detail);
    mesh_add_cup(&mesh, 10000);
    report("cup of slivers", &mesh, detail);
    return 0;
}
