/* A triangle mesh, under a tree of boxes with four children a node. */
#include "core/float4.h"
#include "shapes/kinds.h"
#include "shapes/terrain.h"

#include <formats/error.h>

enum {
    LEAF_TRIANGLES = 4,
    QUEUED_TRIANGLES = 64,
    TRIANGLES_PER_COLUMN = 8, /* on average, in the grid that measures its density */
    /* Below this depth a node is cut by count, not by place, which bounds the depth. */
    DEEPEST_CUT_BY_PLACE = 24,
    MOST_DEPTH = DEEPEST_CUT_BY_PLACE + 12
};

/* Of the mesh's and the box's size: covers the rounding of a search in floats. */
#define SEARCH_SLACK 5e-7f

typedef struct mesh_node {
    vec3x4 low, high;
    uint32_t first[4]; /* a node, or a leaf's place in leaf_triangles; NONE for no child */
    uint32_t count[4]; /* of a leaf's triangles; zero for a node */
} mesh_node;

typedef struct tree_item {
    float centre[3];
    uint32_t triangle;
} tree_item;

typedef struct tree_builder {
    heap *heap;
    triangle_list surface;
    tree_item *items;
    ARRAY(mesh_node) nodes;
} tree_builder;

static box3 triangle_bounds(const triangle_list *surface, uint32_t index) {
    const uint32_t *corners = surface->triangles + 3 * (size_t)index;
    vec3 a = surface->vertices[corners[0]], b = surface->vertices[corners[1]];
    vec3 c = surface->vertices[corners[2]];
    return (box3){vec3_min(a, vec3_min(b, c)), vec3_max(a, vec3_max(b, c))};
}

/* Parts the items at the middle of their longest side, and returns where the second part starts. */
static uint32_t cut(tree_item *items, uint32_t first, uint32_t end, uint32_t depth) {
    if (end - first <= LEAF_TRIANGLES)
        return end;
    uint32_t halfway = first + (end - first) / 2;
    if (depth >= DEEPEST_CUT_BY_PLACE)
        return halfway;
    float4 low = float4_all(INFINITY), high = -low;
    for (uint32_t i = first; i < end; i++) {
        float4 centre = {items[i].centre[0], items[i].centre[1], items[i].centre[2]};
        low = float4_min(low, centre);
        high = float4_max(high, centre);
    }
    float4 size = high - low;
    int axis = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
    float middle = (low[axis] + high[axis]) / 2;
    uint32_t second = first;
    for (uint32_t i = first; i < end; i++) {
        tree_item item = items[i];
        items[i] = items[second];
        items[second] = item;
        second += item.centre[axis] < middle;
    }
    return second == first || second == end ? halfway : second;
}

/* Adds the node for some items, and all below it; returns its bounds. */
static box3 build_node(tree_builder *builder, uint32_t first, uint32_t end, uint32_t depth) {
    const box3 nothing = {vec3_all(INFINITY), vec3_all(-INFINITY)};
    uint32_t middle = cut(builder->items, first, end, depth);
    const uint32_t cuts[5] = {first, cut(builder->items, first, middle, depth), middle,
                              cut(builder->items, middle, end, depth), end};
    uint32_t index = builder->nodes.count;
    ARRAY_RESIZE(builder->heap, builder->nodes, index + 1);
    mesh_node node = {.count = {0}};
    box3 whole = nothing;
    for (uint32_t child = 0; child < 4; child++) {
        uint32_t count = cuts[child + 1] - cuts[child];
        box3 bounds = nothing;
        if (count > LEAF_TRIANGLES) {
            node.first[child] = builder->nodes.count;
            bounds = build_node(builder, cuts[child], cuts[child + 1], depth + 1);
        } else {
            node.first[child] = count ? cuts[child] : NONE;
            node.count[child] = count;
            for (uint32_t i = cuts[child]; i < cuts[child + 1]; i++)
                bounds = box3_union(bounds,
                                    triangle_bounds(&builder->surface, builder->items[i].triangle));
        }
        vec3x4_set_lane(&node.low, child, bounds.low);
        vec3x4_set_lane(&node.high, child, bounds.high);
        whole = box3_union(whole, bounds);
    }
    builder->nodes.items[index] = node;
    return whole;
}

