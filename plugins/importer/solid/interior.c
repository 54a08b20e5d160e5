#include "interior.h"

/* Voxels round the model's bounds, so that the outside is connected and holds the first voxel. */
enum { MARGIN = 2 };

/* Voxels in a row that one query can show to be far from the surface. */
enum { RUN = 8 };
/* A surface that passes between two neighbours' centres is within half a side of one of them. */
#define WALL_REACH (0.501 * VOXEL_SIDE)

enum { WALL = 1, SHEET = 2, VISITED = 4, COVERED = 8 };

static void add_turn(void *winding, double z, int turn) {
    (void)z;
    *(int *)winding += turn;
}

static bool is_wound(const interior *model, dvec3 point) {
    int winding = 0;
    facet_tree_cross(&model->surface, point, add_turn, &winding);
    return winding != 0;
}

static dvec3 voxel_centre(const interior *model, int32_t index) {
    const int32_t *sides = model->grid_sides;
    int32_t row = index / sides[0], layer = row / sides[1];
    dvec3 place = {index % sides[0] + 0.5, row % sides[1] + 0.5, layer + 0.5};
    return dvec3_add_scaled(model->grid_corner, place, VOXEL_SIDE);
}

static bool mark_walls(interior *model) {
    dbox3 bounds = facet_tree_bounds(&model->surface);
    model->grid_corner = dvec3_sub_scaled(bounds.low, DVEC3_ONE, MARGIN * VOXEL_SIDE);
    int32_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        double side = dvec3_at(dbox3_size(bounds), axis) / VOXEL_SIDE + 2 * MARGIN;
        model->grid_sides[axis] = RUN * (int32_t)ceil(side / RUN);
        count *= model->grid_sides[axis];
    }
    uint8_t *grid = buffer_extend(&model->grid, (size_t)count);
    for (int32_t first = 0; grid && first < count; first += RUN) {
        if (!effort_continues(model->surface.work, SEALING_STARTS))
            return false;
        dvec3 middle =
            dvec3_lerp(voxel_centre(model, first), voxel_centre(model, first + RUN - 1), 0.5);
        bool is_near = facet_tree_any_within(&model->surface, middle, RUN * WALL_REACH);
        for (int32_t i = first; i < first + RUN; i++) {
            const facet *near =
                is_near ? facet_tree_any_within(&model->surface, voxel_centre(model, i), WALL_REACH)
                        : NULL;
            grid[i] = !near ? 0 : near->is_sheet ? WALL | SHEET : WALL;
        }
    }
    return grid;
}

/* Lists the open voxels that connect with `seed`. True if a sheet bounds them. A step off one side
 * of the grid comes in at the other, which does no harm: both are outside. */
static bool flood(interior *model, int32_t seed, byte_buffer *region) {
    const int32_t row = model->grid_sides[0], layer = row * model->grid_sides[1];
    const int32_t steps[] = {1, -1, row, -row, layer, -layer};
    uint8_t *grid = model->grid.data, met = 0;
    buffer_clear(region);
    LIST_ADD(region, seed);
    grid[seed] |= VISITED;
    for (size_t i = 0; i < LIST_COUNT(region, int32_t); i++) {
        FOR_EACH_OF (step, steps, COUNT_OF(steps)) {
            int32_t next = LIST_ITEMS(region, int32_t)[i] + *step;
            if (next < 0 || (size_t)next >= model->grid.size)
                continue;
            met |= grid[next];
            if (!(grid[next] & (WALL | VISITED)) && LIST_ADD(region, next))
                grid[next] |= VISITED;
        }
    }
    return met & SHEET;
}

/* The walls round a sealed voxel are partly within the model, and count as wholly so. */
static void seal(interior *model, int32_t index) {
    const int32_t row = model->grid_sides[0], layer = row * model->grid_sides[1];
    dvec3 centre = voxel_centre(model, index);
    LIST_ADD(&model->sealed_voxels, centre);
    for (int i = 0; i < 27; i++)
        model->grid.data[index + (i % 3 - 1) + (i / 3 % 3 - 1) * row + (i / 9 - 1) * layer] |=
            COVERED;
}

static bool has_sheets(const interior *model) {
    FOR_EACH_IN (facet, side, &model->surface.facets)
        if (side->is_sheet)
            return true;
    return false;
}

bool interior_find_sealed(interior *model) {
    byte_buffer region = {0};
    bool done = !has_sheets(model) || mark_walls(model);
    for (int32_t seed = 0; done && (size_t)seed < model->grid.size; seed++) {
        if (model->grid.data[seed] & (WALL | VISITED))
            continue;
        bool is_sealed = flood(model, seed, &region) && seed != 0 && !region.failed &&
                         !is_wound(model, voxel_centre(model, seed));
        for (size_t i = 0; is_sealed && i < LIST_COUNT(&region, int32_t); i++)
            seal(model, LIST_ITEMS(&region, int32_t)[i]);
        done = !region.failed && !model->sealed_voxels.failed;
    }
    if (!model->sealed_voxels.size)
        buffer_release(&model->grid);
    buffer_release(&region);
    return done;
}

void interior_release(interior *model) {
    facet_tree_release(&model->surface);
    buffer_release(&model->sealed_voxels);
    buffer_release(&model->grid);
}

static bool is_covered(const interior *model, dvec3 point) {
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        double place = dvec3_at(dvec3_sub(point, model->grid_corner), axis) / VOXEL_SIDE;
        if (!(place >= 0 && place < model->grid_sides[axis]))
            return false;
        index = index * (size_t)model->grid_sides[axis] + (size_t)place;
    }
    return model->grid.data[index] & COVERED;
}

bool interior_contains(const interior *model, dvec3 point) {
    return (model->grid.size && is_covered(model, point)) || is_wound(model, point);
}

double interior_clearance(const interior *model, dvec3 point, double least) {
    const double skin = SHEET_THICKNESS / 2;
    const facet *near = facet_tree_any_within(&model->surface, point, least + skin);
    if (near && (near->is_sheet || facet_tree_any_within(&model->surface, point, least)))
        return least;
    if (interior_contains(model, point))
        return least;
    double distance;
    near = facet_tree_nearest(&model->surface, point, &distance);
    return dmaximum(least, near->is_sheet ? distance - skin : distance);
}
