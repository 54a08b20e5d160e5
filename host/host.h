/* The host: what it lends to plugins, and how the program and the tests get one. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include <cairn/simulation.h>
#include <formats/log.h>

/* Zero is the default. What is pointed to outlives the host. */
typedef struct host_options {
    uint32_t threads;    /* zero: one a core */
    const char *physics; /* the library to start with and to watch; NULL: the installed one */
    bool copies_physics; /* load a private copy of it, so that the file may be rebuilt */
    bool is_quiet;       /* print nothing of the log */
    struct supervision *supervision; /* shared with the parent, in a supervised editor */
} host_options;

cairn_host *host_create(const host_options *options, cairn_error *error);
/* Close its simulations first. Accepts NULL. */
void host_destroy(cairn_host *host);

const host_options *host_get_options(const cairn_host *host);
/* find_interface, with the reason for a failure. */
const void *host_require(const cairn_host *host, const char *id, cairn_error *error);

/* The file of the physics library to start with, and that library, which the host holds. */
const char *host_physics_path(const cairn_host *host);
cairn_library *host_physics(const cairn_host *host, cairn_error *error);

#endif
