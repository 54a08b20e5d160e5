#include "panels/outline.h"

#include "runner/list.h"

/* Entities by their place in the source, from one. Node zero is the root. */
typedef struct node {
    uint32_t parent, first_child, next_sibling;
    bool speaks_for_part;
} node;

static uint32_t node_of(const outline_source *source, cairn_id id) {
    const cairn_entity_info *found =
        find_id(source->entities, source->entity_count, sizeof *found, id);
    return found ? (uint32_t)(found - source->entities) + 1 : 0;
}

static void link_nodes(const outline_source *source, node *nodes, bool *part_has_entity) {
    const catalog_entry *parts = source->objects->entries[ITEM_PART];
    for (uint32_t i = (uint32_t)source->entity_count; i > 0; i--) {
        nodes[i].parent = node_of(source, source->entities[i - 1].parent);
        nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
        nodes[nodes[i].parent].first_child = i;
    }
    for (size_t i = 0; i < source->entity_count; i++) {
        const catalog_entry *part = find_id(parts, source->objects->counts[ITEM_PART], sizeof *part,
                                            source->entities[i].part);
        nodes[i + 1].speaks_for_part = part && !part_has_entity[part - parts];
        if (part)
            part_has_entity[part - parts] = true;
    }
}

/* True if what is under the row is to be listed. */
static bool add_row(const outline_source *source, outline_row row, byte_buffer *rows) {
    if (!source->passes) {
        LIST_ADD(rows, row);
        return row.has_children && !selection_has(source->folded, outline_fold_key(&row));
    }
    row.depth = row.shown.id != 0;
    row.has_children = false;
    if (!row.shown.id || source->passes(source->context, &row))
        LIST_ADD(rows, row);
    return true;
}

/* Without recursion: a chain of entities may be as long as the world is large. */
static void add_entities(const outline_source *source, const node *nodes, byte_buffer *rows) {
    uint32_t depth = 1;
    for (uint32_t at = nodes[0].first_child; at;) {
        const cairn_entity_info *entity = &source->entities[at - 1];
        item shown = nodes[at].speaks_for_part ? (item){ITEM_PART, entity->part}
                                               : (item){ITEM_ENTITY, entity->id};
        outline_row row = {shown, entity->id, depth, nodes[at].first_child != 0};
        if (add_row(source, row, rows) && nodes[at].first_child) {
            at = nodes[at].first_child;
            depth++;
            continue;
        }
        for (; at && !nodes[at].next_sibling; at = nodes[at].parent)
            depth--;
        at = nodes[at].next_sibling;
    }
}

static void add_objects(const outline_source *source, item_kind kind, const bool *left_out,
                        byte_buffer *rows) {
    for (size_t i = 0; i < source->objects->counts[kind]; i++)
        if (!left_out || !left_out[i])
            add_row(source, (outline_row){{kind, source->objects->entries[kind][i].id}, .depth = 1},
                    rows);
}

static bool add_heading(const outline_source *source, item_kind kind, byte_buffer *rows) {
    return add_row(source, (outline_row){.shown.kind = kind, .has_children = true}, rows);
}

void outline_build(const outline_source *source, byte_buffer *rows) {
    node *nodes = calloc(source->entity_count + 1, sizeof *nodes);
    bool *part_has_entity = calloc(source->objects->counts[ITEM_PART] + 1, sizeof *part_has_entity);
    buffer_clear(rows);
    rows->failed = !nodes || !part_has_entity;
    if (!rows->failed && add_heading(source, ITEM_PART, rows)) {
        link_nodes(source, nodes, part_has_entity);
        add_entities(source, nodes, rows);
        add_objects(source, ITEM_PART, part_has_entity, rows);
    }
    for (item_kind kind = ITEM_CONSTRAINT; kind <= ITEM_FORCE; kind++)
        if (source->objects->counts[kind] && add_heading(source, kind, rows))
            add_objects(source, kind, NULL, rows);
    free(part_has_entity);
    free(nodes);
}
