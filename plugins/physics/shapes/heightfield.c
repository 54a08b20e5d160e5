/* A grid of heights. The grid is its own index: a query walks the rows that it crosses. */
#include "shapes/kinds.h"
#include "shapes/terrain.h"

#include <formats/error.h>

/* Of the field's size: covers the rounding of its bounds to floats. */
#define BOUNDS_SLACK 2e-7
/* In metres: a box that lies just on a grid line sees the cells on both sides. */
#define GRID_SLACK 1e-7

static bool check_grid(const shape_definition *given, cairn_error *error) {
    if (!check_count("columns", given->columns, 2, MOST_HEIGHTFIELD_SAMPLES / 2, error) ||
        !check_count("rows", given->rows, 2, MOST_HEIGHTFIELD_SAMPLES / 2, error) ||
        !check_count("heights", (uint64_t)given->columns * given->rows, 4, MOST_HEIGHTFIELD_SAMPLES,
                     error) ||
        !check_length("spacing", given->spacing[0], SMALLEST_SHAPE_SIZE, error) ||
        !check_length("spacing", given->spacing[1], SMALLEST_SHAPE_SIZE, error))
        return false;
    if (maximum(given->spacing[0] * (float)(given->columns - 1),
                given->spacing[1] * (float)(given->rows - 1)) > LARGEST_SHAPE_SIZE)
        return error_set(error, "spacing: the field is more than %g m across", LARGEST_SHAPE_SIZE);
    for (uint32_t i = 0; i < given->columns * given->rows; i++)
        if (!(fabsf(given->heights[i]) <= LARGEST_SHAPE_SIZE))
            return error_set(error, "heights[%u]: it must be a number within %g m of zero", i,
                             LARGEST_SHAPE_SIZE);
    return true;
}

static float steepest_cosine(const shape_definition *grid) {
    double per_x = 1.0 / grid->spacing[0], per_z = 1.0 / grid->spacing[1], steepest = 0;
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        const float *near = grid->heights + (size_t)row * grid->columns;
        const float *far = near + grid->columns;
        for (uint32_t i = 0; i + 1 < grid->columns; i++) {
            double x0 = (near[i + 1] - near[i]) * per_x, z0 = (far[i] - near[i]) * per_z;
            double x1 = (far[i + 1] - far[i]) * per_x, z1 = (far[i + 1] - near[i + 1]) * per_z;
            steepest = dmaximum(steepest, dmaximum(x0 * x0 + z0 * z0, x1 * x1 + z1 * z1));
        }
    }
    return (float)(1 / sqrt(1 + steepest));
}

static bool heightfield_build(heap *heap, const shape_definition *given, shape *shape,
                              cairn_error *error) {
    if (!check_grid(given, error))
        return false;
    uint32_t count = given->columns * given->rows;
    shape_definition *grid = &shape->definition;
    grid->columns = given->columns;
    grid->rows = given->rows;
    grid->spacing[0] = given->spacing[0];
    grid->spacing[1] = given->spacing[1];
    grid->heights = copy_array(heap, given->heights, count, sizeof(float));

    box3 bounds = {{0, INFINITY, 0},
                   {grid->spacing[0] * (float)(grid->columns - 1), -INFINITY,
                    grid->spacing[1] * (float)(grid->rows - 1)}};
    for (uint32_t i = 0; i < count; i++) {
        bounds.low.y = minimum(bounds.low.y, grid->heights[i]);
        bounds.high.y = maximum(bounds.high.y, grid->heights[i]);
    }
    terrain *made = terrain_create(heap, shape, bounds);
    made->steepest_cosine = steepest_cosine(grid);
    made->triangle_count = 2 * (grid->columns - 1) * (grid->rows - 1);
    made->column_width = minimum(grid->spacing[0], grid->spacing[1]);
    made->column_triangles = 2;
    made->bends = bends_of_grid(heap, grid);
    return true;
}

