/* An import under way: what the makers of its commands share. */
#ifndef IMPORTER_JOB_H
#define IMPORTER_JOB_H

#include "source.h"

#include <formats/dvector.h>

#define MAX_STEM_BYTES 100

typedef struct item_name {
    char text[MAX_STEM_BYTES + 64];
} item_name;

typedef struct job {
    const services *tools;
    const cairn_import *request; /* of this revision's size */
    cairn_import_report report;
    source file;
    cairn_value resource_names; /* a list, with one for each item */
    command_list *commands;
    arena memory; /* for values on their way into `commands` */
    cairn_error *error;
} job;

/* The file's name without its extension, as valid UTF-8 of a modest length. */
item_name stem_of(const char *path);
/* The request's name, or else its file's. */
item_name job_wanted_name(const job *work);
/* The stem and the label, numbered if the world or this import has that name already. */
item_name job_free_name(const job *work, cairn_scene_kind kind, item_name stem, const char *label);

static inline const char *job_resource_name(const job *work, size_t index) {
    return work->resource_names.items[index].text;
}

static inline bool has_host_part(const cairn_import *request) {
    return request->part || request->part_name;
}

static inline cairn_value host_part(const cairn_import *request) {
    return request->part ? VALUE_INTEGER(request->part) : VALUE_TEXT(request->part_name);
}

/* m for a unit of something that is this many units long. */
double job_scale(const job *work, double longest);
/* Refuses a shape whose bounds, in metres, physics would refuse. */
bool job_check_bounds(const job *work, dbox3 bounds);

cairn_value job_vector(job *work, dvec3 vector);
/* A part's record, for job_add. */
cairn_value job_part(job *work, const char *name, bool is_terrain, dvec3 origin, cairn_value shape);
/* Copies `values`. */
void job_add(job *work, cairn_subject subject, cairn_value values);

#endif