static uint32_t list_triangles_with_area(const triangle_list *surface, tree_item *items) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        triangle side = triangle_from(surface, i, (dvec3){0});
        dvec3 area = triangle_area(&side);
        box3 bounds = triangle_bounds(surface, i);
        vec3 centre = vec3_add(bounds.low, bounds.high);
        if (dvec3_dot(area, area) > 0)
            items[count++] = (tree_item){{centre.x, centre.y, centre.z}, i};
    }
    return count;
}

/* A point's place across the mesh's thinnest axis. */
static vec3 flatten(vec3 point, vec3 size) {
    return size.y <= size.x && size.y <= size.z ? (vec3){point.x, point.z, 0}
           : size.x <= size.z                   ? (vec3){point.y, point.z, 0}
                                                : (vec3){point.x, point.y, 0};
}

/* Each triangle marks the four corners of its rectangle of columns, and running sums of the marks
 * are the counts. */
static void measure_density(heap *heap, const triangle_list *surface, box3 bounds, terrain *made) {
    vec3 size = vec3_sub(bounds.high, bounds.low), plan = flatten(size, size);
    uint32_t side = 1 + (uint32_t)sqrt(surface->triangle_count / (double)TRIANGLES_PER_COLUMN);
    made->column_width = maximum(maximum(plan.x, plan.y) / (float)side, SMALLEST_SHAPE_SIZE);
    size_t stride = side + 1;
    int32_t *marks = heap_allocate_zeroed(heap, stride * stride * sizeof *marks);
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        box3 box = triangle_bounds(surface, i);
        size_t x[2], y[2];
        for (int end = 0; end < 2; end++) {
            vec3 at = flatten(vec3_sub(end ? box.high : box.low, bounds.low), size);
            x[end] = (size_t)clamp(at.x / made->column_width, 0, (float)(side - 1)) + end;
            y[end] = (size_t)clamp(at.y / made->column_width, 0, (float)(side - 1)) + end;
        }
        for (int corner = 0; corner < 4; corner++)
            marks[y[corner / 2] * stride + x[corner % 2]] += corner / 2 == corner % 2 ? 1 : -1;
    }
    for (size_t row = 0; row < side; row++) {
        int32_t *here = marks + row * stride, count = 0;
        for (size_t column = 0; column < side; column++) {
            here[stride + column] += here[column];
            count += here[column];
            if ((uint32_t)count > made->column_triangles)
                made->column_triangles = (uint32_t)count;
        }
    }
    heap_release(heap, marks);
}

static bool mesh_build(heap *heap, const shape_definition *given, shape *shape,
                       cairn_error *error) {
    if (!check_count("vertices", given->vertex_count, 3, MOST_MESH_VERTICES, error) ||
        !check_count("triangles", given->triangle_count, 1, MOST_MESH_TRIANGLES, error) ||
        !check_vertices("vertices", given, error) || !check_triangles(given, error))
        return false;
    keep_triangles(heap, given, shape);
    tree_builder builder = {.heap = heap, .surface = definition_triangles(&shape->definition)};
    builder.items = heap_allocate(heap, given->triangle_count * sizeof(tree_item));
    uint32_t count = list_triangles_with_area(&builder.surface, builder.items);
    if (count) {
        terrain *made = terrain_create(heap, shape, build_node(&builder, 0, count, 0));
        made->nodes = copy_array(heap, builder.nodes.items, builder.nodes.count, sizeof(mesh_node));
        made->leaf_triangles = heap_allocate(heap, count * sizeof(uint32_t));
        for (uint32_t i = 0; i < count; i++)
            made->leaf_triangles[i] = builder.items[i].triangle;
        made->triangle_count = count;
        made->bends = bends_of_mesh(heap, &builder.surface);
        measure_density(heap, &builder.surface, shape->bounds, made);
    }
    ARRAY_RELEASE(heap, builder.nodes);
    heap_release(heap, builder.items);
    return count || error_set(error, "triangles: none of them has an area");
}

/* The query in floats, started where it enters the mesh's bounds so that a far origin costs no
 * precision. */