/* The cell that holds a coordinate, given in cells; the nearest if none does. */
static int32_t cell_at(double coordinate, uint32_t samples) {
    return (int32_t)dclamp(coordinate, 0, samples - 2);
}

/* The surface lies outside the steepest cone on the point straight below or above. */
static double heightfield_clearance(const shape *field, dvec3 point) {
    const shape_definition *grid = &field->definition;
    double x = dclamp(point.x / grid->spacing[0], 0, grid->columns - 1);
    double z = dclamp(point.z / grid->spacing[1], 0, grid->rows - 1);
    int32_t column = cell_at(x, grid->columns), row = cell_at(z, grid->rows);
    const float *near = grid->heights + (size_t)row * grid->columns + column;
    const float *far = near + grid->columns;
    x -= column;
    z -= row;
    double beyond = dmaximum(x + z - 1, 0); /* the diagonal */
    double height = near[0] * (1 - x - z + beyond) + near[1] * (x - beyond) +
                    far[0] * (z - beyond) + far[1] * beyond;
    return fabs(point.y - height) * field->terrain->steepest_cosine;
}

/* The cells along one axis that the box covers between two times, in the order it meets them. */
typedef struct cell_run {
    int32_t first, end, step;
} cell_run;

static inline cell_run cells_crossed(double start, double speed, double half, double enter,
                                     double leave, double spacing, uint32_t samples) {
    double ahead = speed < 0 ? -half : half;
    int32_t step = speed < 0 ? -1 : 1;
    return (cell_run){cell_at((start + speed * enter - ahead) / spacing, samples),
                      cell_at((start + speed * leave + ahead) / spacing, samples) + step, step};
}

/* `is_far` picks the cell's second triangle, at its greater x and z. */
static inline triangle cell_triangle(const shape_definition *grid, uint32_t column, uint32_t row,
                                     bool is_far, dvec3 origin) {
    uint32_t x = column + is_far, other_x = column + !is_far;
    uint32_t z = row + is_far, other_z = row + !is_far;
    const float *line = grid->heights + (size_t)z * grid->columns;
    const float *other = grid->heights + (size_t)other_z * grid->columns;
    double width = grid->spacing[0], depth = grid->spacing[1];
    dvec3 corner = {x * width - origin.x, line[x] - origin.y, z * depth - origin.z};
    return (triangle){{corner,
                       {corner.x, other[x] - origin.y, other_z * depth - origin.z},
                       {other_x * width - origin.x, line[other_x] - origin.y, corner.z}}};
}

static triangle heightfield_triangle(const shape *field, uint32_t index, dvec3 origin) {
    uint32_t cell = index / 2, cells_in_row = field->definition.columns - 1;
    return cell_triangle(&field->definition, cell % cells_in_row, cell / cells_in_row, index % 2,
                         origin);
}

/* The heights that the box spans over one row, measured from the query's origin. */
typedef struct heights {
    double low, high;
} heights;

static inline void visit_cell(const shape_definition *grid, terrain_query *query, uint32_t column,
                              uint32_t row, heights span) {
    for (uint32_t half = 0; half < 2 && query->reach >= 0; half++) {
        triangle found = cell_triangle(grid, column, row, half, query->origin);
        double a = found.corners[0].y, b = found.corners[1].y, c = found.corners[2].y;
        if (dmaximum(a, dmaximum(b, c)) >= span.low && dminimum(a, dminimum(b, c)) <= span.high)
            query->visit(query, &found, 2 * (row * (grid->columns - 1) + column) + half);
    }
}

