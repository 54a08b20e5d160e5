#include "shelf/keeping.h"

#include "prefabs/prefabs.h"
#include "shelf/assembly.h"
#include "shelf/material.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct keep_request {
    shelf_kind kind;
    phrase name;
    selection chosen;
    void (*done)(void *context);
} keep_request;

/* Each time that it is placed it is a thing of its own, and no source or copy of a prefab. */
static bool gather_ready_part(fragment *kept, arena *memory, const simulation_context *sim,
                              const selection *chosen, cairn_error *error) {
    family members = family_of(sim, memory, chosen);
    assembly whole;
    if (!assembly_gather(&whole, memory, sim, &members, FRAGMENT_PORTABLE, error))
        return false;
    *kept = whole.piece;
    fragment_move(kept, dtransform_relative(whole.foot, DTRANSFORM_IDENTITY));
    EDIT_EACH_VALUE (entity, memory, &kept->objects[ITEM_ENTITY]) {
        value_remove(memory, entity, "prefab");
        value_remove(memory, entity, "follows");
    }
    EDIT_EACH_VALUE (part, memory, &kept->objects[ITEM_PART]) {
        if (strcmp(text_of(part, "motion"), "kinematic") != 0) {
            value_remove(memory, part, "velocity");
            value_remove(memory, part, "spin");
        }
    }
    return true;
}

static bool gather_material(fragment *kept, arena *memory, const simulation_context *sim,
                            const selection *chosen, cairn_error *error) {
    family members = family_of(sim, memory, chosen);
    const byte_buffer *parts = &members.ids[ITEM_PART];
    if (!parts->size)
        return error_set(error, "select a part that is made of it");
    bool is_active = chosen->active.kind == ITEM_PART && ids_have(parts, chosen->active.id);
    return material_sample(kept, memory, sim,
                           is_active ? chosen->active.id : *LIST_ITEMS(parts, cairn_id), error);
}

static bool write_file(const simulation_context *sim, const fragment *kept, const char *path,
                       cairn_error *error) {
    byte_buffer text = {.memory = kept->memory};
    path_text folder;
    path_folder(folder.text, path);
    return (fragment_write(kept, &text) || error_out_of_memory(error)) &&
           sim->tables.files->make_folder(folder.text, error) &&
           sim->tables.storage->save_checkpoint(sim->simulation, buffer_bytes(&text), path, error);
}

static bool keep(job *work, simulation_context *sim, cairn_error *error) {
    const keep_request *asked = work->data;
    const cairn_files *files = sim->tables.files;
    path_text path = stock_path(files, asked->kind, true, asked->name.text);
    fragment kept;
    if (!stock_check_new_name(files, asked->kind, asked->name.text, error) ||
        !(asked->kind == SHELF_MATERIAL ? gather_material : gather_ready_part)(
            &kept, &work->memory, sim, &asked->chosen, error) ||
        !write_file(sim, &kept, path.text, error))
        return error_prefix(error, "Put on the shelf");
    host_log(sim->tables.host, CAIRN_LOG_INFO, "%s is on the shelf", asked->name.text);
    return true;
}

static void tell_of_keeping(job *work) {
    const keep_request *asked = work->data;
    if (work->succeeded && asked->done)
        asked->done(work->context);
}

void shelf_keep(document *edited, shelf_kind kind, const char *name, void (*done)(void *context),
                void *context) {
    job work = {.run = keep, .finish = tell_of_keeping, .context = context, .activity = "Saving"};
    keep_request asked = {kind, phrase_of("%s", name),
                          selection_copy(&work.memory, &edited->selection), done};
    runner_post_data(edited->runner, work, &asked, sizeof asked);
}

/* The job's data is the hand as it is to be. */
static bool outline(job *work, simulation_context *sim, cairn_error *error) {
    shelf_hand *hand = work->data;
    assembly whole;
    if (hand->origin.prefab
            ? !prefab_gather(&whole, &work->memory, sim, hand->origin.prefab, error)
            : !assembly_load(&whole, &work->memory, sim, hand->origin.path.text, error))
        return false;
    hand->outline = whole.outline;
    hand->opened = sim->opened;
    return true;
}

static void hold(job *work) {
    shelf_hand *hand = &((document *)work->context)->hand, *taken = work->data;
    taken->own_material = hand->own_material;
    *hand = *taken; /* with no outline if it failed, and then it cannot be placed */
}

void shelf_take(document *edited, const char *name, const assembly_origin *origin) {
    shelf_hand wanted = {.name = phrase_of("%s", name), .origin = *origin};
    runner_post_data(edited->runner, (job){.run = outline, .finish = hold, .context = edited},
                     &wanted, sizeof wanted);
}
