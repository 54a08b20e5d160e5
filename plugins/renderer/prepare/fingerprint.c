/* Tells whether two frames describe the same 3D view, so that one whose 2D lists alone have changed
 * need not draw it again. */
#include "prepare/view.h"

#include <xxhash.h>

static uint64_t mix_in(uint64_t hash, const void *items, size_t count, size_t size) {
    return XXH3_64bits_withSeed(items, items ? count * size : 0, hash + count);
}

#define MIX_IN(hash, items, count) mix_in(hash, items, count, sizeof *(items))

uint64_t view_fingerprint(const cairn_frame *frame) {
    const double numbers[] = {frame->quality, frame->width,       frame->height,
                              frame->time,    frame->pixel_scale, frame->orthographic_height};
    uint64_t hash = MIX_IN(0, &numbers, 1);
    hash = MIX_IN(hash, &frame->viewport, 1);
    hash = MIX_IN(hash, &frame->camera, 1);
    hash = MIX_IN(hash, &frame->sun, 1);
    hash = MIX_IN(hash, &frame->sky, 1);
    hash = MIX_IN(hash, frame->water, 1);
    hash = MIX_IN(hash, frame->instances, frame->instance_count);
    hash = MIX_IN(hash, frame->batches, frame->batch_count);
    hash = MIX_IN(hash, frame->planes, frame->plane_count);
    hash = MIX_IN(hash, frame->outlines, frame->outline_count);
    hash = MIX_IN(hash, frame->lights, frame->light_count);
    hash = MIX_IN(hash, frame->particles, frame->particle_count);
    return MIX_IN(hash, frame->lines, frame->line_count) | 1;
}
