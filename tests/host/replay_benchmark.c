/* Records a world as a replay, and prints its size and what watching it costs, in processor time.
 * Usage: benchmark_replay WORLD STEPS */
#include "formats/shared.h"
#include "host.h"
#include "replay/player.h"
#include "replay/resume.h"
#include "replay/writer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SEEKS = 200, SEEK_STRIDE = 7919 }; /* a prime, so that the seeks fall all over the run */

static cairn_error error;

static void require(bool condition) {
    if (condition)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static double milliseconds(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void record(cairn_simulation *simulation, uint64_t steps, byte_buffer *bytes) {
    replay_writer writer = {0};
    double stepping = 0, start = milliseconds();
    for (uint64_t moment = 0; moment <= steps; moment++) {
        double before = milliseconds();
        require(!moment || simulation_advance(simulation, &error));
        stepping += milliseconds() - before;
        require(replay_writer_add_moment(&writer, simulation, false, &error));
    }
    require(replay_writer_finish(&writer, simulation->view.plugin, bytes, &error));
    printf("size: %zu bytes\nstep: %.3f ms\nrecording a step: %.3f ms\n", bytes->size,
           stepping / (double)steps, (milliseconds() - start - stepping) / (double)steps);
    replay_writer_release(&writer);
}

static void watch(cairn_replay *replay, uint64_t steps) {
    double start = milliseconds(), worst = 0;
    for (uint64_t moment = 1; moment <= steps; moment++)
        require(player_seek(replay, moment, &error));
    printf("playing a step: %.3f ms\n", (milliseconds() - start) / (double)steps);
    start = milliseconds();
    for (uint64_t seek = 1; seek <= SEEKS; seek++) {
        double before = milliseconds();
        require(player_seek(replay, seek * SEEK_STRIDE % (steps + 1), &error));
        worst = fmax(worst, milliseconds() - before);
    }
    printf("seek: %.2f ms, at worst %.2f ms\n", (milliseconds() - start) / SEEKS, worst);
}

int main(int argument_count, char **arguments) {
    uint64_t steps = argument_count == 3 ? strtoull(arguments[2], NULL, 10) : 0;
    snprintf(error.message, sizeof error.message, "usage: benchmark_replay WORLD STEPS");
    require(steps > 0);
    setenv("CAIRN_HOME", BUILD_FOLDER, true);
    cairn_host *host = host_create(&(host_options){.threads = 1}, &error);
    cairn_simulation_source source = {.size = sizeof source, .path = arguments[1]};
    cairn_simulation *simulation = host ? simulation_open(host, &source, &error) : NULL;
    require(simulation);
    byte_buffer bytes = {0};
    record(simulation, steps, &bytes);

    double start = milliseconds();
    const replay_file *file = replay_file_open(&bytes, &error);
    cairn_replay *replay = file ? player_open(host, simulation->view.library, file, &error) : NULL;
    require(replay);
    printf("open: %.1f ms\n", milliseconds() - start);
    watch(replay, steps);

    bool is_exact = false;
    start = milliseconds();
    require(player_seek(replay, steps - 1, &error) &&
            replay_resume(&replay->moment, simulation, &bytes, &is_exact, &error));
    printf("taking over a step before the end: %.0f ms, %s\n", milliseconds() - start,
           is_exact ? "exact" : "from the recorded state");
    buffer_release(&bytes);
    player_close(replay);
    shared_release(file);
    simulation_release(simulation);
    host_destroy(host);
    return 0;
}
