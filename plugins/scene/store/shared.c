#include "shared.h"

void shared_release(const void *object) {
    shared *header = (shared *)object;
    if (!header || atomic_fetch_sub_explicit(&header->holders, 1, memory_order_acq_rel) != 1)
        return;
    if (header->finish)
        header->finish(header);
    free(header);
}
