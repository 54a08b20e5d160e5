/* The character mover of mover.h, in a simulation's world. The host provides this table. Threads:
 * as for the simulation. */
#ifndef CAIRN_CHARACTER_H
#define CAIRN_CHARACTER_H

#include "mover.h"
#include "simulation_core.h"

#define CAIRN_CHARACTER "cairn.character/1"

/* A plain mover, with no settings, that platforms do not carry. The caller keeps it. Set `feet` and
 * zero the rest to place it. */
typedef struct cairn_character {
    double feet[3];        /* m */
    double vertical_speed; /* m/s upward */
    bool grounded;
} cairn_character;

typedef struct cairn_character_input {
    uint32_t size;
    double velocity[3]; /* m/s, level */
    bool jump;
    double seconds;
} cairn_character_input;

typedef struct cairn_characters {
    uint32_t size;

    /* `pushes`, unless NULL, takes an impulse for each dynamic part that is in the way, and may
     * apply it at once. Where the view has no `queries`, nothing holds the character up. */
    void (*move)(const cairn_simulation_view *view, cairn_character *character,
                 const cairn_character_input *input, const cairn_command_sink *pushes);
    /* The same for a mover. A bad setting or number is refused, and changes nothing. */
    bool (*move_mover)(const cairn_simulation_view *view, cairn_mover *mover,
                       const cairn_mover_input *input, const cairn_command_sink *pushes,
                       cairn_error *error);
} cairn_characters;

#endif