typedef struct sweep {
    vec3x4 low, high, per_travel;
    vec3x4 centre, travel;
    float radius_square;
    double start;
} sweep;

/* Finite, so that a box at rest never multiplies zero by infinity. */
static float reciprocal(double speed) {
    return fabs(speed) > 1e-30 ? (float)(1 / speed) : 1e30f;
}

/* The square of the gap along one axis between each child and the part of the centre's path that
 * passes it. */
static float4 gap_square(float4 low, float4 high, float4 first, float4 last) {
    float4 gap = float4_max(
        float4_max(low - float4_max(first, last), float4_min(first, last) - high), float4_all(0));
    return gap * gap;
}

/* When the box reaches each child, and which it reaches in time. */
static uint32_t children_reached(const mesh_node *node, const sweep *path, float reach,
                                 float4 *enter) {
    vec3x4 near = vec3x4_sub(node->low, path->high), far = vec3x4_sub(node->high, path->low);
    float4 x0 = near.x * path->per_travel.x, x1 = far.x * path->per_travel.x;
    float4 y0 = near.y * path->per_travel.y, y1 = far.y * path->per_travel.y;
    float4 z0 = near.z * path->per_travel.z, z1 = far.z * path->per_travel.z;
    *enter = float4_max(float4_max(float4_min(x0, x1), float4_min(y0, y1)),
                        float4_max(float4_min(z0, z1), float4_all(0)));
    float4 leave = float4_min(float4_min(float4_max(x0, x1), float4_max(y0, y1)),
                              float4_min(float4_max(z0, z1), float4_all(reach)));
    vec3x4 first = vec3x4_add_scaled(path->centre, path->travel, *enter);
    vec3x4 last = vec3x4_add_scaled(path->centre, path->travel, leave);
    float4 square = gap_square(node->low.x, node->high.x, first.x, last.x) +
                    gap_square(node->low.y, node->high.y, first.y, last.y) +
                    gap_square(node->low.z, node->high.z, first.z, last.z);
    return mask4_bits((*enter <= leave) & (node->low.x <= node->high.x) &
                      ~(square > path->radius_square));
}

typedef struct pending_child {
    uint32_t first, count;
    float enter;
} pending_child;

static triangle mesh_triangle(const shape *mesh, uint32_t index, dvec3 origin) {
    triangle_list surface = definition_triangles(&mesh->definition);
    return triangle_from(&surface, index, origin);
}

/* Triangles wait here, so that their corners are on their way from memory and blocks are full. */
typedef struct triangle_queue {
    uint32_t count, indices[QUEUED_TRIANGLES];
} triangle_queue;

static void visit_block(const shape *mesh, terrain_query *query, const uint32_t *indices,
                        uint32_t count) {
    const shape_definition *surface = &mesh->definition;
    vec3 origin = dvec3_narrow(query->origin);
    vec3 rest = dvec3_narrow(dvec3_sub(query->origin, vec3_widen(origin)));
    triangle_block block;
    float4 corners[3][4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        size_t index = block.indices[lane] = indices[lane < count ? lane : 0];
        for (size_t i = 0; i < 3; i++)
            corners[i][lane] = float4_from(surface->vertices[surface->triangles[3 * index + i]]);
    }
    for (int i = 0; i < 3; i++) {
        float4_transpose(corners[i], corners[i]);
        vec3x4 points = {corners[i][0], corners[i][1], corners[i][2]};
        block.corners[i] = vec3x4_sub(vec3x4_sub(points, vec3x4_all(origin)), vec3x4_all(rest));
    }
    block.bends = terrain_bends(mesh->terrain, block.indices);
    block.count = count;
    query->visit_block(query, &block);
}

static void visit_queue(const shape *mesh, terrain_query *query, triangle_queue *queue) {
    const shape_definition *surface = &mesh->definition;
    FOR_EACH_OF (index, queue->indices, queue->count) {
        FOR_EACH_OF (corner, surface->triangles + 3 * (size_t)*index, 3) {
            __builtin_prefetch(&surface->vertices[*corner]);
        }
    }
    for (uint32_t first = 0; first < queue->count; first += 4)
        visit_block(mesh, query, queue->indices + first,
                    queue->count - first < 4 ? queue->count - first : 4);
    queue->count = 0;
}

