/* What a simulation last read from each file or wrote to it, by which it notices other writers.
 * Content is compared and not times, which are coarse on some file systems and which a checkout or
 * a copy changes for nothing. */
#ifndef HOST_SIMULATION_KNOWN_FILES_H
#define HOST_SIMULATION_KNOWN_FILES_H

#include "formats/buffer.h"

/* A hash of a file's content. */
uint64_t known_files_fingerprint(cairn_bytes content);

/* `files` is a list that starts empty. If memory runs out, the file is unknown and so counts as
 * changed. */
void known_files_note(byte_buffer *files, const char *path, uint64_t fingerprint);
/* Zero for a file that is not known. */
uint64_t known_files_find(const byte_buffer *files, const char *path);
bool known_files_has_changed(const byte_buffer *files, const char *path);

#endif
