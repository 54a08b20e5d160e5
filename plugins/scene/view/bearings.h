/* The joints that guide a part: axles, balls, rams and struts, each sized to the parts it joins. */
#ifndef SCENE_BEARINGS_H
#define SCENE_BEARINGS_H

#include "joint_pieces.h"

void draw_axle(const drawn_joint *joint);
void draw_ball(const drawn_joint *joint);
void draw_ram(const drawn_joint *joint);
void draw_strut(const drawn_joint *joint);

#endif
