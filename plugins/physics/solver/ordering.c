/* Chooses the order of elimination by minimum degree (Tinney and Walker, 1967), and lists the work
 * that it will take. It plays the elimination out on the graph, so it costs a small share of one
 * factorisation, and can stop as soon as that is known to be too dear. */
#include "solver/sparse.h"

#include <assert.h>
#include <string.h>

typedef struct ordering {
    sparse *matrix;
    heap *heap;
    uint32_t block_count;
    uint32_t lowest; /* no body has a lower degree */
} ordering;

static uint32_t push(ordering *ordering, uint32_t chain, neighbour item) {
    *ARRAY_ADD(ordering->heap, ordering->matrix->chains) = (chain_constraint){item, chain};
    return ordering->matrix->chains.count - 1;
}

/* A body is queued again whenever its degree changes, and its older entries are passed over. */
static void enqueue(ordering *ordering, uint32_t body) {
    uint32_t degree = ordering->matrix->nodes.items[body].degree;
    uint32_t *queue = &ordering->matrix->queues.items[degree];
    *queue = push(ordering, *queue, (neighbour){body, NONE});
    ordering->lowest = degree < ordering->lowest ? degree : ordering->lowest;
}

static uint32_t dequeue(ordering *ordering) {
    sparse *matrix = ordering->matrix;
    for (;;) {
        while (matrix->queues.items[ordering->lowest] == NONE)
            ordering->lowest++;
        chain_constraint head = matrix->chains.items[matrix->queues.items[ordering->lowest]];
        uint32_t body = head.neighbour.body;
        matrix->queues.items[ordering->lowest] = head.next;
        if (matrix->turns.items[body] == NONE &&
            matrix->nodes.items[body].degree == ordering->lowest)
            return body;
    }
}

static void attach(ordering *ordering, uint32_t body, neighbour other) {
    ordering_node *node = &ordering->matrix->nodes.items[body];
    node->first = push(ordering, node->first, other);
    node->degree++;
}

/* The block that two bodies share, which is made if they have none. */
static uint32_t join(ordering *ordering, uint32_t a, uint32_t b) {
    const sparse *matrix = ordering->matrix;
    assert(a != b && a <= matrix->body_count && b <= matrix->body_count);
    assert(ordering->block_count - (matrix->body_count + 1) < matrix->table.count);
    edge key = a < b ? (edge){a, b} : (edge){b, a};
    uint64_t hash = ((uint64_t)key.a << 32 | key.b) * 0x9e3779b97f4a7c15;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        block_entry *entry = &matrix->table.items[at & (matrix->table.count - 1)];
        if (!entry->block) {
            *entry = (block_entry){key, ordering->block_count++};
            attach(ordering, a, (neighbour){b, entry->block});
            attach(ordering, b, (neighbour){a, entry->block});
        }
        if (entry->key.a == key.a && entry->key.b == key.b)
            return entry->block;
    }
}

/* Its neighbours all come to touch each other. */
static void eliminate(ordering *ordering, uint32_t body) {
    sparse *matrix = ordering->matrix;
    uint32_t first = matrix->columns.count;
    matrix->turns.items[body] = matrix->order.count;
    *ARRAY_ADD(ordering->heap, matrix->order) = body;
    for (uint32_t at = matrix->nodes.items[body].first; at != NONE;
         at = matrix->chains.items[at].next) {
        neighbour other = matrix->chains.items[at].neighbour;
        if (matrix->turns.items[other.body] == NONE)
            *ARRAY_ADD(ordering->heap, matrix->columns) = other;
    }
    *ARRAY_ADD(ordering->heap, matrix->column_ends) = matrix->columns.count;
    assert(matrix->columns.count - first == matrix->nodes.items[body].degree);

    const neighbour *column = matrix->columns.items;
    for (uint32_t i = first; i < matrix->columns.count; i++) {
        matrix->nodes.items[column[i].body].degree--;
        for (uint32_t j = first; j < i; j++) {
            uint32_t shared = join(ordering, column[i].body, column[j].body);
            *ARRAY_ADD(ordering->heap, matrix->updates) = shared;
        }
    }
    for (uint32_t i = first; i < matrix->columns.count; i++)
        enqueue(ordering, column[i].body);
}

static void clear(sparse *matrix, heap *heap) {
    size_t count = (size_t)matrix->body_count + 1, table_size = 16;
    /* Each block is in one column, and so takes one unit of the budget. */
    size_t most_blocks = matrix->edges.count + matrix->budget;
    most_blocks = most_blocks < count * count / 2 ? most_blocks : count * count / 2;
    while (table_size < most_blocks + most_blocks / 4)
        table_size *= 2;
    ARRAY_RESIZE(heap, matrix->table, table_size);
    ARRAY_RESIZE(heap, matrix->nodes, count);
    ARRAY_RESIZE(heap, matrix->turns, count);
    ARRAY_RESIZE(heap, matrix->queues, count);
    memset(matrix->table.items, 0, table_size * sizeof(block_entry));
    for (size_t i = 0; i < count; i++) {
        matrix->nodes.items[i] = (ordering_node){NONE, 0};
        matrix->turns.items[i] = matrix->queues.items[i] = NONE;
    }
    matrix->order.count = matrix->edge_blocks.count = matrix->column_ends.count = 0;
    matrix->columns.count = matrix->updates.count = matrix->chains.count = 0;
}

static bool find_order(sparse *matrix, heap *heap) {
    ordering ordering = {matrix, heap, matrix->body_count + 1, 0};
    clear(matrix, heap);
    FOR_EACH (each, matrix->edges) {
        uint32_t shared = join(&ordering, each->a, each->b);
        *ARRAY_ADD(heap, matrix->edge_blocks) = shared;
    }
    for (uint32_t body = matrix->body_count; body; body--)
        enqueue(&ordering, body);
    while (matrix->order.count < matrix->body_count) {
        uint32_t body = dequeue(&ordering);
        uint64_t degree = matrix->nodes.items[body].degree;
        if (matrix->columns.count + matrix->updates.count + degree * (degree + 1) / 2 >
            matrix->budget)
            return false;
        eliminate(&ordering, body);
    }
    assert(ordering.block_count == matrix->body_count + 1 + matrix->columns.count);
    ARRAY_RESIZE(heap, matrix->blocks, ordering.block_count);
    return true;
}

bool sparse_order(sparse *matrix, heap *heap, uint32_t body_count, const edge_list *edges,
                  uint32_t budget) {
    size_t bytes = edges->count * sizeof(edge);
    if (matrix->body_count == body_count && matrix->budget == budget &&
        matrix->edges.count == edges->count &&
        (!bytes || !memcmp(matrix->edges.items, edges->items, bytes)))
        return matrix->is_ordered;
    matrix->body_count = body_count;
    matrix->budget = budget;
    ARRAY_RESIZE(heap, matrix->edges, edges->count);
    if (bytes)
        memcpy(matrix->edges.items, edges->items, bytes);
    return matrix->is_ordered = find_order(matrix, heap);
}
