/* A run as a video: which moment each frame shows. */
#ifndef HOST_VIDEO_VIDEO_H
#define HOST_VIDEO_VIDEO_H

#include <cairn/exports.h>

/* A run to be drawn: a world that steps, or a replay. */
typedef struct footage {
    const cairn_simulation_view *view; /* which has a scene, and is kept current */
    uint64_t steps;
    /* Goes on until `step` of those are done. */
    bool (*advance)(void *context, uint64_t step, cairn_error *error);
    void *context;
} footage;

/* The means to watch long work, and to stop it. */
typedef struct progress {
    void (*report)(void *context, double share); /* may be NULL */
    void *context;
    const _Atomic bool *cancelled; /* may be NULL */
} progress;

/* False, with the error "cancelled", if the work is to stop. */
bool progress_report(const progress *watcher, double share, cairn_error *error);

/* The file appears whole or not at all. */
bool video_write(const cairn_host *host, const footage *run, const cairn_video *settings,
                 const char *path, const progress *watcher, cairn_error *error);

#endif
