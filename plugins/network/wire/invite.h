/* "cairn://HOST:PORT/SECRET". The secret is 256 random bits, and the key is the hash of its text.
 */
#ifndef NETWORK_WIRE_INVITE_H
#define NETWORK_WIRE_INVITE_H

#include "wire/connection.h"

enum { PLACE_CAPACITY = 264 }; /* bytes of "HOST:PORT" */

/* Makes a new secret. */
pass invite_make(const char *place, char invite[CAIRN_INVITE_CAPACITY]);
/* An error does not repeat the invite, since logs are passed on. */
bool invite_read(const char *invite, char place[PLACE_CAPACITY], pass *key, cairn_error *error);

#endif