/* Two cells make a block. */
static void visit_cells_as_blocks(const shape *field, terrain_query *query, cell_run columns,
                                  uint32_t row, heights span) {
    const shape_definition *grid = &field->definition;
    const float *near = grid->heights + (size_t)row * grid->columns, *far = near + grid->columns;
    dvec3 origin = query->origin;
    float level = (float)origin.y, rest = (float)(origin.y - level), width = grid->spacing[0];
    float z0 = (float)(row * (double)grid->spacing[1] - origin.z);
    float z1 = (float)((row + 1) * (double)grid->spacing[1] - origin.z);
    float slack = (float)(BOUNDS_SLACK * (span.high - span.low));
    uint32_t first = (uint32_t)(columns.step > 0 ? columns.first : columns.end + 1);
    uint32_t end = (uint32_t)(columns.step > 0 ? columns.end : columns.first + 1);
    for (uint32_t column = first; column < end; column += 2) {
        uint32_t next = column + (column + 1 < end);
        triangle_block block;
        float4 y0 =
            (float4){near[column], far[column + 1], near[next], far[next + 1]} - level - rest;
        float4 y1 =
            (float4){far[column], near[column + 1], far[next], near[next + 1]} - level - rest;
        float4 y2 = FLOAT4_SHUFFLE(y1, 1, 0, 3, 2);
        if (!mask4_bits((float4_max(y0, float4_max(y1, y2)) >= (float)span.low - slack) &
                        (float4_min(y0, float4_min(y1, y2)) <= (float)span.high + slack)))
            continue;
        float4 x0 = (float)(column * (double)width - origin.x) + (float4){0, 1, 1, 2} * width;
        float4 z = {z0, z1, z0, z1};
        block.corners[0] = (vec3x4){x0, y0, z};
        block.corners[1] = (vec3x4){x0, y1, FLOAT4_SHUFFLE(z, 1, 0, 3, 2)};
        block.corners[2] = (vec3x4){FLOAT4_SHUFFLE(x0, 1, 0, 3, 2), y2, z};
        uint32_t before = 2 * row * (grid->columns - 1);
        for (uint32_t lane = 0; lane < 4; lane++)
            block.indices[lane] = before + 2 * (lane < 2 ? column : next) + lane % 2;
        block.bends = terrain_bends(field->terrain, block.indices);
        block.count = 2 * (1 + next - column);
        query->visit_block(query, &block);
    }
}

/* The part of a row of cells that the box meets. */
typedef struct row_run {
    cell_run columns;
    uint32_t row;
    heights span;
} row_run;

static inline bool find_run(const shape_definition *grid, const terrain_query *query, int32_t row,
                            double *enter, double leave, row_run *run) {
    dvec3 origin = query->origin, travel = query->travel;
    double half = query->half.z + GRID_SLACK, spacing = grid->spacing[1];
    if (!clip_to_slab(origin.z, travel.z, row * spacing - half, (row + 1) * spacing + half, enter,
                      &leave))
        return false;
    *run = (row_run){cells_crossed(origin.x, travel.x, query->half.x + GRID_SLACK, *enter, leave,
                                   grid->spacing[0], grid->columns),
                     (uint32_t)row,
                     {dminimum(travel.y * *enter, travel.y * leave) - query->half.y - GRID_SLACK,
                      dmaximum(travel.y * *enter, travel.y * leave) + query->half.y + GRID_SLACK}};
    return true;
}

static void search_by_triangles(const shape_definition *grid, terrain_query *query, cell_run rows,
                                double enter, double leave) {
    for (int32_t row = rows.first; row != rows.end && query->reach >= enter; row += rows.step) {
        double from = enter;
        row_run run;
        if (!find_run(grid, query, row, &from, dminimum(leave, query->reach), &run))
            continue;
        for (int32_t column = run.columns.first; column != run.columns.end && query->reach >= from;
             column += run.columns.step)
            visit_cell(grid, query, (uint32_t)column, run.row, run.span);
    }
}

