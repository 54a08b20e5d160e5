/* The lines on a server's stdin, by which its owner does what a host does in the editor. */
#ifndef HOST_COMMANDS_SERVER_CONSOLE_H
#define HOST_COMMANDS_SERVER_CONSOLE_H

#include "commands/party.h"

/* Zero is a new one. Release its buffer. */
typedef struct server_console {
    byte_buffer input;
    double read_at; /* by clock_seconds */
} server_console;

/* Carries out the whole lines that have been typed, without waiting for more. */
void server_console_poll(server_console *console, const party *server);
bool server_print_invite(const party *server, cairn_error *error);

#endif
