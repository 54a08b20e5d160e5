#include "analysis.h"

#include <cairn/sound.h>
#include <formats/list.h>
#include <math.h>

clip clip_of(const byte_buffer *frames) {
    return (clip){LIST_ITEMS(frames, stereo_frame), LIST_COUNT(frames, stereo_frame)};
}

clip clip_between(clip whole, double from, double to) {
    size_t first = (size_t)fmin(from * CAIRN_SOUND_RATE, (double)whole.count);
    size_t end = (size_t)fmin(to * CAIRN_SOUND_RATE, (double)whole.count);
    return first < end ? (clip){whole.frames + first, end - first} : (clip){0};
}

static double magnitude(const stereo_frame *frame) {
    return isnan(frame->left + frame->right) ? INFINITY
                                             : fmaxf(fabsf(frame->left), fabsf(frame->right));
}

clip clip_from_onset(clip whole) {
    while (whole.count && magnitude(whole.frames) == 0)
        whole = (clip){whole.frames + 1, whole.count - 1};
    return whole;
}

double clip_peak(clip sound) {
    double peak = 0;
    FOR_EACH_OF (frame, sound.frames, sound.count)
        peak = magnitude(frame) > peak ? magnitude(frame) : peak;
    return peak;
}

static double energy(clip sound, double *left) {
    double right = *left = 0;
    FOR_EACH_OF (frame, sound.frames, sound.count) {
        *left += frame->left * frame->left;
        right += frame->right * frame->right;
    }
    return *left + right;
}

double clip_level(clip sound) {
    double left;
    return sound.count ? sqrt(energy(sound, &left) / (double)sound.count) : 0;
}

double clip_left_share(clip sound) {
    double left, both = energy(sound, &left);
    return left / both;
}

/* The power at each frequency comes from Goertzel's recurrence, over the first 0.1 s. The steps
 * between frequencies are the reciprocal of that, so no ringing mode falls between two. */
double clip_centroid(clip sound) {
    enum { STEP = 10, HIGHEST = 12000 /* Hz */ };
    const double turn = 6.283185307179586;
    double weighted = 0, total = 0;
    sound = clip_between(sound, 0, 1.0 / STEP);
    for (int frequency = STEP; frequency <= HIGHEST; frequency += STEP) {
        double twice_cosine = 2 * cos(turn * frequency / CAIRN_SOUND_RATE), last = 0, before = 0;
        FOR_EACH_OF (frame, sound.frames, sound.count) {
            double next = frame->left + frame->right - before + twice_cosine * last;
            before = last;
            last = next;
        }
        double power = last * last + before * before - twice_cosine * last * before;
        weighted += frequency * power;
        total += power;
    }
    return weighted / total;
}

double clip_ring_time(clip sound) {
    double faint = clip_peak(sound) / 100;
    while (sound.count && magnitude(&sound.frames[sound.count - 1]) < faint)
        sound.count--;
    return (double)sound.count / CAIRN_SOUND_RATE;
}
