/* Copies of the selection: on the clipboard, in a file or in the world. Text and files are read by
 * opening them as a world of their own, so whatever can be opened can be pasted. */
#include "document/fragment.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>

/* A pasted piece is put this many metres above what was in its way. An overlap of up to as much
 * does not count. */
static const double CLEARANCE = 0.01;

enum { MOST_LIFTS = 32, MOST_OBSTACLES = 256 };

static bool gather_selection(fragment *piece, arena *memory, const simulation_context *sim,
                             const selection *chosen, fragment_reach reach, cairn_error *error) {
    family members = family_of(sim, memory, chosen);
    return fragment_gather(piece, memory, sim, &members, reach, error) &&
           (!fragment_is_empty(piece) ||
            error_set(error, chosen->count ? "select the parts, and their constraints "
                                             "and forces come with them"
                                           : "nothing is selected"));
}

/* Where it lands */

/* The top of the highest part that reaches into a box; minus infinity if none does. */
static double top_of_obstacles(const simulation_context *sim, dbox3 box) {
    const cairn_simulation_view *view = sim->view;
    cairn_query_shape probe = {.type = CAIRN_SHAPE_BOX};
    cairn_id parts[MOST_OBSTACLES];
    for (int axis = 0; axis < 3; axis++)
        probe.size[axis] = (float)fmax(dvec3_at(dbox3_size(box), axis) - 2 * CLEARANCE, CLEARANCE);
    size_t count = view->queries->overlap(view->world, &probe, DVEC3_ARRAY(dbox3_centre(box)), NULL,
                                          parts, COUNT_OF(parts));
    dbox3 obstacles = DBOX3_EMPTY;
    solid part;
    for (size_t index = 0; index < count && index < COUNT_OF(parts); index++)
        if (world_solid(sim, parts[index], &part) && !shape_is_ground(part.shape.type))
            dbox3_add_box(&obstacles, part.frame, shape_bounds(&part.shape));
    return obstacles.high.y;
}

static void lift_clear(fragment *piece, const simulation_context *sim) {
    dbox3 box = piece->extent;
    for (int lift = 0; sim->view->queries && lift < MOST_LIFTS; lift++) {
        double rise = top_of_obstacles(sim, box) + CLEARANCE - box.low.y;
        if (!(rise > 0))
            break;
        box = (dbox3){dvec3_add_scaled(box.low, DVEC3_UP, rise),
                      dvec3_add_scaled(box.high, DVEC3_UP, rise)};
    }
    fragment_shift(piece, dvec3_sub(box.low, piece->extent.low));
}

typedef struct landing {
    bool is_file, has_point;
    dvec3 point;
} landing;

static void put_down(fragment *piece, draft *plan, const landing *where) {
    if (!dbox3_is_empty(piece->extent)) {
        dvec3 foot = dbox3_centre(piece->extent);
        foot.y = piece->extent.low.y;
        if (where->has_point)
            fragment_shift(piece, dvec3_sub(where->point, foot));
        lift_clear(piece, plan->sim);
    }
    fragment_insert(piece, plan);
}

/* Another world's content */

static bool is_scenery(const simulation_context *sim, arena *memory, item subject) {
    solid part;
    if (subject.kind == ITEM_PART)
        return world_solid(sim, subject.id, &part) && part.shape.type == CAIRN_SHAPE_PLANE;
    const cairn_value *object = context_inspect(sim, memory, subject);
    const cairn_value *owner = value_get(object, "part");
    return owner
               ? is_scenery(sim, memory, (item){ITEM_PART, context_resolve(sim, ITEM_PART, owner)})
               : subject.kind == ITEM_FORCE || value_get(object, "environment") ||
                     (value_get(object, "camera") && !value_get(object, "parent")) ||
                     entity_is_sun(object);
}

/* A world that is inserted leaves behind its ground, water, sky, sun and fixed cameras. */
static void drop_scenery(family *members, const simulation_context *sim, arena *memory) {
    static const item_kind kinds[] = {ITEM_PART, ITEM_FORCE, ITEM_ENTITY};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        byte_buffer *ids = &members->ids[kinds[index]];
        size_t kept = 0;
        FOR_EACH_IN (cairn_id, id, ids)
            if (!is_scenery(sim, memory, (item){kinds[index], *id}))
                LIST_ITEMS(ids, cairn_id)[kept++] = *id;
        ids->size = kept * sizeof(cairn_id);
    }
}

static bool paste_from(draft *plan, const simulation_context *aside, cairn_error *error) {
    const landing *where = plan->request;
    family members = family_of_everything(aside, plan->memory);
    fragment piece;
    if (where->is_file)
        drop_scenery(&members, aside, plan->memory);
    if (!fragment_gather(&piece, plan->memory, aside, &members, FRAGMENT_PORTABLE, error))
        return false;
    put_down(&piece, plan, where);
    return true;
}

