#include "audition.h"

#include <formats/array.h>
#include <formats/json_reader.h>
#include <formats/value.h>

#define PART_MEMORY 0.5 /* s before a part is looked at again, in case it has been edited */
/* In m. The ground counts as the largest. */
#define SMALLEST_BODY 0.005f
#define LARGEST_BODY 3.0f

/* Real loudness spans far more than a speaker can, so mass counts by its fourth root, and speed by
 * a little less than in proportion. 1,000 kg at 4 m/s then has an amplitude of 0.6 at 10 m. */
#define AMPLITUDE_SCALE 0.4f
#define NEAREST 0.5f /* m added to each distance, so that nothing is endlessly loud */
#define LOUDEST 1.5f /* which the amplitude of one sound nears, and never reaches */

static sound_material material_named(const char *name) {
    static const char *const names[SOUND_MATERIAL_COUNT] = {
        [SOUND_PLAIN] = "plain",     [SOUND_WOOD] = "wood",  [SOUND_METAL] = "metal",
        [SOUND_RUBBER] = "rubber",   [SOUND_ICE] = "ice",    [SOUND_STONE] = "stone",
        [SOUND_PLASTIC] = "plastic", [SOUND_GLASS] = "glass"};
    for (sound_material material = 0; name && material < SOUND_MATERIAL_COUNT; material++)
        if (!strcmp(name, names[material]))
            return material;
    return SOUND_PLAIN;
}

/* That of its entity, or of the nearest ancestor that has one. */
static sound_material material_of(const cairn_heard_step *step, cairn_id part) {
    if (!step->scenes || !step->scene)
        return SOUND_PLAIN;
    const char *name = step->physics->name(step->world, part);
    cairn_entity_info entity = {.parent = step->scenes->find_by_part(step->scene, part, name)};
    while (!(entity.components & CAIRN_COMPONENT_MATERIAL))
        if (!step->scenes->read_entity(step->scene, entity.parent, &entity))
            return SOUND_PLAIN;

    arena memory = {0};
    byte_buffer text = {.memory = &memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_value value;
    cairn_error error;
    bool is_read = step->scenes->inspect(step->scene, CAIRN_ENTITY, entity.id, &sink, &error) &&
                   json_read(&memory, buffer_bytes(&text), &value, &error);
    sound_material material = material_named(
        is_read ? value_text(value_get(value_get(&value, "material"), "sound")) : NULL);
    arena_release(&memory);
    return material;
}

static known_part study(const audition *self, const cairn_part_state *part) {
    const cairn_heard_step *step = self->step;
    cairn_shape_view shape = {.type = CAIRN_SHAPE_PLANE};
    step->physics->read_shape(step->world, part->shape, &shape);
    vec3 sides = vec3_sub(vec3_load(shape.high), vec3_load(shape.low));
    float size = shape.type == CAIRN_SHAPE_PLANE ? LARGEST_BODY : (sides.x + sides.y + sides.z) / 3;
    return (known_part){.id = part->id,
                        .expiry = self->status.time + PART_MEMORY,
                        .body = {.seed = (uint32_t)part->id,
                                 .material = material_of(step, part->id),
                                 .size = clamp(size, SMALLEST_BODY, LARGEST_BODY),
                                 .is_fixed = !(part->flags & CAIRN_PART_DYNAMIC)},
                        .is_round =
                            shape.type == CAIRN_SHAPE_SPHERE || shape.type == CAIRN_SHAPE_CAPSULE ||
                            shape.type == CAIRN_SHAPE_CYLINDER || shape.type == CAIRN_SHAPE_HULL};
}

known_part audition_part(const audition *self, const cairn_part_state *part) {
    known_part *entry = &self->parts->entries[part->id % COUNT_OF(self->parts->entries)];
    if (entry->id != part->id || entry->expiry < self->status.time)
        *entry = study(self, part);
    return *entry;
}

sounding_body audition_body(const audition *self, cairn_id part) {
    cairn_part_state state;
    if (self->step->physics->read_part(self->step->world, part, &state))
        return audition_part(self, &state).body;
    return (sounding_body){.material = SOUND_PLAIN, .size = LARGEST_BODY, .is_fixed = true};
}

float audition_rank(const audition *self, const double place[3], float strength) {
    float distance = NEAREST + vec3_length(dvec3_between(self->ear, dvec3_load(place)));
    float rank = strength / (distance * distance) / (distance * distance);
    return isfinite(rank) ? rank : 0;
}

cue_level audition_level(const audition *self, const double place[3], float rank, float factor) {
    vec3 offset = dvec3_between(self->ear, dvec3_load(place));
    float amplitude = factor * AMPLITUDE_SCALE * sqrtf(sqrtf(rank));
    return (cue_level){amplitude / (1 + amplitude / LOUDEST),
                       vec3_dot(self->right, vec3_direction(offset, vec3_all(0)))};
}
