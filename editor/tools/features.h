/* The places on a part that things snap to. All are in the world's frame. */
#ifndef EDITOR_TOOLS_FEATURES_H
#define EDITOR_TOOLS_FEATURES_H

#include "viewport/picking.h"

/* As snapshot_whole_solid. A part in pieces is taken for the box that holds them. */
bool features_solid(document *shown, cairn_id part, solid *found);

dvec3 features_centre(const solid *subject);
/* The middle of the face that `hit` is on, with its normal. A round shape has the six faces of its
 * box. False for a plane or a heightfield. */
bool features_face_centre(const solid *subject, surface hit, surface *centre);
/* Each appends dvec3s. A cylinder's corners are the quarters of its rims, and a sphere's or a
 * capsule's are its poles. Only a box has edges. */
void features_add_corners(const solid *subject, byte_buffer *points);
void features_add_edge_middles(const solid *subject, byte_buffer *points);
/* The greatest dot product of any of its points with a unit vector. */
double features_reach(const solid *subject, dvec3 direction);

#endif
