/* The sound of a running world: hits, rolling, sliding, motors and breaks, made by synthesis. It
 * only reads the world, so a run is the same with it and without it. */
#ifndef CAIRN_SOUND_H
#define CAIRN_SOUND_H

#include "physics_contacts.h"
#include "scene.h"

#define CAIRN_SOUND "cairn.sound/1"

#define CAIRN_SOUND_RATE 48000u /* frames a second; a frame is a left and a right sample */

typedef struct cairn_sound cairn_sound;

typedef struct cairn_sound_options {
    uint32_t size;
    bool offline; /* no device is opened, and the caller takes the frames with `render` */
} cairn_sound_options;

typedef struct cairn_ears {
    double position[3];
    float rotation[4]; /* the right ear is along local +x, as for a camera */
    float volume;      /* from 0 to 1. At 0 nothing is heard, and a step costs nothing. */
} cairn_ears;

/* A world that has just taken a step. */
typedef struct cairn_heard_step {
    uint32_t size;
    const cairn_physics *physics;
    const cairn_physics_contacts *contacts; /* without it, nothing is heard to roll or slide */
    cairn_world *world;
    const cairn_scenes *scenes; /* without these two, every part sounds plain */
    const cairn_scene *scene;
    double speed; /* simulated seconds in a real one; zero means 1 */
} cairn_heard_step;

typedef struct cairn_sounds {
    uint32_t size;

    /* `host` outlives the sound. It is silent until it has a listener. */
    cairn_sound *(*open)(const cairn_host *host, const cairn_sound_options *options,
                         cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_sound *sound);

    /* [any thread] */
    void (*listen)(cairn_sound *sound, const cairn_ears *listener);

    /* Call it after each step that is to be heard. The first such step opens the device. If there
     * is none, the log says so once, and the sound stays silent. [the world's thread] */
    void (*hear)(cairn_sound *sound, const cairn_heard_step *step);
    /* Fades everything out within 0.1 s, and forgets the world. Call it when the run pauses, or
     * jumps to another moment or world. [the world's thread] */
    void (*hush)(cairn_sound *sound);

    /* The next frames of an offline sound, each sample between -1 and 1. Take a step's worth after
     * each `hear`. [one thread at a time] */
    void (*render)(cairn_sound *sound, float *samples, size_t frame_count);
} cairn_sounds;

#endif
