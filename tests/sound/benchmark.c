/* benchmark_sound WORLD STEPS [OUT.f32 [X Y Z]]
 *
 * Prints the processor time that a world takes to step, to be heard and to be synthesised, on one
 * thread. The listener is at X Y Z, or else at 0 3 10, and faces -z. OUT takes the sound, as raw
 * stereo floats at 48 kHz. */
#include "host.h"

#include <cairn/plugin.h>
#include <cairn/simulation.h>
#include <cairn/sound.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double lap(clock_t *last) {
    clock_t before = *last;
    *last = clock();
    return 1e3 * (double)(*last - before) / CLOCKS_PER_SEC;
}

static bool measure(cairn_host *host, cairn_simulation *simulation, const cairn_ears *listener,
                    long steps, FILE *output, cairn_error *error) {
    static float samples[2 * CAIRN_SOUND_RATE];
    const cairn_simulations *simulations = host_require(host, CAIRN_SIMULATION, error);
    const cairn_sounds *sounds = host_require(host, CAIRN_SOUND, error);
    cairn_sound_options options = {.size = sizeof options, .offline = true};
    cairn_sound *sound = sounds ? sounds->open(host, &options, error) : NULL;
    if (!sound)
        return false;
    sounds->listen(sound, listener);
    const cairn_simulation_view *view = simulations->view(simulation);
    cairn_heard_step heard = {sizeof heard,
                              view->physics,
                              view->plugin->find_interface(CAIRN_PHYSICS_CONTACTS),
                              view->world,
                              host_require(host, CAIRN_SCENE, error),
                              view->scene,
                              1};
    cairn_world_status status = {.size = sizeof status};
    view->physics->status(view->world, &status);
    size_t frames = status.rate < 1 ? CAIRN_SOUND_RATE : (size_t)(CAIRN_SOUND_RATE / status.rate);

    double stepping = 0, hearing = 0, synthesis = 0;
    long step = 0;
    for (clock_t last = clock(); step < steps && simulations->step(simulation, error); step++) {
        stepping += lap(&last);
        sounds->hear(sound, &heard);
        hearing += lap(&last);
        sounds->render(sound, samples, frames);
        synthesis += lap(&last);
        if (output)
            fwrite(samples, 2 * sizeof *samples, frames, output);
        lap(&last);
    }
    printf("ms a step: %.3f to step, %.3f to hear, %.3f to synthesise\n", stepping / (double)steps,
           hearing / (double)steps, synthesis / (double)steps);
    sounds->close(sound);
    return step == steps;
}

int main(int count, char **arguments) {
    cairn_ears listener = {{0, 3, 10}, {0, 0, 0, 1}, 1};
    for (int axis = 0; count == 7 && axis < 3; axis++)
        listener.position[axis] = strtod(arguments[4 + axis], NULL);
    cairn_error error = {"usage: benchmark_sound WORLD STEPS [OUT.f32 [X Y Z]]"};
    cairn_host *host = count > 2 ? host_create(&(host_options){.threads = 1}, &error) : NULL;
    const cairn_simulations *simulations =
        host ? host_require(host, CAIRN_SIMULATION, &error) : NULL;
    cairn_simulation_source source = {.size = sizeof source, .path = arguments[count > 1]};
    cairn_simulation *simulation = simulations ? simulations->open(host, &source, &error) : NULL;
    FILE *output = count > 3 ? fopen(arguments[3], "wb") : NULL;
    bool done = simulation && measure(host, simulation, &listener, strtol(arguments[2], NULL, 10),
                                      output, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    if (output)
        fclose(output);
    if (simulation)
        simulations->close(simulation);
    host_destroy(host);
    return !done;
}
