/* Ending with words and a status, never by a signal. */
#ifndef HOST_SYSTEM_CRASH_H
#define HOST_SYSTEM_CRASH_H

/* The exit status after a crash: EX_SOFTWARE of sysexits.h. */
#define CRASH_STATUS 70
/* s within which a process that has crashed prints its backtrace, or gives that up. */
#define CRASH_REPORT_TIME 6.0
/* The spaces in front of each frame of a backtrace. */
#define CRASH_FRAME_INDENT 2

/* What a crashed process leaves for its parent, in memory that they share. */
typedef struct crash_record {
    int signal;
    char backtrace[16384];
} crash_record;

/* From now on a crash prints a backtrace, copies it to `shared` unless that is NULL, and exits with
 * CRASH_STATUS. A closed pipe or a limit on file size makes a write fail, and no more. */
void crash_catch(crash_record *shared);

/* Such as "Segmentation fault". */
const char *crash_signal_name(int signal);

#endif