/* Each row is far from the last in memory, so several are fetched before any is read. */
static void search_by_blocks(const shape *field, terrain_query *query, cell_run rows, double enter,
                             double leave) {
    enum { FETCHED_ROWS = 16 };
    const shape_definition *grid = &field->definition;
    for (int32_t row = rows.first; row != rows.end;) {
        row_run runs[FETCHED_ROWS], *end = runs;
        for (; row != rows.end && end < runs + FETCHED_ROWS; row += rows.step) {
            if (!find_run(grid, query, row, &(double){enter}, leave, end))
                continue;
            size_t corner = (size_t)row * grid->columns + (uint32_t)end++->columns.first;
            __builtin_prefetch(grid->heights + corner);
            __builtin_prefetch(grid->heights + corner + grid->columns);
            __builtin_prefetch(field->terrain->bends + 2 * (corner - (uint32_t)row));
        }
        for (const row_run *run = runs; run < end; run++)
            visit_cells_as_blocks(field, query, run->columns, run->row, run->span);
    }
}

static void heightfield_search(const shape *field, terrain_query *query) {
    const shape_definition *grid = &field->definition;
    double enter, leave;
    if (!terrain_query_span(field, query, BOUNDS_SLACK * field->outer_radius, &enter, &leave))
        return;
    cell_run rows = cells_crossed(query->origin.z, query->travel.z, query->half.z + GRID_SLACK,
                                  enter, leave, grid->spacing[1], grid->rows);
    if (query->visit_block)
        search_by_blocks(field, query, rows, enter, leave);
    else
        search_by_triangles(grid, query, rows, enter, leave);
}

/* The cells of the rectangle round the box's path, less the two corners that a slanting path
 * leaves. */
static uint64_t heightfield_count(const shape *field, const terrain_query *query, uint64_t most) {
    (void)most;
    const shape_definition *grid = &field->definition;
    double enter, leave;
    if (!terrain_query_span(field, query, BOUNDS_SLACK * field->outer_radius, &enter, &leave))
        return 0;
    cell_run columns = cells_crossed(query->origin.x, query->travel.x, query->half.x, enter, leave,
                                     grid->spacing[0], grid->columns);
    cell_run rows = cells_crossed(query->origin.z, query->travel.z, query->half.z, enter, leave,
                                  grid->spacing[1], grid->rows);
    double width = (columns.end - columns.first) * columns.step;
    double depth = (rows.end - rows.first) * rows.step;
    double corners = dmaximum(width - 2 * (query->half.x / grid->spacing[0] + 1), 0) *
                     dmaximum(depth - 2 * (query->half.z / grid->spacing[1] + 1), 0);
    return 2 * (uint64_t)(width * depth - corners);
}

static triangle_list heightfield_triangles(heap *heap, shape *field) {
    if (field->terrain->view.vertices)
        return field->terrain->view;
    const shape_definition *grid = &field->definition;
    uint32_t columns = grid->columns, vertex_count = columns * grid->rows;
    uint32_t triangle_count = 2 * (columns - 1) * (grid->rows - 1);
    vec3 *vertices = heap_allocate(heap, vertex_count * sizeof *vertices);
    uint32_t *triangles = heap_allocate(heap, triangle_count * sizeof(uint32_t[3]));
    uint32_t *corner = triangles;
    for (uint32_t row = 0, i = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < columns; column++, i++) {
            vertices[i] = (vec3){(float)column * grid->spacing[0], grid->heights[i],
                                 (float)row * grid->spacing[1]};
            const uint32_t cell[6] = {i, i + columns, i + 1, i + columns + 1, i + 1, i + columns};
            for (int k = 0; k < 6 && column + 1 < columns && row + 1 < grid->rows; k++)
                *corner++ = cell[k];
        }
    }
    return field->terrain->view =
               (triangle_list){vertex_count, triangle_count, vertices, triangles};
}

const shape_traits heightfield_traits = {.class = SHAPE_TERRAIN,
                                         .build = heightfield_build,
                                         .surface = heightfield_triangles,
                                         .search = heightfield_search,
                                         .triangle_at = heightfield_triangle,
                                         .count = heightfield_count,
                                         .clearance = heightfield_clearance};
