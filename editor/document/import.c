/* Models, images, fonts and shaders, through the importer plugin. */
#include "document/draft.h"

#include <formats/array.h>
#include <formats/error.h>
#include <formats/import.h>
#include <string.h>

/* m. Many formats state no unit. A loose part that would come out smaller or larger than these was
 * not made in metres, and is given the handy size. */
static const double SMALLEST_PART = 0.05, LARGEST_PART = 20, HANDY_SIZE = 2;
/* Of a model's longest side: the room that it gets on each side of its middle. */
static const double ELBOW_ROOM = 0.6;

static const cairn_importer *find_importer(const simulation_context *sim, cairn_error *error) {
    const cairn_host *host = sim->tables.host;
    const cairn_importer *importer = host->find_interface(host, CAIRN_IMPORTER);
    if (!importer)
        error_set(error, "the importer plugin is not installed");
    return importer;
}

/* One try at an import. */
typedef struct attempt {
    import_state *state; /* NULL for one that is not seen first */
    uint64_t number, gesture;
    import_place place;
    import_choices choices;
    const simulation_context *sim;
} attempt;

static bool name_is_taken(void *context, const char *name) {
    const cairn_simulation_view *view = ((const attempt *)context)->sim->view;
    return view->physics->find(view->world, CAIRN_PART, name);
}

static bool is_latest(const attempt *try) {
    return !try->state || try->state->attempts == try->number;
}

static bool tell_progress(void *context, double share) {
    const attempt *try = context;
    if (try->state)
        try->state->progress = share;
    return is_latest(try);
}

static cairn_import request_for(attempt *try, const char *path, cairn_import_report *report) {
    const cairn_simulation_view *view = try->sim->view;
    const import_choices *choices = &try->choices;
    cairn_import request = {
        .size = sizeof request,
        .role = choices->role,
        .path = path,
        .scale = choices->scale,
        .extent = choices->extent,
        .height = choices->height,
        .resting = true,
        .remember = true,
        .part = try->place.part,
        .part_name = try->place.part ? view->physics->name(view->world, try->place.part) : NULL,
        .name_is_taken = name_is_taken,
        .context = try,
        .up = choices->up,
        .detail = choices->detail,
        .progress = tell_progress,
        .report = report};
    memcpy(request.position, try->place.at, sizeof request.position);
    return request;
}

static double longest_side(const cairn_import_report *report) {
    return fmax(report->sides[0], fmax(report->sides[1], report->sides[2]));
}

/* Measures a model as a look, which is quick, and then gives it a size and a place. */
static void fit_model(const cairn_importer *importer, const attempt *try, const cairn_host *host,
                      cairn_import *request) {
    bool is_loose =
        request->role == CAIRN_IMPORT_HULL || request->role == CAIRN_IMPORT_SOLID ||
        (request->role == CAIRN_IMPORT_AUTO && !request->part && import_is_model(request->path));
    bool is_unsized = is_loose && !request->scale && !request->extent;
    if (!is_unsized && !try->place.clearance)
        return;
    cairn_import_report report = {.size = sizeof report};
    cairn_import measuring = *request;
    measuring.role = import_is_model(request->path) ? CAIRN_IMPORT_LOOK : request->role;
    measuring.remember = false;
    measuring.report = &report;
    arena memory = {0};
    byte_buffer unheard = {.memory = &memory};
    log_catcher quiet = log_catch(try->sim->tables.host, &unheard);
    kept_command unused = {0};
    cairn_error error;
    import_command(importer, &quiet.host, try->sim->view->scene, &measuring, &unused, &error);
    arena_release(&unused.memory);
    arena_release(&memory);

    double length = longest_side(&report);
    if (is_unsized && !report.states_unit && length > 0 &&
        (length < SMALLEST_PART || length > LARGEST_PART)) {
        host_log(host, CAIRN_LOG_INFO,
                 "The model states no unit and is %.4g units long, so it comes in at %g m", length,
                 HANDY_SIZE);
        length = request->extent = HANDY_SIZE;
    }
    if (try->place.clearance && !(request->part && request->role == CAIRN_IMPORT_LOOK))
        request->position[0] += try->place.clearance + ELBOW_ROOM * length;
}

