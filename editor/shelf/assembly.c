#include "shelf/assembly.h"

#include <formats/error.h>
#include <formats/list.h>

static bool is_a_mount(const char *name) {
    static const char word[] = "mount";
    size_t length = strlen(name), size = strlen(word);
    while (length && strchr(" 0123456789", name[length - 1]))
        length--;
    return length >= size && !strncmp(name + length - size, word, size) &&
           (length == size || name[length - size - 1] == ' ');
}

static dvec3 middle_of_underside(dbox3 box) {
    return DVEC3(dbox3_centre(box).x, box.low.y, dbox3_centre(box).z);
}

static void find_foot(assembly *whole, const simulation_context *sim) {
    const cairn_value *first = value_at(&whole->piece.objects[ITEM_PART], 0);
    solid mount;
    whole->outline.has_mount =
        is_a_mount(text_of(first, "name")) && world_solid(sim, id_of(first, "id"), &mount);
    if (whole->outline.has_mount)
        whole->foot = (dtransform){
            dtransform_point(mount.frame, middle_of_underside(shape_bounds(&mount.shape))),
            mount.frame.rotation};
    else
        whole->foot = (dtransform){middle_of_underside(whole->piece.extent), DQUAT_IDENTITY};
}

static void draw_outline(assembly *whole, const simulation_context *sim) {
    assembly_outline *outline = &whole->outline;
    FOR_EACH_VALUE (part, &whole->piece.objects[ITEM_PART]) {
        solid found;
        if (!world_solid(sim, id_of(part, "id"), &found) || found.shape.type == CAIRN_SHAPE_PLANE)
            continue;
        outlined_part drawn = {dtransform_relative(whole->foot, found.frame), found.shape.type,
                               shape_bounds(&found.shape)};
        dbox3_add_box(&outline->bounds, drawn.frame, drawn.box);
        if (outline->part_count < MOST_OUTLINED_PARTS)
            outline->parts[outline->part_count] = drawn;
        outline->part_count++;
    }
}

bool assembly_gather(assembly *whole, arena *memory, const simulation_context *sim, family *members,
                     fragment_reach reach, cairn_error *error) {
    *whole = (assembly){.outline.bounds = DBOX3_EMPTY};
    if (!fragment_gather(&whole->piece, memory, sim, members, reach, error))
        return false;
    if (dbox3_is_empty(whole->piece.extent))
        return error_set(error, "it needs a part, other than a plane");
    find_foot(whole, sim);
    draw_outline(whole, sim);
    return true;
}

bool assembly_open(simulation_context *aside, const simulation_context *sim, const char *path,
                   cairn_bytes text, cairn_error *error) {
    cairn_simulation_source source = {
        .size = sizeof source, .path = path, .bytes = text, .library = sim->view->library};
    return context_open(aside, &sim->tables, &source, 0, error);
}

bool assembly_load(assembly *whole, arena *memory, const simulation_context *sim, const char *path,
                   cairn_error *error) {
    simulation_context aside;
    bool loaded = assembly_open(&aside, sim, path, (cairn_bytes){0}, error);
    if (loaded) {
        family members = family_of_everything(&aside, memory);
        loaded = assembly_gather(whole, memory, &aside, &members, FRAGMENT_PORTABLE, error) ||
                 error_prefix(error, "%s", path);
    }
    context_close(&aside);
    return loaded;
}
