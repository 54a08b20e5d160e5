#include "panels/outline.h"

#include "runner/context.h"

#include <formats/list.h>

/* The tree of entities. Node n is the source's entity n - 1, and node zero is the root. */
typedef struct node {
    uint32_t parent, first_child, next_sibling;
    bool speaks_for_part;
} node;

static uint32_t node_of(const outline_source *source, cairn_id id) {
    const cairn_entity_info *found =
        find_id(source->entities, source->entity_count, sizeof *found, id);
    return found ? (uint32_t)(found - source->entities) + 1 : 0;
}

/* `part_nodes` takes each part's first entity. A solid's pieces are not linked, and so not listed.
 */
static void link_nodes(const outline_source *source, node *nodes, uint32_t *part_nodes) {
    const catalog_entry *parts = source->objects->entries[ITEM_PART];
    for (uint32_t i = (uint32_t)source->entity_count; i > 0; i--) {
        nodes[i].parent = node_of(source, source->entities[i - 1].parent);
        if (nodes[i].parent && source->entities[i - 1].components & CAIRN_COMPONENT_PIECE)
            continue;
        nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
        nodes[nodes[i].parent].first_child = i;
    }
    for (uint32_t i = 1; i <= source->entity_count; i++) {
        const catalog_entry *part = find_id(parts, source->objects->counts[ITEM_PART], sizeof *part,
                                            source->entities[i - 1].part);
        nodes[i].speaks_for_part = part && !part_nodes[part - parts];
        if (nodes[i].speaks_for_part)
            part_nodes[part - parts] = i;
    }
}

/* True if what is under the row is to be listed. */
static bool add_row(const outline_source *source, outline_row row, byte_buffer *rows) {
    if (!source->passes) {
        LIST_ADD(rows, row);
        return row.has_children && outline_is_open(source->toggled, &row);
    }
    row.depth = row.shown.id != 0;
    row.has_children = false;
    if (!row.shown.id || source->passes(source->context, &row))
        LIST_ADD(rows, row);
    return true;
}

/* Without recursion: a chain of entities may be as long as the world is large. */
static void add_branch(const outline_source *source, const node *nodes, uint32_t top,
                       byte_buffer *rows) {
    for (uint32_t at = top, depth = 1;;) {
        const cairn_entity_info *entity = &source->entities[at - 1];
        item shown = nodes[at].speaks_for_part ? (item){ITEM_PART, entity->part}
                                               : (item){ITEM_ENTITY, entity->id};
        outline_row row = {shown, entity->id, depth, nodes[at].first_child != 0};
        if (add_row(source, row, rows) && nodes[at].first_child) {
            at = nodes[at].first_child;
            depth++;
            continue;
        }
        for (; at != top && !nodes[at].next_sibling; at = nodes[at].parent)
            depth--;
        if (at == top)
            return;
        at = nodes[at].next_sibling;
    }
}

static void add_object(const outline_source *source, item_kind kind, size_t index,
                       byte_buffer *rows) {
    add_row(source, (outline_row){{kind, source->objects->entries[kind][index].id}, .depth = 1},
            rows);
}

/* Parts go by their own ids, so that one keeps its place when it is given an entity. */
static void add_entities_and_parts(const outline_source *source, const node *nodes,
                                   const uint32_t *part_nodes, byte_buffer *rows) {
    for (uint32_t top = nodes[0].first_child; top; top = nodes[top].next_sibling)
        if (!nodes[top].speaks_for_part)
            add_branch(source, nodes, top, rows);
    for (size_t i = 0; i < source->objects->counts[ITEM_PART]; i++) {
        if (!part_nodes[i])
            add_object(source, ITEM_PART, i, rows);
        else if (!nodes[part_nodes[i]].parent)
            add_branch(source, nodes, part_nodes[i], rows);
    }
}

static bool add_heading(const outline_source *source, item_kind kind, byte_buffer *rows) {
    return add_row(source, (outline_row){.shown.kind = kind, .has_children = true}, rows);
}

/* The spring by which the mouse drags a part is the editor's own, and is left out. */
static void add_kind(const outline_source *source, item_kind kind, byte_buffer *rows) {
    bool has_heading = false;
    for (size_t i = 0; i < source->objects->counts[kind]; i++) {
        const catalog_entry *entry = &source->objects->entries[kind][i];
        if (is_grab_name(entry->name) ||
            (source->unlisted && selection_has(source->unlisted, (item){kind, entry->id})))
            continue;
        if (!has_heading && !add_heading(source, kind, rows))
            return;
        has_heading = true;
        add_object(source, kind, i, rows);
    }
}

void outline_build(const outline_source *source, byte_buffer *rows) {
    node *nodes = calloc(source->entity_count + 1, sizeof *nodes);
    uint32_t *part_nodes = calloc(source->objects->counts[ITEM_PART] + 1, sizeof *part_nodes);
    buffer_clear(rows);
    rows->failed = !nodes || !part_nodes;
    if (nodes && part_nodes && add_heading(source, ITEM_PART, rows)) {
        link_nodes(source, nodes, part_nodes);
        add_entities_and_parts(source, nodes, part_nodes, rows);
    }
    add_kind(source, ITEM_CONSTRAINT, rows);
    add_kind(source, ITEM_FORCE, rows);
    free(part_nodes);
    free(nodes);
}
