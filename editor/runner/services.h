/* The tables that editing needs, looked up once. */
#ifndef EDITOR_RUNNER_SERVICES_H
#define EDITOR_RUNNER_SERVICES_H

#include <cairn/character.h>
#include <cairn/exports.h>
#include <cairn/ghost.h>
#include <cairn/history.h>
#include <cairn/scene_view.h>
#include <cairn/simulation_faults.h>
#include <cairn/simulation_forecast.h>
#include <cairn/simulation_storage.h>
#include <cairn/threads.h>
#include <cairn/timeline.h>
#include <formats/log.h>

typedef struct services {
    const cairn_host *host;
    const cairn_simulation_core *simulations;
    const cairn_simulation_faults *faults;
    const cairn_simulation_forecasts *forecasts;
    const cairn_simulation_recovery *recovery;
    const cairn_simulation_storage *storage;
    const cairn_simulation_swap *swap;
    const cairn_recorders *recorders;
    const cairn_history *history;
    const cairn_timeline *timeline;
    const cairn_replays *replays;
    const cairn_exports *exports;
    const cairn_ghosts *ghosts;
    const cairn_characters *characters;
    const cairn_files *files;
    const cairn_threads *threads;
    const cairn_scenes *scenes;
    const cairn_scene_views *views;
} services;

bool services_find(services *found, const cairn_host *host, cairn_error *error);

/* A monotonic clock, in seconds. [any thread] */
double services_clock(const services *tables);

#endif
