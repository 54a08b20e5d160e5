/* Makes a video file of pictures, through ffmpeg. */
#ifndef HOST_VIDEO_ENCODER_H
#define HOST_VIDEO_ENCODER_H

#include "system/filter.h"

#include <cairn/exports.h>

/* Zero is one that is not running. */
typedef struct encoder {
    filter program;
    const char *path;
} encoder;

/* Refuses a name or a size that no video can have. */
bool encoder_check_format(const char *path, const cairn_video *video, cairn_error *error);
/* For a name that has passed that check. */
bool encoder_can_hold_sound(const char *path);
/* Says what to install, if ffmpeg is not there. */
bool encoder_check_installed(cairn_error *error);

/* It borrows `path`, whose extension chooses the format. Stop it even if this fails. */
bool encoder_start(encoder *self, const char *path, const cairn_video *video,
                   const _Atomic bool *cancelled, cairn_error *error);
/* RGBA, top row first. */
bool encoder_add_frame(encoder *self, cairn_bytes pixels, cairn_error *error);
/* Only this touches the file, which it writes wholly or not at all. `sound` is as a soundtrack has
 * it, or empty. */
bool encoder_finish(encoder *self, cairn_bytes sound, cairn_error *error);
void encoder_stop(encoder *self);

#endif
