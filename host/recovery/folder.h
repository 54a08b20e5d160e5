/* A journal's folder, one for each running editor, which holds it locked.
 *
 * - N.cairn is a checkpoint: a world file, or world text just as it was loaded.
 * - N.jsonl is a command stream from it. An empty group marks each step that was completed. A last
 *   line with no newline is a command that was never completed.
 * - "document" has the path of the user's file, a zero, and the 64-bit fingerprint of that file as
 *   the editor last knew it.
 * - "original" is what keep_original was given.
 *
 * Checkpoint N + 1 is where stream N ends, so either leads to the same world. After a load, a
 * number is left out.
 */
#ifndef HOST_RECOVERY_FOLDER_H
#define HOST_RECOVERY_FOLDER_H

#include "formats/path.h"

#define CHECKPOINT_EXTENSION ".cairn"
#define STREAM_EXTENSION ".jsonl"
#define DOCUMENT_FILE "document"
#define ORIGINAL_FILE "original"

/* The folder that holds them all. */
bool journal_folder_root(char path[CAIRN_PATH_CAPACITY], cairn_error *error);

/* Each is empty if it would not fit. */
path_text journal_file(const char *folder, const char *name);
path_text generation_file(const char *folder, uint64_t generation, const char *extension);

/* The highest number of a checkpoint that is below `limit`; zero if there is none. */
uint64_t generation_before(const char *folder, uint64_t limit);
void generation_remove(const char *folder, uint64_t generation);

#endif
