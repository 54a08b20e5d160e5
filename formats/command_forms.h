/* The JSON form of each command, which both the reader and the writer follow. */
#ifndef FORMATS_COMMAND_FORMS_H
#define FORMATS_COMMAND_FORMS_H

#include <cairn/command.h>

/* What stands under a form's `key`. */
typedef enum form_target {
    TARGET_NONE,
    TARGET_VALUES,    /* the command's `values` */
    TARGET_NAME,      /* its `name` */
    TARGET_REFERENCE, /* its `name`, or else its `id` */
    TARGET_COMMANDS   /* its `group` */
} form_target;

typedef struct command_form {
    cairn_op op;
    cairn_subject subject;
    const char *op_name;
    const char *key; /* which tells the form from the others of its op */
    form_target target;
    const char *argument; /* the key of its `values`, `content` or `load.linear`; or NULL */
    const char *wanted;   /* what `values` must be, for the message when it is missing */
    const char *options[3];
} command_form;

/* Ends with a form that has no `op_name`. */
extern const command_form command_forms[];

/* NULL for an op and a subject that do not go together. */
const command_form *command_find_form(const cairn_command *command);

#endif
