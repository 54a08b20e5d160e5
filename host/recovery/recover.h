/* Taking up a journal that an editor left behind, as <cairn/simulation_recovery.h> describes. */
#ifndef HOST_RECOVERY_RECOVER_H
#define HOST_RECOVERY_RECOVER_H

#include <cairn/simulation.h>

bool recovery_find(const cairn_host *host, cairn_recovery *recovery);
bool recovery_replay(cairn_simulation *simulation, const cairn_recovery *recovery,
                     cairn_error *error);
bool recovery_read_original(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                            cairn_error *error);
void recovery_discard(const cairn_recovery *recovery);

#endif
