/* The processor time of a round in which every script runs once, so that many slow scripts cost
 * little more than one. The first to need it may take the whole allowance. After that each still
 * has an equal share of half as much, so a slow script does not cost a quick one its turn. */
#ifndef SCRIPT_TIME_SHARE_H
#define SCRIPT_TIME_SHARE_H

#include <cairn/host.h>

typedef struct time_share {
    const cairn_host *host;
    double allowance, share; /* s */
    uint64_t started;        /* ns, by the host's clock */
    double processor_mark;   /* s of this thread's time, when it began */
} time_share;

time_share time_share_begin(const cairn_host *host, double allowance, size_t scripts);

/* The seconds that the next run may take. One instruction can outlast a share, so this is zero once
 * the round has gone well past the allowance and the shares together. */
double time_share_next(time_share *round);
/* Leaves out of the round some seconds that another round has counted. */
void time_share_excuse(time_share *round, double seconds);

/* s of processor time that this thread has had. It is slow to read. */
double time_share_processor_clock(void);

#endif
