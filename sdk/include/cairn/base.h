/* The vocabulary that every Cairn interface shares.
 *
 * Rules of the ABI:
 *  - A struct that starts with `size` grows only at its end; a reader checks CAIRN_HAS before it
 *    touches a member newer than the first revision. Every other struct is frozen.
 *  - Zero means default in every descriptor.
 *  - A call that can fail returns false or NULL and fills a cairn_error. Nothing exits or aborts.
 *  - Text is UTF-8. Units are SI, y is up, and a rotation is a quaternion [x, y, z, w].
 */
#ifndef CAIRN_BASE_H
#define CAIRN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Changes only when old plugins can no longer be loaded. */
#define CAIRN_ABI_VERSION 1u

/* Whether a sized table is new enough to hold `member`. */
#define CAIRN_HAS(type, table, member) \
    ((table)->size >= offsetof(type, member) + sizeof(((type *)0)->member))

/* Names a part, constraint or force for the life of its world: across save, load and swap. An id
 * is never given to a second object, so a stale one finds nothing. Zero is no object. */
typedef uint64_t cairn_id;

/* Borrowed bytes. Text in them need not end with a zero. */
typedef struct cairn_bytes {
    const void *data;
    size_t size;
} cairn_bytes;

/* The place and the cause. The caller, who knows the file, puts its name in front. */
typedef struct cairn_error {
    char message[1024];
} cairn_error;

/* Takes output in pieces, so that no memory changes owner across the ABI. */
typedef struct cairn_sink {
    void *context;
    bool (*write)(void *context, const void *data, size_t size);
} cairn_sink;

#endif
