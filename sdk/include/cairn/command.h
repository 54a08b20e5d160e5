/* A change to a world, as a value. The editor, scripts and undo make these, and physics and the
 * scene apply them. JSON is one encoding: the manual's "Commands" gives each command in that form.
 *
 * Every pointer in a command is borrowed for the call that it is given to. Zero means default.
 *
 *   const cairn_command push = {CAIRN_OP_PUSH, CAIRN_SUBJECT_PART, .id = crate,
 *                               .load.linear = {0, 50, 0}};
 */
#ifndef CAIRN_COMMAND_H
#define CAIRN_COMMAND_H

#include "value.h"

typedef enum cairn_op {
    CAIRN_OP_GROUP,   /* applies all of `group`, in order, or none */
    CAIRN_OP_ADD,     /* `values` describes the new object */
    CAIRN_OP_SET,     /* `values` holds what changes; a section takes `content` */
    CAIRN_OP_REMOVE,  /* also removes what depends on the object */
    CAIRN_OP_PUSH,    /* `load` is a force in N and a torque in N·m, for the next step */
    CAIRN_OP_IMPULSE, /* `load.linear` is an impulse in N·s */
    CAIRN_OP_WAKE,    /* wakes every part */
    CAIRN_OP_KEY,     /* the key `name` comes up, or with CAIRN_COMMAND_DOWN goes down: see `key` */
    /* JSON that is none of the above: a mistake, or a command of a plugin's own. `subject` says
     * only whose it is; with `name` or `id`, the refusal is about that object. */
    CAIRN_OP_UNKNOWN
} cairn_op;

/* What a command acts on, which also says who applies it. */
typedef enum cairn_subject {
    /* Physics. The first three are found by `name`, or else by `id`. */
    CAIRN_SUBJECT_PART,
    CAIRN_SUBJECT_CONSTRAINT,
    CAIRN_SUBJECT_FORCE,
    CAIRN_SUBJECT_SETTINGS,
    CAIRN_SUBJECT_LAYER,   /* by `name`; its `values` lists the layers that it collides with */
    CAIRN_SUBJECT_SHAPE,   /* by `name` */
    CAIRN_SUBJECT_TUNABLE, /* by `name`; its `values` is a number */
    /* The scene. The first two are found by `name`, or else by `id`. */
    CAIRN_SUBJECT_ENTITY,
    CAIRN_SUBJECT_RESOURCE,
    CAIRN_SUBJECT_KEY,
    /* The host. */
    CAIRN_SUBJECT_SECTION /* by `name` */
} cairn_subject;

enum {
    CAIRN_COMMAND_ALONE = 1u << 0, /* a part that is set leaves what is tied to it behind */
    CAIRN_COMMAND_AT = 1u << 1,    /* a load acts at `load.at`, and not at the centre of mass */
    CAIRN_COMMAND_DOWN = 1u << 2
};

#define CAIRN_HIGHEST_PLAYER 65535

/* How far a key is pressed, and by whom. Each player holds keys of their own. */
typedef struct cairn_key_press {
    double amount;   /* with CAIRN_COMMAND_DOWN: above 0 and at most 1. Zero stands for 1. */
    uint32_t player; /* zero where there is only one */
} cairn_key_press;

/* In world axes. */
typedef struct cairn_load {
    double linear[3], torque[3];
    double at[3]; /* m */
} cairn_load;

typedef struct cairn_command {
    cairn_op op;
    cairn_subject subject; /* passed over in a group, and zero for CAIRN_OP_WAKE */
    cairn_id id;
    const char *name;
    uint32_t flags;
    union {
        cairn_load load;
        cairn_key_press key;
        cairn_value values;
        cairn_bytes content;
        /* Of a removal that undoes an addition: the world's next id before that, or zero. */
        cairn_id next_id;
        struct {
            const struct cairn_command *commands;
            size_t count;
        } group;
        struct {
            cairn_value json;    /* the whole of it */
            const char *refusal; /* what to say, for a plugin that does not know it either */
        } unknown;
    };
} cairn_command;

/* Takes a command that lasts only for the call. False if there is no memory to keep it. */
typedef struct cairn_command_sink {
    void *context;
    bool (*take)(void *context, const cairn_command *command);
} cairn_command_sink;

#endif
