/* The line that a chain, a rope or a track is laid along, and the pins that divide it into links.
 * It is geometry alone. [any thread] */
#ifndef EDITOR_TOOLS_ROUTE_H
#define EDITOR_TOOLS_ROUTE_H

#include "document/space.h"

enum { ROUTE_MOST_STOPS = 32, ROUTE_MOST_LINKS = 2000 };

/* A point to pass through, or a wheel to go round. */
typedef struct route_stop {
    dvec3 point;   /* a wheel's centre */
    dvec3 axis;    /* of a wheel */
    double radius; /* at which the line goes round a wheel; zero for a point */
    bool hangs;    /* the line may sag beside it */
} route_stop;

typedef struct route {
    route_stop stops[ROUTE_MOST_STOPS];
    size_t count;
    /* A loop is taut round the outside of its stops, which are wheels in one plane, whatever their
     * order. It runs counter-clockwise about the first one's axis. */
    bool is_loop;
    double sag; /* between two points that hang, as a share of their distance along the ground */
} route;

/* The pins, as dvec3, of links that are equally long and about `pitch` m. In a loop the last pin is
 * the first again, and the links are even in number. It is empty if there would be more than
 * ROUTE_MOST_LINKS, or the route has no length. */
byte_buffer route_pins(arena *memory, const route *way, double pitch);

/* Whether a point lies within the pins of a loop, as seen along its axis. */
bool route_encloses(const byte_buffer *pins, dvec3 axis, dvec3 point);

#endif
