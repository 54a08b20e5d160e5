/* Mass properties. glTF gives them to a whole body, and Cairn to each of its parts. */
#ifndef IMPORTER_GLTF_MASS_H
#define IMPORTER_GLTF_MASS_H

#include <cairn/physics.h>
#include <formats/dvector.h>
#include <formats/value.h>

#define STANDARD_DENSITY 1000.0 /* kg/m³, of a part that has no mass */

typedef struct mass_data {
    double mass;
    dvec3 centre;
    dsymmetric3 inertia; /* about the centre */
} mass_data;

/* At a density of 1. Zero for a shape that has no volume. */
mass_data mass_of_shape(const cairn_shape_view *shape);
/* In the part's frame. `part` is its record in world text, and `shape` is from mass_of_shape. */
mass_data mass_of_part(const cairn_value *part, mass_data shape);

/* As seen from the frame in which its own has that pose. */
mass_data mass_placed(mass_data local, dtransform place);
mass_data mass_sum(mass_data a, mass_data b);

/* The moment of inertia about the line through `point` along the unit vector `axis`. */
double mass_moment_about(mass_data body, dvec3 point, dvec3 axis);

#endif