static void make(attempt *try, const char *path, kept_command *command, import_outcome *outcome) {
    arena_release(&command->memory);
    *command = (kept_command){0};
    buffer_release(&outcome->notes);
    *outcome = (import_outcome){.report.size = sizeof outcome->report};
    log_catcher catcher = log_catch(try->sim->tables.host, &outcome->notes);
    const cairn_importer *importer = find_importer(try->sim, &outcome->problem);
    if (!importer)
        return;
    cairn_import request = request_for(try, path, &outcome->report);
    fit_model(importer, try, &catcher.host, &request);
    outcome->succeeded = import_command(importer, &catcher.host, try->sim->view->scene, &request,
                                        command, &outcome->problem);
    outcome->clearance =
        fmax(try->place.clearance,
             request.position[0] - try->place.at[0] + ELBOW_ROOM * longest_side(&outcome->report));
}

static attempt attempt_of(const draft *plan) {
    attempt try = *(const attempt *)plan->request;
    try.sim = plan->sim;
    return try;
}

static bool plan_import(draft *plan, cairn_error *error) {
    attempt try = attempt_of(plan);
    kept_command command = {0};
    import_outcome outcome = {0};
    make(&try, value_text(plan->arguments), &command, &outcome);
    log_replay(plan->sim->tables.host, buffer_bytes(&outcome.notes));
    if (outcome.succeeded)
        draft_command(plan, &command.command);
    arena_release(&command.memory);
    buffer_release(&outcome.notes);
    return outcome.succeeded || error_set(error, "%s", outcome.problem.message);
}

void document_import(document *self, const char *path, cairn_import_role role, const double *at) {
    item active = self->selection.active;
    attempt try = {.place.part = active.kind == ITEM_PART ? active.id : 0, .choices.role = role};
    if (at)
        memcpy(try.place.at, at, sizeof try.place.at);
    document_plan(self, &(edit){plan_import, "Import", .selects = true, .activity = "Importing",
                                .request = &try, .request_size = sizeof try,
                                .arguments = VALUE_TEXT(path)});
}

/* Seen first */

static bool make_the_same(const import_choices *a, const import_choices *b) {
    return a->role == b->role && a->up == b->up && a->detail == b->detail && a->scale == b->scale &&
           a->extent == b->extent && a->height == b->height;
}

/* On the first entity with a model that the group adds. */
static void draft_showing_shape(draft *plan, const cairn_command *group) {
    FOR_EACH_OF (member, group->group.commands,
                 group->op == CAIRN_OP_GROUP ? group->group.count : 0) {
        if (member->op != CAIRN_OP_ADD || !value_get(&member->values, "model"))
            continue;
        cairn_value model = RECORD_OF(plan->memory, {"show_shape", VALUE_BOOLEAN(true)});
        draft_command(plan, &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY,
                                             .name = text_of(&member->values, "name"),
                                             .values = RECORD_OF(plan->memory, {"model", model})});
        return;
    }
}

/* A failure is the outcome's to tell, and no fault of the edit. */
static bool plan_attempt(draft *plan, cairn_error *error) {
    (void)error;
    attempt try = attempt_of(plan);
    import_state *state = try.state;
    bool is_made = state->made.gesture == try.gesture && state->made.outcome.succeeded &&
                   make_the_same(&state->made.choices, &try.choices);
    if (!is_made && !is_latest(&try))
        return true;
    if (!is_made)
        make(&try, value_text(plan->arguments), &state->made.command, &state->made.outcome);
    state->made.gesture = try.gesture;
    state->made.choices = try.choices;
    if (state->made.outcome.succeeded)
        draft_command(plan, &state->made.command.command);
    if (state->made.outcome.succeeded && try.choices.show_shape)
        draft_showing_shape(plan, &state->made.command.command);
    return true;
}

