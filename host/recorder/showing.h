/* The host's side of <cairn/replays.h> and <cairn/exports.h>. */
#ifndef HOST_RECORDER_SHOWING_H
#define HOST_RECORDER_SHOWING_H

#include <cairn/exports.h>

extern const cairn_replays replay_table;
extern const cairn_exports export_table;

#endif
