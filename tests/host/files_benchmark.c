/* What a world's size costs: benchmark_files [FOLDER [PARTS...]]. It times the pause of a swap with
 * 10,000 awake parts, and then saves and loads stacks of bricks in FOLDER. Each time is the best of
 * a few. */
#include "formats/text.h"
#include "host.h"
#include "simulation/simulation.h"
#include "simulation/table.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/paths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { TRIES = 3, LAYERS = 10, SWAPPED_PARTS = 10000, SETTLING_STEPS = 10 };

static const cairn_simulations *const simulations = &simulation_table;
static cairn_error error;

static void require(bool is_done) {
    if (is_done)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

/* By commands, so that the peak of memory is not that of parsing a huge text. */
static cairn_simulation *build_wall(const cairn_host *host, long parts) {
    cairn_simulation_source source = {
        .size = sizeof source,
        .bytes = text_bytes("{\"cairn\": 1, \"settings\": {\"sleep\": false}, \"shapes\": "
                            "{\"brick\": {\"type\": \"box\", \"size\": [1, 1, 1]}}, \"parts\": "
                            "[{\"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}}]}")};
    cairn_simulation *wall = simulations->open(host, &source, &error);
    require(wall);
    long side = lround(sqrt((double)parts / LAYERS)) + 1;
    for (long i = 0; i < parts; i++) {
        char add[128];
        snprintf(
            add, sizeof add,
            "{\"op\": \"add\", \"part\": {\"shape\": \"brick\", \"position\": [%ld, %ld.5, %ld]}}",
            2 * (i / LAYERS % side), i % LAYERS, 2 * (i / LAYERS / side));
        require(simulations->apply(wall, text_bytes(add), NULL, &error));
    }
    return wall;
}

/* The part of a save that opens what was written. */
static double time_proof(cairn_simulation *wall, const char *path) {
    byte_buffer file = {0};
    require(file_load(path, &file, &error));
    double start = clock_seconds();
    cairn_simulation *copy =
        simulation_open_scratch(wall, buffer_bytes(&file), wall->view.library, &error);
    require(copy);
    simulation_release(copy);
    double seconds = clock_seconds() - start;
    buffer_release(&file);
    return seconds;
}

static void measure_file(const cairn_host *host, const char *path, long parts) {
    cairn_simulation *wall = build_wall(host, parts);
    cairn_simulation_source source = {.size = sizeof source, .path = path};
    double save = INFINITY, load = INFINITY, proof = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        double start = clock_seconds();
        require(simulations->save(wall, path, &error));
        save = fmin(save, clock_seconds() - start);
        proof = fmin(proof, time_proof(wall, path));
        simulations->close(wall);
        start = clock_seconds();
        wall = simulations->open(host, &source, &error);
        require(wall);
        load = fmin(load, clock_seconds() - start);
    }
    simulations->close(wall);
    cairn_file_status file = {0};
    struct rusage usage;
    file_status(path, &file);
    file_remove(path, NULL);
    getrusage(RUSAGE_SELF, &usage);
    printf("%8ld parts: %.3f bytes a part, save %.3f s (its proof %.3f s), load %.3f s, "
           "peak memory %ld MB\n",
           parts, (double)file.size / (double)parts, save, proof, load, usage.ru_maxrss / 1024);
}

static void measure_swap(const cairn_host *host) {
    cairn_simulation *wall = build_wall(host, SWAPPED_PARTS);
    double pause = INFINITY, snapshot = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        for (int step = 0; step < SETTLING_STEPS; step++)
            require(simulations->step(wall, &error));
        cairn_swap_news news;
        simulations->offer_physics(wall, NULL);
        double start = clock_seconds();
        simulations->poll_swap(wall, false, &news);
        snapshot = fmin(snapshot, clock_seconds() - start);
        simulations->poll_swap(wall, true, &news);
        error = news.reason;
        require(news.state == CAIRN_SWAP_DONE);
        pause = fmin(pause, news.pause);
    }
    printf("%8d awake parts: %.1f ms to start a trial, %.1f ms to swap\n", SWAPPED_PARTS,
           1e3 * snapshot, 1e3 * pause);
    simulations->close(wall);
}

int main(int count, char **arguments) {
    char path[CAIRN_PATH_CAPACITY];
    setenv("CAIRN_HOME", BUILD_FOLDER, true);
    cairn_host *host = host_create(&(host_options){0}, &error);
    require(host && path_format(path, "%s/benchmark.cairn", count > 1 ? arguments[1] : "."));
    measure_swap(host);
    for (int i = 2; i < count; i++)
        measure_file(host, path, strtol(arguments[i], NULL, 10));
    if (count <= 2) {
        measure_file(host, path, 100000);
        measure_file(host, path, 1000000);
    }
    host_destroy(host);
    return EXIT_SUCCESS;
}
