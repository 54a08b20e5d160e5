/* One open world. <cairn/simulation.h> describes the calls that plugins get. */
#ifndef HOST_SIMULATION_SIMULATION_H
#define HOST_SIMULATION_SIMULATION_H

#include "simulation/application.h"
#include "swap/handover.h"

#include <cairn/simulation.h>

/* One of the two functions is NULL. */
typedef struct registered_function {
    struct registered_function *next;
    cairn_motion_function *motion;
    cairn_force_function *force;
    void *context;
    char name[];
} registered_function;

struct cairn_simulation {
    const cairn_host *host;
    cairn_simulation_view view; /* holds the library and owns the physics world */
    application app;
    cairn_simd simd;
    bool needs_scene;
    double step_seconds; /* that the last step took */
    registered_function *functions;
    byte_buffer faults; /* of scripts */
    struct swapper *swap;
    struct journal *journal; /* NULL unless one is kept */
};

/* simulation.c */
cairn_simulation *simulation_open(const cairn_host *host, const cairn_simulation_source *source,
                                  cairn_error *error);
void simulation_close(cairn_simulation *simulation);
bool simulation_load(cairn_simulation *simulation, const cairn_simulation_source *source,
                     cairn_error *error);
/* Moves the world to another library, wholly or not at all. */
bool simulation_change_library(cairn_simulation *simulation, cairn_library *library,
                               handover_form form, cairn_error *error);
const cairn_simulation_view *simulation_view(const cairn_simulation *simulation);
cairn_world_status simulation_status(const cairn_simulation *simulation);
bool simulation_need_scene(cairn_simulation *simulation, cairn_error *error);
/* Call it after the scene or the scripts may have changed. */
void simulation_publish(cairn_simulation *simulation);

/* stepping.c */
bool simulation_step(cairn_simulation *simulation, cairn_error *error);
void simulation_collect_faults(cairn_simulation *simulation);
bool simulation_script_fault(cairn_simulation *simulation, size_t index, cairn_script_fault *fault);

/* routing.c */
bool simulation_apply(cairn_simulation *simulation, cairn_bytes command, const cairn_sink *inverse,
                      cairn_error *error);
bool simulation_write_section(cairn_simulation *simulation, const char *name, cairn_bytes content,
                              cairn_error *error);

/* saving.c */
bool simulation_save(cairn_simulation *simulation, const char *path, cairn_error *error);
/* `text` must be empty. */
bool simulation_write_text(cairn_simulation *simulation, byte_buffer *text, cairn_error *error);
bool simulation_check_extension(const char *path, cairn_error *error);
bool simulation_checkpoint(cairn_simulation *simulation, const cairn_sink *bytes,
                           cairn_error *error);
bool simulation_save_physics(cairn_simulation *simulation, handover_form form, chunk_list *chunks,
                             cairn_error *error);
const char *simulation_section_name(cairn_simulation *simulation, size_t index);
bool simulation_read_section(cairn_simulation *simulation, const char *name,
                             const cairn_sink *content, cairn_error *error);

/* functions.c */
bool simulation_add_motion(cairn_simulation *simulation, const char *name,
                           cairn_motion_function *function, void *context, cairn_error *error);
bool simulation_add_force(cairn_simulation *simulation, const char *name,
                          cairn_force_function *function, void *context, cairn_error *error);
/* Gives a world that has just been opened every function registered so far. */
bool functions_register(const registered_function *first, const cairn_library *library,
                        cairn_world *world, cairn_error *error);
void functions_release(registered_function *first);

#endif
