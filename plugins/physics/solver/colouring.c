/* Sorts a group's links into colours, within which no two share a movable body, so that any of them
 * can be solved at once, in lanes or on threads. */
#include "solver/solve.h"

#include <string.h>

/* Links with something immovable take the last colours: they are solved last, so nothing is left
 * pushed into the ground, and their batches skip half of the work. */
static uint16_t pick_colour(uint64_t *masks, const solver_link *link) {
    uint64_t free = ~(masks[link->a] | masks[link->b]);
    if (!free)
        return COLOURS;
    int colour = link->a && link->b ? __builtin_ctzll(free) : COLOURS - 1 - __builtin_clzll(free);
    masks[link->a] |= (uint64_t)1 << colour;
    masks[link->b] |= (uint64_t)1 << colour;
    masks[0] = 0;
    return (uint16_t)colour;
}

/* Within a colour, order is free, so like links are put together. The overflow is solved in order,
 * which a contact's kind, being only a hint, must not change. */
static uint32_t bucket_of(const solver_link *link, uint32_t kinds) {
    return link->colour * kinds + (link->colour < COLOURS ? link->kind : 0);
}

static void cut_spans(const kernels *kernels, link_type type, const solver_link *links,
                      link_span *spans, colouring *colouring) {
    uint32_t count = colouring->link_count;
    for (uint32_t first = 0, end; first < count; first = end) {
        const solver_link *link = &links[first];
        const struct kernels *width = link->colour == COLOURS ? &scalar_kernels : kernels;
        const link_kernels *own = width->links[type];
        end = first + width->lanes < count ? first + width->lanes : count;
        while (links[end - 1].colour != link->colour ||
               (!own->mixes_kinds && links[end - 1].kind != link->kind))
            end--;
        spans[colouring->span_count++] = (link_span){first, end - first, colouring->lines};
        colouring->lines += (uint32_t)lines_for(own->batch_size(links[end - 1].kind));
        if (link->colour < COLOURS && (end == count || links[end].colour != link->colour))
            colouring->starts[++colouring->colour_count] = colouring->span_count;
    }
}

static void colour(worker *worker, group *group, link_type type) {
    colouring *colouring = &group->colourings[type];
    uint32_t body_count = group->bodies.count;
    uint32_t count = colouring->link_count, kinds = group->kernels->links[type]->kind_count;
    if (!count)
        return;
    solver_link *links = colouring->links, *sorted = colouring->sorted;
    ARRAY_RESERVE(&worker->heap, worker->colour_masks, (size_t)body_count + 1);
    memset(worker->colour_masks.items, 0, ((size_t)body_count + 1) * sizeof(uint64_t));

    _Static_assert((int)CONTACT_KIND_COUNT <= (int)JOINT_KIND_COUNT, "joints have the most");
    uint32_t starts[COLOURS * JOINT_KIND_COUNT + 2], buckets = COLOURS * kinds + 1;
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (solver_link *link = links; link < links + count; link++) {
        link->colour = pick_colour(worker->colour_masks.items, link);
        starts[bucket_of(link, kinds) + 1]++;
    }
    for (uint32_t i = 1; i < buckets; i++)
        starts[i] += starts[i - 1];
    for (const solver_link *link = links; link < links + count; link++)
        sorted[starts[bucket_of(link, kinds)]++] = *link;
    cut_spans(group->kernels, type, sorted, colouring->spans, colouring);
}

void group_colour(worker *worker, group *group) {
    for (link_type type = 0; !group->coloured && type < LINK_TYPES; type++)
        colour(worker, group, type);
    group->coloured = true;
}
