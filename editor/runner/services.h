/* The tables that editing needs, looked up once. */
#ifndef EDITOR_RUNNER_SERVICES_H
#define EDITOR_RUNNER_SERVICES_H

#include <cairn/scene_view.h>
#include <cairn/simulation.h>
#include <cairn/threads.h>
#include <formats/log.h>

typedef struct services {
    const cairn_host *host;
    const cairn_simulations *simulations;
    const cairn_files *files;
    const cairn_threads *threads;
    const cairn_scenes *scenes;
    const cairn_scene_views *views;
} services;

bool services_find(services *found, const cairn_host *host, cairn_error *error);

/* A monotonic clock, in seconds. [any thread] */
double services_clock(const services *tables);

#endif
