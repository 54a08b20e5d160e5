/* The host's side of <cairn/replica.h>. */
#ifndef HOST_RECORDER_REPLICA_H
#define HOST_RECORDER_REPLICA_H

#include <cairn/replica.h>

extern const cairn_replica replica_table;

#endif
