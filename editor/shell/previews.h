/* Pictures of the samples, for the start screen: the JPEG file of the same name beside each. */
#ifndef EDITOR_SHELL_PREVIEWS_H
#define EDITOR_SHELL_PREVIEWS_H

#include "shell/request.h"

#include <cairn/renderer.h>

enum { PREVIEWED_SAMPLES = 16 };

typedef struct previews {
    cairn_texture textures[PREVIEWED_SAMPLES]; /* by sample; zero until it is read, or for none */
    uint64_t generation;                       /* of the renderer that they were asked for */
} previews;

/* Has them read on the simulation's thread, once for each renderer. Call it before showing them. */
void previews_request(shell *self);

#endif