typedef struct delivery {
    import_state *state;
    uint64_t number;
    import_outcome outcome; /* its notes lie in the job's memory */
} delivery;

static bool fetch_outcome(job *work, simulation_context *sim, cairn_error *error) {
    (void)sim;
    delivery *parcel = work->data;
    const import_outcome *made = &parcel->state->made.outcome;
    parcel->outcome = *made;
    parcel->outcome.notes = (byte_buffer){.memory = &work->memory};
    return buffer_append(&parcel->outcome.notes, made->notes.data, made->notes.size) ||
           error_out_of_memory(error);
}

static void take_outcome(job *work) {
    const delivery *parcel = work->data;
    import_state *state = parcel->state;
    if (parcel->number != state->attempts)
        return;
    buffer_release(&state->outcome.notes);
    state->outcome = parcel->outcome;
    state->outcome.notes = (byte_buffer){0};
    buffer_append(&state->outcome.notes, parcel->outcome.notes.data, parcel->outcome.notes.size);
    state->is_busy = false;
}

void document_adjust_import(document *self, const import_choices *choices) {
    import_state *state = &self->import;
    state->choices = *choices;
    state->is_busy = true;
    state->progress = 0;
    attempt try = {state, ++state->attempts, state->gesture, state->place, .choices = *choices};
    document_plan(self, &(edit){plan_attempt, "Import", state->gesture, .selects = true,
                                .activity = "Importing", .request = &try,
                                .request_size = sizeof try, .arguments = VALUE_TEXT(state->path)});
    runner_post_data(self->runner, (job){.run = fetch_outcome, .finish = take_outcome},
                     &(delivery){state, .number = try.number}, sizeof(delivery));
}

void document_begin_import(document *self, const char *path, const import_place *place,
                           const import_choices *choices) {
    document_cancel_import(self);
    self->import.gesture = document_begin_gesture(self);
    self->import.path = path;
    self->import.place = *place;
    self->import.outcome.report = (cairn_import_report){0};
    document_adjust_import(self, choices);
}

static bool forget_made(job *work, simulation_context *sim, cairn_error *error) {
    (void)sim;
    (void)error;
    import_state *state = work->context;
    arena_release(&state->made.command.memory);
    state->made.gesture = 0;
    return true;
}

static void close_import(document *self) {
    self->import.gesture = 0;
    runner_post(self->runner, &(job){.run = forget_made, .context = &self->import, .quiet = true});
}

void document_keep_import(document *self) {
    import_state *state = &self->import;
    if (!state->gesture)
        return;
    log_replay(self->tables.host, buffer_bytes(&state->outcome.notes));
    if (state->choices.show_shape) {
        state->choices.show_shape = false;
        document_adjust_import(self, &state->choices);
    }
    close_import(self);
}

void document_cancel_import(document *self) {
    if (!self->import.gesture)
        return;
    self->import.attempts++;
    document_cancel_gesture(self, self->import.gesture);
    close_import(self);
}

/* Reloading */

static bool plan_refresh(draft *plan, cairn_error *error) {
    const simulation_context *sim = plan->sim;
    /* An edit would cut short the replay of a run that has been rewound. */
    if (!sim->tables.scenes->read_resources(sim->view->scene, NULL, 0) || !context_run(sim).is_live)
        return true;
    const cairn_importer *importer = find_importer(sim, error);
    kept_command made = {0};
    bool refreshed = !importer || import_command(importer, sim->tables.host, sim->view->scene, NULL,
                                                 &made, error);
    if (refreshed && (made.command.op != CAIRN_OP_GROUP || made.command.group.count))
        draft_command(plan, &made.command);
    arena_release(&made.memory);
    return refreshed;
}

void document_refresh_resources(document *self) {
    /* An edit would end an import. In a room, another player could choose which file is read. */
    if (!self->import.gesture && !document_snapshot(self)->room)
        document_plan(self,
                      &(edit){.plan = plan_refresh, .label = "Reload resources", .quiet = true});
}
