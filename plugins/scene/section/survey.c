#include "survey.h"

#include <formats/list.h>
#include <formats/plugin.h>

static bool link_parts(survey *known, const catalog *version, const cairn_physics *physics,
                       const cairn_world *world) {
    byte_buffer found = {0};
    if (version->indexes[ENTITIES_BY_PART_NAME] ||
        catalog_entity_with(version, CAIRN_COMPONENT_CONSTRAINT)) {
        FOR_EACH_INDEXED (entity, each, version, ENTITIES, 0) {
            const char *joint = each->values.constraint.name;
            const char *name = joint ? joint : each->values.part.name;
            cairn_kind kind = joint ? CAIRN_CONSTRAINT : CAIRN_PART;
            part_link link = {each->id, name ? physics->find(world, kind, name) : 0};
            if (link.part)
                buffer_append(&found, &link, sizeof link);
        }
    }
    const part_links *old = known->links;
    bool unchanged = (old ? old->count * sizeof(part_link) : 0) == found.size &&
                     (!old || !found.size || !memcmp(old->items, found.data, found.size));
    part_links *links =
        unchanged || found.failed ? NULL : shared_create(sizeof *links + found.size, NULL);
    if (links) {
        links->count = found.size / sizeof(part_link);
        if (found.size)
            memcpy(links->items, found.data, found.size);
        shared_release(old);
        known->links = links;
    }
    bool done = !found.failed && (unchanged || links);
    buffer_release(&found);
    return done;
}

static void note_if_water(survey *known, arena *memory, byte_buffer *text) {
    cairn_value force;
    /* A world may have a drag on each of its parts: those are not worth parsing. */
    if (!strstr(buffer_text(text), "\"water\"") ||
        !json_read(memory, buffer_bytes(text), &force, NULL))
        return;
    double level = value_number(value_get(&force, "level"));
    if (value_equal(value_get(&force, "type"), &VALUE_TEXT("water")) &&
        (!known->has_water || level > known->water_level)) {
        known->has_water = true;
        known->water_level = level;
    }
}

static bool find_water(survey *known, const cairn_physics *physics, cairn_world *world) {
    arena memory = {0};
    byte_buffer ids = {.memory = &memory}, text = {.memory = &memory};
    LIST_READ(&ids, cairn_id, physics->list, world, CAIRN_FORCE);
    cairn_sink sink = buffer_sink(&text);
    cairn_error ignored;
    known->has_water = false;
    FOR_EACH_IN (cairn_id, id, &ids) {
        buffer_clear(&text);
        if (physics->inspect(world, CAIRN_FORCE, *id, &sink, &ignored))
            note_if_water(known, &memory, &text);
    }
    arena_release(&memory);
    return !ids.failed;
}

bool survey_update(survey *known, const catalog *version, const cairn_physics *physics,
                   cairn_world *world) {
    cairn_world_status status = physics_status(physics, world);
    /* A reopened world counts revisions afresh, and may have the old one's address. */
    bool same_world = known->world == world && known->world_revision == status.revision &&
                      known->next_id == status.next_id && known->step <= status.step;
    if (!same_world && !find_water(known, physics, world))
        return false;
    /* A command that only sets values cannot bring a world its first pulley. */
    bool same_constraints = known->world == world && known->next_id == status.next_id &&
                            known->constraint_count == status.constraint_count &&
                            known->step <= status.step;
    if (!same_world && (known->pulleys || !same_constraints) &&
        !pulleys_find(&known->pulleys, physics, world))
        return false;
    known->constraint_count = status.constraint_count;
    if ((!same_world || known->scene_revision != version->revision) &&
        !link_parts(known, version, physics, world))
        return false;
    known->world = world;
    known->world_revision = status.revision;
    known->next_id = status.next_id;
    known->step = status.step;
    known->scene_revision = version->revision;
    return true;
}

static cairn_id resolve(const survey *known, const entity *subject, reference target) {
    if (!target.name || !known->links)
        return target.id;
    const part_link *link =
        find_id(known->links->items, known->links->count, sizeof *link, subject->id);
    return link ? link->part : 0;
}

cairn_id survey_part_of(const survey *known, const entity *subject) {
    return resolve(known, subject, subject->values.part);
}

cairn_id survey_constraint_of(const survey *known, const entity *subject) {
    return resolve(known, subject, subject->values.constraint);
}
