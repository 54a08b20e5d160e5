/* Sound in the window: the camera listens, at the volume of the preferences. */
#ifndef EDITOR_SHELL_SOUND_H
#define EDITOR_SHELL_SOUND_H

#include "shell/request.h"

/* Without the plugin, the log has a warning and the editor is silent. Open it before the document,
 * and close it afterwards. */
void sound_open(shell *self);
void sound_close(shell *self);
/* After the camera has moved. */
void sound_update(shell *self);

request_handler sound_toggle_mute;
request_handler sound_set_volume; /* per cent */
bool sound_is_muted(const shell *self, int unused);
bool sound_has_volume(const shell *self, int per_cent);

#endif
