/* Measures of a stretch of sound. */
#ifndef TESTS_SOUND_ANALYSIS_H
#define TESTS_SOUND_ANALYSIS_H

#include <formats/buffer.h>

typedef struct stereo_frame {
    float left, right;
} stereo_frame;

typedef struct clip {
    const stereo_frame *frames;
    size_t count;
} clip;

clip clip_of(const byte_buffer *frames);
/* In seconds from its start, and cut to its length. */
clip clip_between(clip whole, double from, double to);
/* From its first frame that is not silent, if it has one. */
clip clip_from_onset(clip whole);

/* Of either channel. It is infinite if a sample is not a number. */
double clip_peak(clip sound);
/* Root mean square, of both channels together. */
double clip_level(clip sound);
/* The share of its energy that is in the left channel. */
double clip_left_share(clip sound);
/* Hz: the mean of its frequencies, weighted by their power. */
double clip_centroid(clip sound);
/* Seconds from its start until it stays 40 dB below its peak. */
double clip_ring_time(clip sound);

#endif
