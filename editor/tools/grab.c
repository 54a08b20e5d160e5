#include "tools/grab.h"

/* The spring's natural frequency in rad/s, and its damping ratio. With these a part hangs 7 cm
 * below the pointer and follows it within a few tenths of a second. */
static const double FREQUENCY = 12, DAMPING_RATIO = 0.8;
/* The spring is sized for the whole machine, but for no more than this many times the part. */
static const double HEAVIEST_LOAD = 8;

static bool send_release(simulation_context *sim, cairn_error *error) {
    const cairn_command removal = {CAIRN_OP_REMOVE, CAIRN_SUBJECT_CONSTRAINT,
                                   .name = sim->grab_name};
    return !context_find(sim, ITEM_CONSTRAINT, sim->grab_name) ||
           context_apply(sim, &removal, error);
}

static bool take(job *work, simulation_context *sim, cairn_error *error) {
    const surface *where = work->data;
    cairn_part_state part;
    if (context_run(sim).state == CAIRN_RUN_STOPPED ||
        !sim->view->physics->read_part(sim->view->world, where->part, &part))
        return true;
    double mass = fmin(world_machine_mass(sim, &work->memory, part.id), HEAVIEST_LOAD * part.mass);
    sim->grabbing = true;
    cairn_value point = vector_value(&work->memory, where->point);
    cairn_command add =
        add_command(ITEM_CONSTRAINT,
                    RECORD_OF(&work->memory, {"name", VALUE_TEXT(sim->grab_name)},
                              {"type", VALUE_TEXT("spring")}, {"b", VALUE_INTEGER(part.id)},
                              {"at_a", point}, {"at_b", point}, {"length", VALUE_INTEGER(0)},
                              {"stiffness", VALUE_NUMBER(mass * FREQUENCY * FREQUENCY)},
                              {"damping", VALUE_NUMBER(2 * DAMPING_RATIO * mass * FREQUENCY)}));
    return send_release(sim, error) && context_apply(sim, &add, error);
}

static bool move_target(job *work, simulation_context *sim, cairn_error *error) {
    if (!sim->grabbing ||
        !sim->view->physics->find(sim->view->world, CAIRN_CONSTRAINT, sim->grab_name))
        return true;
    cairn_value point = vector_value(&work->memory, *(const dvec3 *)work->data);
    cairn_command set = {CAIRN_OP_SET, CAIRN_SUBJECT_CONSTRAINT, .name = sim->grab_name,
                         .values = RECORD_OF(&work->memory, {"at_a", point})};
    return context_apply(sim, &set, error);
}

static bool let_go(job *work, simulation_context *sim, cairn_error *error) {
    (void)work;
    sim->grabbing = false;
    return send_release(sim, error);
}

bool grip_take(grip *hold, tool_context *context, surface where) {
    const cairn_part_state *part = snapshot_part(context->snapshot, where.part);
    if (!part || !(part->flags & CAIRN_PART_DYNAMIC))
        return false;
    *hold = (grip){true, -dtransform_local_point(context->lens.eye, where.point).z};
    runner_play(context->document->runner);
    runner_post_data(context->document->runner, (job){.run = take}, &where, sizeof where);
    return true;
}

void grip_follow(grip *hold, tool_context *context) {
    ray sight = context->pointer.sight;
    if (context->pointer.action != CAIRN_POINTER_MOVE) {
        grip_release(hold, context);
        return;
    }
    dvec3 target = lens_point_at_depth(&context->lens, sight, hold->depth);
    runner_post_data(context->document->runner, (job){.run = move_target, .series = 1}, &target,
                     sizeof target);
}

bool grip_release(grip *hold, tool_context *context) {
    if (!hold->holding)
        return false;
    hold->holding = false;
    runner_post(context->document->runner, &(job){.run = let_go});
    return true;
}

static void point(tool_context *context) {
    grip *hold = context->state;
    if (hold->holding)
        grip_follow(hold, context);
    else if (pointer_pressed(context))
        grip_take(hold, context, context->pointer.under);
}

static const char *hint(tool_context *context) {
    if (((const grip *)context->state)->holding)
        return "Let go to drop it, or to throw it";
    return context->snapshot->run.state == CAIRN_RUN_PLAYING
               ? "Drag a part to pull it about"
               : "Drag a part to pull it about. The world starts to play";
}

static bool cancel(tool_context *context) {
    return grip_release(context->state, context);
}

const tool grab_tool = {
    {"grab", "Grab", "Pull parts about while the world runs", .shortcut = "g",
     .icon = "C 1.5 8.5 7.5 8.5 7.5 14.5 1.5 14.5 L 5 11 6 7 9.5 8.5 8.5 4.5 12 6 13 3 D 13 3 2"},
    sizeof(grip),
    point,
    hint,
    .cancel = cancel,
};
