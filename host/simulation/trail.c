#include "simulation/trail.h"

#include "formats/list.h"
#include "swap/library.h"

typedef struct trail_entry {
    uint64_t position; /* the number of actions before it */
    cairn_command command;
} trail_entry;

void trail_restart(trail *path, cairn_bytes world, cairn_library *library) {
    library_hold(library);
    trail_release(path);
    path->library = library;
    buffer_append(&path->start, world.data, world.size);
}

void trail_release(trail *path) {
    buffer_release(&path->start);
    buffer_release(&path->entries);
    arena_release(&path->memory);
    library_drop(path->library);
    *path = (trail){0};
}

void trail_add_step(trail *path) {
    path->length++;
}

void trail_add_command(trail *path, const cairn_command *command) {
    trail_entry entry = {path->length++, command_copy(&path->memory, command)};
    buffer_append(&path->entries, &entry, sizeof entry);
}

size_t trail_command_bytes(const trail *path) {
    return path->entries.size + path->memory.size;
}

bool trail_is_whole(const trail *path) {
    return path->library && !path->start.failed && !path->entries.failed && !path->memory.failed;
}

const cairn_command *trail_action(const trail *path, uint64_t position) {
    const trail_entry *entry = find_id(path->entries.data, LIST_COUNT(&path->entries, trail_entry),
                                       sizeof *entry, position);
    return entry ? &entry->command : NULL;
}
