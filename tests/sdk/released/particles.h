/* A whole physics plugin, as small as one can be: points that fall and touch nothing.
 *
 * It has no file format of its own. It saves world text, and a swap hands it world text, so it can
 * take over from any plugin. It refuses a world that holds anything but points.
 */
#ifndef PARTICLES_H
#define PARTICLES_H

#include <cairn/physics.h>
#include <jansson.h>

typedef struct particle {
    cairn_part_state state;
    char name[64]; /* empty for none */
} particle;

/* Everything lives in here: a plugin with no globals can be swapped, and can run many worlds. */
struct cairn_world {
    const cairn_host *host;
    cairn_world_status status;
    double gravity[3];
    json_t *settings;    /* as given, so that those with no effect on points are kept */
    particle *particles; /* by ascending id */
    size_t capacity;
};

/* world.c */
__attribute__((format(printf, 2, 3))) bool refuse(cairn_error *error, const char *format, ...);
particle *find_by_id(const cairn_world *world, cairn_id id);
particle *find_by_name(const cairn_world *world, const char *name);
/* Gives a particle with no id the next one. */
bool insert_particle(cairn_world *world, particle *added, cairn_error *error);
void remove_particle(cairn_world *world, particle *removed);
bool step_world(cairn_world *world, cairn_error *error);

/* text.c */
json_t *parse_json(cairn_bytes text, cairn_error *error);
/* Writes it in one piece, and releases `json`, which may be NULL after a failure to make it. */
bool emit_json(json_t *json, const cairn_sink *sink, cairn_error *error);
/* Changes only what `json` names. */
bool read_particle(json_t *json, particle *into, cairn_error *error);
bool read_new_particle(json_t *json, particle *into, cairn_error *error);
json_t *write_particle(const particle *from);
bool read_world(cairn_world *world, json_t *json, cairn_error *error);
json_t *write_world(const cairn_world *world);

/* commands.c */
bool apply_command(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                   cairn_error *error);

#endif
