/* The table of cairn/sound.h. Cue sheets go from the world's thread to the device's through a ring,
 * with no lock, so that neither ever waits for the other. */
#include "device.h"
#include "hearing/hearing.h"
#include "synthesis/mixer.h"

#include <cairn/threads.h>
#include <formats/error.h>
#include <formats/log.h>
#include <formats/plugin.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { RING_SIZE = 64 }; /* steps that can wait for the device; any more are not heard */

typedef struct queued_sheet {
    uint64_t hushes; /* before it was heard */
    cue_sheet sheet;
} queued_sheet;

typedef enum output_state { OUTPUT_UNTRIED, OUTPUT_READY, OUTPUT_MISSING } output_state;

struct cairn_sound {
    const cairn_host *host;
    const cairn_threads *threads;

    /* The monitor guards the listener. */
    cairn_monitor *monitor;
    cairn_ears listener;

    /* The world's thread alone uses these. */
    hearing hearing;
    device device;
    output_state output;
    bool has_heard; /* since the last hush */

    /* Between the threads. */
    queued_sheet ring[RING_SIZE];
    _Atomic uint64_t written, taken, hushes;
    _Atomic float gain;

    /* The thread that renders alone uses these. */
    mixer mixer;
    uint64_t hushes_obeyed;
};

/* The count of hushes is read after that of sheets, so no sheet is from after a later hush. */
static void render(cairn_sound *self, float *samples, size_t frame_count) {
    uint64_t written = self->written, hushes = self->hushes;
    if (hushes != self->hushes_obeyed)
        mixer_hush(&self->mixer);
    self->hushes_obeyed = hushes;
    for (uint64_t next = self->taken; next < written; next++)
        if (self->ring[next % RING_SIZE].hushes == hushes)
            mixer_play(&self->mixer, &self->ring[next % RING_SIZE].sheet);
    self->taken = written;
    mixer_set_gain(&self->mixer, self->gain);
    mixer_render(&self->mixer, samples, frame_count);
}

static void render_for_device(void *context, float *samples, size_t frame_count) {
    render(context, samples, frame_count);
}

static void close_sound(cairn_sound *self) {
    if (!self)
        return;
    device_close(&self->device);
    hearing_forget(&self->hearing);
    self->threads->destroy_monitor(self->monitor);
    free(self);
}

static cairn_sound *open_sound(const cairn_host *host, const cairn_sound_options *options,
                               cairn_error *error) {
    const cairn_threads *threads = host->find_interface(host, CAIRN_THREADS);
    if (!threads) {
        error_set(error, "sound needs %s, which this host lacks", CAIRN_THREADS);
        return NULL;
    }
    if (!options->offline)
        device_name_program();
    cairn_sound *self = calloc(1, sizeof *self);
    if (self) {
        self->host = host;
        self->threads = threads;
        self->monitor = threads->create_monitor();
        self->device = (device){.render = render_for_device, .context = self};
        self->output = options->offline ? OUTPUT_READY : OUTPUT_UNTRIED;
    }
    if (self && self->monitor)
        return self;
    close_sound(self);
    error_out_of_memory(error);
    return NULL;
}

/* The ear hears the square of a volume as even steps. */
static void set_listener(cairn_sound *self, const cairn_ears *listener) {
    self->threads->lock(self->monitor);
    self->listener = *listener;
    self->threads->unlock(self->monitor);
    float volume = listener->volume > 0 ? minimum(listener->volume, 1) : 0;
    self->gain = volume * volume;
}

static bool has_output(cairn_sound *self) {
    cairn_error cause;
    if (self->output == OUTPUT_UNTRIED) {
        self->output = device_open(&self->device, &cause) ? OUTPUT_READY : OUTPUT_MISSING;
        if (self->output == OUTPUT_MISSING)
            host_log(self->host, CAIRN_LOG_INFO, "There is no sound, since no device opened: %s",
                     cause.message);
    }
    return self->output == OUTPUT_READY;
}

static void hear(cairn_sound *self, const cairn_heard_step *step) {
    uint64_t written = self->written;
    if (self->gain == 0 || !has_output(self) || written - self->taken == RING_SIZE)
        return;
    self->threads->lock(self->monitor);
    cairn_ears listener = self->listener;
    self->threads->unlock(self->monitor);

    queued_sheet *next = &self->ring[written % RING_SIZE];
    next->hushes = self->hushes;
    hearing_step(&self->hearing, step, &listener, &next->sheet);
    self->written = written + 1;
    self->has_heard = true;
}

static void hush(cairn_sound *self) {
    if (!self->has_heard)
        return;
    self->has_heard = false;
    self->hushes++;
    hearing_forget(&self->hearing);
}

static const cairn_sounds sound_table = {
    .size = sizeof sound_table,
    .open = open_sound,
    .close = close_sound,
    .listen = set_listener,
    .hear = hear,
    .hush = hush,
    .render = render,
};

DEFINE_PLUGIN("sound", "Cairn sound", {CAIRN_SOUND, &sound_table});
