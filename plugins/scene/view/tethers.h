/* Ropes, pulleys, bungees, rods and springs: the joints that span a distance. */
#ifndef SCENE_TETHERS_H
#define SCENE_TETHERS_H

#include "joint_pieces.h"

void draw_rope(const drawn_joint *joint);
void draw_bungee(const drawn_joint *joint);
void draw_pulley(const drawn_joint *joint);
void draw_rod(const drawn_joint *joint);
void draw_spring(const drawn_joint *joint);

/* As one straight piece, with no texture. */
void sketch_rope(const drawn_joint *joint);
void sketch_bungee(const drawn_joint *joint);

#endif
