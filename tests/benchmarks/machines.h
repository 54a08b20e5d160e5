/* Scenes of machines, and of parts on fine meshes. Each is a scene's `build`. */
#ifndef TESTS_BENCHMARKS_MACHINES_H
#define TESTS_BENCHMARKS_MACHINES_H

#include "scenes.h"

scene_builder flails, tanks, rovers, walkers, logs, marbles;

/* One machine each, of 500 joints times the scale. */
scene_builder chain, hub, truss, track;

#endif
