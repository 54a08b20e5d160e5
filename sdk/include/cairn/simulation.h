/* The first release's table, which holds every concern of a simulation at once. It is frozen: new
 * code asks for the small tables in the headers below, which document each function. The one
 * difference is `apply`, which here takes and gives JSON. */
#ifndef CAIRN_SIMULATION_H
#define CAIRN_SIMULATION_H

#include "simulation_faults.h"
#include "simulation_recovery.h"
#include "simulation_storage.h"
#include "simulation_swap.h"

#define CAIRN_SIMULATION "cairn.simulation/1"

typedef struct cairn_simulations {
    uint32_t size;

    cairn_simulation *(*open)(const cairn_host *host, const cairn_simulation_source *source,
                              cairn_error *error);
    void (*close)(cairn_simulation *simulation);
    bool (*load)(cairn_simulation *simulation, const cairn_simulation_source *source,
                 cairn_error *error);
    bool (*save)(cairn_simulation *simulation, const char *path, cairn_error *error);
    bool (*checkpoint)(cairn_simulation *simulation, const cairn_sink *bytes, cairn_error *error);
    bool (*apply)(cairn_simulation *simulation, cairn_bytes command, const cairn_sink *inverse,
                  cairn_error *error);
    bool (*step)(cairn_simulation *simulation, cairn_error *error);
    const cairn_simulation_view *(*view)(const cairn_simulation *simulation);
    bool (*need_scene)(cairn_simulation *simulation, cairn_error *error);
    bool (*script_fault)(cairn_simulation *simulation, size_t index, cairn_script_fault *fault);
    const char *(*section_name)(cairn_simulation *simulation, size_t index);
    bool (*read_section)(cairn_simulation *simulation, const char *name, const cairn_sink *content,
                         cairn_error *error);
    bool (*write_section)(cairn_simulation *simulation, const char *name, cairn_bytes content,
                          cairn_error *error);
    bool (*add_motion)(cairn_simulation *simulation, const char *name,
                       cairn_motion_function *function, void *context, cairn_error *error);
    bool (*add_force)(cairn_simulation *simulation, const char *name,
                      cairn_force_function *function, void *context, cairn_error *error);
    void (*hold_library)(cairn_library *library);
    void (*drop_library)(cairn_library *library);
    bool (*watch_physics)(cairn_simulation *simulation, const char *path, void (*wake)(void *),
                          void *context, cairn_error *error);
    void (*offer_physics)(cairn_simulation *simulation, const char *path);
    void (*poll_swap)(cairn_simulation *simulation, bool wait, cairn_swap_news *news);
    bool (*keep_journal)(cairn_simulation *simulation, const char *document, cairn_error *error);
    bool (*find_recovery)(const cairn_host *host, cairn_recovery *recovery);
    bool (*recover)(cairn_simulation *simulation, const cairn_recovery *recovery,
                    cairn_error *error);
    void (*discard_recovery)(const cairn_recovery *recovery);
    bool (*keep_original)(cairn_simulation *simulation, cairn_bytes checkpoint, cairn_error *error);
    bool (*read_original)(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                          cairn_error *error);
    const cairn_simulation_failure *(*find_failure)(cairn_simulation *simulation);
    bool (*return_to_good)(cairn_simulation *simulation, cairn_error *error);
    bool (*file_has_changed)(cairn_simulation *simulation, const char *path);
    bool (*save_checkpoint)(cairn_simulation *simulation, cairn_bytes checkpoint, const char *path,
                            cairn_error *error);
} cairn_simulations;

#endif
