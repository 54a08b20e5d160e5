/* What the window shows, as JSON in the file that CAIRN_EDITOR_REPORT names, so that a program that
 * sends it real input can find each widget and wait for each result. It changes nothing. */
#ifndef EDITOR_SHELL_REPORT_H
#define EDITOR_SHELL_REPORT_H

#include "shell/request.h"

/* After a frame is drawn. */
void report_write(shell *self);

#endif
