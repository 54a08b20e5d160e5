/* The edit that lays a chain, a rope or a track. */
#ifndef EDITOR_TOOLS_LINKS_H
#define EDITOR_TOOLS_LINKS_H

#include "document/draft.h"
#include "tools/route.h"

typedef enum link_kind { LINK_CHAIN, LINK_ROPE, LINK_TRACK } link_kind;

/* One run of links. */
typedef struct strand {
    route way;
    /* What each stop is on, or zero. An open strand's ends are tied to theirs. */
    cairn_id parts[ROUTE_MOST_STOPS];
    cairn_id carrier; /* of a loop: the part that its wheels are on, or zero for the world */
} strand;

typedef struct links_order {
    link_kind kind;
    double pitch, thickness, width; /* m; only a track has a width */
    strand strands[2];
    size_t strand_count;
} links_order;

void document_lay_links(document *self, const links_order *order);

#endif
