#include "job.h"

#include <formats/error.h>
#include <formats/path.h>
#include <formats/text.h>
#include <stdio.h>

/* m: the limits of a shape, from the manual's "World text". */
#define SMALLEST_SHAPE 1e-4
#define FURTHEST_COORDINATE 1e6

item_name stem_of(const char *path) {
    item_name stem = {""};
    const char *from = path_name(path), *end = path_extension(path);
    for (size_t length = 0; from < end && length < MAX_STEM_BYTES;) {
        size_t size = text_character_size((cairn_bytes){from, (size_t)(end - from)});
        memcpy(stem.text + length, size ? from : "_", size ? size : 1);
        from += size ? size : 1;
        length += size ? size : 1;
    }
    return stem;
}

item_name job_wanted_name(const job *work) {
    item_name wanted = stem_of(work->request->path);
    if (work->request->name)
        snprintf(wanted.text, MAX_STEM_BYTES + 1, "%s", work->request->name);
    return wanted;
}

static bool is_taken(const job *work, cairn_scene_kind kind, const char *text) {
    const services *tools = work->tools;
    const cairn_import *request = work->request;
    if (tools->scene && tools->scenes->find(tools->scene, kind, text))
        return true;
    /* The new part gets this name too, so no entity may already refer to a part by it. */
    if (kind == CAIRN_ENTITY)
        return (request->name_is_taken && request->name_is_taken(request->context, text)) ||
               (tools->scene && tools->scenes->find_by_part(tools->scene, 0, text));
    FOR_EACH_VALUE (taken, &work->resource_names)
        if (!strcmp(taken->text, text))
            return true;
    return false;
}

item_name job_free_name(const job *work, cairn_scene_kind kind, item_name stem, const char *label) {
    item_name base, numbered;
    snprintf(base.text, sizeof base.text, "%.104s%s%.32s", stem.text, *label ? " " : "", label);
    numbered = base;
    for (unsigned number = 2; is_taken(work, kind, numbered.text); number++)
        snprintf(numbered.text, sizeof numbered.text, "%.140s (%u)", base.text, number);
    return numbered;
}

void job_add(job *work, cairn_subject subject, cairn_value values) {
    command_list_add(work->commands, &(cairn_command){CAIRN_OP_ADD, subject, .values = values});
}

double job_scale(const job *work, double longest) {
    const cairn_import *request = work->request;
    if (request->extent > 0 && longest > 0)
        return request->extent / longest;
    return request->scale > 0 ? request->scale : work->file.unit > 0 ? work->file.unit : 1;
}

static double largest(dvec3 vector) {
    return fabs(dvec3_at(vector, dvec3_longest_axis(vector)));
}

bool job_check_bounds(const job *work, dbox3 bounds) {
    double length = largest(dbox3_size(bounds)),
           reach = fmax(largest(bounds.low), largest(bounds.high));
    if (length < SMALLEST_SHAPE)
        return error_set(work->error,
                         "it would be %.3g m long, under the limit of %g m; give it another scale",
                         length, SMALLEST_SHAPE);
    return reach <= FURTHEST_COORDINATE || error_set(work->error,
                                                     "it would reach %.3g m from its origin, past "
                                                     "the limit of %g m; give it another scale",
                                                     reach, FURTHEST_COORDINATE);
}

cairn_value job_vector(job *work, dvec3 vector) {
    return value_of_doubles(&work->memory, (double[]){vector.x, vector.y, vector.z}, 3);
}

cairn_value job_part(job *work, const char *name, bool is_terrain, dvec3 origin,
                     cairn_value shape) {
    arena *memory = &work->memory;
    cairn_value part = RECORD_OF(memory, {"name", VALUE_TEXT(name)});
    if (is_terrain)
        value_set(memory, &part, "layer", VALUE_TEXT("terrain"));
    value_set(memory, &part, "position", job_vector(work, origin));
    value_set(memory, &part, "shape", shape);
    return part;
}
