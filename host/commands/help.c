/* The help, made from the tables of commands and options. */
#include "commands/commands.h"

#include <stdio.h>

enum { HELP_COLUMN = 22 };

static void print_usage(const command *subject) {
    printf("cairn%s%s", subject->name[0] ? " " : "", subject->name);
    for (size_t i = 0; i < OPERAND_LIMIT && subject->operands[i]; i++)
        printf(" %s", subject->operands[i]);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (subject->required >> id & 1)
            printf(" %s %s", options[id].name, options[id].value);
    printf("%s\n", subject->optional ? " [OPTIONS]" : "");
}

static void print_options(uint64_t chosen) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *entry = &options[id];
        if (!(chosen >> id & 1))
            continue;
        int width = printf("  %s %s", entry->name, entry->value ? entry->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", entry->help);
    }
}

void help_print_overview(void) {
    printf("Cairn: a physics engine and sandbox editor.\n\nUsage:\n");
    for (size_t i = 0; i < command_count; i++) {
        printf("  ");
        print_usage(&commands[i]);
        printf("      %s\n", commands[i].summary);
    }
    printf("  cairn COMMAND --help\n      Show a command's options.\n"
           "  cairn --version\n\nOptions of the editor:\n");
    print_options(commands[0].optional);
    printf("\nA WORLD is a world file (.cairn) or world text (.json). Only the editor needs a "
           "display.\n"
           "Exit status: 0 done; 1 bad input, a limit, or a failed read or write; 2 wrong usage;\n"
           "3 the physics failed, a swap was refused or a script was stopped;\n"
           "4 diff found a difference; 70 a crash.\n");
}

void help_print_command(const command *subject) {
    uint64_t chosen = subject->required | subject->optional;
    printf("Usage: ");
    print_usage(subject);
    printf("\n%s\n%s", subject->summary, chosen ? "\nOptions:\n" : "");
    print_options(chosen);
}
