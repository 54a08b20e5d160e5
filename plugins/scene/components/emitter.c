/* Emitters keep no state: a particle is a function of its emitter, its number and the time. So a
 * moment looks the same whether it is reached by playing, rewinding or opening a file. */
#include "section/keys.h"
#include "view/view.h"

#include <xxhash.h>

typedef struct emitter_component {
    float rate, lifetime, spread, glow, carry;
    float velocity[3], acceleration[3];
    float size[2], color[4], end_color[4];
    const char *texture, *key;
} emitter_component;

#define OWNER emitter_component

static const property *const properties[] = {
    ROW(NUMBER, rate, .unit = "1/s", .high = 10000, .standard = {30}, .help = "Particles born."),
    ROW(NUMBER, lifetime, .unit = "s", .low = 0.001, .high = 600, .standard = {2},
        .help = "Of each."),
    ROW(VECTOR, velocity, .unit = "m/s", .low = -LARGE, .high = LARGE, .standard = {0, 1, 0},
        .help = "At birth, in local axes."),
    ROW(NUMBER, spread, .unit = "m/s", .high = LARGE, .standard = {0.3},
        .help = "The most that a particle's velocity strays from that."),
    ROW(VECTOR, acceleration, .unit = "m/s²", .low = -LARGE, .high = LARGE,
        .help = "In world axes."),
    ROW(NUMBER, carry, .high = 1, .help = "The share of the part's velocity that particles keep."),
    ROW(NUMBERS, size, .unit = "m", .high = LARGE, .standard = {0.1, 0.4},
        .help = "Diameter at birth and at death."),
    ROW(COLOR, color, .high = 1000, .standard = {1, 1, 1, 0.6}, .help = "At birth."),
    ROW(COLOR, end_color, .high = 1000, .standard = {1, 1, 1, 0}, .help = "At death."),
    ROW(NUMBER, glow, .high = 1, .help = "0 covers, as smoke does; 1 adds light, as fire does."),
    ROW(TEXT, texture, .shown_as = "texture", .help = "In place of a soft disc."),
    ROW(TEXT, key, .shown_as = "key", .help = "Shown only while this key is held."),
    NULL};

#define MOST_PARTICLES_OF_AN_EMITTER 4096
#define MOST_PARTICLES 65536
#define FADE_IN_SHARE 0.08f /* of a life, so that a particle does not pop into sight */

typedef struct emission {
    const emitter_component *emitter;
    cairn_id entity;
    const double *origin;
    /* At birth, relative to the emitter: its trail is laid as if it had always moved as now. */
    vec3 velocity;
    cairn_texture texture;
} emission;

/* Four numbers from 0 to 1. */
static vec4s random_numbers(cairn_id entity_id, int64_t number) {
    uint64_t bits = XXH3_64bits_withSeed(&number, sizeof number, entity_id);
    vec4s result;
    for (int i = 0; i < 4; i++)
        result.raw[i] = (float)(bits >> 16 * i & 0xffff) / 0xffff;
    return result;
}

/* Uniform within the unit ball. */
static vec3 random_offset(vec4s random) {
    float y = 2 * random.x - 1, ring = sqrtf(1 - y * y), angle = 2 * (float)PI * random.y;
    return vec3_scale((vec3){ring * cosf(angle), y, ring * sinf(angle)}, cbrtf(random.z));
}

static cairn_render_particle particle_at(const emission *source, int64_t number, float age) {
    const emitter_component *emitter = source->emitter;
    vec4s random = random_numbers(source->entity, number);
    vec3 velocity = vec3_add_scaled(source->velocity, random_offset(random), emitter->spread);
    float life = age / emitter->lifetime;
    cairn_render_particle particle = {.diameter =
                                          glm_lerp(emitter->size[0], emitter->size[1], life),
                                      .angle = 2 * (float)PI * random.w,
                                      .glow = emitter->glow,
                                      .texture = source->texture};
    for (int i = 0; i < 3; i++)
        particle.position[i] =
            source->origin[i] + (vec3_at(velocity, i) + emitter->acceleration[i] * age / 2) * age;
    for (int i = 0; i < 4; i++)
        particle.color[i] = glm_lerp(emitter->color[i], emitter->end_color[i], life);
    particle.color[3] = fminf(particle.color[3], 1) * fminf(life / FADE_IN_SHARE, 1);
    return particle;
}

/* The emitter has always been running, so its trail is already there at a world's first moment. */
static void emit(cairn_view *view, const emission *source, double time, size_t *room) {
    double lifetime = source->emitter->lifetime;
    double rate = fmin(source->emitter->rate, MOST_PARTICLES_OF_AN_EMITTER / lifetime);
    if (!(rate > 0 && fabs(time * rate) < (double)MAX_ID))
        return;
    for (int64_t number = (int64_t)floor(time * rate);; number--) {
        double age = time - (double)number / rate;
        if (age >= lifetime || !*room)
            break;
        --*room; /* an invisible particle counts too, since it takes as long to work out */
        cairn_render_particle particle = particle_at(source, number, (float)age);
        if (particle.color[3] > 0 && !buffer_append(&view->particles, &particle, sizeof particle))
            break;
    }
}

static void draw(cairn_view *view, const cairn_view_input *input, cairn_frame *frame) {
    (void)frame;
    const catalog *version = &scene_of(input)->version;
    size_t room = MOST_PARTICLES;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_EMITTER) {
        const emitter_component *emitter = each->values.emitter;
        placement place;
        if (!place_entity(input, each, &place) || !place.visible ||
            (emitter->key && keys_heard(version, each, emitter->key, ANY_PLAYER) == 0))
            continue;
        vec3 velocity = quat_rotate(place.world.rotation, vec3_load(emitter->velocity));
        if (place.part)
            velocity =
                vec3_add_scaled(velocity, vec3_load(place.part->velocity), emitter->carry - 1);
        emission source = {
            emitter, each->id, place.world.position, velocity,
            texture_named(&view->store, version, emitter->texture, CAIRN_TEXTURE_COLOR)};
        emit(view, &source, input->time, &room);
    }
}

const component_type emitter_type = {
    COMPONENT(emitter, properties, "Particles, which are only drawn and touch nothing."),
    .flag = CAIRN_COMPONENT_EMITTER, .draw = draw};
