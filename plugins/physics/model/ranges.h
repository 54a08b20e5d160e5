/* The ranges that properties share. Each is far beyond real use, and small enough that the products
 * of a step stay finite in a float. */
#ifndef PHYSICS_MODEL_RANGES_H
#define PHYSICS_MODEL_RANGES_H

#include "model/model.h"

#define LIGHTEST_MASS 1e-12f   /* kg */
#define HEAVIEST_MASS 1e18f    /* kg */
#define LEAST_INERTIA 1e-24f   /* kg·m² */
#define GREATEST_INERTIA 1e30f /* kg·m² */
#define STRONGEST_FORCE 1e18f  /* N or N·m; and likewise of impulses, stiffnesses and the like */
#define LONGEST_OFFSET 1e9f    /* m: of a point from its part */
#define LARGEST_RATE 1e9f      /* 1/s, and of an acceleration in m/s² */
#define LATEST_TIME 1e18       /* s */
#define GREATEST_FRICTION 1000.0f /* and of a rolling resistance, in m */
#define STANDARD_DENSITY 1000.0f  /* kg/m³: water's */

#define EITHER_WAY(most) .low = -(most), .high = (most)

#endif
