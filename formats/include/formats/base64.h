/* Base64 as in RFC 4648, section 4. Both append to `output`. */
#ifndef FORMATS_BASE64_H
#define FORMATS_BASE64_H

#include "buffer.h"

bool base64_encode(cairn_bytes bytes, byte_buffer *output);
/* White space is passed over, and padding may be left out. */
bool base64_decode(cairn_bytes text, byte_buffer *output, cairn_error *error);

#endif
