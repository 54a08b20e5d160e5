#include "commands/commands.h"

#define ENGINE_OPTIONS (OPTION(THREADS) | OPTION(SIMD) | OPTION(PHYSICS))
#define RUN_OPTIONS \
    (ENGINE_OPTIONS | OPTION(EVERY) | OPTION(ONLY) | OPTION(COMMANDS) | OPTION(SAVE) | OPTION(SWAP))

const command commands[] = {
    {.name = "",
     .operands = {"[WORLD]"},
     .summary = "Open the editor, on a sample if no world is given.",
     .optional = OPTION(THREADS) | OPTION(PHYSICS) | OPTION(UNSUPERVISED),
     .run = command_edit},
    {.name = "run",
     .operands = {"WORLD"},
     .summary = "Simulate, and print a report as one line of JSON.",
     .required = OPTION(STEPS),
     .optional = RUN_OPTIONS,
     .run = command_run},
    {.name = "bench",
     .operands = {"WORLD"},
     .summary = "As run, with the time that a step takes.",
     .required = OPTION(STEPS),
     .optional = RUN_OPTIONS,
     .run = command_bench},
    {.name = "ray",
     .operands = {"WORLD"},
     .summary = "Print the nearest hit of a ray, or null.",
     .required = OPTION(FROM) | OPTION(DIR),
     .optional = OPTION(MAX) | OPTION(PHYSICS),
     .run = command_ray},
    {.name = "convert",
     .operands = {"IN", "OUT"},
     .summary = "Write a world as binary (.cairn) or as text (.json).",
     .optional = OPTION(PHYSICS),
     .run = command_convert},
    {.name = "info",
     .operands = {"WORLD"},
     .summary = "Verify a world, and print what it holds.",
     .optional = OPTION(PHYSICS),
     .run = command_info},
    {.name = "plugins", .summary = "List the installed plugins.", .run = command_plugins},
};

const size_t command_count = sizeof commands / sizeof *commands;
