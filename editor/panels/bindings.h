/* The keys that drive the selected constraints or forces, wherever in the scene they are kept. */
#ifndef EDITOR_PANELS_BINDINGS_H
#define EDITOR_PANELS_BINDINGS_H

#include "runner/item.h"
#include "shell/request.h"

#include <formats/value.h>

/* Shows the bindings of `driven`. `value` holds its properties, and `properties` describes them. */
void bindings_draw(shell *self, item driven, const cairn_value *value,
                   const cairn_value *properties);

#endif
