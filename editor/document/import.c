/* Models, images, fonts and shaders, through the importer plugin. */
#include "document/draft.h"

#include <formats/error.h>
#include <formats/import.h>
#include <string.h>

/* m. Model files seldom say what their unit is. A loose part that would come out smaller or larger
 * than these was not made in metres, and is given the handy size. */
static const double SMALLEST_PART = 0.05, LARGEST_PART = 20, HANDY_SIZE = 2;

static const cairn_importer *find_importer(const simulation_context *sim, cairn_error *error) {
    const cairn_host *host = sim->tables.host;
    const cairn_importer *importer = host->find_interface(host, CAIRN_IMPORTER);
    if (!importer)
        error_set(error, "the importer plugin is not installed");
    return importer;
}

static bool name_is_taken(void *context, const char *name) {
    const cairn_simulation_view *view = ((const simulation_context *)context)->view;
    return view->physics->find(view->world, CAIRN_PART, name);
}

/* A NULL request refreshes. `made` is emptied first. */
static bool import(const cairn_importer *importer, const simulation_context *sim,
                   const cairn_import *request, kept_command *made, cairn_error *error) {
    arena_release(&made->memory);
    *made = (kept_command){0};
    return import_command(importer, sim->tables.host, sim->view->scene, request, made, error);
}

/* The longest side of the hull that a group of commands adds, or zero. */
static double hull_extent(const cairn_command *group) {
    dbox3 box = DBOX3_EMPTY;
    for (size_t index = 0; group->op == CAIRN_OP_GROUP && index < group->group.count; index++) {
        const cairn_command *command = &group->group.commands[index];
        const cairn_value *added = command->op == CAIRN_OP_ADD ? &command->values : NULL;
        FOR_EACH_VALUE (point, value_get(value_get(added, "shape"), "points"))
            dbox3_add(&box, vector_from_value(point));
    }
    return dbox3_is_empty(box) ? 0 : dvec3_at(dbox3_size(box), dvec3_longest_axis(dbox3_size(box)));
}

static bool plan_import(draft *plan, cairn_error *error) {
    simulation_context *sim = plan->sim;
    const cairn_importer *importer = find_importer(sim, error);
    cairn_import request = *(const cairn_import *)plan->request;
    request.path = value_text(plan->arguments);
    request.context = sim;
    if (plan->chosen.active.kind == ITEM_PART && plan->chosen.active.id) {
        request.part = plan->chosen.active.id;
        request.part_name = sim->view->physics->name(sim->view->world, request.part);
    }
    kept_command made = {0};
    bool done = importer && import(importer, sim, &request, &made, error);
    double extent = done ? hull_extent(&made.command) : 0;
    if (extent > 0 && (extent < SMALLEST_PART || extent > LARGEST_PART)) {
        host_log(sim->tables.host, CAIRN_LOG_INFO,
                 "The model is %.3g units long, and comes in at %g m", extent, HANDY_SIZE);
        request.extent = HANDY_SIZE;
        done = import(importer, sim, &request, &made, error);
    }
    if (done)
        draft_command(plan, &made.command);
    arena_release(&made.memory);
    return done;
}

void document_import(document *self, const char *path, cairn_import_role role, const double *at) {
    cairn_import request = {.size = sizeof request,
                            .role = role,
                            .resting = true,
                            .remember = true,
                            .name_is_taken = name_is_taken};
    if (at)
        memcpy(request.position, at, sizeof request.position);
    document_plan(self, &(edit){plan_import, "Import", .selects = true, .activity = "Importing",
                                .request = &request, .request_size = sizeof request,
                                .arguments = VALUE_TEXT(path)});
}

static bool plan_refresh(draft *plan, cairn_error *error) {
    const simulation_context *sim = plan->sim;
    /* An edit would cut short the replay of a run that has been rewound. */
    if (!sim->tables.scenes->read_resources(sim->view->scene, NULL, 0) || !context_run(sim).is_live)
        return true;
    const cairn_importer *importer = find_importer(sim, error);
    kept_command made = {0};
    bool refreshed = !importer || import(importer, sim, NULL, &made, error);
    if (refreshed && (made.command.op != CAIRN_OP_GROUP || made.command.group.count))
        draft_command(plan, &made.command);
    arena_release(&made.memory);
    return refreshed;
}

void document_refresh_resources(document *self) {
    document_plan(self, &(edit){.plan = plan_refresh, .label = "Reload resources", .quiet = true});
}
