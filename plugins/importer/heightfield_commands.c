#include "heightfield_commands.h"

#include "heightmap.h"
#include "shapes.h"

#include <formats/error.h>

#define MAX_HEIGHTFIELD_SIDE 1025u /* samples: two million triangles */
#define LEAST_SPACING 1e-4         /* m, as physics has it */

static bool add_levels(job *work, levels *picture) {
    const cairn_import *request = work->request;
    uint32_t factor = heightmap_shrink(picture, MAX_HEIGHTFIELD_SIDE);
    if (picture->width < 2 || picture->height < 2)
        return error_set(work->error, "a heightfield needs two samples each way");
    if (factor > 1)
        host_log(work->tools->host, CAIRN_LOG_WARNING, "%s: shrunk to %u by %u samples",
                 request->path, picture->width, picture->height);
    double longest = (fmax(picture->width, picture->height) - 1) * factor;
    double scale = job_scale(work, longest), spacing = scale * factor;
    if (spacing < LEAST_SPACING)
        return error_set(work->error, "its samples would be %.3g m apart, under the limit of %g m",
                         spacing, LEAST_SPACING);

    /* Measurements are metres unless a height is given. Floats from 0 to 1 are also a picture. */
    double low = INFINITY, high = -INFINITY;
    FOR_EACH_OF (sample, picture->samples, (size_t)picture->width * picture->height) {
        low = fmin(low, *sample);
        high = fmax(high, *sample);
    }
    double white = picture->white > 0 ? picture->white : fmax(1, fmax(high, -low));
    double height = request->height > 0  ? request->height
                    : picture->white > 0 ? longest * scale / 10
                                         : white;
    dbox3 bounds = {
        {0, height * low / white, 0},
        {spacing * (picture->width - 1), height * high / white, spacing * (picture->height - 1)}};
    if (!job_check_bounds(work, bounds))
        return false;
    work->report.scale = scale;
    work->report.triangles = 2 * (uint64_t)(picture->width - 1) * (picture->height - 1);
    dvec3_store(work->report.sides, dbox3_size(bounds));

    dvec3 corner = dvec3_load(request->position);
    if (request->resting)
        corner = dvec3_sub(corner, DVEC3(bounds.high.x / 2, picture->white > 0 ? 0 : bounds.low.y,
                                         bounds.high.z / 2));
    item_name own = job_free_name(work, CAIRN_ENTITY, job_wanted_name(work), "");
    job_add(work, CAIRN_SUBJECT_PART,
            job_part(work, own.text, true, corner,
                     make_heightfield(&work->memory, picture, spacing, height, white)));
    return true;
}

bool add_heightfield(job *work) {
    const char *path = work->request->path;
    levels picture = {0};
    bool done = heightmap_read(work->tools, path, &picture, work->error) &&
                (add_levels(work, &picture) || error_prefix(work->error, "%s", path));
    free(picture.samples);
    return done;
}
