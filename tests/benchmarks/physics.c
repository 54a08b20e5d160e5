/* Times the physics plugin, stage by stage.
 *
 * A step does the same work in every run, so each step counts at the least time that it took in
 * any. That leaves out what other processes cost it. */
#include "scenes.h"

#include <cairn/physics_debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_COUNTERS = 32,
    FILE_STEPS = 300,
    SETTLING_STEPS = 60 /* not timed, in a scene that sleeps: its sleepers drop off in these */
};

typedef struct options {
    test_options world;
    double scale;
    uint32_t repeats, steps;
    bool prints_text, prints_counters;
} options;

typedef struct sample {
    double milliseconds;
    size_t parts, count;
    cairn_counter counters[MOST_COUNTERS];
} sample;

static uint64_t read_clock(const cairn_host *host) {
    (void)host;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static void time_step(test_world *world, sample *best) {
    uint64_t start = read_clock(NULL);
    test_step(world, 1);
    double milliseconds = 1e-6 * (double)(read_clock(NULL) - start);
    if (best->count && best->milliseconds <= milliseconds)
        return;
    const cairn_physics_debug *debug = test_interface(CAIRN_PHYSICS_DEBUG);
    size_t count = debug->read_counters(world->world, best->counters, MOST_COUNTERS);
    best->count = count < MOST_COUNTERS ? count : MOST_COUNTERS;
    best->milliseconds = milliseconds;
    best->parts = test_status(world).part_count;
}

static void time_run(const scene *scene, cairn_bytes text, test_options options, sample *samples) {
    test_world *world = test_open_bytes(options, text);
    world->host.host.nanoseconds = read_clock;
    test_step(world, scene->sleeps ? SETTLING_STEPS : 1);
    for (uint32_t step = 0; step < scene->steps; step++) {
        if (scene->edit)
            scene->edit(world, step);
        time_step(world, &samples[step]);
    }
    test_close(world);
}

/* Prints the mean of each counter whose unit is `unit`. */
static void print_means(const sample *samples, uint32_t steps, const char *unit) {
    for (size_t i = 0; i < samples->count; i++) {
        double sum = 0;
        for (uint32_t step = 0; step < steps; step++)
            sum += samples[step].counters[i].value;
        if (!strcmp(samples->counters[i].unit, unit))
            printf(" %s %.*f", samples->counters[i].name, *unit ? 3 : 0, sum / steps);
    }
    printf("\n");
}

static void report(const scene *scene, const sample *samples, const options *options) {
    const sample *worst = samples;
    double total = 0, bytes = 0, parts = (double)samples[scene->steps - 1].parts;
    for (const sample *each = samples; each < samples + scene->steps; each++) {
        total += each->milliseconds;
        worst = each->milliseconds > worst->milliseconds ? each : worst;
        for (size_t i = 0; i < each->count; i++)
            if (!strcmp(each->counters[i].name, "memory"))
                bytes = fmax(bytes, each->counters[i].value);
    }
    printf("%-9s %7.0f parts %7.3f ms, worst %7.3f, %4.0f B a part;", scene->name, parts,
           total / scene->steps, worst->milliseconds, bytes / parts);
    print_means(samples, scene->steps, "ms");
    if (options->prints_counters) {
        print_means(samples, scene->steps, "");
        printf(" worst, step %td:", worst - samples);
        print_means(worst, 1, "ms");
        print_means(worst, 1, "");
    }
    fflush(stdout);
}

static void measure(const scene *scene, cairn_bytes text, const options *options) {
    sample *samples = calloc(scene->steps, sizeof *samples);
    if (!samples)
        abort();
    for (uint32_t run = 0; run < options->repeats; run++)
        time_run(scene, text, options->world, samples);
    report(scene, samples, options);
    free(samples);
}

/* `name` is a scene's, or else a world file's. */
static void run(const char *name, const options *options) {
    scene chosen = {.name = name, .steps = FILE_STEPS};
    for (size_t i = 0; i < scene_count; i++)
        if (!strcmp(name, scenes[i].name))
            chosen = scenes[i];
    chosen.steps = options->steps ? options->steps : chosen.steps;
    byte_buffer text = chosen.build ? scene_text(&chosen, options->scale) : test_read_file(name);
    if (options->prints_text)
        puts(buffer_text(&text));
    else
        measure(&chosen, buffer_bytes(&text), options);
    buffer_release(&text);
}

static int usage(void) {
    fputs("usage: benchmark_physics [--threads N] [--repeats N] [--steps N] [--scale X]\n"
          "           [--scalar | --portable | --avx2] [--counters | --text] [SCENE | WORLD]...\n",
          stderr);
    for (size_t i = 0; i < scene_count; i++)
        fprintf(stderr, "  %-9s %s\n", scenes[i].name, scenes[i].about);
    return 2;
}

int main(int count, char **words) {
    options options = {.scale = 1, .repeats = 3};
    int at = 1;
    for (; at < count && words[at][0] == '-'; at++) {
        uint32_t *number = !strcmp(words[at], "--threads")   ? &options.world.threads
                           : !strcmp(words[at], "--repeats") ? &options.repeats
                           : !strcmp(words[at], "--steps")   ? &options.steps
                                                             : NULL;
        if (number && at + 1 < count)
            *number = (uint32_t)strtoul(words[++at], NULL, 10);
        else if (!strcmp(words[at], "--scale") && at + 1 < count)
            options.scale = strtod(words[++at], NULL);
        else if (!strcmp(words[at], "--scalar"))
            options.world.simd = CAIRN_SIMD_SCALAR;
        else if (!strcmp(words[at], "--portable"))
            options.world.simd = CAIRN_SIMD_PORTABLE;
        else if (!strcmp(words[at], "--avx2"))
            options.world.simd = CAIRN_SIMD_AVX2;
        else if (!strcmp(words[at], "--counters"))
            options.prints_counters = true;
        else if (!strcmp(words[at], "--text"))
            options.prints_text = true;
        else
            return usage();
    }
    if (!options.repeats)
        return usage();
    for (size_t i = 0; at == count && i < scene_count; i++)
        run(scenes[i].name, &options);
    for (; at < count; at++)
        run(words[at], &options);
    return 0;
}
