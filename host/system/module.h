/* Shared libraries. */
#ifndef HOST_SYSTEM_MODULE_H
#define HOST_SYSTEM_MODULE_H

#include <cairn/base.h>

/* Never searches for `path`. The error gives only the cause, since the file may be a copy. */
void *module_open(const char *path, cairn_error *error);
const void *module_find(void *module, const char *symbol);
/* Accepts NULL. */
void module_close(void *module);

#endif
