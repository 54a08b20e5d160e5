/* What the reader and the writer of world files agree on. */
#ifndef FORMATS_CONTAINER_LAYOUT_H
#define FORMATS_CONTAINER_LAYOUT_H

#include "formats/container.h"

/* As in PNG's, the first byte catches a 7-bit channel and the rest a change of line endings. */
#define SIGNATURE "\211CRN\r\n\032\n"
#define END_TYPE "END "

enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, TYPE_SIZE = sizeof END_TYPE - 1 };

#endif
