/* The mover, for a simulation's world. */
#include "simulation/table.h"

#include "mover/mover.h"

#include <cairn/exact_math.h>

static bool move_mover(const cairn_simulation_view *view, cairn_mover *mover,
                       const cairn_mover_input *input, const cairn_command_sink *pushes,
                       cairn_error *error) {
    return mover_move(view->world, view->physics, view->queries, mover, input, pushes, error);
}

/* A character is a mover with fixed settings, which forgets its ground between moves. */
static void move(const cairn_simulation_view *view, cairn_character *character,
                 const cairn_character_input *input, const cairn_command_sink *pushes) {
    static const double JUMP_SPEED = 4.5; /* m/s */
    static const double WALKABLE = 0.6;   /* the cosine of the steepest slope */
    bool jumps = input->jump && character->grounded;
    cairn_mover mover = {.steepest_slope = cairn_acos(WALKABLE),
                         .mass = -1,
                         .velocity = {0, jumps ? JUMP_SPEED : character->vertical_speed, 0}};
    mover.grounded = character->grounded && mover.velocity[1] <= 0;
    cairn_mover_input wanted = {.size = sizeof wanted, .seconds = input->seconds};
    memcpy(mover.feet, character->feet, sizeof mover.feet);
    memcpy(wanted.velocity, input->velocity, sizeof wanted.velocity);
    cairn_error refusal;
    if (input->seconds > 0 && !move_mover(view, &mover, &wanted, pushes, &refusal))
        return;
    memcpy(character->feet, mover.feet, sizeof mover.feet);
    character->vertical_speed = mover.grounded ? 0 : mover.velocity[1];
    character->grounded = mover.grounded;
}

const cairn_characters character_table = {
    .size = sizeof(cairn_characters), .move = move, .move_mover = move_mover};
