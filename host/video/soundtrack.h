/* What a video's camera hears, from the sound plugin. */
#ifndef HOST_VIDEO_SOUNDTRACK_H
#define HOST_VIDEO_SOUNDTRACK_H

#include "formats/buffer.h"

#include <cairn/renderer.h>
#include <cairn/simulation_core.h>
#include <cairn/sound.h>

/* Zero is one that hears nothing, and stays empty. */
typedef struct soundtrack {
    const cairn_sounds *sounds;
    const cairn_scenes *scenes;
    cairn_sound *sound;
    double speed;        /* simulated seconds in one of the video */
    uint64_t frames;     /* of sound, so far */
    byte_buffer samples; /* left and right in turn, of 16 bits, little-endian */
} soundtrack;

/* Without the plugin it hears nothing, and the log says so. Close it even after a failure. */
bool soundtrack_open(soundtrack *self, const cairn_host *host, const cairn_scenes *scenes,
                     double speed, cairn_error *error);
void soundtrack_close(soundtrack *self);

/* Hears the step that the world has just taken, which ends `elapsed` simulated seconds in. */
bool soundtrack_add_step(soundtrack *self, const cairn_simulation_view *world,
                         const cairn_render_camera *camera, double elapsed, cairn_error *error);

#endif
