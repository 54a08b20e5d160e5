/* A world and its scripts, driven through the two plugins' tables as the host drives them. */
#ifndef TESTS_SCRIPT_STAGE_H
#define TESTS_SCRIPT_STAGE_H

#include <cairn/physics_commands.h>
#include <cairn/script.h>
#include <formats/buffer.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* One part, "pod", of 2 kg, with no gravity. */
extern const char pod_world[];

typedef struct stage {
    cairn_host host;
    const cairn_script *table;
    cairn_scripts *scripts;
    cairn_script_world world;
    const cairn_physics_commands *commands;
    cairn_script_source source; /* of entity "brain" */
    byte_buffer log;            /* a line for each entry, without the script's name */
    byte_buffer faults;         /* "LINE: CAUSE" and a newline for each */
} stage;

/* `part` is the entity's, or NULL. The texts outlive the stage. */
stage *stage_open(const char *world_text, const char *part, const char *script_text);
void stage_close(stage *on);

void stage_step(stage *on, int steps);
void stage_key(stage *on, const char *key, bool down);
void stage_save(stage *on, byte_buffer *saved);
/* Replaces the scripts with those that `saved` gives. */
bool stage_load(stage *on, const char *saved, cairn_error *error);
void stage_save_and_load(stage *on);
/* Moves the physics to a new cairn_world, as a hot swap does. */
void stage_swap(stage *on);

cairn_part_state stage_part(const stage *on, const char *name);
const char *stage_log(stage *on);
const char *stage_faults(stage *on);

void assert_contains(const char *text, const char *wanted);
/* One step of the script in pod_world must print `wanted`, and a newline, and not be stopped. */
void assert_prints(const char *script_text, const char *wanted);
/* Within `steps`, the script must be stopped with a fault that holds `wanted`. */
void assert_stops(const char *script_text, int steps, const char *wanted);

#endif
