#include "shell/shell.h"

#include <formats/plugin.h>

static const cairn_editor editor = {.size = sizeof editor, .run = shell_run};

DEFINE_PLUGIN("editor", "Cairn editor", {CAIRN_EDITOR, &editor});
