/* What a simulation last read from each file or wrote to it, by which it notices other writers.
 * Content is compared and not times, which are coarse on some file systems and which a checkout or
 * a copy changes for nothing. */
#ifndef HOST_SIMULATION_KNOWN_FILES_H
#define HOST_SIMULATION_KNOWN_FILES_H

#include "formats/buffer.h"

/* Zero is an empty list. */
typedef struct known_files {
    byte_buffer entries;
} known_files;

/* A hash of a file's content. */
uint64_t known_files_fingerprint(cairn_bytes content);

/* If memory runs out, the file is unknown and so counts as changed. */
void known_files_note(known_files *files, const char *path, uint64_t fingerprint);
/* Zero for a file that is not known. */
uint64_t known_files_find(const known_files *files, const char *path);
bool known_files_has_changed(const known_files *files, const char *path);
void known_files_release(known_files *files);

#endif
