/* What `cairn convert` does with replays. */
#ifndef HOST_COMMANDS_REPLAYS_H
#define HOST_COMMANDS_REPLAYS_H

#include "commands/request.h"

/* Whether either of its files is one. */
bool convert_has_replay(const request *asked);
/* Records a world's run as a replay, or saves a replay's moment as a world. */
exit_status convert_replay(const request *asked, cairn_error *error);

#endif
