/* What the tools that build machines share. [the simulation's thread] */
#ifndef EDITOR_TOOLS_FITTING_H
#define EDITOR_TOOLS_FITTING_H

#include "document/draft.h"

/* In m/s². Springs and motors are sized for it, so that they suit a machine even in a world with no
 * gravity. */
#define EARTH_GRAVITY 9.81

/* How far to lift the machine that `host` belongs to, so that a new part on it clears the ground.
 * The new part is given by its centre and its depth below that. */
double fitting_clearance(const draft *plan, cairn_id host, dvec3 centre, double depth);
/* Lifts that machine. */
void fitting_lift(draft *plan, cairn_id host, double rise);

/* Appends the bindings of two keys that set a property to plus and minus `value`. `opposite` may be
 * NULL. */
void fitting_bind(arena *memory, cairn_value *bindings, item target, const char *property,
                  const char *key, const char *opposite, double value);
/* Adds bindings to those of a part's entity, making one if need be. */
void fitting_add_bindings(draft *plan, cairn_id part, cairn_value bindings);

/* Adds to a suspension the stiffness, damping and limits that carry `load` kg with a soft ride. */
void fitting_spring(arena *memory, cairn_value *suspension, double load, double wheel_radius);

/* A joint, not yet placed, that holds two parts together until it is overloaded. It is for parts of
 * `mass` kg, on a face `width` m across, and bears `weights` times their weight. */
cairn_value fitting_mortar(arena *memory, double mass, double width, double weights);

/* Whether its part b turns on it, as a wheel does. */
bool fitting_is_bearing(const cairn_constraint_state *joint);

/* How a surface looks and sounds, by the keys of a material. `pattern` may be NULL. */
typedef struct finish {
    dvec3 color;
    double roughness, metalness;
    const char *sound, *pattern;
} finish;

cairn_value fitting_material(arena *memory, finish wanted);
/* An entity with only a mesh and its scale. */
cairn_value fitting_model(arena *memory, const char *mesh, dvec3 scale);

/* One of the two ways along an axle: the same for the wheels on both sides of a machine, and such
 * that a positive speed rolls it toward +x or -z. */
dvec3 fitting_axle(dvec3 direction);

/* To three significant figures, as a person would have typed it. */
cairn_value rounded_value(double value);

#endif