static bool plan_paste(draft *plan, cairn_error *error) {
    bool is_file = ((const landing *)plan->request)->is_file;
    const char *text = value_text(plan->arguments);
    if (!text || (!is_file && !strstr(text, "\"cairn\"")))
        return error_set(error, "the clipboard holds nothing from Cairn");
    cairn_simulation_source source = {.size = sizeof source,
                                      .path = is_file ? text : NULL,
                                      .bytes = is_file ? (cairn_bytes){0} : text_bytes(text),
                                      .library = plan->sim->view->library};
    simulation_context aside;
    bool planned = context_open(&aside, &plan->sim->tables, &source, 0, error) &&
                   paste_from(plan, &aside, error);
    context_close(&aside);
    return planned;
}

static void post_paste(document *self, const char *text, bool is_file, const double *at) {
    landing where = {is_file, at != NULL, at ? dvec3_load(at) : DVEC3_ZERO};
    document_plan(self, &(edit){plan_paste, is_file ? "Insert" : "Paste", .selects = true,
                                .activity = is_file ? "Inserting" : "Pasting", .request = &where,
                                .request_size = sizeof where,
                                .arguments = text ? VALUE_TEXT(text) : VALUE_NULL});
}

void document_paste(document *self, const char *text, const double *at) {
    post_paste(self, text, false, at);
}

void document_insert(document *self, const char *path, const double *at) {
    post_paste(self, path, true, at);
}

/* Copies within the world */

static bool plan_duplicate(draft *plan, cairn_error *error) {
    fragment piece = {0};
    bool gathered =
        gather_selection(&piece, plan->memory, plan->sim, &plan->chosen, FRAGMENT_LOCAL, error);
    if (gathered)
        put_down(&piece, plan, &(landing){0});
    return gathered;
}

void document_duplicate(document *self) {
    document_plan(self, &(edit){plan_duplicate, "Duplicate", .selects = true});
}

/* Where the mirror lies along the axis: at the middle of the first part outside the fragment that
 * the fragment is joined to, ground aside; or else at zero. */
static double middle_of_support(const fragment *piece, const simulation_context *sim, int axis) {
    FOR_EACH_VALUE (constraint, &piece->objects[ITEM_CONSTRAINT]) {
        const cairn_id ends[] = {id_of(constraint, "a"), id_of(constraint, "b")};
        solid part;
        for (size_t end = 0; end < COUNT_OF(ends); end++)
            if (!fragment_find(piece, ITEM_PART, ends[end]) && world_solid(sim, ends[end], &part) &&
                !shape_is_ground(part.shape.type))
                return dvec3_at(
                    dtransform_point(part.frame, dbox3_centre(shape_bounds(&part.shape))), axis);
    }
    return 0;
}

static bool plan_mirror(draft *plan, cairn_error *error) {
    int axis = *(const int *)plan->request;
    fragment piece = {0};
    bool mirrored =
        gather_selection(&piece, plan->memory, plan->sim, &plan->chosen, FRAGMENT_JOINED, error) &&
        fragment_mirror(&piece, plan->sim, axis, middle_of_support(&piece, plan->sim, axis), error);
    if (mirrored)
        fragment_insert(&piece, plan);
    return mirrored;
}

void document_mirror(document *self, int axis) {
    document_plan(self, &(edit){plan_mirror, "Mirror", .selects = true, .request = &axis,
                                .request_size = sizeof axis});
}

/* Copies as text */

static bool write_selection(const simulation_context *sim, arena *memory, const selection *chosen,
                            byte_buffer *text, cairn_error *error) {
    fragment piece = {0};
    return gather_selection(&piece, memory, sim, chosen, FRAGMENT_PORTABLE, error) &&
           (fragment_write(&piece, text) || error_out_of_memory(error));
}

typedef struct copy_request {
    void (*take)(void *context, const char *text);
    void *context;
    selection chosen;
} copy_request;

static bool copy(job *work, simulation_context *sim, cairn_error *error) {
    const copy_request *request = work->data;
    byte_buffer text = {.memory = &work->memory};
    bool written = write_selection(sim, &work->memory, &request->chosen, &text, error);
    work->result = VALUE_TEXT(buffer_text(&text));
    return (written && (!text.failed || error_out_of_memory(error))) || error_prefix(error, "Copy");
}

static void hand_over_copy(job *work) {
    const copy_request *request = work->data;
    if (work->succeeded)
        request->take(request->context, work->result.text);
}

void document_copy(document *self, void (*take)(void *context, const char *text), void *context) {
    job work = {.run = copy, .finish = hand_over_copy, .activity = "Copying"};
    copy_request request = {take, context, selection_copy(&work.memory, &self->selection)};
    runner_post_data(self->runner, work, &request, sizeof request);
}

static bool save_selection(draft *plan, cairn_error *error) {
    const char *path = plan->request;
    byte_buffer text = {.memory = plan->memory};
    bool saved = write_selection(plan->sim, plan->memory, &plan->chosen, &text, error) &&
                 plan->sim->tables.storage->save_checkpoint(plan->sim->simulation,
                                                            buffer_bytes(&text), path, error);
    if (saved)
        host_log(plan->sim->tables.host, CAIRN_LOG_INFO, "Saved the selection as %s", path);
    return saved;
}

void document_save_selection(document *self, const char *path) {
    document_plan(self, &(edit){save_selection, "Save selection", .activity = "Saving",
                                .request = path, .request_size = strlen(path) + 1});
}
