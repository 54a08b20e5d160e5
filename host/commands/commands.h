/* The commands of the program. Adding one is a file, a line here and a line in commands.c. */
#ifndef HOST_COMMANDS_COMMANDS_H
#define HOST_COMMANDS_COMMANDS_H

#include "commands/options.h"

#include <cairn/simulation.h>

/* With STATUS_FAILED or STATUS_USAGE it fills in `error`, unless it has said why itself. */
typedef exit_status command_function(const request *asked, cairn_error *error);

typedef struct command {
    const char *name;                    /* empty for the editor */
    const char *operands[OPERAND_LIMIT]; /* one in brackets may be left out */
    const char *summary;
    uint64_t required, optional; /* options */
    command_function *run;
} command;

/* The editor is first. */
extern const command commands[];
extern const size_t command_count;

command_function command_edit, command_run, command_bench, command_ray, command_render,
    command_convert, command_info, command_import, command_diff, command_plugins, command_verify,
    command_serve, command_join;

/* `arguments` follow the program's name, and end with NULL. Release `asked` even after a failure,
 * which is one of usage. */
bool request_parse(request *asked, char *const *arguments, cairn_error *error);
void request_release(request *asked);

void help_print_overview(void);
void help_print_command(const command *subject);

#endif