static void queue_leaf(const shape *mesh, terrain_query *query, triangle_queue *queue,
                       pending_child leaf) {
    if (queue->count + leaf.count > QUEUED_TRIANGLES)
        visit_queue(mesh, query, queue);
    FOR_EACH_OF (index, mesh->terrain->leaf_triangles + leaf.first, leaf.count) {
        __builtin_prefetch(mesh->definition.triangles + 3 * (size_t)*index);
        __builtin_prefetch(mesh->terrain->bends + *index);
        queue->indices[queue->count++] = *index;
    }
}

static void visit_leaf(const shape *mesh, terrain_query *query, pending_child leaf) {
    for (uint32_t i = 0; i < leaf.count && query->reach >= 0; i++) {
        uint32_t index = mesh->terrain->leaf_triangles[leaf.first + i];
        triangle found = mesh_triangle(mesh, index, query->origin);
        query->visit(query, &found, index);
    }
}

static void mesh_search(const shape *mesh, terrain_query *query) {
    float slack = SEARCH_SLACK * (mesh->outer_radius + vec3_length(query->half));
    sweep path;
    double leave;
    if (!terrain_query_span(mesh, query, slack, &path.start, &leave))
        return;
    vec3 centre = dvec3_narrow(dvec3_add_scaled(query->origin, query->travel, path.start));
    vec3 half = vec3_add(query->half, vec3_all(2 * slack));
    path.low = vec3x4_all(vec3_sub(centre, half));
    path.high = vec3x4_all(vec3_add(centre, half));
    float radius = query->visit_block ? query->radius + 4 * slack : INFINITY;
    path.centre = vec3x4_all(centre);
    path.travel = vec3x4_all(dvec3_narrow(query->travel));
    path.radius_square = radius * radius;
    path.per_travel = vec3x4_all((vec3){reciprocal(query->travel.x), reciprocal(query->travel.y),
                                        reciprocal(query->travel.z)});

    pending_child stack[3 * MOST_DEPTH + 4];
    stack[0] = (pending_child){0};
    triangle_queue queue;
    queue.count = 0;
    for (uint32_t height = 1; height > 0;) {
        pending_child next = stack[--height];
        float reach = (float)(query->reach - path.start);
        if (next.enter > reach)
            continue;
        if (next.count) {
            if (query->visit_block)
                queue_leaf(mesh, query, &queue, next);
            else
                visit_leaf(mesh, query, next);
            continue;
        }
        const mesh_node *node = &mesh->terrain->nodes[next.first];
        float4 enter;
        uint32_t bottom = height;
        for (uint32_t bits = children_reached(node, &path, reach, &enter); bits; bits &= bits - 1) {
            int child = __builtin_ctz(bits);
            uint32_t place = height++; /* the nearest goes on top */
            for (; place > bottom && stack[place - 1].enter < enter[child]; place--)
                stack[place] = stack[place - 1];
            stack[place] = (pending_child){node->first[child], node->count[child], enter[child]};
            __builtin_prefetch(
                node->count[child]
                    ? (const void *)&mesh->terrain->leaf_triangles[node->first[child]]
                    : &mesh->terrain->nodes[node->first[child]]);
        }
    }
    visit_queue(mesh, query, &queue);
}

typedef struct census {
    terrain_query query;
    uint64_t count, most;
} census;

static void count_triangle(terrain_query *query, const triangle *triangle, uint32_t index) {
    (void)triangle, (void)index;
    census *taken = (census *)query;
    if (++taken->count > taken->most)
        query->reach = -1;
}

static uint64_t mesh_count(const shape *mesh, const terrain_query *query, uint64_t most) {
    census taken = {*query, 0, most};
    taken.query.visit = count_triangle;
    mesh_search(mesh, &taken.query);
    return taken.count;
}

const shape_traits mesh_traits = {.class = SHAPE_TERRAIN,
                                  .build = mesh_build,
                                  .search = mesh_search,
                                  .triangle_at = mesh_triangle,
                                  .count = mesh_count};
