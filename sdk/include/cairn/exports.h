/* Writes a run as a replay or as a video. An export works on a copy of the run, on a thread of its
 * own, so the world may be played, changed or closed meanwhile. Its file appears whole or not at
 * all, and the log says how it ended. The host provides this table. */
#ifndef CAIRN_EXPORTS_H
#define CAIRN_EXPORTS_H

#include "renderer.h"
#include "replays.h"

#define CAIRN_EXPORTS "cairn.exports/1"

#define CAIRN_VIDEO_EXTENSIONS ".mp4 .webm .gif"
#define CAIRN_VIDEO_MOST_FPS 240

typedef struct cairn_export cairn_export;

typedef struct cairn_video {
    uint32_t size;
    uint32_t width, height; /* pixels; zero means 1280 by 720 */
    uint32_t fps;           /* frames a second; zero means 30 */
    uint32_t quality;       /* cairn_quality */
    double speed;           /* simulated seconds in one of the video, from 0.001; zero means 1 */

    bool has_camera; /* otherwise it looks through the world's own */
    cairn_render_camera camera;
    cairn_id followed; /* unless zero, the part that the camera's position is measured from */
    double orthographic_height; /* m, as in cairn_frame; zero means perspective */

    bool is_silent; /* otherwise it has what the camera hears, if its format can */
} cairn_video;

typedef struct cairn_export_request {
    uint32_t size;
    const char *path; /* ends in CAIRN_REPLAY_EXTENSION, or one of CAIRN_VIDEO_EXTENSIONS */
    const cairn_replay *replay; /* NULL means the recorder's timeline, from first to last */
    const cairn_video *video;   /* NULL means the defaults */
} cairn_export_request;

typedef struct cairn_export_status {
    uint32_t size; /* set by the caller */
    bool has_ended;
    bool is_drawing; /* a run is first recorded, and then drawn if it is to be a video */
    double share;    /* of the one or the other that is done */
} cairn_export_status;

typedef struct cairn_exports {
    uint32_t size;

    /* Whether videos can be made. If not, the error says what to install. [any thread] */
    bool (*check_video)(cairn_error *error);

    /* Copies what it needs of the request. The export's thread calls the simulation's registered
     * functions too. [the simulation's thread] */
    cairn_export *(*start)(cairn_recorder *recorder, const cairn_export_request *request,
                           cairn_error *error);
    /* [any thread] */
    void (*status)(const cairn_export *work, cairn_export_status *status);
    /* Returns at once. The export ends after its step or its frame. [any thread] */
    void (*cancel)(cairn_export *work);
    /* Cancels it unless it has ended, and waits for that. Accepts NULL. [any thread] */
    void (*close)(cairn_export *work);
} cairn_exports;

#endif
