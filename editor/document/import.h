/* An import that the user sees in the world, and adjusts, before keeping it. It is one gesture:
 * each try takes the place of the one before. */
#ifndef EDITOR_DOCUMENT_IMPORT_H
#define EDITOR_DOCUMENT_IMPORT_H

#include <cairn/importer.h>
#include <formats/command.h>
#include <stdatomic.h>

/* As in cairn_import. */
typedef struct import_choices {
    cairn_import_role role;
    cairn_import_up up;
    uint32_t detail;
    double scale, extent, height;
    bool show_shape;
} import_choices;

/* Where it goes. */
typedef struct import_place {
    double at[3];
    double clearance; /* m along +x from there that earlier imports have taken */
    cairn_id part;    /* for a look or a texture to go on */
} import_place;

typedef struct import_outcome {
    bool succeeded;
    cairn_error problem; /* unless it did */
    cairn_import_report report;
    double clearance;  /* for the next import to the same place */
    byte_buffer notes; /* as log_catch gives them */
} import_outcome;

typedef struct import_state {
    /* [the window's thread] */
    uint64_t gesture; /* zero unless one is open */
    const char *path;
    import_place place;
    import_choices choices;
    bool is_busy;
    import_outcome outcome; /* of the choices, once it is not busy */

    /* [any thread] A try is cancelled as soon as it is not the latest. */
    _Atomic uint64_t attempts;
    _Atomic double progress;

    /* [the simulation's thread] The last try, which need not be made again to be shown another way.
     */
    struct {
        uint64_t gesture;
        import_choices choices;
        kept_command command;
        import_outcome outcome;
    } made;
} import_state;

static inline void import_state_release(import_state *state) {
    buffer_release(&state->outcome.notes);
    buffer_release(&state->made.outcome.notes);
    arena_release(&state->made.command.memory);
}

#endif
