/* Tells whether two frames describe the same 3D view, so that one whose 2D lists alone have changed
 * need not draw it again. */
#ifndef RENDERER_FINGERPRINT_H
#define RENDERER_FINGERPRINT_H

#include <cairn/renderer.h>

/* Never zero. It knows resources only by their handles. */
uint64_t view_fingerprint(const cairn_frame *frame);

#endif
