/* benchmark_swap PRESET FILE...: the time from saving each source file to the swap, by stage. It
 * touches the file, builds as `./cairn.sh develop` does, and watches as the editor does. */
#include "host.h"
#include "simulation/simulation.h"
#include "swap/swap.h"
#include "system/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utime.h>

static const char *preset;

static void require(bool done, const char *cause) {
    if (done)
        return;
    fprintf(stderr, "benchmark_swap: %s\n", cause);
    exit(EXIT_FAILURE);
}

static double children_cpu_seconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static void build(void) {
    require(!setenv("PRESET", preset, 1) &&
                !system("cmake --build --preset \"$PRESET\" --target physics >/dev/null"),
            "the build failed");
}

/* Gives the time at which the swap left that state. */
static double poll_while(cairn_simulation *simulation, cairn_swap_state state,
                         cairn_swap_news *news) {
    double deadline = clock_seconds() + 60;
    for (swap_poll(simulation, false, news); news->state == state;
         swap_poll(simulation, false, news)) {
        require(clock_seconds() < deadline, "no swap came: is that file a source of physics.so?");
        usleep(1000);
    }
    return clock_seconds();
}

static void measure(cairn_simulation *simulation, const char *source) {
    /* A build that is already in use is not swapped in, and touching a file changes no code. */
    cairn_swap_news news;
    swap_offer(simulation, OTHER_LIBRARY);
    swap_poll(simulation, true, &news);
    require(news.state == CAIRN_SWAP_DONE, news.reason.message);

    double cpu = children_cpu_seconds(), saved = clock_seconds();
    require(!utime(source, NULL), "a file cannot be touched");
    build();
    double built = clock_seconds(), build_cpu = children_cpu_seconds() - cpu;
    double noticed = poll_while(simulation, CAIRN_SWAP_IDLE, &news);
    double swapped = poll_while(simulation, CAIRN_SWAP_TRYING, &news);
    require(news.state == CAIRN_SWAP_DONE, news.reason.message);
    printf("%6.2f %6.2f %6.2f %6.2f %8.3f %6.2f  %s\n", build_cpu, built - saved, noticed - built,
           swapped - noticed - news.pause, news.pause, swapped - saved, source);
    fflush(stdout);
}

int main(int count, char **arguments) {
    require(count > 2, "usage, from the project's root: benchmark_swap PRESET FILE...");
    preset = arguments[1];
    char library[CAIRN_PATH_CAPACITY];
    bool is_release = !strcmp(preset, "release");
    snprintf(library, sizeof library, "build%s%s/lib/cairn/physics.so", is_release ? "" : "-",
             is_release ? "" : preset);
    setenv("CAIRN_HOME", BUILD_FOLDER, 1);
    build();
    setenv("CCACHE_DISABLE", "1", 1);

    cairn_error error;
    cairn_host *host = host_create(&(host_options){.copies_physics = true}, &error);
    cairn_simulation_source world = {.size = sizeof world, .path = "samples/stack.json"};
    cairn_simulation *simulation = host ? simulation_open(host, &world, &error) : NULL;
    require(simulation && swap_watch(simulation, library, NULL, NULL, &error), error.message);
    printf("Seconds. The first is the build's CPU time, and the rest are by the clock.\n"
           "   CPU  build  watch  trial handover  total\n");
    for (int i = 2; i < count; i++)
        measure(simulation, arguments[i]);
    simulation_close(simulation);
    host_destroy(host);
    return EXIT_SUCCESS;
}
