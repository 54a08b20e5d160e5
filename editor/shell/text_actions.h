/* Add > Sign and Add > Screen text. */
#ifndef EDITOR_SHELL_TEXT_ACTIONS_H
#define EDITOR_SHELL_TEXT_ACTIONS_H

#include "shell/request.h"

request_handler text_add_sign, text_add_to_screen;

#endif
