/* The list of suggestions under the caret of the script editor. */
#ifndef EDITOR_PANELS_SCRIPT_COMPLETION_H
#define EDITOR_PANELS_SCRIPT_COMPLETION_H

#include "shell/request.h"
#include "widgets/code_page.h"
#include "widgets/lua_assist.h"

/* Zero is closed. */
typedef struct script_completion {
    bool is_open;
    lua_completion found;
    size_t chosen, first_shown, shown_count;
    gui_box box;

    /* As the last frame left the field, since its text cannot be read until it is made again. */
    size_t text_size, caret, typed_characters;
    phrase insertions[MOST_SUGGESTIONS];
} script_completion;

/* Before the field is made, while it has the keyboard: takes the keys and clicks of an open list.
 */
void script_completion_take_input(script_completion *self);
/* Afterwards. `caret` is NULL unless the field has the keyboard. */
void script_completion_draw(script_completion *self, shell *owner, const code_page *page,
                            const size_t *caret);
/* Of the chosen suggestion; or NULL. */
const lua_entry *script_completion_entry(const script_completion *self);

#endif
