#include "panels/shelf_pictures.h"

#include "prefabs/prefabs.h"
#include "shelf/assembly.h"
#include "shelf/sketch.h"
#include "shell/shell.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>

/* s that the world must be left alone before a prefab's picture is made again, so that a drag does
 * not wait for it. */
static const double QUIET_TIME = 0.25;

/* A prefab of more parts than this would hold up the simulation, and does without a picture. */
enum { MOST_PICTURED_PARTS = 500 };

typedef struct picture_job {
    size_t index;
    assembly_origin origin;
    uint64_t version;
    bool is_drawn, is_damaged;
    thumbnail picture;
} picture_job;

static bool sketch_assembly(job *work, const simulation_context *sim, const assembly *whole,
                            cairn_error *error) {
    picture_job *asked = work->data;
    byte_buffer text = {.memory = &work->memory};
    if (whole->outline.part_count > MOST_PICTURED_PARTS || !fragment_write(&whole->piece, &text))
        return false;
    simulation_context aside;
    bool drawn = assembly_open(&aside, sim, NULL, buffer_bytes(&text), error) &&
                 sketch_world(&aside, &asked->picture, error);
    context_close(&aside);
    return drawn;
}

/* Nothing here is the user's mistake, so the job never fails. */
static bool make_picture(job *work, simulation_context *sim, cairn_error *error) {
    picture_job *asked = work->data;
    assembly whole;
    bool found;
    if (asked->origin.prefab) {
        item root = {ITEM_ENTITY, asked->origin.prefab};
        family members = family_of(sim, &work->memory, &(selection){&root, 1, root});
        found = assembly_gather(&whole, &work->memory, sim, &members, FRAGMENT_PORTABLE, error);
    } else {
        found = assembly_load(&whole, &work->memory, sim, asked->origin.path.text, error);
        asked->is_damaged = !found;
    }
    if (asked->is_damaged)
        host_log(sim->tables.host, CAIRN_LOG_WARNING, "The shelf passes over a damaged file: %s",
                 error->message);
    asked->is_drawn = found && sketch_assembly(work, sim, &whole, error);
    return true;
}

static void take_picture(job *work) {
    shelf_pictures *pictures = work->context;
    const picture_job *drawn = work->data;
    graphics *device = &pictures->owner->display.graphics;
    shelf_picture *made = &LIST_ITEMS(&pictures->all, shelf_picture)[drawn->index];
    cairn_texture_description description = {sizeof description, CAIRN_TEXTURE_INTERFACE,
                                             THUMBNAIL_SIDE, THUMBNAIL_SIDE,
                                             (const uint8_t *)drawn->picture.pixels};
    shelf_pictures_begin(pictures, pictures->owner);
    graphics_destroy_texture(device, made->texture);
    made->texture = drawn->is_drawn ? graphics_create_texture(device, &description, NULL) : 0;
    made->version = drawn->version;
    made->is_made = true;
    made->is_damaged = drawn->is_damaged;
    pictures->is_busy = false;
    pictures->owner->stale = true;
}

void shelf_pictures_begin(shelf_pictures *pictures, shell *self) {
    pictures->owner = self;
    pictures->all.memory = &pictures->memory;
    if (pictures->generation != self->display.graphics.generation) {
        FOR_EACH_IN (shelf_picture, picture, &pictures->all) {
            picture->texture = 0;
            picture->is_made = picture->is_damaged;
        }
    }
    pictures->generation = self->display.graphics.generation;
    if (pictures->revision != panels_revision(self))
        pictures->revised_at = services_clock(&self->tables);
    pictures->revision = panels_revision(self);
}

/* NULL if memory runs out. */
static shelf_picture *find_picture(shelf_pictures *pictures, const char *path, cairn_id prefab) {
    FOR_EACH_IN (shelf_picture, picture, &pictures->all)
        if (picture->prefab == prefab && !strcmp(picture->path, path))
            return picture;
    shelf_picture *added = buffer_extend(&pictures->all, sizeof *added);
    if (added)
        *added = (shelf_picture){arena_copy(&pictures->memory, text_bytes(path)), prefab};
    return added;
}

static void ask_for(shelf_pictures *pictures, const shelf_picture *picture, uint64_t version) {
    picture_job asked = {.index = (size_t)(picture - LIST_ITEMS(&pictures->all, shelf_picture)),
                         .origin.prefab = picture->prefab,
                         .version = version};
    path_format(asked.origin.path.text, "%s", picture->path);
    pictures->is_busy = true;
    runner_post_data(
        pictures->owner->document->runner,
        (job){.run = make_picture, .finish = take_picture, .context = pictures, .quiet = true},
        &asked, sizeof asked);
}

static bool is_due(const shelf_pictures *pictures, const shelf_picture *picture, uint64_t version) {
    return picture && !pictures->is_busy && (!picture->is_made || picture->version != version);
}

shelf_picture shelf_picture_of_file(shelf_pictures *pictures, const shelf_entry *entry) {
    const shelf_picture *picture = find_picture(pictures, entry->path, 0);
    if (is_due(pictures, picture, (uint64_t)entry->modified))
        ask_for(pictures, picture, (uint64_t)entry->modified);
    return picture ? *picture : (shelf_picture){0};
}

shelf_picture shelf_picture_of_prefab(shelf_pictures *pictures, cairn_id root) {
    shell *self = pictures->owner;
    const shelf_picture *picture = find_picture(pictures, "", root);
    /* A running world may change in every step, and its parts are anywhere. */
    bool may_ask =
        picture && (!picture->is_made || shell_snapshot(self)->run.state == CAIRN_RUN_STOPPED);
    if (may_ask && is_due(pictures, picture, pictures->revision)) {
        if (!picture->is_made || services_clock(&self->tables) > pictures->revised_at + QUIET_TIME)
            ask_for(pictures, picture, pictures->revision);
        else
            self->stale = true;
    }
    return picture ? *picture : (shelf_picture){0};
}
