/* The meshes, textures, shaders and fonts that the world carries. */
#include "panels/thumbnail.h"
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>

enum { PREVIEW_LIMIT = 128 }; /* more than fit on a screen */

typedef struct preview {
    uint64_t content;
    cairn_texture texture; /* zero where there is no picture */
    phrase summary;
    bool made, broken;
} preview;

typedef struct gallery {
    preview previews[PREVIEW_LIMIT];
    uint64_t generation; /* of the renderer that has their textures */
    size_t oldest;
    uint64_t frame; /* in which the last was made: one a frame keeps scrolling smooth */
} gallery;

static void make_preview(shell *self, const cairn_resource_info *resource, preview *made) {
    graphics_destroy_texture(&self->display.graphics, made->texture);
    *made = (preview){.content = resource->content, .made = true};
    cairn_resource_view view = {.problem = "It cannot be read."};
    made->broken =
        !self->tables.scenes->read_resource(shell_snapshot(self)->scene, resource->id, &view) ||
        view.problem;
    thumbnail picture;
    if (made->broken) {
        made->summary = phrase_of("%s", view.problem ? view.problem : "");
        return;
    }
    if (view.width) {
        made->summary = phrase_of("%u × %u", view.width, view.height);
        thumbnail_of_texture(&view, &picture);
    } else if (view.triangle_count) {
        made->summary = phrase_count(view.triangle_count, "triangle");
        thumbnail_of_mesh(&view, &picture);
    } else {
        made->summary = phrase_from_key(resource->type);
        return;
    }
    cairn_texture_description description = {sizeof description, CAIRN_TEXTURE_INTERFACE,
                                             THUMBNAIL_SIDE, THUMBNAIL_SIDE,
                                             (const uint8_t *)picture.pixels};
    made->texture = graphics_create_texture(&self->display.graphics, &description, NULL);
}

static const preview *find_preview(shell *self, gallery *state,
                                   const cairn_resource_info *resource) {
    static const preview waiting = {0};
    if (!self->display.graphics.renderer)
        return &waiting;
    if (state->generation != self->display.graphics.generation)
        *state = (gallery){.generation = self->display.graphics.generation};
    for (const preview *kept = state->previews; kept < state->previews + PREVIEW_LIMIT; kept++)
        if (kept->made && kept->content == resource->content)
            return kept;
    if (state->frame == self->display.frames) {
        self->stale = true;
        return &waiting;
    }
    state->frame = self->display.frames;
    preview *made = &state->previews[state->oldest++ % PREVIEW_LIMIT];
    make_preview(self, resource, made);
    return made;
}

static void draw_menu(shell *self, const cairn_resource_info *resource) {
    if (!gui_begin_popup("menu", NULL))
        return;
    static const struct resource_use {
        const char *type, *component, *key;
    } uses[] = {
        {"texture", "material", "color_map"}, {"mesh", "model", "mesh"}, {"font", "text", "font"}};
    const struct resource_use *use = NULL;
    FOR_EACH_OF (each, uses, COUNT_OF(uses))
        use = strcmp(each->type, resource->type) ? use : each;
    gui_begin_disabled(!self->document->selection.count || !use);
    if (gui_menu_item("apply", "Put it on the selection", NULL, false) && use)
        document_set(
            self->document, ITEM_ENTITY, 0,
            RECORD_OF(shell_scratch(self),
                      {use->component,
                       RECORD_OF(shell_scratch(self), {use->key, VALUE_TEXT(resource->name)})}));
    gui_end_disabled();
    if (gui_menu_item("rename", "Select it, to rename it", NULL, false))
        document_select(self->document, SELECT_ONLY, &(item){ITEM_RESOURCE, resource->id}, 1);
    if (gui_menu_item("remove", "Remove it", NULL, false))
        panels_edit(self, "Remove a resource", 0,
                    (cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_RESOURCE, .id = resource->id});
    gui_end_popup();
}

static void draw_resource(shell *self, gallery *state, const cairn_resource_info *resource,
                          float height) {
    const preview *shown = find_preview(self, state, resource);
    gui_region region = control_list_row(
        resource->name, height,
        selection_has(&self->document->selection, (item){ITEM_RESOURCE, resource->id}));
    gui_tooltip(phrase_of("%s\n%s, %s", resource->name, shown->summary.text,
                          phrase_bytes(resource->stored_bytes).text)
                    .text);
    gui_box rest = box_inset(region.box, GAP / 2, GAP / 2), picture = cut_left(&rest, rest.height);
    gui_paint_box(picture, GUI_FIELD, ROUNDING);
    if (shown->texture)
        gui_paint_image(picture, shown->texture, ROUNDING);
    else
        icon_paint("file", picture, picture.width / 2, GUI_FAINT_TEXT);
    rest = box_inset(rest, GAP, GAP);
    gui_paint_label(GUI_REGULAR, cut_top(&rest, rest.height / 2), 0, GUI_TEXT, resource->name);
    gui_paint_label(GUI_REGULAR, rest, 0, shown->broken ? GUI_ERROR : GUI_FAINT_TEXT,
                    shown->summary.text);
    if (region.clicked || region.right_clicked)
        gui_open_popup("menu");
    draw_menu(self, resource);
}

static void draw_resources(shell *self, void *state) {
    byte_buffer all = document_resources(self->document);
    if (control_button("Import…"))
        shell_defer(self, files_choose, FILE_IMPORT, NULL);
    if (!all.size)
        control_note(
            "Import a model or an image, or drop one on the window. It becomes part of the "
            "world's file.");
    float height = (float)(int)gui_scaled(60);
    size_t count = LIST_COUNT(&all, cairn_resource_info);
    for (gui_rows rows = gui_begin_rows(count, height); gui_next_row(&rows);) {
        const cairn_resource_info *resource = LIST_ITEMS(&all, cairn_resource_info) + rows.index;
        gui_begin_numbered_scope(resource->id);
        draw_resource(self, state, resource, height);
        gui_end_scope();
    }
}

const panel resources_panel = {"Resources", SIDE_LEFT, draw_resources, sizeof(gallery)};
