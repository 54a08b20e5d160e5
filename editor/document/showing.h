/* Replays and videos of the document's run, and whether it opens into play. document_open opens a
 * replay. */
#ifndef EDITOR_DOCUMENT_SHOWING_H
#define EDITOR_DOCUMENT_SHOWING_H

#include "document/document.h"

/* Goes on from the moment of the replay that is being watched. Does nothing if none is. */
void document_take_over(document *self);
/* Watches the replay again, from where it was left. */
void document_return_to_replay(document *self);

/* Starts to write the replay that is being watched, or else the timeline, as cairn_exports does.
 * `video` may be NULL. `started` is called from a later poll, with an export to close or NULL. */
void document_export(document *self, const char *path, const cairn_video *video,
                     void (*started)(void *context, cairn_export *work), void *context);

bool document_opens_into_play(document *self);
/* An edit. */
void document_set_opens_into_play(document *self, bool wanted);

#endif
