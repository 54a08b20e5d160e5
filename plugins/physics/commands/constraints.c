/* Changing a constraint, and the gears that depend on it. */
#include "commands/edit.h"

#include "model/placing.h"
#include "model/rigid.h"

void release_tied_parts(edit *edit, const constraint *constraint) {
    if (!constraint_is_rigid(constraint->type))
        return;
    if (constraint->a != NONE)
        NOTIFY(edit, dynamics_release_part, constraint->a);
    NOTIFY(edit, dynamics_release_part, constraint->b);
    edit_note_change(edit, true);
}

static void release_gears(edit *edit, uint32_t joint) {
    const constraint *constraints = edit->world->model.constraints.items;
    for (uint32_t gear = constraints[joint].first_gear; gear != NONE;
         gear = next_constraint(&constraints[gear], joint))
        NOTIFY(edit, dynamics_release_constraint, gear);
}

/* With `mesh_anew`, each gear takes its phase from where its joints now are. */
static void renew_gears(edit *edit, uint32_t joint, bool mesh_anew) {
    constraint *constraints = edit->world->model.constraints.items;
    for (uint32_t gear = constraints[joint].first_gear; gear != NONE;
         gear = next_constraint(&constraints[gear], joint)) {
        if (mesh_anew) {
            draft before;
            draft_object(&before, edit->world, CAIRN_CONSTRAINT, gear);
            record_reversal(edit, &before, &before, ROLE_PHASE);
            constraints[gear].phase = placing_gear_phase(&edit->world->model, &constraints[gear]);
        }
        NOTIFY(edit, dynamics_constraint_changed, gear);
    }
}

bool change_constraint(edit *edit, uint32_t slot, const draft *before, const draft *after) {
    const constraint *old = &before->constraint, *new = &after->constraint;
    uint32_t changed = draft_touched(after) | after->derived;
    bool rejoins = new->a != old->a || new->b != old->b;
    bool moves = rejoins || changed & (ROLE_FRAME_A | ROLE_COORDINATE);
    if (rejoins && !rigid_check_constraint(edit->world, new, slot, edit->error))
        return false;

    /* The inverse gives the frames and the phase explicitly, so that undoing restores them and does
     * not derive them again from the parts. */
    uint32_t roles = changed & (ROLE_FRAME_A | ROLE_FRAME_B | ROLE_COORDINATE | ROLE_PHASE);
    record_reversal(edit, before, after,
                    roles | (rejoins ? ROLE_FRAME_A | ROLE_FRAME_B | ROLE_PHASE : 0));
    if (moves) {
        release_tied_parts(edit, old);
        release_tied_parts(edit, new);
    }
    if (rejoins) {
        release_gears(edit, slot);
        NOTIFY(edit, dynamics_release_constraint, slot);
    }
    object_replace(edit->world, CAIRN_CONSTRAINT, slot, after);
    NOTIFY(edit, dynamics_constraint_changed, slot);
    if (moves)
        renew_gears(edit, slot, after->derived & ROLE_COORDINATE);
    return true;
}
